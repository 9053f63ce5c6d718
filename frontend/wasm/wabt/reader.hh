/* The base of the binary reader: wabt's validator, the first error, and checked events. */
#ifndef FRONTEND_WASM_WABT_READER_HH
#define FRONTEND_WASM_WABT_READER_HH

#include "frontend/wasm/errors.h"
#include "frontend/wasm/wabt/bridge.hh"
#include "frontend/wasm/wabt/types.hh"

#include <wabt/binary-reader-nop.h>
#include <wabt/shared-validator.h>

/* A callback that fails has said why. Its checks are joined by &&, with the event last. */
class ValidatingReader : public wabt::BinaryReaderNop
{
public:
    ValidatingReader(WasmFeatures features, WasmBuilder *builder)
#ifdef WABT_HAS_VALIDATOR_FILE
        : validator(&errors, std::string_view(), wabt_features(features)), builder(builder),
          usable(wasm_features_usable(features))
#else
        : validator(&errors, wabt_features(features)), builder(builder),
          usable(wasm_features_usable(features))
#endif
    {
    }

    ~ValidatingReader() override
    {
        g_free(cause);
    }

    char *cause = nullptr; /* of the first error */
    size_t cause_offset = 0;

protected:
    static wabt::Result outcome(bool ok)
    {
        return ok ? wabt::Result::Ok : wabt::Result::Error;
    }

    /* Takes over `refusal`, and passes if there is none. */
    bool unless(char *refusal)
    {
        if (G_LIKELY(!refusal))
            return true;
        if (cause) {
            g_free(refusal);
        } else {
            cause = refusal;
            cause_offset = instruction_offset ? instruction_offset : state->offset;
        }
        return false;
    }

    bool require(bool condition, const char *otherwise)
    {
        return condition || unless(g_strdup(otherwise));
    }

    /* Some of the validator's checks add an error and still return Ok. */
    bool valid(wabt::Result result)
    {
        if (G_LIKELY(wabt::Succeeded(result) && errors.empty()))
            return true;
        const char *complaint = errors.empty() ? "invalid module" : errors[0].message.c_str();
        return unless(wasm_reword_error(usable, complaint, Bytes{}));
    }

    bool within(WasmLimit limit, uint64_t count)
    {
        return unless(wasm_limit_error(limit, count));
    }

    bool supported(wabt::Type type)
    {
        if (!types.refinement(type).empty() &&
            !unless(
                wasm_type_error(usable, WasmType(type) == WASM_EXNREF ? WASM_EXNREF : WASM_REF)))
            return false;
        WasmType code = TypeTable::erased(type);
        if ((code <= WASM_I32 && code >= WASM_V128) || code == WASM_FUNCREF ||
            code == WASM_EXTERNREF)
            return true;
        return unless(wasm_type_error(usable, code)) && require(false, "malformed value type");
    }

    template <typename... Parameters, typename... Arguments>
    bool report(void (*event)(WasmBuilder *, Parameters...), Arguments... arguments)
    {
        if (builder)
            event(builder, arguments...);
        return true;
    }

    wabt::Var var(wabt::Index index) const
    {
        return wabt::Var(index, at);
    }

    TypeTable types;
    wabt::Errors errors;
    wabt::SharedValidator validator;
    WasmBuilder *builder;
    WasmFeatures usable;
    wabt::Location at{0};
    size_t instruction_offset = 0; /* 0 outside code */
};

#endif
