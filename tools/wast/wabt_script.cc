/* Parses the commands of a spec script with libwabt. */
#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.hh"
#include "tools/wast/script.h"

#include <unistd.h>
#include <utility>
#include <wabt/cast.h>
#include <wabt/wast-parser.h>

using namespace wabt;

namespace
{

/* What the assertions about a module have in common. Another command has no `module`. */
struct ModuleAssertion {
    ScriptCommandKind kind;
    const ScriptModule *module;
    const char *error;
};

ModuleAssertion module_assertion(const Command *command)
{
    if (auto *it = dyn_cast<AssertMalformedCommand>(command))
        return {SCRIPT_ASSERT_MALFORMED, it->module.get(), it->text.c_str()};
    if (auto *it = dyn_cast<AssertInvalidCommand>(command))
        return {SCRIPT_ASSERT_INVALID, it->module.get(), it->text.c_str()};
    if (auto *it = dyn_cast<AssertUnlinkableCommand>(command))
        return {SCRIPT_ASSERT_UNLINKABLE, it->module.get(), it->text.c_str()};
    if (auto *it = dyn_cast<AssertUninstantiableCommand>(command))
        return {SCRIPT_ASSERT_UNINSTANTIABLE, it->module.get(), it->text.c_str()};
    return {};
}

/* Copies one of wabt's commands into one of ours. */
struct CommandCopier {
    ScriptCommand *to;
    WasmFeatures features;

    void copy(const Command *from)
    {
        if (auto *text = dyn_cast<ModuleCommand>(from)) {
            to->kind = SCRIPT_MODULE;
            copy_module(text->module);
        } else if (auto *registration = dyn_cast<RegisterCommand>(from)) {
            to->kind = SCRIPT_REGISTER;
            copy_names(registration->var, registration->module_name);
        } else if (auto *action = dyn_cast<ActionCommand>(from)) {
            copy_action(SCRIPT_ACTION, *action->action);
        } else if (auto *returns = dyn_cast<AssertReturnCommand>(from)) {
            copy_action(SCRIPT_ASSERT_RETURN, *returns->action);
            to->is_either = isa<EitherExpectation>(returns->expected.get());
            to->results = copy_values(returns->expected->expected);
        } else if (auto *traps = dyn_cast<AssertTrapCommand>(from)) {
            copy_action(SCRIPT_ASSERT_TRAP, *traps->action, traps->text.c_str());
        } else if (auto *exhausts = dyn_cast<AssertExhaustionCommand>(from)) {
            copy_action(SCRIPT_ASSERT_EXHAUSTION, *exhausts->action, exhausts->text.c_str());
        } else if (ModuleAssertion assertion = module_assertion(from); assertion.module) {
            copy_assertion(assertion.kind, *assertion.module, assertion.error);
        } else if (auto *throws = dyn_cast<AssertExceptionCommand>(from)) {
            copy_action(SCRIPT_ASSERT_EXCEPTION, *throws->action, "uncaught exception");
        } else {
            command_fail(to, "wasm2laksa does not know this command");
        }
    }

    void name_module(const std::string &name)
    {
        to->module_name = name.empty() ? nullptr : g_strdup(name.c_str());
    }

    void copy_module(const Module &module)
    {
        name_module(module.name);
        MemoryStream stream;
        if (wabt_encode(module, features, &stream))
            to->module =
                g_bytes_new(stream.output_buffer().data.data(), stream.output_buffer().size());
        else
            command_fail(to, "the module cannot be encoded");
    }

    template <typename DataModule> void copy_data(const DataModule &module)
    {
        name_module(module.name);
        to->module = g_bytes_new(module.data.data(), module.data.size());
    }

    void copy_assertion(ScriptCommandKind kind, const ScriptModule &module, const char *error)
    {
        to->kind = kind;
        to->expected_error = g_strdup(error);
        to->is_quoted = isa<QuotedScriptModule>(&module);
        if (to->is_quoted)
            copy_data(*cast<QuotedScriptModule>(&module));
        else if (auto *binary = dyn_cast<BinaryScriptModule>(&module))
            copy_data(*binary);
        else
            copy_module(cast<TextScriptModule>(&module)->module);
    }

    void copy_names(const Var &module, const std::string &name)
    {
        if (module.is_name())
            name_module(module.name());
        to->name = g_string_new_len(name.data(), gssize(name.size()));
    }

    void copy_action(ScriptCommandKind kind, const Action &action, const char *error = nullptr)
    {
        to->kind = kind;
        to->expected_error = g_strdup(error);
        copy_names(action.module_var, action.name);
        auto *invocation = dyn_cast<InvokeAction>(&action);
        to->is_get = !invocation;
        to->arguments = copy_values(invocation ? invocation->args : ConstVector());
    }

    static ValuePattern pattern_of(const Const &from, int lane = 0)
    {
        if (!from.is_expected_nan(lane))
            return VALUE_EXACT;
        return from.expected_nan(lane) == ExpectedNan::Canonical ? VALUE_CANONICAL_NAN
                                                                 : VALUE_ARITHMETIC_NAN;
    }

    static Value scalar(char type, ValuePattern pattern, uint64_t bits)
    {
        return {type, pattern, bits, 0, SHAPE_I32X4, {}};
    }

    static Value vector_of(const Const &from)
    {
        Value value = scalar('v', VALUE_EXACT, from.vec128().u64(0));
        value.high_bits = from.vec128().u64(1);
        if (from.lane_type() != Type::F32 && from.lane_type() != Type::F64)
            return value;
        value.shape = from.lane_type() == Type::F32 ? SHAPE_F32X4 : SHAPE_F64X2;
        for (int lane = 0; lane < from.lane_count(); lane++)
            value.lane_patterns[lane] = uint8_t(pattern_of(from, lane));
        return value;
    }

    Value value_of(const Const &from)
    {
        bool is_null = from.ref_bits() == Const::kRefNullBits;
        if (WasmType(from.type()) == WASM_EXNREF)
            return scalar('e', VALUE_EXACT, 0);
        switch (from.type()) {
        case Type::I32:
            return scalar('i', VALUE_EXACT, from.u32());
        case Type::I64:
            return scalar('I', VALUE_EXACT, from.u64());
        case Type::F32:
            return scalar('f', pattern_of(from), from.f32_bits());
        case Type::F64:
            return scalar('F', pattern_of(from), from.f64_bits());
        case Type::V128:
            return vector_of(from);
        case Type::FuncRef:
            return scalar('r', VALUE_EXACT, !is_null);
        case Type::ExternRef:
            return scalar('e', VALUE_EXACT, is_null ? 0 : from.ref_bits() + 1);
        default:
            g_autofree char *cause = wasm_type_error(wasm_features_usable(features), from.type());
            command_fail(to, "%s", cause ? cause : "wasm2laksa does not know this kind of value");
            return {};
        }
    }

    Values copy_values(const ConstVector &from)
    {
        Values values = {g_new(Value, from.size()), 0, uint32_t(from.size())};
        for (const Const &constant : from)
            values.at[values.count++] = value_of(constant);
        return values;
    }
};

struct FormStart {
    bool is_module, is_data;
    std::string name;
};

FormStart read_start(Bytes form)
{
    Errors ignored;
    auto lexer = WastLexer::CreateBufferLexer("", form.data, form.size, &ignored);
    lexer->GetToken();
    FormStart start{lexer->GetToken().token_type() == TokenType::Module, false, {}};
    Token token = lexer->GetToken();
    if (token.token_type() == TokenType::Var) {
        start.name = token.text();
        token = lexer->GetToken();
    }
    start.is_data = start.is_module && (token.token_type() == TokenType::Bin ||
                                        token.token_type() == TokenType::Quote);
    return start;
}

/* Returns NULL on error. */
std::unique_ptr<Command> parse_form(Bytes form, WasmFeatures features, Errors *errors)
{
    /* wabt validates a plain binary module itself, and 1.0.32 refuses a quoted one. Inside an
     * assertion it hands over both as they are. */
    std::string text(form.data, form.size);
    if (read_start(form).is_data)
        text = "(assert_malformed " + text + " \"\")";
    FlattenedText flattened = wabt_flatten({text.data(), text.size()});
    WastParseOptions options(wabt_features(features));
    auto lexer = WastLexer::CreateBufferLexer("", flattened.text.data, flattened.text.size, errors);
    std::unique_ptr<wabt::Script> parsed;
    if (Succeeded(ParseWastScript(lexer.get(), &parsed, errors, &options)) && errors->empty() &&
        parsed->commands.size() == 1)
        return std::move(parsed->commands[0]);
    if (!errors->empty())
        errors->front().loc = flattened.origin_of(errors->front().loc);
    return nullptr;
}

/* Makes every call of wabt that parse_command will, but none of GLib. */
void dry_run(Bytes form, WasmFeatures features)
{
    Errors errors;
    std::unique_ptr<Command> command = parse_form(form, features, &errors);
    if (!command)
        return;
    MemoryStream stream;
    const ScriptModule *asserted = module_assertion(command.get()).module;
    if (auto *plain = dyn_cast<ModuleCommand>(command.get()))
        wabt_encode(plain->module, features, &stream);
    else if (asserted && isa<TextScriptModule>(asserted))
        wabt_encode(cast<TextScriptModule>(asserted)->module, features, &stream);
}

/* wabt aborts on some malformed text, so a child process tries each command first. */
void fail_fatal_commands(::Script *script, size_t text_size, WasmFeatures features)
{
    for (size_t next = 0; next < script->command_count; next++) {
        g_autoptr(GString) sent = g_string_new(nullptr);
        const char *failure = wabt_run_in_subprocess(text_size, sent, [=](FILE *pipe) {
            for (size_t i = next; i < script->command_count; i++) {
                dry_run(script->commands[i].form, features);
                (void)!write(fileno(pipe), "", 1);
            }
        });
        next += sent->len;
        if (next < script->command_count)
            command_fail(&script->commands[next], "%s", failure);
    }
}

void parse_command(ScriptCommand *command, WasmFeatures features)
{
    FormStart start = read_start(command->form);
    Errors errors;
    std::unique_ptr<Command> parsed =
        command->diag.message ? nullptr : parse_form(command->form, features, &errors);
    if (parsed) {
        CommandCopier{command, features}.copy(parsed.get());
    } else {
        wabt_report_text_error(command->form, features, command->line - 1, errors, &command->diag);
        if (start.is_module && !start.name.empty())
            command->module_name = g_strdup(start.name.c_str());
    }
    /* Even a failed module takes the place of the one before it. */
    if (start.is_module) {
        command->kind = SCRIPT_MODULE;
        g_free(std::exchange(command->expected_error, nullptr));
    }
}

} // namespace

bool wabt_parse_commands(::Script *script, WasmFeatures features, Diag *diag)
{
    Bytes text = bytes_of_gbytes(script->text);
    return wabt_with_stack_for(text, diag, [=] {
        fail_fatal_commands(script, text.size, features);
        for (uint32_t i = 0; i < script->command_count; i++)
            parse_command(&script->commands[i], features);
    });
}
