/* The base of the binary reader: wabt's validator, the first error, and the checks that all
 * its parts make. */
#pragma once

#include "frontend/wasm/wabt/bridge.hh"
#include "frontend/wasm/wabt/types.hh"

#include <wabt/binary-reader-nop.h>
#include <wabt/shared-validator.h>

/* Defines a callback of wabt's reader that succeeds if the condition holds. */
#define ACCEPT_IF(Callback, parameters, condition) \
    Result Callback parameters override            \
    {                                              \
        return result_of(condition);               \
    }

/* A callback joins its checks with &&, and reports to the builder last. A check that fails reports
 * the error. The module is dropped then, so a symbol may be filled in before it is checked. */
class ValidatingReader : public wabt::BinaryReaderNop
{
public:
    ValidatingReader(WasmFeatures features, IrModule *module, WasmBuilder *builder, Diag *diag,
                     bool shows_offsets)
        : module(module), builder(builder), diag(diag), shows_offsets(shows_offsets),
          usable(wasm_features_usable(features)),
#ifdef WABT_HAS_VALIDATOR_FILE
          validator(&errors, std::string_view(), wabt_features(features))
#else
          validator(&errors, wabt_features(features))
#endif
    {
    }

    /* Passes if `error` is NULL. Otherwise it reports that string, and frees it. */
    bool check(char *error)
    {
        if (G_LIKELY(!error))
            return true;
        g_autofree char *message = error;
        size_t offset = instruction_offset ? instruction_offset : state ? state->offset : 0;
        return shows_offsets ? diag_error_at_offset(diag, offset, "%s", message)
                             : diag_error(diag, "%s", message);
    }

protected:
    using Address = wabt::Address;
    using Index = wabt::Index;
    using Opcode = wabt::Opcode;
    using Result = wabt::Result;
    using Type = wabt::Type;
    using Validator = wabt::SharedValidator;

    static Result result_of(bool ok)
    {
        return ok ? Result::Ok : Result::Error;
    }

    bool require(bool condition, const char *otherwise)
    {
        return condition || check(g_strdup(otherwise));
    }

    /* Some of the validator's checks add an error and still return Ok. */
    bool validated(Result result)
    {
        if (G_LIKELY(wabt::Succeeded(result) && errors.empty()))
            return true;
        const char *complaint = errors.empty() ? "invalid module" : errors[0].message.c_str();
        return check(wasm_reword_error(usable, complaint, Bytes{}));
    }

    bool within_limit(WasmLimit limit, uint64_t count)
    {
        return check(wasm_limit_error(limit, count));
    }

    bool is_supported(Type type)
    {
        if (!types.refinement(type).empty() &&
            !check(wasm_type_error(usable, WasmType(type) == WASM_EXNREF ? WASM_EXNREF : WASM_REF)))
            return false;
        return TypeTable::in_ir(type) ||
               (check(wasm_type_error(usable, type)) && require(false, "malformed value type"));
    }

    template <typename... Parameters, typename... Arguments>
    bool report(void (*event)(WasmBuilder *, Parameters...), Arguments... arguments)
    {
        event(builder, arguments...);
        return true;
    }

    bool is_64_bit(IrSymbolKind kind, Index index) const
    {
        return builder_has_trait(builder, builder_find_symbol(builder, kind, index), WASM_64_BIT);
    }

    wabt::Var var(Index index) const
    {
        return wabt::Var(index, at);
    }

    TypeTable types;
    wabt::Errors errors;
    IrModule *module;
    WasmBuilder *builder;
    Diag *diag;
    bool shows_offsets;
    WasmFeatures usable;
    Validator validator;
    wabt::Location at{0};
    size_t instruction_offset = 0; /* 0 outside code */
};
