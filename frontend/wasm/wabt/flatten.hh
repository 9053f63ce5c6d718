/* Deeply nested text, rewritten so that wabt reads it in linear time.
 *
 * wabt copies an operand's instructions once for each folded instruction around it, and finds a
 * label by searching outwards. So past a small depth
 *
 *     (i32.add (a) (b))   becomes   (a) (b) (i32.add)
 *     br $out             becomes   br 5000
 */
#ifndef FRONTEND_WASM_WABT_FLATTEN_HH
#define FRONTEND_WASM_WABT_FLATTEN_HH

#include "support/bytes.h"

#include <functional>
#include <string>
#include <vector>
#include <wabt/token.h>

/* Calls `visit` until it returns false. The parser reports what the lexer dislikes. */
void wabt_each_token(Bytes text, const std::function<bool(const wabt::Token &)> &visit);

/* The most parentheses and blocks that are open at once. */
size_t wabt_deepest_nesting(Bytes text);

/* A text made of pieces of another. */
class RewrittenText
{
public:
    explicit RewrittenText(Bytes source);

    size_t offset_of(const wabt::Location &at) const;
    /* Copies the source up to `end`, and goes on from `next`. */
    void copy_until(size_t end, size_t next);
    void insert(size_t origin, std::string_view piece);
    /* The location in the source that a location in the text came from. */
    wabt::Location origin_of(const wabt::Location &at) const;

    std::string_view source;
    std::string text;

private:
    struct Piece {
        size_t start, origin;
    };
    std::vector<Piece> pieces;
    std::vector<size_t> line_starts{0}; /* of the source */
    std::vector<size_t> text_line_starts{0};
    size_t copied = 0;
};

class FlattenedText
{
public:
    explicit FlattenedText(Bytes original);

    Bytes bytes() const;
    wabt::Location origin_of(wabt::Location at) const;

private:
    Bytes original;
    std::vector<RewrittenText> steps;
};

#endif
