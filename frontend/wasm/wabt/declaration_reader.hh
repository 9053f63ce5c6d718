/* The part of the binary reader that takes types, imports, the index spaces and exports. */
#ifndef FRONTEND_WASM_WABT_DECLARATION_READER_HH
#define FRONTEND_WASM_WABT_DECLARATION_READER_HH

#include "frontend/wasm/wabt/code_reader.hh"

#include <algorithm>

class DeclarationReader : public CodeReader
{
protected:
    using CodeReader::CodeReader;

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

    Result OnImportTag(Index, std::string_view module, std::string_view field, Index,
                       Index signature) override
    {
        return result_of(declare_tag(imported(module, field), signature));
    }

    Result OnTagType(Index, Index signature) override
    {
        return result_of(declare_tag(WasmDeclaration{}, signature));
    }

    Result OnImportFunc(Index, std::string_view module, std::string_view field, Index,
                        Index signature) override
    {
        return result_of(declare_function(imported(module, field), signature));
    }

    Result OnFunction(Index, Index signature) override
    {
        return result_of(declare_function(WasmDeclaration{}, signature));
    }

    Result OnImportTable(Index, std::string_view module, std::string_view field, Index, Type type,
                         const wabt::Limits *limits) override
    {
        return result_of(declare_table(imported(module, field), type, *limits));
    }

#ifdef WABT_HAS_BEGIN_TABLE
    Result BeginTable(Index, Type type, const wabt::Limits *limits,
                      wabt::TableInitExprStatus initializer) override
    {
        value_type = type;
        return result_of(
            declare_table(WasmDeclaration{}, type, *limits,
                          initializer == wabt::TableInitExprStatus::TableWithInitExpression));
    }

    Result BeginTableInitExpr(Index index) override
    {
        return result_of(begin_constant(WASM_TABLE, index, value_type));
    }

    Result EndTableInitExpr(Index) override
    {
        return result_of(end_constant());
    }
#else
    Result OnTable(Index, Type type, const wabt::Limits *limits) override
    {
        return result_of(declare_table(WasmDeclaration{}, type, *limits));
    }
#endif

#ifdef WABT_HAS_PAGE_SIZE
    Result OnImportMemory(Index, std::string_view module, std::string_view field, Index,
                          const wabt::Limits *limits, uint32_t page_size) override
    {
        return result_of(declare_memory(imported(module, field), *limits, page_size));
    }

    Result OnMemory(Index, const wabt::Limits *limits, uint32_t page_size) override
    {
        return result_of(declare_memory(WasmDeclaration{}, *limits, page_size));
    }
#else
    Result OnImportMemory(Index, std::string_view module, std::string_view field, Index,
                          const wabt::Limits *limits) override
    {
        return result_of(declare_memory(imported(module, field), *limits));
    }

    Result OnMemory(Index, const wabt::Limits *limits) override
    {
        return result_of(declare_memory(WasmDeclaration{}, *limits));
    }
#endif

    Result OnImportGlobal(Index, std::string_view module, std::string_view field, Index, Type type,
                          bool is_mutable) override
    {
        return result_of(is_supported(type) &&
                         validated(validator.OnGlobalImport(at, type, is_mutable)) &&
                         declare_global(imported(module, field), type, is_mutable));
    }

    Result BeginGlobal(Index, Type type, bool is_mutable) override
    {
        value_type = type;
        return result_of(is_supported(type) &&
                         validated(validator.OnGlobal(at, type, is_mutable)) &&
                         declare_global(WasmDeclaration{}, type, is_mutable));
    }

    Result BeginGlobalInitExpr(Index index) override
    {
        return result_of(begin_constant(WASM_GLOBAL, index, value_type));
    }

    Result EndGlobalInitExpr(Index) override
    {
        return result_of(end_constant());
    }

    Result OnExport(Index, wabt::ExternalKind kind, Index index, std::string_view name) override
    {
        WasmSpace space = kind == wabt::ExternalKind::Func     ? WASM_FUNCTION
                          : kind == wabt::ExternalKind::Table  ? WASM_TABLE
                          : kind == wabt::ExternalKind::Memory ? WASM_MEMORY
                          : kind == wabt::ExternalKind::Tag    ? WASM_TAG
                                                               : WASM_GLOBAL;
        return result_of(validated(validator.OnExport(at, kind, var(index), name)) &&
                         report(wasm_on_export, bytes_in(name), space, index));
    }

    Result OnStartFunction(Index function) override
    {
        return result_of(validated(validator.OnStart(at, var(function))) &&
                         report(wasm_on_start, function));
    }

    bool begin_constant(WasmSpace space, Index index, Type type)
    {
        return validated(validator.BeginInitExpr(at, type)) && begin_code(Code::Constant) &&
               report(wasm_on_code_begin, space, index, Bytes{});
    }

    bool end_constant()
    {
        return code_is_closed() && validated(validator.EndInitExpr()) && end_code() &&
               report(wasm_on_code_end);
    }

    static Bytes bytes_in(std::string_view text)
    {
        return Bytes{text.data(), text.size()};
    }

    Type value_type = Type::Void; /* of the global, table or element segment being read */
    std::vector<bool> table_is_64_bit;

private:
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
        return validated(validator.OnFunction(at, var(signature))) &&
               report(wasm_on_declaration, &declaration);
    }

    bool declare_tag(WasmDeclaration declaration, Index signature)
    {
        declaration.space = WASM_TAG;
        declaration.signature = signature;
        return validated(validator.OnTag(at, var(signature))) &&
               report(wasm_on_declaration, &declaration);
    }

    bool declare_table(WasmDeclaration declaration, Type type, const wabt::Limits &limits,
                       [[maybe_unused]] bool has_value = false)
    {
        declaration.space = WASM_TABLE;
        declaration.type = TypeTable::erased(type);
        table_types.push_back(declaration.type);
        table_is_64_bit.push_back(limits.is_64);
        if (!is_supported(type) || !within_limit(LIMIT_TABLE_SIZE, limits.initial))
            return false;
#ifdef WABT_HAS_BEGIN_TABLE
        Result result =
            validator.OnTable(at, type, limits,
                              declaration.is_import ? wabt::TableImportStatus::TableIsImported
                                                    : wabt::TableImportStatus::TableIsNotImported,
                              has_value ? wabt::TableInitExprStatus::TableWithInitExpression
                                        : wabt::TableInitExprStatus::TableWithoutInitExpression);
#else
        Result result = validator.OnTable(at, type, limits);
#endif
        return validated(result) && declare_sized(declaration, limits, types.refinement(type));
    }

    bool declare_memory(WasmDeclaration declaration, const wabt::Limits &limits,
                        uint32_t page_size = 0)
    {
        declaration.space = WASM_MEMORY;
        declaration.has_byte_pages = page_size == 1;
        memory_is_64_bit.push_back(limits.is_64);
#ifdef WABT_HAS_PAGE_SIZE
        Result result = validator.OnMemory(at, limits, page_size);
#else
        Result result = validator.OnMemory(at, limits);
#endif
        return within_limit(LIMIT_MEMORIES, memory_is_64_bit.size()) && validated(result) &&
               declare_sized(declaration, limits, "");
    }

    bool declare_sized(WasmDeclaration declaration, const wabt::Limits &limits,
                       const std::string &refinement)
    {
        declaration.is_shared = limits.is_shared;
        declaration.is_64_bit = limits.is_64;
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
};

#endif
