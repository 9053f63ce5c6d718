/* Parses the commands of a spec script with libwabt. */
#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.hh"
#include "tools/wast/script.h"

#include <optional>
#include <unistd.h>
#include <wabt/cast.h>
#include <wabt/wast-parser.h>

using namespace wabt;

namespace
{

/* What wabt makes of one form. Making it takes no call of GLib, so a forked child can do that. */
struct ParsedForm {
    Errors errors;
    std::unique_ptr<Command> command; /* null on error */

    /* These are for a command that holds a module. */
    ScriptCommandKind kind = SCRIPT_UNREADABLE;
    const char *expected_error = nullptr;
    std::optional<std::vector<uint8_t>> module;
    bool is_quoted = false;

    ParsedForm(Bytes form, bool is_data, WasmFeatures features)
    {
        /* wabt validates a plain binary module itself, and 1.0.32 refuses a quoted one. Inside an
         * assertion it hands over both as they are. */
        std::string text(form.data, form.size);
        if (is_data)
            text = "(assert_malformed " + text + " \"\")";
        parse(wabt_flatten({text.data(), text.size()}), features);
        if (!command)
            return;
        if (auto *plain = dyn_cast<ModuleCommand>(command.get())) {
            kind = SCRIPT_MODULE;
            encode(plain->module, features);
        }
        take_module<AssertMalformedCommand>(SCRIPT_ASSERT_MALFORMED, features);
        take_module<AssertInvalidCommand>(SCRIPT_ASSERT_INVALID, features);
        take_module<AssertUnlinkableCommand>(SCRIPT_ASSERT_UNLINKABLE, features);
        take_module<AssertUninstantiableCommand>(SCRIPT_ASSERT_UNINSTANTIABLE, features);
    }

    void parse(const FlattenedText &flattened, WasmFeatures features)
    {
        WastParseOptions options(wabt_features(features));
        auto lexer =
            WastLexer::CreateBufferLexer("", flattened.text.data, flattened.text.size, &errors);
        std::unique_ptr<wabt::Script> script;
        if (Succeeded(ParseWastScript(lexer.get(), &script, &errors, &options)) && errors.empty() &&
            script->commands.size() == 1)
            command = std::move(script->commands[0]);
        else if (!errors.empty())
            errors.front().loc = flattened.origin_of(errors.front().loc);
    }

    void encode(const Module &text, WasmFeatures features)
    {
        MemoryStream stream;
        if (wabt_encode(text, features, &stream))
            module = std::move(stream.output_buffer().data);
    }

    /* Does nothing unless the command is an Assertion. */
    template <typename Assertion>
    void take_module(ScriptCommandKind its_kind, WasmFeatures features)
    {
        auto *assertion = dyn_cast<Assertion>(command.get());
        if (!assertion)
            return;
        kind = its_kind;
        expected_error = assertion->text.c_str();
        ScriptModule *held = assertion->module.get();
        is_quoted = isa<QuotedScriptModule>(held);
        if (auto *text = dyn_cast<TextScriptModule>(held))
            encode(text->module, features);
        else
            module = is_quoted ? cast<QuotedScriptModule>(held)->data
                               : cast<BinaryScriptModule>(held)->data;
    }
};

/* Copies one of wabt's commands into one of ours. */
struct CommandCopier {
    ScriptCommand *to;
    WasmFeatures features;

    void copy(const ParsedForm &form)
    {
        const Command *from = form.command.get();
        /* An annotation may have hidden the name from script.c. */
        if (auto *plain = dyn_cast<ModuleCommand>(from);
            plain && !to->module_name && !plain->module.name.empty())
            to->module_name = g_strdup(plain->module.name.c_str());
        if (form.module) {
            if (to->kind != SCRIPT_MODULE) { /* else the assertion is only the one that we added */
                to->kind = form.kind;
                to->expected_error = g_strdup(form.expected_error);
            }
            to->is_quoted = form.is_quoted;
            to->module = g_bytes_new(form.module->data(), form.module->size());
        } else if (form.kind != SCRIPT_UNREADABLE) {
            command_fail(to, "the module cannot be encoded");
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
        } else if (auto *throws = dyn_cast<AssertExceptionCommand>(from)) {
            copy_action(SCRIPT_ASSERT_EXCEPTION, *throws->action, "uncaught exception");
        } else {
            command_fail(to, "wasm2laksa does not know this command");
        }
    }

    void copy_names(const Var &module, const std::string &name)
    {
        if (module.is_name())
            to->module_name = g_strdup(module.name().c_str());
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

    static Value exact(char type, uint64_t bits)
    {
        return {type, 0, bits, 0, 0, 0};
    }

    static Value float_of(const Const &from, char type, int lane, uint64_t bits)
    {
        return from.is_expected_nan(lane)
                   ? value_nan(type, from.expected_nan(lane) == ExpectedNan::Canonical)
                   : exact(type, bits);
    }

    static Value vector_of(const Const &from)
    {
        v128 bits = from.vec128();
        if (from.lane_type() != Type::F32 && from.lane_type() != Type::F64)
            return {'v', 0, bits.u64(0), bits.u64(1), 0, 0};
        Value vector = {'v', from.lane_type() == Type::F32 ? 'f' : 'F', 0, 0, 0, 0};
        for (int lane = 0, width = 128 / from.lane_count(); lane < from.lane_count(); lane++)
            value_set_lane(&vector, unsigned(lane * width),
                           float_of(from, vector.lane_type, lane,
                                    width == 32 ? bits.u32(lane) : bits.u64(lane)));
        return vector;
    }

    Value value_of(const Const &from)
    {
        bool is_null = from.ref_bits() == Const::kRefNullBits;
        if (WasmType(from.type()) == WASM_EXNREF)
            return exact('e', 0);
        switch (from.type()) {
        case Type::I32:
            return exact('i', from.u32());
        case Type::I64:
            return exact('I', from.u64());
        case Type::F32:
            return float_of(from, 'f', 0, from.f32_bits());
        case Type::F64:
            return float_of(from, 'F', 0, from.f64_bits());
        case Type::V128:
            return vector_of(from);
        case Type::FuncRef:
            return exact('r', !is_null);
        case Type::ExternRef:
            return exact('e', is_null ? 0 : from.ref_bits() + 1);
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

/* wabt aborts on some malformed text, so a child process tries each command first. */
void fail_fatal_commands(::Script *script, size_t text_size, WasmFeatures features)
{
    for (size_t next = 0; next < script->commands.count; next++) {
        g_autoptr(GString) sent = g_string_new(nullptr);
        const char *failure = wabt_run_in_subprocess(text_size, sent, [=](FILE *pipe) {
            for (size_t i = next; i < script->commands.count; i++) {
                ParsedForm trial(script->commands.at[i].form, script->commands.at[i].is_data,
                                 features);
                (void)!write(fileno(pipe), "", 1);
            }
        });
        next += sent->len;
        if (next < script->commands.count)
            command_fail(&script->commands.at[next], "%s", failure);
    }
}

void parse_command(ScriptCommand *command, WasmFeatures features)
{
    ParsedForm parsed(command->form, command->is_data, features);
    if (parsed.command)
        CommandCopier{command, features}.copy(parsed);
    else
        wabt_report_text_error(command->form, features, command->line - 1, parsed.errors,
                               &command->diag);
}

} // namespace

bool wabt_parse_commands(::Script *script, WasmFeatures features, Diag *diag)
{
    Bytes text = bytes_of_gbytes(script->text);
    return wabt_with_stack_for(text, diag, [=] {
        fail_fatal_commands(script, text.size, features);
        VEC_EACH (i, &script->commands)
            if (!script->commands.at[i].diag.message)
                parse_command(&script->commands.at[i], features);
    });
}
