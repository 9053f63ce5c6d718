/* Room for wabt's parser of text, which recurses, and which aborts on some malformed input. */
#ifndef FRONTEND_WASM_WABT_SUBPROCESS_HH
#define FRONTEND_WASM_WABT_SUBPROCESS_HH

#include "support/bytes.h"
#include "support/diag.h"

#include <functional>
#include <string>

/* Gives `work` the stack for `text`, or refuses text that nests too deep. */
bool wabt_with_stack_for(Bytes text, Diag *diag, const std::function<void()> &work);

struct SubprocessResult {
    std::string sent;
    const char *failure; /* NULL if the work came to its end */
};

using PipeWriter = std::function<void(const void *bytes, size_t size)>;

/* Runs `work` in a child process, with time for text of this size. Other threads may hold GLib's
 * locks when it starts, so `work` must not call GLib. */
SubprocessResult wabt_run_in_subprocess(size_t text_size, const std::function<void(const PipeWriter &)> &work);

/* For that work: should wabt abort while this lives, `last_words` runs, and the work counts as
 * ended. */
class WabtLastWords
{
public:
    explicit WabtLastWords(std::function<void()> last_words);
    ~WabtLastWords();
    WabtLastWords(const WabtLastWords &) = delete;
    WabtLastWords &operator=(const WabtLastWords &) = delete;
};

#endif
