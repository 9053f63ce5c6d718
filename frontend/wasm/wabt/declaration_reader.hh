/* The part of the binary reader that takes types, imports, the index spaces and exports. */
#pragma once

#include "frontend/wasm/wabt/code_reader.hh"

#include <algorithm>

/* Defines the two callbacks that enclose an initial value or a segment's offset. */
#define ON_CONSTANT_EXPRESSION(Name, space, type)                                                \
    Result Begin##Name##InitExpr(Index index) override                                           \
    {                                                                                            \
        return result_of(validated(validator.BeginInitExpr(at, type)) &&                         \
                         begin_code(Code::Constant) &&                                           \
                         report(wasm_on_code_begin, space, index, Bytes{}));                     \
    }                                                                                            \
    Result End##Name##InitExpr(Index) override                                                   \
    {                                                                                            \
        return result_of(code_is_closed() && validated(validator.EndInitExpr()) && end_code() && \
                         report(wasm_on_code_end));                                              \
    }

/* A recent wabt passes a memory's page size as a last argument. */
#ifdef WABT_HAS_PAGE_SIZE
#define AND_PAGE_SIZE(argument) , argument
#else
#define AND_PAGE_SIZE(argument)
#endif

class DeclarationReader : public CodeReader
{
public:
    using CodeReader::CodeReader;

protected:
    /* clang-format off */
    ON_COUNT(Type, LIMIT_TYPES) ON_COUNT(Import, LIMIT_IMPORTS) ON_COUNT(Export, LIMIT_EXPORTS)
    ON_COUNT(Function, LIMIT_FUNCTIONS) ON_COUNT(Global, LIMIT_GLOBALS) ON_COUNT(Tag, LIMIT_TAGS)
    ON_COUNT(Table, LIMIT_TABLES) ON_COUNT(Memory, LIMIT_MEMORIES)
        /* clang-format on */

        Result OnFuncType(Index index, Index param_count, Type *params, Index result_count,
                          Type *results) override
    {
        std::vector<Type> values(params, params + param_count);
        values.insert(values.end(), results, results + result_count);
        std::vector<WasmType> codes(values.size() + 1);
        std::transform(values.begin(), values.end(), codes.begin(), TypeTable::erased);
        return result_of(within_limit(LIMIT_PARAMETERS, param_count) &&
                         within_limit(LIMIT_RESULTS, result_count) &&
                         std::all_of(values.begin(), values.end(),
                                     [this](Type type) { return is_supported(type); }) &&
                         validated(validator.OnFuncType(at, param_count, params, result_count,
                                                        results, index)) &&
                         report(wasm_on_type, codes.data(), param_count, &codes[param_count],
                                result_count, types.add(values, param_count).c_str()));
    }

    Result OnImportTag(Index, std::string_view module, std::string_view field, Index index,
                       Index signature) override
    {
        note_import(module, field);
        return OnTagType(index, signature);
    }

    Result OnTagType(Index, Index signature) override
    {
        next.signature = signature;
        return result_of(validated(validator.OnTag(at, var(signature))) && declare(WASM_TAG));
    }

    Result OnImportFunc(Index, std::string_view module, std::string_view field, Index index,
                        Index signature) override
    {
        note_import(module, field);
        return OnFunction(index, signature);
    }

    Result OnFunction(Index, Index signature) override
    {
        next.signature = signature;
        return result_of(validated(validator.OnFunction(at, var(signature))) &&
                         declare(WASM_FUNCTION));
    }

    Result OnImportTable(Index, std::string_view module, std::string_view field, Index, Type type,
                         const wabt::Limits *limits) override
    {
        note_import(module, field);
        return result_of(declare_table(type, *limits));
    }

#ifdef WABT_HAS_BEGIN_TABLE
    Result BeginTable(Index, Type type, const wabt::Limits *limits,
                      wabt::TableInitExprStatus initializer) override
    {
        value_type = type;
        return result_of(declare_table(
            type, *limits, initializer == wabt::TableInitExprStatus::TableWithInitExpression));
    }

    ON_CONSTANT_EXPRESSION(Table, WASM_TABLE, value_type)
#else
    Result OnTable(Index, Type type, const wabt::Limits *limits) override
    {
        return result_of(declare_table(type, *limits));
    }
#endif

    Result OnImportMemory(Index, std::string_view module, std::string_view field, Index index,
                          const wabt::Limits *limits AND_PAGE_SIZE(uint32_t page_size)) override
    {
        note_import(module, field);
        return OnMemory(index, limits AND_PAGE_SIZE(page_size));
    }

    Result OnMemory(Index, const wabt::Limits *limits AND_PAGE_SIZE(uint32_t page_size)) override
    {
#ifdef WABT_HAS_PAGE_SIZE
        next.has_byte_pages = page_size == 1;
#endif
        memory_is_64_bit.push_back(limits->is_64);
        Result result = validator.OnMemory(at, *limits AND_PAGE_SIZE(page_size));
        return result_of(within_limit(LIMIT_MEMORIES, memory_is_64_bit.size()) &&
                         validated(result) && declare_sized(WASM_MEMORY, *limits, ""));
    }

    Result OnImportGlobal(Index, std::string_view module, std::string_view field, Index index,
                          Type type, bool is_mutable) override
    {
        note_import(module, field);
        return BeginGlobal(index, type, is_mutable);
    }

    Result BeginGlobal(Index, Type type, bool is_mutable) override
    {
        value_type = type;
        next.type = TypeTable::erased(type);
        next.is_mutable = is_mutable;
        return result_of(is_supported(type) &&
                         validated(next.is_import ? validator.OnGlobalImport(at, type, is_mutable)
                                                  : validator.OnGlobal(at, type, is_mutable)) &&
                         declare(WASM_GLOBAL, types.refinement(type)));
    }

    ON_CONSTANT_EXPRESSION(Global, WASM_GLOBAL, value_type)

    Result OnExport(Index, wabt::ExternalKind kind, Index index, std::string_view name) override
    {
        return result_of(validated(validator.OnExport(at, kind, var(index), name)) &&
                         report(wasm_on_export, bytes_in(name), WasmSpace(kind), index));
    }

    Result OnStartFunction(Index function) override
    {
        return result_of(validated(validator.OnStart(at, var(function))) &&
                         report(wasm_on_start, function));
    }

    static Bytes bytes_in(std::string_view text)
    {
        return Bytes{text.data(), text.size()};
    }

    Type value_type = Type::Void; /* of the global, table or element segment being read */
    std::vector<bool> table_is_64_bit;

private:
    void note_import(std::string_view module, std::string_view field)
    {
        next.is_import = true;
        next.module = bytes_in(module);
        next.field = bytes_in(field);
    }

    bool declare_table(Type type, const wabt::Limits &limits,
                       [[maybe_unused]] bool has_value = false)
    {
        next.type = TypeTable::erased(type);
        table_types.push_back(next.type);
        table_is_64_bit.push_back(limits.is_64);
        if (!is_supported(type) || !within_limit(LIMIT_TABLE_SIZE, limits.initial))
            return false;
#ifdef WABT_HAS_BEGIN_TABLE
        Result result =
            validator.OnTable(at, type, limits,
                              next.is_import ? wabt::TableImportStatus::TableIsImported
                                             : wabt::TableImportStatus::TableIsNotImported,
                              has_value ? wabt::TableInitExprStatus::TableWithInitExpression
                                        : wabt::TableInitExprStatus::TableWithoutInitExpression);
#else
        Result result = validator.OnTable(at, type, limits);
#endif
        return validated(result) && declare_sized(WASM_TABLE, limits, types.refinement(type));
    }

    bool declare_sized(WasmSpace space, const wabt::Limits &limits, const std::string &refinement)
    {
        next.min = uint32_t(std::min<uint64_t>(limits.initial, UINT32_MAX));
        next.max = uint32_t(std::min<uint64_t>(limits.max, UINT32_MAX));
        next.has_max = limits.has_max;
        return declare(space, refinement + (limits.is_shared ? WASM_SHARED : "") +
                                  (limits.is_64 ? WASM_64_BIT : ""));
    }

    bool declare(WasmSpace space, const std::string &refinement = {})
    {
        next.space = space;
        next.refinement = refinement.c_str();
        report(wasm_on_declaration, &next);
        next = {};
        return true;
    }

    WasmDeclaration next{}; /* the one that is being read */
};
