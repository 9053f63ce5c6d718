/* The part of the binary reader that takes element and data segments. */
#ifndef FRONTEND_WASM_WABT_SEGMENT_READER_HH
#define FRONTEND_WASM_WABT_SEGMENT_READER_HH

#include "frontend/wasm/wabt/declaration_reader.hh"

class SegmentReader : public DeclarationReader
{
protected:
    using DeclarationReader::DeclarationReader;

    Result OnElemSegmentCount(Index count) override
    {
        return outcome(within(LIMIT_ELEMENT_SEGMENTS, count));
    }

    Result BeginElemSegment(Index index, Index table, uint8_t flags) override
    {
        wabt::SegmentKind kind = (flags & wabt::SegDeclared) == wabt::SegDeclared
                                     ? wabt::SegmentKind::Declared
                                 : flags & wabt::SegPassive ? wabt::SegmentKind::Passive
                                                            : wabt::SegmentKind::Active;
        offset_type = address_type(table_is_wide, table);
        return outcome(valid(validator.OnElemSegment(at, var(table), kind)) &&
                       report(wasm_on_segment, WASM_ELEMENTS, index, mode_of(kind), table));
    }

    Result BeginElemSegmentInitExpr(Index index) override
    {
        return outcome(begin_constant(WASM_ELEMENTS, index, offset_type));
    }

    Result EndElemSegmentInitExpr(Index) override
    {
        return outcome(end_constant());
    }

    Result OnElemSegmentElemType(Index index, Type type) override
    {
        value_type = type;
        return outcome(supported(type) && valid(validator.OnElemSegmentElemType(at, type)) &&
                       report(wasm_on_element_type, index, TypeTable::erased(type)));
    }

    Result OnElemSegmentElemExprCount(Index, Index count) override
    {
        return outcome(within(LIMIT_ELEMENTS, count));
    }

#ifdef WABT_HAS_ELEMENT_EXPRESSIONS
    Result BeginElemExpr(Index, Index) override
    {
        return outcome(valid(validator.BeginInitExpr(at, value_type)) && begin_code(Code::Element));
    }

    Result EndElemExpr(Index segment, Index) override
    {
        return outcome(valid(validator.EndInitExpr()) && end_code() &&
                       report(wasm_on_element, segment, &element));
    }
#else
    Result OnElemSegmentElemExpr_RefNull(Index segment, Type type) override
    {
        element = WasmInstruction{};
        element.opcode = wasm_opcode_named("ref.null");
        element.type = type;
        return outcome(valid(validator.OnElemSegmentElemExpr_RefNull(at, type)) &&
                       add_element(segment, type));
    }

    Result OnElemSegmentElemExpr_RefFunc(Index segment, Index function) override
    {
        static const int ref_func = wasm_opcode_named("ref.func");
        element = WasmInstruction{};
        element.opcode = ref_func;
        element.index = function;
        return outcome(valid(validator.OnElemSegmentElemExpr_RefFunc(at, var(function))) &&
                       add_element(segment, Type::FuncRef));
    }

    bool add_element(Index segment, WasmType type)
    {
        return require(type == WasmType(value_type),
                       "type mismatch: the element is not of its segment's type") &&
               report(wasm_on_element, segment, &element);
    }
#endif

    Result OnDataCount(Index count) override
    {
        data_count = count;
        validator.OnDataCount(count);
        return outcome(within(LIMIT_DATA_SEGMENTS, count));
    }

    Result OnDataSegmentCount(Index count) override
    {
        data_segments = count;
        return outcome(within(LIMIT_DATA_SEGMENTS, count));
    }

    Result BeginDataSegment(Index index, Index memory, uint8_t flags) override
    {
        wabt::SegmentKind kind =
            flags & wabt::SegPassive ? wabt::SegmentKind::Passive : wabt::SegmentKind::Active;
        offset_type = address_type(memory_is_wide, memory);
        return outcome(require(flags <= wabt::SegExplicitIndex, "malformed data segment kind") &&
                       valid(validator.OnDataSegment(at, var(memory), kind)) &&
                       report(wasm_on_segment, WASM_DATA, index, mode_of(kind), memory));
    }

    Result BeginDataSegmentInitExpr(Index index) override
    {
        return outcome(begin_constant(WASM_DATA, index, offset_type));
    }

    Result EndDataSegmentInitExpr(Index) override
    {
        return outcome(end_constant());
    }

    Result OnDataSegmentData(Index index, const void *data, Address size) override
    {
        return outcome(
            report(wasm_on_data, index, Bytes{static_cast<const char *>(data), size_t(size)}));
    }

    bool data_count_holds()
    {
        return require(data_count == wabt::kInvalidIndex || data_count == data_segments,
                       "data count and data section have inconsistent lengths");
    }

private:
    static WasmSegmentMode mode_of(wabt::SegmentKind kind)
    {
        return kind == wabt::SegmentKind::Active    ? WASM_SEGMENT_ACTIVE
               : kind == wabt::SegmentKind::Passive ? WASM_SEGMENT_PASSIVE
                                                    : WASM_SEGMENT_DECLARED;
    }

    static Type address_type(const std::vector<bool> &is_wide, Index index)
    {
        return index < is_wide.size() && is_wide[index] ? Type::I64 : Type::I32;
    }

    Type offset_type = Type::I32;
    Index data_count = wabt::kInvalidIndex, data_segments = 0;
};

#endif
