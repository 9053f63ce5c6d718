/* Streams a binary module from wabt's decoder, through its validator, to the builder. This part of
 * the reader takes sections, function bodies and segments. */
#include "frontend/wasm/wabt/declaration_reader.hh"

#include <utility>

using namespace wabt;

namespace
{

class ModuleReader final : public DeclarationReader
{
public:
    using DeclarationReader::DeclarationReader;

private:
    bool OnError(const Error &error) override
    {
        if (std::exchange(skipping_section, false))
            return true;
        Bytes decoded = {reinterpret_cast<const char *>(state->data), state->offset};
        check(wasm_reword_error(usable, error.message.c_str(), decoded));
        return true;
    }

    /* The next `size` bytes of the module. */
    Bytes bytes_ahead(size_t size) const
    {
        return Bytes{reinterpret_cast<const char *>(state->data) + state->offset, size};
    }

    /* wabt goes on after any error in a custom section, even in its name, so this stops it. */
    Result BeginSection(Index, BinarySection section, Offset size) override
    {
        section_end = state->offset + size;
        if (section == BinarySection::Code)
            report(wasm_on_code_section, bytes_ahead(size));
        return result_of(!diag->message);
    }

    /* Failing here makes wabt step over the contents, which must not affect the module. */
    Result BeginCustomSection(Index, Offset, std::string_view name) override
    {
        report(wasm_on_custom_section, bytes_in(name), bytes_ahead(section_end - state->offset));
        skipping_section = true;
        return Result::Error;
    }

    Result EndModule() override
    {
        if (diag->message || !require(data_count == kInvalidIndex || data_count == data_segments,
                                      "data count and data section have inconsistent lengths"))
            return Result::Error;
        Result result = validator.EndModule();
        if (!errors.empty())
            instruction_offset = errors[0].loc.offset;
        return result_of(validated(result));
    }

    Result BeginFunctionBody(Index index, Offset size) override
    {
        return result_of(within_limit(LIMIT_BODY_BYTES, size) &&
                         validated(validator.BeginFunctionBody(at, index)) &&
                         begin_code(Code::Body) &&
                         report(wasm_on_code_begin, WASM_FUNCTION, index, bytes_ahead(size)));
    }

    Result OnLocalDecl(Index, Index count, Type type) override
    {
        return result_of(is_supported(type) &&
                         within_limit(LIMIT_LOCALS, uint64_t(validator.GetLocalCount()) + count) &&
                         validated(validator.OnLocalDecl(at, count, type)) &&
                         report(wasm_on_locals, count, TypeTable::erased(type)));
    }

    Result EndFunctionBody(Index) override
    {
        return result_of(code_is_closed() && validated(validator.EndFunctionBody(at)) &&
                         end_code() && report(wasm_on_code_end));
    }

    ON_COUNT(ElemSegment, LIMIT_ELEMENT_SEGMENTS)
    ON_CONSTANT_EXPRESSION(ElemSegment, WASM_ELEMENTS, offset_type)
    ON_CONSTANT_EXPRESSION(DataSegment, WASM_DATA, offset_type)

    Result BeginElemSegment(Index index, Index table, uint8_t flags) override
    {
        SegmentKind kind = (flags & SegDeclared) == SegDeclared ? SegmentKind::Declared
                           : flags & SegPassive                 ? SegmentKind::Passive
                                                                : SegmentKind::Active;
        offset_type = address_type(table_is_64_bit, table);
        return result_of(validated(validator.OnElemSegment(at, var(table), kind)) &&
                         report(wasm_on_segment, WASM_ELEMENTS, index, kind == SegmentKind::Active,
                                kind == SegmentKind::Declared, table));
    }

    Result OnElemSegmentElemType(Index index, Type type) override
    {
        value_type = type;
        return result_of(is_supported(type) &&
                         validated(validator.OnElemSegmentElemType(at, type)) &&
                         report(wasm_on_element_type, index, TypeTable::erased(type)));
    }

    Result OnElemSegmentElemExprCount(Index, Index count) override
    {
        return result_of(within_limit(LIMIT_ELEMENTS, count));
    }

#ifdef WABT_HAS_ELEMENT_EXPRESSIONS
    Result BeginElemExpr(Index, Index) override
    {
        return result_of(validated(validator.BeginInitExpr(at, value_type)) &&
                         begin_code(Code::Element));
    }

    Result EndElemExpr(Index segment, Index) override
    {
        return result_of(validated(validator.EndInitExpr()) && end_code() &&
                         report(wasm_on_element, segment, &element));
    }
#else
    Result OnElemSegmentElemExpr_RefNull(Index segment, Type type) override
    {
        return result_of(validated(validator.OnElemSegmentElemExpr_RefNull(at, type)) &&
                         add_element(segment, type, Opcode::RefNull, 0));
    }

    Result OnElemSegmentElemExpr_RefFunc(Index segment, Index function) override
    {
        return result_of(validated(validator.OnElemSegmentElemExpr_RefFunc(at, var(function))) &&
                         add_element(segment, Type::FuncRef, Opcode::RefFunc, function));
    }

    bool add_element(Index segment, WasmType type, Opcode opcode, Index function)
    {
        element.opcode = our_opcode(opcode);
        element.index = function;
        return require(type == WasmType(value_type),
                       "type mismatch: the element is not of its segment's type") &&
               report(wasm_on_element, segment, &element);
    }
#endif

    Result OnDataCount(Index count) override
    {
        data_count = count;
        validator.OnDataCount(count);
        return result_of(within_limit(LIMIT_DATA_SEGMENTS, count));
    }

    Result OnDataSegmentCount(Index count) override
    {
        data_segments = count;
        return result_of(within_limit(LIMIT_DATA_SEGMENTS, count));
    }

    Result BeginDataSegment(Index index, Index memory, uint8_t flags) override
    {
        SegmentKind kind = flags & SegPassive ? SegmentKind::Passive : SegmentKind::Active;
        offset_type = address_type(memory_is_64_bit, memory);
        return result_of(
            require(flags <= SegExplicitIndex, "malformed data segment kind") &&
            validated(validator.OnDataSegment(at, var(memory), kind)) &&
            report(wasm_on_segment, WASM_DATA, index, kind == SegmentKind::Active, false, memory));
    }

    Result OnDataSegmentData(Index index, const void *data, Address size) override
    {
        return result_of(
            report(wasm_on_data, index, Bytes{static_cast<const char *>(data), size_t(size)}));
    }

    static Type address_type(const std::vector<bool> &is_64_bit, Index index)
    {
        return index < is_64_bit.size() && is_64_bit[index] ? Type::I64 : Type::I32;
    }

    Type offset_type = Type::I32;
    Index data_count = kInvalidIndex, data_segments = 0;
    Offset section_end = 0;
    bool skipping_section = false;
};

} // namespace

Features wabt_features(WasmFeatures features)
{
    Features enabled;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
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

bool wabt_read_binary(Bytes binary, WasmFeatures features, WasmBuilder *builder, bool shows_offsets,
                      Diag *diag)
{
    ReadBinaryOptions options;
    options.features = wabt_features(features);
    options.fail_on_custom_section_error = false;
    ModuleReader reader(features, builder, diag, shows_offsets);
    if (reader.check(wasm_header_error(binary)) &&
        Failed(ReadBinary(binary.data, binary.size, &reader, options)))
        diag_error(diag, "malformed module"); /* in case wabt has not said why */
    return !diag->message;
}
