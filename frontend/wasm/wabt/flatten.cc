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
#include <memory>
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

bool is_opening(TokenType type)
{
    return type == TokenType::Lpar || type == TokenType::LparAnn;
}

/* Adds where each line after the first begins, for `text` that lies at `offset`. */
void add_line_starts(std::vector<size_t> *starts, std::string_view text, size_t offset)
{
    for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;)
        starts->push_back(offset + ++at);
}

size_t offset_in(const std::vector<size_t> &line_starts, const Location &at)
{
    size_t line = std::clamp<size_t>(size_t(at.line), 1, line_starts.size());
    return line_starts[line - 1] + size_t(std::max(at.first_column, 1)) - 1;
}

/* A text made of pieces of another. */
struct RewrittenText {
    explicit RewrittenText(Bytes source) : source(source.data, source.size)
    {
        add_line_starts(&line_starts, this->source, 0);
    }

    size_t offset_of(const Location &at) const
    {
        return std::min(offset_in(line_starts, at), source.size());
    }

    /* Copies the source up to `end`, and goes on from `next`. */
    void copy_until(size_t end, size_t next)
    {
        insert(copied, source.substr(copied, std::max(end, copied) - copied));
        copied = std::min(next, source.size());
    }

    void insert(size_t origin, std::string_view piece)
    {
        pieces.push_back({text.size(), origin});
        add_line_starts(&text_line_starts, piece, text.size());
        text += piece;
    }

    /* The location in the source that a location in the text came from. */
    Location origin_of(const Location &at) const
    {
        size_t offset = offset_in(text_line_starts, at);
        auto piece = std::partition_point(pieces.begin(), pieces.end(),
                                          [=](const Piece &one) { return one.start <= offset; }) -
                     1;
        size_t origin = piece->origin + offset - piece->start;
        auto after = std::upper_bound(line_starts.begin(), line_starts.end(), origin);
        int column = int(origin - after[-1]) + 1;
        return {"", int(after - line_starts.begin()), column, column};
    }

    struct Piece {
        size_t start, origin;
    };
    std::string_view source;
    std::string text;
    std::vector<Piece> pieces;
    std::vector<size_t> line_starts{0}; /* of the source */
    std::vector<size_t> text_line_starts{0};
    size_t copied = 0;
};

/* Replaces the name of a label that lies many blocks out with its depth. */
class LabelNumberer
{
public:
    explicit LabelNumberer(RewrittenText *out) : out(out)
    {
    }

    /* False for text whose labels it cannot follow. */
    bool take(const Token &token)
    {
        TokenType type = token.token_type();
        bool is_folded = previous == TokenType::Lpar, is_name = type == TokenType::Var;
        bool is_understood = true;
        if (std::exchange(awaits_name, false) && is_name) {
            is_understood = token.text().find('"') == std::string_view::npos;
            if (previous == TokenType::If && !forms.empty() && forms.back().awaits_then)
                forms.back().name = token.text();
            else
                name_label(token.text());
        } else if (is_name && in_branch) {
            number(token);
        } else if (is_opening(type)) {
            forms.push_back({labels.size(), false, {}});
        } else if (type == TokenType::Rpar && !forms.empty()) {
            is_understood = !forms.back().awaits_then;
            close_until(forms.back().labels_before);
            forms.pop_back();
        } else if (opens_block(token)) {
            awaits_name = true;
            if (is_folded && type == TokenType::If)
                forms.back().awaits_then = true;
            else
                labels.emplace_back();
        } else if (is_folded && type == TokenType::Then && forms.size() > 1) {
            open_then();
        } else if (!is_folded && !labels.empty() &&
                   (type == TokenType::End || type == TokenType::Delegate)) {
            close_until(labels.size() - 1);
        }
        in_branch = type == TokenType::Br || type == TokenType::BrIf ||
                    type == TokenType::BrTable ||
                    (in_branch && (is_name || type == TokenType::Nat));
        previous = type;
        return is_understood;
    }

private:
    struct Form {
        size_t labels_before;
        bool awaits_then;
        std::string_view name;
    };

    void name_label(std::string_view name)
    {
        labels.back() = name;
        if (!name.empty())
            depths_of[name].push_back(labels.size());
    }

    /* The label of a folded `if` does not cover its condition, but does cover its `else`. */
    void open_then()
    {
        Form &owner = forms.end()[-2];
        owner.awaits_then = false;
        labels.emplace_back();
        name_label(owner.name);
        forms.back().labels_before = labels.size();
    }

    void close_until(size_t count)
    {
        for (; labels.size() > count; labels.pop_back())
            if (!labels.back().empty())
                depths_of[labels.back()].pop_back();
    }

    void number(const Token &name)
    {
        const std::vector<size_t> &found = depths_of[name.text()];
        if (found.empty() || labels.size() - found.back() <= MOST_PLAIN_DEPTH)
            return;
        size_t at = out->offset_of(name.loc);
        out->copy_until(at, at + name.text().size());
        out->insert(at, std::to_string(labels.size() - found.back()));
    }

    RewrittenText *out;
    std::vector<Form> forms;
    std::vector<std::string_view> labels;
    std::unordered_map<std::string_view, std::vector<size_t>> depths_of;
    TokenType previous = TokenType::Invalid;
    bool awaits_name = false, in_branch = false;
};

/* Moves the head of a deeply nested instruction behind its operands. The head is the text from its
 * opening parenthesis to its first operand. */
class Unfolder
{
public:
    explicit Unfolder(RewrittenText *out) : out(out)
    {
    }

    bool take(const Token &token)
    {
        TokenType type = token.token_type();
        if (std::exchange(is_first_word, type == TokenType::Lpar))
            begin(token);
        if (is_opening(type))
            forms.push_back({out->offset_of(token.loc)});
        else if (type == TokenType::Rpar && forms.size() > 1)
            end(out->offset_of(token.loc));
        return true;
    }

private:
    struct Form {
        size_t start, head_end = 0;
        size_t depth = 0; /* of an instruction that takes operands: how many such it is inside */
        bool is_if = false, is_wrapped = false;
    };

    void begin(const Token &word)
    {
        Form &form = forms.back(), &parent = forms.end()[-2];
        if (word.token_type() == TokenType::Then && parent.is_if) {
            place_head(parent, form.start);
            parent.depth = 0;
        } else if (word.HasOpcode()) {
            form.is_if = word.token_type() == TokenType::If;
            form.depth = form.is_if || !opens_block(word) ? parent.depth + 1 : 0;
            if (parent.depth > MOST_PLAIN_DEPTH && !parent.head_end)
                cut_head(parent, forms.end()[-3], form.start);
        }
    }

    void cut_head(Form &form, const Form &parent, size_t head_end)
    {
        form.head_end = head_end;
        out->copy_until(form.start, head_end);
        /* 1.0.32 takes only one expression as a condition. */
        form.is_wrapped = parent.is_if && !parent.head_end;
        if (form.is_wrapped)
            out->insert(form.start, "(nop ");
    }

    bool place_head(Form &form, size_t at)
    {
        size_t head_end = std::exchange(form.head_end, 0);
        if (head_end) {
            out->copy_until(at, at);
            out->insert(form.start, out->source.substr(form.start, head_end - form.start));
        }
        return head_end;
    }

    void end(size_t at)
    {
        Form &form = forms.back();
        /* An `if` without `then` is malformed, and must not become one with an empty body. */
        if (place_head(form, at) && form.is_if)
            out->insert(at, " then");
        if (form.is_wrapped) {
            out->copy_until(at, at);
            out->insert(at, ")");
        }
        forms.pop_back();
    }

    RewrittenText *out;
    std::vector<Form> forms{Form{0}};
    bool is_first_word = false;
};

template <typename Rewriter> FlattenedText rewrite(const FlattenedText &from)
{
    auto out = std::make_shared<RewrittenText>(from.text);
    Rewriter rewriter(out.get());
    bool is_understood = true;
    wabt_each_token(from.text,
                    [&](const Token &token) { return is_understood = rewriter.take(token); });
    out->copy_until(from.text.size, from.text.size);
    if (!is_understood)
        return from;
    return {{out->text.data(), out->text.size()}, [=](const Location &at) {
                return at.line > 0 ? from.origin_of(out->origin_of(at)) : at;
            }};
}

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
        else if (!folded && blocks && (type == TokenType::End || type == TokenType::Delegate))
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
    FlattenedText original{text, [](const Location &at) { return at; }};
    return wabt_deepest_nesting(text) <= MOST_PLAIN_DEPTH
               ? original
               : rewrite<Unfolder>(rewrite<LabelNumberer>(original));
}
