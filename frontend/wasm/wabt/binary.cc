/* Streams a binary module from wabt's decoder, through its validator, to the builder. */
#include "frontend/wasm/name_section.h"
#include "frontend/wasm/wabt/segment_reader.hh"

#include <utility>

using namespace wabt;

namespace
{

class ModuleReader final : public SegmentReader
{
public:
    ModuleReader(WasmFeatures features, WasmBuilder *builder) : SegmentReader(features, builder)
    {
    }

private:
    bool OnError(const Error &error) override
    {
        if (std::exchange(skipping_section, false))
            return true;
        Bytes decoded = {reinterpret_cast<const char *>(state->data), state->offset};
        unless(wasm_reword_error(usable, error.message.c_str(), decoded));
        return true;
    }

    /* wabt goes on after any error in a custom section, even in its name: we do not. */
    Result BeginSection(Index, BinarySection, Offset size) override
    {
        section_end = state->offset + size;
        return outcome(!cause);
    }

    /* Failing here makes wabt step over the contents, which must not affect the module. */
    Result BeginCustomSection(Index, Offset, std::string_view name) override
    {
        if (name == "name" && !names.data)
            names = Bytes{reinterpret_cast<const char *>(state->data) + state->offset,
                          section_end - state->offset};
        skipping_section = true;
        return Result::Error;
    }

    Result EndModule() override
    {
        if (cause || !data_count_holds())
            return Result::Error;
        Result result = validator.EndModule();
        if (!errors.empty())
            instruction_offset = errors[0].loc.offset;
        if (!valid(result))
            return Result::Error;
        if (builder)
            name_section_read(names, builder);
        return Result::Ok;
    }

    Result BeginFunctionBody(Index index, Offset size) override
    {
        return outcome(within(LIMIT_BODY_BYTES, size) &&
                       valid(validator.BeginFunctionBody(at, index)) && begin_code(Code::Body) &&
                       report(wasm_on_code_begin, WASM_FUNCTION, index, size));
    }

    Result OnLocalDecl(Index, Index count, Type type) override
    {
        return outcome(supported(type) &&
                       within(LIMIT_LOCALS, uint64_t(validator.GetLocalCount()) + count) &&
                       valid(validator.OnLocalDecl(at, count, type)) &&
                       report(wasm_on_locals, count, TypeTable::erased(type)));
    }

    Result EndFunctionBody(Index) override
    {
        return outcome(code_is_closed() && valid(validator.EndFunctionBody(at)) && end_code() &&
                       report(wasm_on_code_end));
    }

    Offset section_end = 0;
    bool skipping_section = false;
    Bytes names{};
};

/* Returns the cause of the first error, to be freed, or NULL. */
char *read_module(Bytes binary, WasmFeatures features, WasmBuilder *builder, size_t *offset)
{
    *offset = 0;
    if (char *cause = wasm_header_error(binary))
        return cause;
    ReadBinaryOptions options;
    options.features = wabt_features(features);
    options.fail_on_custom_section_error = false;
    ModuleReader reader(features, builder);
    Result result = ReadBinary(binary.data, binary.size, &reader, options);
    *offset = reader.cause_offset;
    return g_strdup(Failed(result) && !reader.cause ? "malformed module" : reader.cause);
}

} // namespace

Features wabt_features(WasmFeatures features)
{
    Features enabled;
    for (int feature = FEATURE_SIMD; feature < FEATURE_COUNT; feature++) {
        if (!(features & wasm_features_supported() & FEATURE_BIT(feature)))
            continue;
        std::string_view name = wasm_feature_name(WasmFeature(feature));
#define WABT_FEATURE(variable, flag, default_, help) \
    if (name == flag)                                \
        enabled.enable_##variable();
#include <wabt/feature.def>
#undef WABT_FEATURE
    }
    return enabled;
}

bool wabt_read_binary(Bytes binary, WasmFeatures features, WasmBuilder *builder, Diag *diag)
{
    size_t offset;
    g_autofree char *cause = read_module(binary, features, builder, &offset);
    return !cause || diag_error_at_offset(diag, offset, "%s", cause);
}

bool wabt_check_assembled(Bytes binary, WasmFeatures features, Diag *diag)
{
    size_t offset;
    g_autofree char *cause = read_module(binary, features, nullptr, &offset);
    return !cause || diag_error(diag, "%s", cause);
}
