/* Rewrites deeply nested text, so that wabt reads it in linear time.
 *
 * wabt copies an operand's instructions once for each folded instruction around it, and finds a
 * label by searching outwards. So past a small depth
 *
 *     (i32.add (a) (b))   becomes   (a) (b) (i32.add)
 *     br $out             becomes   br 5000
 */
#include "frontend/wasm/wabt/bridge.hh"

#include <algorithm>
#include <list>
#include <optional>
#include <unordered_map>
#include <utility>
#include <wabt/wast-lexer.h>

using namespace wabt;

namespace
{

/* Text that nests no deeper than this is left as it is. */
constexpr size_t MOST_PLAIN_DEPTH = 32;

bool opens_block(const Token &token)
{
    TokenType type = token.token_type();
    return type == TokenType::Block || type == TokenType::Loop || type == TokenType::If ||
           type == TokenType::Try ||
           (token.HasOpcode() && !strcmp(token.opcode().GetName(), "try_table"));
}

bool closes_block(TokenType type)
{
    return type == TokenType::End || type == TokenType::Delegate;
}

bool is_opening(TokenType type)
{
    return type == TokenType::Lpar || type == TokenType::LparAnn;
}

/* A part of the new text. Each is put on a new line, so a line tells which one a location is in. */
struct Piece {
    std::string text;
    Location origin;
};

/* Cuts the text into pieces as its tokens go by, and then moves or replaces some of them. */
class Flattener
{
public:
    Flattener(Bytes text, bool numbers_labels)
        : source(text.data, text.size), numbers_labels(numbers_labels)
    {
        for (size_t at = 0; (at = source.find('\n', at)) != std::string_view::npos;)
            line_starts.push_back(++at);
        wabt_each_token(text, [this](const Token &token) { return take(token); });
        pieces.push_back({std::string(source.substr(offset_of(uncut))), uncut});
    }

    std::list<Piece> pieces;
    bool follows_labels = true; /* false if it has stopped at a label that it cannot follow */

private:
    using Cut = std::list<Piece>::iterator; /* the piece that ends there */

    /* What a pair of parentheses holds. */
    struct Form {
        Location start;
        size_t labels_before = 0;
        size_t depth = 0; /* of an instruction that takes operands: how many such it is inside */
        /* Of a deep instruction: its head, which reaches from `start` to its first operand. */
        std::optional<Cut> head_start = {}, head_end = {};
        bool is_if = false, awaits_then = false;
        bool is_wrapped = false;     /* in a `(nop ...)` */
        std::string_view label = {}; /* of an `if` */
    };

    bool take(const Token &token)
    {
        TokenType type = token.token_type();
        if (previous == TokenType::Lpar)
            begin_form(token);
        if (is_opening(type))
            forms.push_back({token.loc, labels.size()});
        else if (type == TokenType::Rpar && forms.size() > 1)
            end_form(token.loc);
        follow_labels(token);
        previous = type;
        return follows_labels || !numbers_labels;
    }

    void begin_form(const Token &word)
    {
        Form &form = forms.back(), &parent = forms.end()[-2];
        if (word.token_type() == TokenType::Then && parent.awaits_then) {
            place_head(parent, form.start);
            parent.awaits_then = false;
            parent.depth = 0;
            /* The label of a folded `if` does not cover its condition, but covers its `else`. */
            labels.emplace_back();
            name_label(parent.label);
            form.labels_before = labels.size();
        } else if (word.HasOpcode()) {
            form.is_if = form.awaits_then = word.token_type() == TokenType::If;
            form.depth = form.is_if || !opens_block(word) ? parent.depth + 1 : 0;
            if (parent.head_start && !parent.head_end) {
                parent.head_end = cut(form.start);
                /* 1.0.32 takes only one expression as a condition. */
                parent.is_wrapped = forms.end()[-3].is_if && !forms.end()[-3].head_end;
            }
            if (form.depth > MOST_PLAIN_DEPTH)
                form.head_start = cut(form.start);
        }
    }

    void end_form(const Location &at)
    {
        Form &form = forms.back();
        /* An `if` without `then` is malformed, and must not become one with an empty body. */
        if (place_head(form, at) && form.is_if)
            pieces.push_back({"then", at});
        if (form.is_wrapped) {
            cut(at);
            pieces.push_back({")", at});
        }
        follows_labels &= !form.awaits_then;
        close_labels(form.labels_before);
        forms.pop_back();
    }

    /* Moves the head of a deep instruction behind its operands, which end at `at`. */
    bool place_head(Form &form, const Location &at)
    {
        std::optional<Cut> start = std::exchange(form.head_start, {}),
                           end = std::exchange(form.head_end, {});
        if (!end)
            return false;
        cut(at);
        pieces.splice(pieces.end(), pieces, std::next(*start), std::next(*end));
        if (form.is_wrapped)
            pieces.insert(std::next(*start), {"(nop", form.start});
        return true;
    }

    void follow_labels(const Token &token)
    {
        TokenType type = token.token_type();
        bool is_folded = previous == TokenType::Lpar, is_name = type == TokenType::Var;
        if (std::exchange(awaits_name, false) && is_name) {
            follows_labels &= token.text().find('"') == std::string_view::npos;
            if (is_folded_if)
                forms.back().label = token.text();
            else
                name_label(token.text());
        } else if (is_name && in_branch && numbers_labels) {
            number_label(token);
        } else if (opens_block(token)) {
            awaits_name = true;
            is_folded_if = is_folded && type == TokenType::If;
            if (!is_folded_if)
                labels.emplace_back();
        } else if (!is_folded && !labels.empty() && closes_block(type)) {
            close_labels(labels.size() - 1);
        }
        in_branch = type == TokenType::Br || type == TokenType::BrIf ||
                    type == TokenType::BrTable ||
                    (in_branch && (is_name || type == TokenType::Nat));
    }

    void name_label(std::string_view name)
    {
        labels.back() = name;
        if (!name.empty())
            depths_of[name].push_back(labels.size());
    }

    void close_labels(size_t kept)
    {
        for (; labels.size() > kept; labels.pop_back())
            if (!labels.back().empty())
                depths_of[labels.back()].pop_back();
    }

    /* Replaces the name of a label that lies many blocks out with its depth. */
    void number_label(const Token &name)
    {
        const std::vector<size_t> &found = depths_of[name.text()];
        if (found.empty() || labels.size() - found.back() <= MOST_PLAIN_DEPTH)
            return;
        cut(name.loc);
        pieces.push_back({std::to_string(labels.size() - found.back()), name.loc});
        uncut.first_column += int(name.text().size());
    }

    size_t offset_of(const Location &at) const
    {
        size_t line = std::clamp<size_t>(size_t(at.line), 1, line_starts.size());
        return std::min(line_starts[line - 1] + size_t(at.first_column) - 1, source.size());
    }

    Cut cut(const Location &at)
    {
        size_t start = offset_of(uncut), end = std::max(offset_of(at), start);
        return pieces.insert(pieces.end(), {std::string(source.substr(start, end - start)),
                                            std::exchange(uncut, at)});
    }

    std::string_view source;
    bool numbers_labels;
    std::vector<size_t> line_starts{0};
    Location uncut{"", 1, 1, 1}; /* where the part of the source begins that is in no piece yet */
    std::vector<Form> forms{Form{}};
    std::vector<std::string_view> labels; /* of the open blocks */
    std::unordered_map<std::string_view, std::vector<size_t>> depths_of;
    TokenType previous = TokenType::Invalid;
    bool awaits_name = false, is_folded_if = false, in_branch = false;
};

} // namespace

void wabt_each_token(Bytes text, const std::function<bool(const Token &)> &visit)
{
    Errors ignored;
    auto lexer = WastLexer::CreateBufferLexer("", text.data, text.size, &ignored);
    for (Token token = lexer->GetToken(); token.token_type() != TokenType::Eof && visit(token);) {
        ignored.clear();
        token = lexer->GetToken();
    }
}

size_t wabt_deepest_nesting(Bytes text)
{
    size_t parentheses = 0, blocks = 0, deepest = 0;
    bool folded = false;
    wabt_each_token(text, [&](const Token &token) {
        TokenType type = token.token_type();
        if (is_opening(type))
            parentheses++;
        else if (type == TokenType::Rpar && parentheses)
            parentheses--;
        else if (!folded && blocks && closes_block(type))
            blocks--;
        else if (!folded && opens_block(token))
            blocks++;
        folded = type == TokenType::Lpar;
        deepest = std::max(deepest, parentheses + blocks);
        return true;
    });
    return deepest;
}

FlattenedText wabt_flatten(Bytes text)
{
    FlattenedText flat{text, nullptr, {}};
    if (wabt_deepest_nesting(text) <= MOST_PLAIN_DEPTH)
        return flat;
    Flattener flattener(text, true);
    if (!flattener.follows_labels)
        flattener = Flattener(text, false);
    flat.storage = std::make_unique<std::string>();
    int line = 1;
    for (const Piece &piece : flattener.pieces) {
        flat.origins.emplace_hint(flat.origins.end(), line, piece.origin);
        line += 1 + int(std::count(piece.text.begin(), piece.text.end(), '\n'));
        flat.storage->append(piece.text).push_back('\n');
    }
    flat.text = {flat.storage->data(), flat.storage->size() - 1};
    return flat;
}

Location FlattenedText::origin_of(const Location &at) const
{
    auto after = origins.upper_bound(at.line);
    if (after == origins.begin())
        return at;
    auto [line, origin] = *std::prev(after);
    int column = at.first_column + (at.line == line ? origin.first_column - 1 : 0);
    return {"", origin.line + at.line - line, column, column};
}
