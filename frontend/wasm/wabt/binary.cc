/* Streams a binary module from wabt's decoder, through its validator, into the IR. This part of the
 * reader takes the sections, and fills in a symbol for each of their entries. */
#include "frontend/wasm/wabt/code_reader.hh"

#include <algorithm>
#include <utility>

#define ON_COUNT(Name, limit) ACCEPT_IF(On##Name##Count, (Index count), within_limit(limit, count))

/* Defines the callback for an import, which is otherwise declared as a definition is. */
#define ON_IMPORT(Name, kind, declaration, ...)                                              \
    Result OnImport##Name(Index, std::string_view from, std::string_view field, Index index, \
                          __VA_ARGS__) override                                              \
    {                                                                                        \
        symbol(kind, index).flags |= IR_IMPORTED;                                            \
        symbol(kind, index).module = bytes_in(from);                                         \
        symbol(kind, index).field = bytes_in(field);                                         \
        return declaration;                                                                  \
    }

/* Defines the two callbacks that enclose an initial value or a segment's offset. */
#define ON_CONSTANT_EXPRESSION(Name, kind)                                                        \
    ACCEPT_IF(Begin##Name##InitExpr, (Index index),                                               \
              validated(validator.BeginInitExpr(at, constant_type)) &&                            \
                  begin_code(Code::Constant) && report(wasm_on_code_begin, kind, index, Bytes{})) \
    ACCEPT_IF(End##Name##InitExpr, (Index), end_code() && report(wasm_on_code_end))

/* A recent wabt passes a memory's page size as a last argument. */
#ifdef WABT_HAS_PAGE_SIZE
#define AND_PAGE_SIZE(argument) , argument
#else
#define AND_PAGE_SIZE(argument)
#endif

using namespace wabt;

namespace
{

class ModuleReader final : public CodeReader
{
public:
    using CodeReader::CodeReader;

private:
    bool OnError(const Error &error) override
    {
        if (std::exchange(skipping_section, false))
            return true;
        Bytes decoded = {reinterpret_cast<const char *>(state->data), state->offset};
        check(wasm_reword_error(usable, error.message.c_str(), decoded));
        return true;
    }

    /* wabt goes on after any error in a custom section, even in its name, so this stops it. */
    Result BeginSection(Index, BinarySection section, Offset size) override
    {
        section_end = state->offset + size;
        if (section == BinarySection::Code)
            wasm_on_code_section(builder, bytes_ahead(size));
        return result_of(!diag->message);
    }

    /* Failing here makes wabt step over the contents, which must not affect the module. */
    Result BeginCustomSection(Index, Offset, std::string_view name) override
    {
        wasm_on_custom_section(builder, bytes_in(name), bytes_ahead(section_end - state->offset));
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

    /* clang-format off */
    ON_COUNT(Type, LIMIT_TYPES) ON_COUNT(Import, LIMIT_IMPORTS) ON_COUNT(Export, LIMIT_EXPORTS)
    ON_COUNT(Function, LIMIT_FUNCTIONS) ON_COUNT(Global, LIMIT_GLOBALS) ON_COUNT(Tag, LIMIT_TAGS)
    ON_COUNT(Table, LIMIT_TABLES) ON_COUNT(Memory, LIMIT_MEMORIES)
    ON_COUNT(ElemSegment, LIMIT_ELEMENT_SEGMENTS)
    ON_IMPORT(Func, IR_FUNCTION, OnFunction(index, type), Index type)
    ON_IMPORT(Tag, IR_TAG, OnTagType(index, type), Index type)
    ON_IMPORT(Table, IR_TABLE, declare_table(index, type, *limits), Type type, const Limits *limits)
    ON_IMPORT(Global, IR_GLOBAL, BeginGlobal(index, type, is_mutable), Type type, bool is_mutable)
    ON_IMPORT(Memory, IR_MEMORY, OnMemory(index, limits AND_PAGE_SIZE(page_size)),
              const Limits *limits AND_PAGE_SIZE(uint32_t page_size))
    ON_CONSTANT_EXPRESSION(Global, IR_GLOBAL)
    ON_CONSTANT_EXPRESSION(ElemSegment, IR_ELEMENTS) ON_CONSTANT_EXPRESSION(DataSegment, IR_DATA)

    ACCEPT_IF(BeginFunctionBody, (Index index, Offset size),
        within_limit(LIMIT_BODY_BYTES, size) && validated(validator.BeginFunctionBody(at, index)) &&
        begin_code(Code::Body) && report(wasm_on_code_begin, IR_FUNCTION, index, bytes_ahead(size)))
    ACCEPT_IF(OnLocalDecl, (Index, Index count, Type type),
        is_supported(type) &&
        within_limit(LIMIT_LOCALS, uint64_t(validator.GetLocalCount()) + count) &&
        validated(validator.OnLocalDecl(at, count, type)) &&
        report(wasm_on_locals, count, TypeTable::in_ir(type)))
    /* The latest instruction is the closing `end`, which is only now validated. */
    ACCEPT_IF(EndFunctionBody, (Index),
        end_code() && report(wasm_on_instruction, &instruction) && report(wasm_on_code_end))

    ACCEPT_IF(OnElemSegmentElemExprCount, (Index, Index count), within_limit(LIMIT_ELEMENTS, count))
#ifdef WABT_HAS_ELEMENT_EXPRESSIONS
    ACCEPT_IF(BeginElemExpr, (Index, Index),
        validated(validator.BeginInitExpr(at, constant_type)) && begin_code(Code::Element))
    ACCEPT_IF(EndElemExpr, (Index segment, Index),
        end_code() && report(wasm_on_element, segment, element))
#else
    ACCEPT_IF(OnElemSegmentElemExpr_RefNull, (Index segment, Type type),
        validated(validator.OnElemSegmentElemExpr_RefNull(at, type)) && suits_segment(type) &&
        report(wasm_on_element, segment, 0u))
    ACCEPT_IF(OnElemSegmentElemExpr_RefFunc, (Index segment, Index function),
        validated(validator.OnElemSegmentElemExpr_RefFunc(at, var(function))) &&
        suits_segment(Type::FuncRef) &&
        report(wasm_on_element, segment, builder_find_symbol(builder, IR_FUNCTION, function)))

    bool suits_segment(WasmType type)
    {
        return require(type == WasmType(constant_type),
                       "type mismatch: the element is not of its segment's type");
    }
#endif

    Result OnFuncType(Index index, Index param_count, Type *params, Index result_count,
                      Type *results) override
    /* clang-format on */
    {
        std::vector<Type> values(params, params + param_count);
        values.insert(values.end(), results, results + result_count);
        if (!within_limit(LIMIT_PARAMETERS, param_count) ||
            !within_limit(LIMIT_RESULTS, result_count) ||
            !std::all_of(values.begin(), values.end(),
                         [this](Type type) { return is_supported(type); }))
            return Result::Error;
        types.add(module, values, param_count);
        return result_of(
            validated(validator.OnFuncType(at, param_count, params, result_count, results, index)));
    }

    Result OnFunction(Index index, Index type) override
    {
        symbol(IR_FUNCTION, index).signature = types.signature(type);
        return result_of(validated(validator.OnFunction(at, var(type))));
    }

    Result OnTagType(Index index, Index type) override
    {
        symbol(IR_TAG, index).signature = types.signature(type);
        return result_of(validated(validator.OnTag(at, var(type))));
    }

#ifdef WABT_HAS_BEGIN_TABLE
    Result BeginTable(Index index, Type type, const Limits *limits,
                      TableInitExprStatus initializer) override
    {
        return declare_table(index, type, *limits,
                             initializer == TableInitExprStatus::TableWithInitExpression);
    }

    ON_CONSTANT_EXPRESSION(Table, IR_TABLE)
#else
    Result OnTable(Index index, Type type, const Limits *limits) override
    {
        return declare_table(index, type, *limits);
    }
#endif

    Result declare_table(Index index, Type type, const Limits &limits,
                         [[maybe_unused]] bool has_value = false)
    {
        IrSymbol &table = symbol(IR_TABLE, index);
        if (!set_type(table, type, limits) || !within_limit(LIMIT_TABLE_SIZE, limits.initial))
            return Result::Error;
#ifdef WABT_HAS_BEGIN_TABLE
        return result_of(validated(
            validator.OnTable(at, type, limits,
                              table.flags & IR_IMPORTED ? TableImportStatus::TableIsImported
                                                        : TableImportStatus::TableIsNotImported,
                              has_value ? TableInitExprStatus::TableWithInitExpression
                                        : TableInitExprStatus::TableWithoutInitExpression)));
#else
        return result_of(validated(validator.OnTable(at, type, limits)));
#endif
    }

    Result OnMemory(Index index, const Limits *limits AND_PAGE_SIZE(uint32_t page_size)) override
    {
#ifdef WABT_HAS_PAGE_SIZE
        symbol(IR_MEMORY, index).flags |= page_size == 1 ? IR_BYTE_PAGES : 0;
#endif
        set_limits(symbol(IR_MEMORY, index), *limits, "");
        return result_of(within_limit(LIMIT_MEMORIES, index + 1) &&
                         validated(validator.OnMemory(at, *limits AND_PAGE_SIZE(page_size))));
    }

    Result BeginGlobal(Index index, Type type, bool is_mutable) override
    {
        IrSymbol &global = symbol(IR_GLOBAL, index);
        global.flags |= is_mutable ? IR_MUTABLE : 0;
        return result_of(set_type(global, type, {}) &&
                         validated(global.flags & IR_IMPORTED
                                       ? validator.OnGlobalImport(at, type, is_mutable)
                                       : validator.OnGlobal(at, type, is_mutable)));
    }

    Result OnExport(Index, ExternalKind kind, Index index, std::string_view name) override
    {
        static const IrSymbolKind kinds[] = {IR_FUNCTION, IR_TABLE, IR_MEMORY, IR_GLOBAL, IR_TAG};
        if (!validated(validator.OnExport(at, kind, var(index), name)))
            return Result::Error;
        ir_add_export(module, bytes_in(name), builder_symbol(builder, kinds[int(kind)], index));
        return Result::Ok;
    }

    Result OnStartFunction(Index function) override
    {
        module->start = builder_find_symbol(builder, IR_FUNCTION, function);
        return result_of(validated(validator.OnStart(at, var(function))));
    }

    Result BeginElemSegment(Index index, Index table, uint8_t flags) override
    {
        SegmentKind kind = (flags & SegDeclared) == SegDeclared ? SegmentKind::Declared
                           : flags & SegPassive                 ? SegmentKind::Passive
                                                                : SegmentKind::Active;
        set_target(symbol(IR_ELEMENTS, index), kind, IR_TABLE, table);
        return result_of(validated(validator.OnElemSegment(at, var(table), kind)));
    }

    Result OnElemSegmentElemType(Index index, Type type) override
    {
        symbol(IR_ELEMENTS, index).type = TypeTable::in_ir(constant_type = type);
        return result_of(is_supported(type) &&
                         validated(validator.OnElemSegmentElemType(at, type)));
    }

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
        set_target(symbol(IR_DATA, index), kind, IR_MEMORY, memory);
        return result_of(require(flags <= SegExplicitIndex, "malformed data segment kind") &&
                         validated(validator.OnDataSegment(at, var(memory), kind)));
    }

    Result OnDataSegmentData(Index index, const void *data, Address size) override
    {
        symbol(IR_DATA, index).bytes = {static_cast<const char *>(data), size_t(size)};
        return Result::Ok;
    }

    IrSymbol &symbol(IrSymbolKind kind, Index index)
    {
        return *ir_symbol(module, builder_symbol(builder, kind, index));
    }

    /* For a table, or for a global, whose `limits` are empty. */
    bool set_type(IrSymbol &symbol, Type type, const Limits &limits)
    {
        symbol.type = TypeTable::in_ir(constant_type = type);
        set_limits(symbol, limits, types.refinement(type));
        return is_supported(type);
    }

    /* A larger limit is cut to UINT32_MAX, which is never reached. */
    void set_limits(IrSymbol &symbol, const Limits &limits, std::string refinement)
    {
        symbol.flags |= limits.has_max ? IR_HAS_MAX : 0;
        symbol.min = uint32_t(std::min<uint64_t>(limits.initial, UINT32_MAX));
        symbol.max = limits.has_max ? uint32_t(std::min<uint64_t>(limits.max, UINT32_MAX)) : 0;
        refinement.append(limits.is_shared ? WASM_SHARED : "")
            .append(limits.is_64 ? WASM_64_BIT : "");
        symbol.refinement = refinement.empty() ? 0 : ir_intern_string(module, refinement.c_str());
    }

    void set_target(IrSymbol &segment, SegmentKind kind, IrSymbolKind filled, Index index)
    {
        segment.flags |= kind == SegmentKind::Declared ? IR_DECLARED : 0;
        segment.target =
            kind == SegmentKind::Active ? builder_find_symbol(builder, filled, index) : 0;
        constant_type = is_64_bit(filled, index) ? Type::I64 : Type::I32;
    }

    static Bytes bytes_in(std::string_view text)
    {
        return Bytes{text.data(), text.size()};
    }

    /* The next `size` bytes of the module. */
    Bytes bytes_ahead(size_t size) const
    {
        return Bytes{reinterpret_cast<const char *>(state->data) + state->offset, size};
    }

    Type constant_type = Type::Void; /* what the next constant expression must give */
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
        std::string_view name = wasm_feature_names[feature];
#define WABT_FEATURE(variable, flag, default_, help) \
    if (name == flag)                                \
        enabled.enable_##variable();
#include <wabt/feature.def>
#undef WABT_FEATURE
    }
    return enabled;
}

bool wabt_read_binary(Bytes binary, WasmFeatures features, IrModule *module, WasmBuilder *builder,
                      bool shows_offsets, Diag *diag)
{
    ReadBinaryOptions options;
    options.features = wabt_features(features);
    options.fail_on_custom_section_error = false;
    ModuleReader reader(features, module, builder, diag, shows_offsets);
    if (reader.check(wasm_header_error(binary)) &&
        Failed(ReadBinary(binary.data, binary.size, &reader, options)))
        diag_error(diag, "malformed module"); /* in case wabt has not said why */
    return !diag->message;
}
