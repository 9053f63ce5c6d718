/* Streams a binary module from wabt's decoder, through its validator, to the builder. */
#include "frontend/name_section.h"
#include "frontend/wabt_proposal_reader.hh"

#include <algorithm>
#include <utility>

using namespace wabt;

namespace
{

Bytes bytes_in(std::string_view text)
{
    return Bytes{text.data(), text.size()};
}

class ModuleReader final : public ProposalReader
{
public:
    ModuleReader(WasmFeatures features, WasmBuilder *builder) : ProposalReader(features, builder)
    {
    }

private:
    bool OnError(const Error &error) override
    {
        if (std::exchange(skipping_section, false))
            return true;
        Bytes decoded = {reinterpret_cast<const char *>(state->data), state->offset};
        unless(refusal_of_complaint(usable, error.message.c_str(), decoded));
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
        if (cause || !require(data_count == kInvalidIndex || data_count == data_segments,
                              "data count and data section have inconsistent lengths"))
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

    Result OnTypeCount(Index count) override
    {
        return outcome(within(LIMIT_TYPES, count));
    }

    Result OnImportCount(Index count) override
    {
        return outcome(within(LIMIT_IMPORTS, count));
    }

    Result OnFunctionCount(Index count) override
    {
        return outcome(within(LIMIT_FUNCTIONS, count));
    }

    Result OnTableCount(Index count) override
    {
        return outcome(within(LIMIT_TABLES, count));
    }

    Result OnMemoryCount(Index count) override
    {
        return outcome(within(LIMIT_MEMORIES, count));
    }

    Result OnGlobalCount(Index count) override
    {
        return outcome(within(LIMIT_GLOBALS, count));
    }

    Result OnExportCount(Index count) override
    {
        return outcome(within(LIMIT_EXPORTS, count));
    }

    Result OnElemSegmentCount(Index count) override
    {
        return outcome(within(LIMIT_ELEMENT_SEGMENTS, count));
    }

    Result OnFuncType(Index index, Index param_count, Type *params, Index result_count,
                      Type *results) override
    {
        std::vector<Type> values(params, params + param_count);
        values.insert(values.end(), results, results + result_count);
        std::vector<WasmType> codes(values.size() + 1);
        std::transform(values.begin(), values.end(), codes.begin(), TypeTable::erased);
        return outcome(
            within(LIMIT_PARAMETERS, param_count) && within(LIMIT_RESULTS, result_count) &&
            std::all_of(values.begin(), values.end(),
                        [this](Type type) { return supported(type); }) &&
            valid(validator.OnFuncType(at, param_count, params, result_count, results, index)) &&
            report(wasm_on_type, codes.data(), param_count, &codes[param_count], result_count,
                   types.add(values, param_count).c_str()));
    }

    Result OnImportTag(Index, std::string_view module, std::string_view field, Index,
                       Index signature) override
    {
        return outcome(declare_tag(imported(module, field), signature));
    }

    Result OnTagCount(Index count) override
    {
        return outcome(within(LIMIT_TAGS, count));
    }

    Result OnTagType(Index, Index signature) override
    {
        return outcome(declare_tag(WasmDeclaration{}, signature));
    }

    Result OnImportFunc(Index, std::string_view module, std::string_view field, Index,
                        Index signature) override
    {
        return outcome(declare_function(imported(module, field), signature));
    }

    Result OnFunction(Index, Index signature) override
    {
        return outcome(declare_function(WasmDeclaration{}, signature));
    }

    Result OnImportTable(Index, std::string_view module, std::string_view field, Index, Type type,
                         const Limits *limits) override
    {
        return outcome(declare_table(imported(module, field), type, *limits));
    }

#ifdef WABT_HAS_BEGIN_TABLE
    Result BeginTable(Index, Type type, const Limits *limits,
                      TableInitExprStatus initializer) override
    {
        value_type = type;
        return outcome(declare_table(WasmDeclaration{}, type, *limits,
                                     initializer == TableInitExprStatus::TableWithInitExpression));
    }

    Result BeginTableInitExpr(Index index) override
    {
        return outcome(begin_constant(WASM_TABLE, index, value_type));
    }

    Result EndTableInitExpr(Index) override
    {
        return outcome(end_constant());
    }
#else
    Result OnTable(Index, Type type, const Limits *limits) override
    {
        return outcome(declare_table(WasmDeclaration{}, type, *limits));
    }
#endif

#ifdef WABT_HAS_PAGE_SIZE
    Result OnImportMemory(Index, std::string_view module, std::string_view field, Index,
                          const Limits *limits, uint32_t page_size) override
    {
        return outcome(declare_memory(imported(module, field), *limits, page_size));
    }

    Result OnMemory(Index, const Limits *limits, uint32_t page_size) override
    {
        return outcome(declare_memory(WasmDeclaration{}, *limits, page_size));
    }
#else
    Result OnImportMemory(Index, std::string_view module, std::string_view field, Index,
                          const Limits *limits) override
    {
        return outcome(declare_memory(imported(module, field), *limits));
    }

    Result OnMemory(Index, const Limits *limits) override
    {
        return outcome(declare_memory(WasmDeclaration{}, *limits));
    }
#endif

    Result OnImportGlobal(Index, std::string_view module, std::string_view field, Index, Type type,
                          bool is_mutable) override
    {
        return outcome(supported(type) && valid(validator.OnGlobalImport(at, type, is_mutable)) &&
                       declare_global(imported(module, field), type, is_mutable));
    }

    Result BeginGlobal(Index, Type type, bool is_mutable) override
    {
        value_type = type;
        return outcome(supported(type) && valid(validator.OnGlobal(at, type, is_mutable)) &&
                       declare_global(WasmDeclaration{}, type, is_mutable));
    }

    Result BeginGlobalInitExpr(Index index) override
    {
        return outcome(begin_constant(WASM_GLOBAL, index, value_type));
    }

    Result EndGlobalInitExpr(Index) override
    {
        return outcome(end_constant());
    }

    Result OnExport(Index, ExternalKind kind, Index index, std::string_view name) override
    {
        WasmSpace space = kind == ExternalKind::Func     ? WASM_FUNCTION
                          : kind == ExternalKind::Table  ? WASM_TABLE
                          : kind == ExternalKind::Memory ? WASM_MEMORY
                          : kind == ExternalKind::Tag    ? WASM_TAG
                                                         : WASM_GLOBAL;
        return outcome(valid(validator.OnExport(at, kind, var(index), name)) &&
                       report(wasm_on_export, bytes_in(name), space, index));
    }

    Result OnStartFunction(Index function) override
    {
        return outcome(valid(validator.OnStart(at, var(function))) &&
                       report(wasm_on_start, function));
    }

    Result BeginElemSegment(Index index, Index table, uint8_t flags) override
    {
        SegmentKind kind = (flags & SegDeclared) == SegDeclared ? SegmentKind::Declared
                           : flags & SegPassive                 ? SegmentKind::Passive
                                                                : SegmentKind::Active;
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

    Result OnDataSegmentCount(Index count) override
    {
        data_segments = count;
        return outcome(within(LIMIT_DATA_SEGMENTS, count));
    }

    Result BeginDataSegment(Index index, Index memory, uint8_t flags) override
    {
        SegmentKind kind = flags & SegPassive ? SegmentKind::Passive : SegmentKind::Active;
        offset_type = address_type(memory_is_wide, memory);
        return outcome(require(flags <= SegExplicitIndex, "malformed data segment kind") &&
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

    static WasmSegmentMode mode_of(SegmentKind kind)
    {
        return kind == SegmentKind::Active    ? WASM_SEGMENT_ACTIVE
               : kind == SegmentKind::Passive ? WASM_SEGMENT_PASSIVE
                                              : WASM_SEGMENT_DECLARED;
    }

    static WasmDeclaration imported(std::string_view module, std::string_view field)
    {
        WasmDeclaration declaration{};
        declaration.is_import = true;
        declaration.module = bytes_in(module);
        declaration.field = bytes_in(field);
        return declaration;
    }

    bool declare_function(WasmDeclaration declaration, Index signature)
    {
        declaration.space = WASM_FUNCTION;
        declaration.signature = signature;
        return valid(validator.OnFunction(at, var(signature))) &&
               report(wasm_on_declaration, &declaration);
    }

    static Type address_type(const std::vector<bool> &is_wide, Index index)
    {
        return index < is_wide.size() && is_wide[index] ? Type::I64 : Type::I32;
    }

    bool declare_tag(WasmDeclaration declaration, Index signature)
    {
        declaration.space = WASM_TAG;
        declaration.signature = signature;
        return valid(validator.OnTag(at, var(signature))) &&
               report(wasm_on_declaration, &declaration);
    }

    bool declare_table(WasmDeclaration declaration, Type type, const Limits &limits,
                       [[maybe_unused]] bool has_value = false)
    {
        declaration.space = WASM_TABLE;
        declaration.type = TypeTable::erased(type);
        table_types.push_back(declaration.type);
        table_is_wide.push_back(limits.is_64);
        if (!supported(type) || !within(LIMIT_TABLE_SIZE, limits.initial))
            return false;
#ifdef WABT_HAS_BEGIN_TABLE
        Result result =
            validator.OnTable(at, type, limits,
                              declaration.is_import ? TableImportStatus::TableIsImported
                                                    : TableImportStatus::TableIsNotImported,
                              has_value ? TableInitExprStatus::TableWithInitExpression
                                        : TableInitExprStatus::TableWithoutInitExpression);
#else
        Result result = validator.OnTable(at, type, limits);
#endif
        return valid(result) && declare_sized(declaration, limits, types.refinement(type));
    }

    bool declare_memory(WasmDeclaration declaration, const Limits &limits, uint32_t page_size = 0)
    {
        declaration.space = WASM_MEMORY;
        declaration.has_byte_pages = page_size == 1;
        memory_is_wide.push_back(limits.is_64);
#ifdef WABT_HAS_PAGE_SIZE
        Result result = validator.OnMemory(at, limits, page_size);
#else
        Result result = validator.OnMemory(at, limits);
#endif
        return within(LIMIT_MEMORIES, memory_is_wide.size()) && valid(result) &&
               declare_sized(declaration, limits, "");
    }

    bool declare_sized(WasmDeclaration declaration, const Limits &limits, std::string refinement)
    {
        refinement.append(limits.is_shared ? "shared" : "").append(limits.is_64 ? "wide" : "");
        declaration.refinement = refinement.c_str();
        declaration.min = uint32_t(std::min<uint64_t>(limits.initial, UINT32_MAX));
        declaration.max = uint32_t(std::min<uint64_t>(limits.max, UINT32_MAX));
        declaration.has_max = limits.has_max;
        return report(wasm_on_declaration, &declaration);
    }

    bool declare_global(WasmDeclaration declaration, Type type, bool is_mutable)
    {
        std::string refinement = types.refinement(type);
        declaration.space = WASM_GLOBAL;
        declaration.type = TypeTable::erased(type);
        declaration.refinement = refinement.c_str();
        declaration.is_mutable = is_mutable;
        return report(wasm_on_declaration, &declaration);
    }

    bool begin_constant(WasmSpace space, Index index, Type type)
    {
        return valid(validator.BeginInitExpr(at, type)) && begin_code(Code::Constant) &&
               report(wasm_on_code_begin, space, index, size_t(0));
    }

    bool end_constant()
    {
        return code_is_closed() && valid(validator.EndInitExpr()) && end_code() &&
               report(wasm_on_code_end);
    }

    Type value_type = Type::Void; /* of the global, table or element segment being read */
    Type offset_type = Type::I32;
    std::vector<bool> table_is_wide;
    Index data_count = kInvalidIndex, data_segments = 0;
    Offset section_end = 0;
    bool skipping_section = false;
    Bytes names{};
};

/* Returns the cause of the first error, to be freed, or NULL. */
char *read_module(Bytes binary, WasmFeatures features, WasmBuilder *builder, size_t *offset)
{
    *offset = 0;
    if (char *cause = refusal_of_header(binary))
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
