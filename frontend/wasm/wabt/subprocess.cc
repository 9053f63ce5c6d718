#include "frontend/wasm/wabt/subprocess.hh"

#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.h"
#include "frontend/wasm/wabt/flatten.hh"

#include <array>
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace
{

constexpr size_t STACK_PER_LEVEL = 2 << 10;
/* Generous, since the parser's error recovery can skip an `end` that we counted. */
constexpr size_t BASE_STACK = 64 << 20;
/* Some twenty times what plain text takes. */
constexpr rlim_t BASE_SECONDS = 10, BYTES_A_SECOND = 512 << 10;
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

[[noreturn]] void run_child(size_t text_size, int pipe,
                            const std::function<void(const PipeWriter &)> &work)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number : {SIGXCPU, SIGABRT, SIGSEGV})
        (void)signal(number, SIG_DFL);
    rlimit none{0, 0}, time{};
    setrlimit(RLIMIT_CORE, &none);
    getrlimit(RLIMIT_CPU, &time);
    time.rlim_cur = std::min(time.rlim_cur, BASE_SECONDS + text_size / BYTES_A_SECOND);
    setrlimit(RLIMIT_CPU, &time);
    close(STDERR_FILENO);
    std::set_new_handler([] { _exit(OUT_OF_MEMORY); });
    work([pipe](const void *bytes, size_t size) {
        for (const char *at = static_cast<const char *>(bytes), *end = at + size; at < end;) {
            ssize_t written = write(pipe, at, size_t(end - at));
            if (written < 0)
                _exit(EXIT_FAILURE);
            at += written;
        }
    });
    _exit(EXIT_SUCCESS);
}

const char *failure_of(int status)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == OUT_OF_MEMORY)
        return "out of memory";
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return "wabt's parser was killed, perhaps for lack of memory";
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return "wabt's parser takes too long over this text: give the module as a binary";
    return status ? "malformed text, on which wabt's parser gives up" : nullptr;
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

bool run_in_subprocess(size_t input_size, void (*work)(const void *context, GString *output),
                       const void *context, GString *output)
{
    SubprocessResult result = wabt_run_in_subprocess(input_size, [=](const PipeWriter &send) {
        work(context, output);
        send(output->str, output->len);
    });
    g_string_append_len(output, result.sent.data(), gssize(result.sent.size()));
    return !result.failure;
}

SubprocessResult wabt_run_in_subprocess(size_t text_size,
                                        const std::function<void(const PipeWriter &)> &work)
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC))
        return {{}, g_strerror(errno)};
    pid_t child = fork();
    if (!child)
        run_child(text_size, ends[1], work);
    SubprocessResult result{{}, child < 0 ? "cannot start a process for wabt's parser" : nullptr};
    close(ends[1]);
    std::array<char, 1 << 14> buffer{};
    for (ssize_t size; (size = read(ends[0], buffer.data(), buffer.size()));) {
        if (size > 0)
            result.sent.append(buffer.data(), size_t(size));
        else if (errno != EINTR)
            break;
    }
    close(ends[0]);
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    result.failure = result.failure ? result.failure : failure_of(status);
    return result;
}
