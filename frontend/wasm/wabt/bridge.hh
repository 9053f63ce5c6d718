/* What the C++ files that call libwabt have in common. */
#pragma once

#include "frontend/wasm/wabt/bridge.h"

#include <functional>
#include <map>
#include <wabt/error.h>
#include <wabt/feature.h>
#include <wabt/ir.h>
#include <wabt/stream.h>
#include <wabt/token.h>

/* Wasm 2.0, and the proposals among `features` that we support. */
wabt::Features wabt_features(WasmFeatures features);

/* Calls `visit` until it returns false. The parser reports what the lexer dislikes. */
void wabt_each_token(Bytes text, const std::function<bool(const wabt::Token &)> &visit);

/* The most parentheses and blocks that are open at once. */
size_t wabt_deepest_nesting(Bytes text);

struct FlattenedText {
    wabt::Location origin_of(const wabt::Location &at) const;

    Bytes text; /* the original, or the one in `storage` */
    std::unique_ptr<std::string> storage;
    std::map<int, wabt::Location> origins; /* by the first line of each piece */
};

/* Gives text that means the same, and that wabt reads in linear time. */
FlattenedText wabt_flatten(Bytes text);

/* Runs `work` on a stack that is large enough for `text`, or fails if the text nests too deep. */
bool wabt_with_stack_for(Bytes text, Diag *diag, const std::function<void()> &work);

/* As subprocess_parse. Returns why the work did not finish, or NULL if it did. */
const char *wabt_run_in_subprocess(size_t text_size, GString *sent,
                                   const std::function<void(FILE *)> &work);

/* From now on, wabt finds a signature among a module's types without going through them all. This
 * is for a subprocess that reads only one module. */
void wabt_index_types();

/* In the order of the lines that wabt_assemble gives. */
std::vector<wabt::Location> wabt_code_locations(const wabt::Module &module);

/* Encodes without validating, names included. */
bool wabt_encode(const wabt::Module &module, WasmFeatures features, wabt::MemoryStream *stream);

/* Says why wabt rejected `text`, which follows `lines_before` lines of its file. */
bool wabt_report_text_error(Bytes text, WasmFeatures features, unsigned lines_before,
                            const wabt::Errors &errors, Diag *diag);
