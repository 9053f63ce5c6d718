/* Contains wabt's text parser, which recurses on the input's nesting and aborts on some malformed
 * text: it runs on a stack that fits the text, and in a child process. */
#include "support/subprocess.h"
#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.hh"

#include <pthread.h>
#include <sys/wait.h>

namespace
{

constexpr size_t STACK_PER_LEVEL = 2 << 10;
/* Generous, since the parser's error recovery can skip an `end` that we counted. */
constexpr size_t BASE_STACK = 64 << 20;
constexpr int OUT_OF_MEMORY = 3;

void fail_to_allocate()
{
    g_error("out of memory");
}

/* Otherwise a failure of `new` would abort, whichever of our files it came from. */
[[maybe_unused]] const std::new_handler earlier_handler = std::set_new_handler(fail_to_allocate);

void *run_work(void *work)
{
    (*static_cast<const std::function<void()> *>(work))();
    return nullptr;
}

void run_parser(const void *parse, FILE *pipe)
{
    std::set_new_handler([] { _exit(OUT_OF_MEMORY); });
    (*static_cast<const std::function<void(FILE *)> *>(parse))(pipe);
}

} // namespace

/* GLib's threads have no choice of stack size. */
bool wabt_with_stack_for(Bytes text, Diag *diag, const std::function<void()> &work)
{
    size_t nesting = wabt_deepest_nesting(text);
    g_autofree char *cause = wasm_limit_error(LIMIT_TEXT_NESTING, nesting);
    if (cause)
        return diag_error(diag, "%s", cause);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, BASE_STACK + nesting * STACK_PER_LEVEL);
    pthread_t thread;
    int failure =
        pthread_create(&thread, &attributes, run_work, const_cast<std::function<void()> *>(&work));
    pthread_attr_destroy(&attributes);
    if (failure)
        return diag_error(diag, "no stack for text that nests %zu deep: %s", nesting,
                          g_strerror(failure));
    pthread_join(thread, nullptr);
    return true;
}

const char *wabt_run_in_subprocess(size_t text_size, GString *sent,
                                   const std::function<void(FILE *)> &work)
{
    int status = subprocess_parse(text_size, run_parser, &work, sent);
    if (status < 0)
        return "cannot start a process for wabt's parser";
    if (WIFEXITED(status) && WEXITSTATUS(status) == OUT_OF_MEMORY)
        return "out of memory";
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return "wabt's parser was killed, perhaps for lack of memory";
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return "wabt's parser takes too long over this text: give the module as a binary";
    return status ? "malformed text, on which wabt's parser gives up" : nullptr;
}
