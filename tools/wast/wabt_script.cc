#include "tools/wast/wabt_script.h"

#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.hh"
#include "frontend/wasm/wabt/flatten.hh"
#include "frontend/wasm/wabt/subprocess.hh"
#include "tools/harness/vector_value.h"

#include <utility>
#include <wabt/cast.h>
#include <wabt/wast-parser.h>

using namespace wabt;

namespace
{

/* Copies one of wabt's commands into one of ours. */
class CommandCopier
{
public:
    CommandCopier(ScriptCommand *to, WasmFeatures features) : to(to), features(features)
    {
    }

    void copy(const Command *from)
    {
        if (auto *text = dyn_cast<ModuleCommand>(from)) {
            to->kind = COMMAND_MODULE;
            copy_module(text->module);
        } else if (auto *registration = dyn_cast<RegisterCommand>(from)) {
            to->kind = COMMAND_REGISTER;
            copy_names(registration->var, registration->module_name);
        } else if (auto *action = dyn_cast<ActionCommand>(from)) {
            copy_action(COMMAND_ACTION, *action->action);
        } else if (auto *returns = dyn_cast<AssertReturnCommand>(from)) {
            copy_action(COMMAND_ASSERT_RETURN, *returns->action);
            to->is_either = isa<EitherExpectation>(returns->expected.get());
            to->results = copy_values(returns->expected->expected);
        } else if (auto *traps = dyn_cast<AssertTrapCommand>(from)) {
            copy_action(COMMAND_ASSERT_TRAP, *traps->action);
            to->expected_error = g_strdup(traps->text.c_str());
        } else if (auto *exhausts = dyn_cast<AssertExhaustionCommand>(from)) {
            copy_action(COMMAND_ASSERT_EXHAUSTION, *exhausts->action);
            to->expected_error = g_strdup(exhausts->text.c_str());
        } else if (auto *malformed = dyn_cast<AssertMalformedCommand>(from)) {
            copy_assertion(COMMAND_ASSERT_MALFORMED, *malformed->module, malformed->text);
        } else if (auto *invalid = dyn_cast<AssertInvalidCommand>(from)) {
            copy_assertion(COMMAND_ASSERT_INVALID, *invalid->module, invalid->text);
        } else if (auto *unlinkable = dyn_cast<AssertUnlinkableCommand>(from)) {
            copy_assertion(COMMAND_ASSERT_UNLINKABLE, *unlinkable->module, unlinkable->text);
        } else if (auto *failing = dyn_cast<AssertUninstantiableCommand>(from)) {
            copy_assertion(COMMAND_ASSERT_UNINSTANTIABLE, *failing->module, failing->text);
        } else if (auto *throws = dyn_cast<AssertExceptionCommand>(from)) {
            copy_action(COMMAND_ASSERT_EXCEPTION, *throws->action);
            to->expected_error = g_strdup("uncaught exception");
        } else {
            command_fail(to, "wasm2laksa does not know this command");
        }
    }

private:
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

    void copy_assertion(CommandKind kind, const ScriptModule &module, const std::string &error)
    {
        to->kind = kind;
        to->expected_error = g_strdup(error.c_str());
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

    void copy_action(CommandKind kind, const Action &action)
    {
        to->kind = kind;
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
        Value value{};
        value.type = type;
        value.pattern = pattern;
        value.bits = bits;
        return value;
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

    GArray *copy_values(const ConstVector &from)
    {
        GArray *values = g_array_new(FALSE, FALSE, sizeof(Value));
        for (const Const &constant : from) {
            Value value = value_of(constant);
            g_array_append_val(values, value);
        }
        return values;
    }

    ScriptCommand *to;
    WasmFeatures features;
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

/* Gives NULL on error. */
std::unique_ptr<Command> parse_form(Bytes form, WasmFeatures features, Errors *errors)
{
    /* wabt judges a plain binary module itself, and 1.0.32 refuses a quoted one. Inside an
     * assertion it hands over both as they are. */
    std::string text(form.data, form.size);
    if (read_start(form).is_data)
        text = "(assert_malformed " + text + " \"\")";
    FlattenedText flattened(Bytes{text.data(), text.size()});
    WastParseOptions options(wabt_features(features));
    auto lexer =
        WastLexer::CreateBufferLexer("", flattened.bytes().data, flattened.bytes().size, errors);
    std::unique_ptr<wabt::Script> parsed;
    if (Succeeded(ParseWastScript(lexer.get(), &parsed, errors, &options)) && errors->empty() &&
        parsed->commands.size() == 1)
        return std::move(parsed->commands[0]);
    if (!errors->empty())
        errors->front().loc = flattened.origin_of(errors->front().loc);
    return nullptr;
}

template <typename Assertion> const Module *asserted_module(const Command *command)
{
    auto *assertion = dyn_cast<Assertion>(command);
    auto *text = assertion ? dyn_cast<TextScriptModule>(assertion->module.get()) : nullptr;
    return text ? &text->module : nullptr;
}

/* Asks of wabt all that parse_command will. */
void rehearse(Bytes form, WasmFeatures features)
{
    Errors errors;
    std::unique_ptr<Command> command = parse_form(form, features, &errors);
    if (!command)
        return;
    auto *plain = dyn_cast<ModuleCommand>(command.get());
    for (const Module *module : {plain ? &std::as_const(plain->module) : nullptr,
                                 asserted_module<AssertMalformedCommand>(command.get()),
                                 asserted_module<AssertInvalidCommand>(command.get()),
                                 asserted_module<AssertUnlinkableCommand>(command.get()),
                                 asserted_module<AssertUninstantiableCommand>(command.get())}) {
        MemoryStream stream;
        if (module)
            wabt_encode(*module, features, &stream);
    }
}

/* Fails each command that wabt does not survive. */
void rehearse_script(::Script *script, size_t text_size, WasmFeatures features)
{
    for (size_t next = 0; next < script->command_count; next++) {
        SubprocessResult answer = wabt_run_in_subprocess(text_size, [=](const PipeWriter &send) {
            for (size_t i = next; i < script->command_count; i++) {
                rehearse(script->commands[i].form, features);
                send("", 1);
            }
        });
        next += answer.sent.size();
        if (next < script->command_count)
            command_fail(&script->commands[next], "%s", answer.failure);
    }
}

void parse_command(ScriptCommand *command, WasmFeatures features)
{
    FormStart start = read_start(command->form);
    Errors errors;
    std::unique_ptr<Command> parsed =
        command->verdict.message ? nullptr : parse_form(command->form, features, &errors);
    if (parsed) {
        CommandCopier(command, features).copy(parsed.get());
    } else {
        wabt_report_text_error(command->form, features, command->line - 1, errors,
                               &command->verdict);
        if (start.is_module && !start.name.empty())
            command->module_name = g_strdup(start.name.c_str());
    }
    /* Even a failed module takes the place of the one before it. */
    if (start.is_module)
        command->kind = COMMAND_MODULE;
}

} // namespace

bool wabt_parse_commands(::Script *script, Bytes text, WasmFeatures features, Diag *diag)
{
    return wabt_with_stack_for(text, diag, [=] {
        rehearse_script(script, text.size, features);
        for (uint32_t i = 0; i < script->command_count; i++)
            parse_command(&script->commands[i], features);
    });
}
