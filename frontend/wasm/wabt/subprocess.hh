/* Contains wabt's text parser, which recurses on the input's nesting and aborts on some malformed
 * text: it runs on a stack that fits the text, and in a child process. */
#ifndef FRONTEND_WASM_WABT_SUBPROCESS_HH
#define FRONTEND_WASM_WABT_SUBPROCESS_HH

#include "support/bytes.h"
#include "support/diag.h"

#include <functional>
#include <string>

/* Runs `work` on a stack that is large enough for `text`, or fails if the text nests too deep. */
bool wabt_with_stack_for(Bytes text, Diag *diag, const std::function<void()> &work);

struct SubprocessResult {
    std::string sent;
    const char *failure; /* NULL if the work finished */
};

using PipeWriter = std::function<void(const void *bytes, size_t size)>;

/* Runs `work` in a child process, with time for text of this size. Other threads may hold GLib's
 * locks when it starts, so `work` must not call GLib. */
SubprocessResult wabt_run_in_subprocess(size_t text_size,
                                        const std::function<void(const PipeWriter &)> &work);

#endif
