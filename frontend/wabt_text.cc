/* The text format: wabt parses, validates and encodes it. */
#include "frontend/refusal.h"
#include "frontend/wabt_shared.hh"

#include <algorithm>
#include <pthread.h>
#include <wabt/binary-writer.h>
#include <wabt/stream.h>
#include <wabt/validator.h>
#include <wabt/wast-parser.h>

using namespace wabt;

namespace
{

constexpr size_t MAX_NESTING = 250000;
constexpr size_t STACK_PER_LEVEL = 2 << 10;
/* Generous, since the parser's error recovery can skip an `end` that we counted. */
constexpr size_t BASE_STACK = 64 << 20;

bool report_at(const Location &at, unsigned lines_before, const char *cause, Diag *diag)
{
    if (at.line <= 0)
        return diag_error(diag, "%s", cause);
    return diag_error_at_line(diag, lines_before + unsigned(at.line), unsigned(at.first_column),
                              "%s", cause);
}

/* Calls `visit` until it returns false. The parser reports what the lexer dislikes. */
void each_token(Bytes text, const std::function<bool(const Token &)> &visit)
{
    Errors ignored;
    auto lexer = WastLexer::CreateBufferLexer("", text.data, text.size, &ignored);
    for (Token token = lexer->GetToken(); token.token_type() != TokenType::Eof && visit(token);)
        token = lexer->GetToken();
}

size_t deepest_nesting(Bytes text)
{
    size_t parentheses = 0, blocks = 0, deepest = 0;
    bool folded = false;
    each_token(text, [&](const Token &token) {
        TokenType type = token.token_type();
        if (type == TokenType::Lpar || type == TokenType::LparAnn)
            parentheses++;
        else if (type == TokenType::Rpar && parentheses)
            parentheses--;
        else if (type == TokenType::End && blocks)
            blocks--;
        else if (!folded && (type == TokenType::Block || type == TokenType::Loop ||
                             type == TokenType::If || type == TokenType::Try))
            blocks++;
        folded = type == TokenType::Lpar;
        deepest = std::max(deepest, parentheses + blocks);
        return true;
    });
    return deepest;
}

char *refusal_of_token(WasmFeatures usable, const Token &token)
{
    if (token.HasOpcode()) {
        Opcode opcode = token.opcode();
        return refusal_of_opcode(usable, opcode.GetPrefix(), opcode.GetCode(), opcode.GetName());
    }
    if (token.token_type() == TokenType::ValueType)
        return refusal_of_type(usable, token.type());
    std::string word = token.to_string();
    return refusal_of_keyword(usable, Bytes{word.data(), word.size()});
}

/* What may stand between `memory` and its address type: a name, exports, an import. */
bool precedes_address_type(TokenType type)
{
    return type == TokenType::Var || type == TokenType::Lpar || type == TokenType::Rpar ||
           type == TokenType::Export || type == TokenType::Import || type == TokenType::Text;
}

/* Finds a missing feature by its first word, since wabt would only call that unexpected. */
bool check_words(Bytes text, WasmFeatures usable, unsigned lines_before, Diag *diag)
{
    bool has_words = false, in_memory = false, ok = true;
    each_token(text, [&](const Token &token) {
        has_words = true;
        TokenType type = token.token_type();
        bool is_wide = !(usable & FEATURE_BIT(FEATURE_MEMORY64)) && in_memory &&
                       type == TokenType::ValueType && token.type() == Type::I64;
        in_memory = type == TokenType::Memory || (in_memory && precedes_address_type(type));
        g_autofree char *cause = is_wide
                                     ? refusal_of_feature("a 64-bit address type", FEATURE_MEMORY64)
                                     : refusal_of_token(usable, token);
        ok = !cause || report_at(token.loc, lines_before, cause, diag);
        return ok;
    });
    return has_words
               ? ok
               : diag_error(diag, "the file is empty, but for comments, which end at a line feed");
}

GBytes *assemble(Bytes text, WasmFeatures features, Diag *diag)
{
    Errors errors;
    WastParseOptions options(wabt_features(features));
    auto lexer = WastLexer::CreateBufferLexer("", text.data, text.size, &errors);
    std::unique_ptr<Module> module;
    if (Failed(ParseWatModule(lexer.get(), &module, &errors, &options)) || !errors.empty() ||
        Failed(ValidateModule(module.get(), &errors, options.features))) {
        wabt_report_text_error(text, features, 0, errors, diag);
        return nullptr;
    }
    g_autoptr(GBytes) binary = wabt_encode(*module, features, diag);
    if (!binary)
        return nullptr;
    Bytes bytes;
    bytes.data = static_cast<const char *>(g_bytes_get_data(binary, &bytes.size));
    return wabt_check_assembled(bytes, features, diag) ? g_bytes_ref(binary) : nullptr;
}

void *run_work(void *work)
{
    (*static_cast<const std::function<void()> *>(work))();
    return nullptr;
}

} // namespace

bool wabt_report_text_error(Bytes text, WasmFeatures features, unsigned lines_before,
                            const Errors &errors, Diag *diag)
{
    WasmFeatures usable = wasm_features_usable(features);
    if (!check_words(text, usable, lines_before, diag))
        return false;
    if (errors.empty())
        return diag_error(diag, "malformed text");
    g_autofree char *cause = refusal_of_complaint(usable, errors[0].message.c_str(), Bytes{});
    return report_at(errors[0].loc, lines_before, cause, diag);
}

/* GLib's threads have no choice of stack size. */
bool wabt_with_stack_for(Bytes text, Diag *diag, const std::function<void()> &work)
{
    size_t nesting = deepest_nesting(text);
    if (nesting > MAX_NESTING)
        return diag_error(diag, "the text nests %zu deep, and the limit is %zu", nesting,
                          MAX_NESTING);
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

GBytes *wabt_encode(const Module &module, WasmFeatures features, Diag *diag)
{
    WriteBinaryOptions options;
    options.features = wabt_features(features);
    /* Without this, 1.0.32 aborts on data for a second memory; the reader will refuse that. */
    options.features.enable_multi_memory();
    options.write_debug_names = true;
    MemoryStream stream;
    if (Failed(WriteBinaryModule(&stream, &module, options))) {
        diag_error(diag, "the module cannot be encoded");
        return nullptr;
    }
    return g_bytes_new(stream.output_buffer().data.data(), stream.output_buffer().size());
}

GBytes *wabt_assemble(Bytes text, WasmFeatures features, Diag *diag)
{
    GBytes *binary = nullptr;
    if (check_words(text, wasm_features_usable(features), 0, diag))
        wabt_with_stack_for(text, diag, [&] { binary = assemble(text, features, diag); });
    return binary;
}
