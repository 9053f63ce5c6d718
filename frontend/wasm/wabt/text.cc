/* The text format: wabt parses, validates and encodes it. */
#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.hh"

#include <csignal>
#include <unistd.h>
#include <wabt/binary-writer.h>
#include <wabt/validator.h>
#include <wabt/wast-parser.h>

using namespace wabt;

namespace
{

bool report_at(const Location &at, unsigned lines_before, const char *cause, Diag *diag)
{
    if (at.line <= 0)
        return diag_error(diag, "%s", cause);
    return diag_error_at_line(diag, lines_before + unsigned(at.line), unsigned(at.first_column),
                              "%s", cause);
}

/* What surrounds a token. */
struct Context {
    TokenType form; /* the keyword of the form around it, or around the form that it opens */
    TokenType previous;
    bool has_failed; /* wabt has rejected the text */
};

/* Finds the newer constructs that are spelled with older keywords, by their context. */
char *error_in_context(WasmFeatures usable, const Token &token, Context context)
{
    /* Until wabt has failed, it gets the chance to read anything of a usable feature. */
    auto need = [&](const char *construct, WasmFeature feature, WabtSupport support = {}) {
        return wasm_construct_error(usable, construct, feature,
                                    context.has_failed ? support : READ_BY_ANY_WABT);
    };
    TokenType type = token.token_type();
    bool is_i64 = type == TokenType::ValueType && token.type() == Type::I64;
    bool is_i32 = type == TokenType::ValueType && token.type() == Type::I32;
    if (type == TokenType::LparAnn)
        return need("an annotation", FEATURE_ANNOTATIONS);
    if (context.form == TokenType::Memory && is_i64)
        return need("a 64-bit address type", FEATURE_MEMORY64);
    if (context.form == TokenType::Table && (is_i64 || (is_i32 && context.has_failed)))
        return need("a table's address type", FEATURE_MEMORY64, READ_BY_RECENT_WABT);
    if (context.form == TokenType::Table && token.HasOpcode())
        return context.previous == TokenType::Lpar
                   ? need("a table's initial value", FEATURE_FUNCTION_REFERENCES)
                   : need("a table's initial value without parentheses",
                          FEATURE_FUNCTION_REFERENCES, READ_BY_NO_WABT);
    if (context.form == TokenType::Import && type == TokenType::Item)
        return need("a compact import", FEATURE_COMPACT_IMPORTS);
    if (context.previous == TokenType::RefNull &&
        (type == TokenType::Var || type == TokenType::Nat))
        return need("a typed null", FEATURE_FUNCTION_REFERENCES);
    return nullptr;
}

char *token_error(WasmFeatures usable, const Token &token, Context context)
{
    if (char *cause = error_in_context(usable, token, context))
        return cause;
    if (token.HasOpcode()) {
        Opcode opcode = token.opcode();
        return wasm_opcode_error(usable, opcode.GetPrefix(), opcode.GetCode(), opcode.GetName());
    }
    switch (token.token_type()) {
    case TokenType::Lpar:
    case TokenType::Rpar:
    case TokenType::Nat:
    case TokenType::Text:
    case TokenType::Var:
        return nullptr;
    case TokenType::ValueType:
        return wasm_type_error(usable, token.type());
    default:
        if (token.token_type() == TokenType::Shared && context.form == TokenType::Memory)
            return wasm_feature_error(usable, "shared", FEATURE_THREADS);
        return wasm_keyword_error(usable, token.to_string().c_str());
    }
}

/* Finds the first token that needs a missing feature, which wabt would only call unexpected. */
bool check_tokens(Bytes text, WasmFeatures usable, unsigned lines_before, bool has_failed,
                  Diag *diag)
{
    bool has_tokens = false, ok = true;
    std::vector<TokenType> forms{TokenType::Invalid};
    TokenType previous = TokenType::Invalid;
    wabt_each_token(text, [&](const Token &token) {
        has_tokens = true;
        g_autofree char *cause = token_error(usable, token, {forms.back(), previous, has_failed});
        if (previous == TokenType::Lpar)
            forms.push_back(token.token_type());
        previous = token.token_type();
        if (previous == TokenType::Rpar && forms.size() > 1)
            forms.pop_back();
        ok = !cause || report_at(token.loc, lines_before, cause, diag);
        return ok;
    });
    return has_tokens ? ok : diag_error(diag, "the file is empty, but for comments");
}

/* What the subprocess sends first. The lines and the binary follow, or else the message of the
 * first error. */
struct Header {
    int is_valid, line, column;
    guint line_count;
};

void send(FILE *pipe, const void *bytes, size_t size)
{
    if (size)
        (void)fwrite(bytes, size, 1, pipe);
}

/* Sends the first of wabt's errors, or else `otherwise`, and ends the subprocess. */
[[noreturn]] void send_error(FILE *pipe, const Errors &errors, const Error &otherwise)
{
    const Error &error = errors.empty() ? otherwise : errors.front();
    Header header{0, error.loc.line, error.loc.first_column, 0};
    send(pipe, &header, sizeof header);
    send(pipe, error.message.data(), error.message.size());
    _exit(fflush(pipe) != 0);
}

bool parse(Bytes text, const Features &features, std::unique_ptr<Module> *module, Errors *errors,
           FILE *pipe)
{
    WastParseOptions options(features);
    auto lexer = WastLexer::CreateBufferLexer("", text.data, text.size, errors);
    /* The parser aborts on some malformed text. The subprocess still reports where that was. */
    static std::function<void()> on_abort;
    on_abort = [&] {
        Location at = errors->empty() ? lexer->GetToken().loc : Location();
        send_error(pipe, *errors, {ErrorLevel::Error, at, "malformed text just before this place"});
    };
    (void)signal(SIGABRT, [](int) { on_abort(); });
    Result result = ParseWatModule(lexer.get(), module, errors, &options);
    (void)signal(SIGABRT, SIG_DFL);
    return Succeeded(result) && errors->empty();
}

void send_assembled(const FlattenedText &source, WasmFeatures features, bool sends_lines,
                    FILE *pipe)
{
    Errors errors;
    Features enabled = wabt_features(features);
    std::unique_ptr<Module> module;
    wabt_index_types();
    MemoryStream stream;
    if (!parse(source.text, enabled, &module, &errors, pipe) ||
        Failed(ValidateModule(module.get(), &errors, enabled)) ||
        !wabt_encode(*module, features, &stream))
        send_error(pipe, errors, {});
    std::vector<uint32_t> lines;
    if (sends_lines)
        for (const Location &at : wabt_code_locations(*module))
            lines.push_back(uint32_t(source.origin_of(at).line));
    Header header{1, 0, 0, guint(lines.size())};
    send(pipe, &header, sizeof header);
    send(pipe, lines.data(), lines.size() * sizeof(uint32_t));
    send(pipe, stream.output_buffer().data.data(), stream.output_buffer().size());
}

GBytes *assemble(Bytes text, WasmFeatures features, GArray *lines, Diag *diag)
{
    FlattenedText flattened = wabt_flatten(text);
    g_autoptr(GString) sent = g_string_new(nullptr);
    auto work = [&](FILE *pipe) { send_assembled(flattened, features, lines, pipe); };
    if (const char *failure = wabt_run_in_subprocess(text.size, sent, work)) {
        diag_error(diag, "%s", failure);
        return nullptr;
    }
    Header header;
    memcpy(&header, sent->str, sizeof header);
    if (lines)
        g_array_append_vals(lines, sent->str + sizeof header, header.line_count);
    size_t used = sizeof header + header.line_count * sizeof(uint32_t);
    Bytes rest{sent->str + used, sent->len - used};
    if (header.is_valid)
        return g_bytes_new(rest.data, rest.size);
    Errors errors;
    if (rest.size)
        errors.emplace_back(ErrorLevel::Error,
                            flattened.origin_of({"", header.line, header.column, 0}),
                            std::string_view(rest.data, rest.size));
    wabt_report_text_error(text, features, 0, errors, diag);
    return nullptr;
}

} // namespace

bool wabt_report_text_error(Bytes text, WasmFeatures features, unsigned lines_before,
                            const Errors &errors, Diag *diag)
{
    WasmFeatures usable = wasm_features_usable(features);
    if (!check_tokens(text, usable, lines_before, true, diag))
        return false;
    if (errors.empty())
        return diag_error(diag, "malformed text");
    g_autofree char *cause = wasm_reword_error(usable, errors[0].message.c_str(), Bytes{});
    return report_at(errors[0].loc, lines_before, cause, diag);
}

bool wabt_encode(const Module &module, WasmFeatures features, MemoryStream *stream)
{
    WriteBinaryOptions options;
    options.features = wabt_features(features);
    /* Without this, 1.0.32 aborts on data for a second memory; the reader will refuse that. */
    options.features.enable_multi_memory();
    options.write_debug_names = true;
    return Succeeded(WriteBinaryModule(stream, &module, options));
}

GBytes *wabt_assemble(Bytes text, WasmFeatures features, GArray *lines, Diag *diag)
{
    GBytes *binary = nullptr;
    if (check_tokens(text, wasm_features_usable(features), 0, false, diag))
        wabt_with_stack_for(text, diag, [&] { binary = assemble(text, features, lines, diag); });
    return binary;
}
