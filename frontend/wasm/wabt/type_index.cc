/* wabt's parser, validator and encoder call Module::GetFuncTypeIndex for each type and for each use
 * of a signature, and it searches from the first type, so text would take quadratic time. The
 * linker's --wrap (third_party/wabt.cmake) sends those calls here, and those of one slow
 * constructor too.
 *
 * The answers are the same: wabt only appends types, and its own comparison picks the first among
 * the candidates. Where --wrap has no effect, as with a shared libwabt, only the speed is lost.
 */
#include "frontend/wasm/wabt/bridge.hh"

#include <map>
#include <wabt/cast.h>

using namespace wabt;

#define BY_SIGNATURE "_ZNK4wabt6Module16GetFuncTypeIndexERKNS_13FuncSignatureE"
#define BY_DECLARATION "_ZNK4wabt6Module16GetFuncTypeIndexERKNS_15FuncDeclarationE"

Index search_types(const Module *, const FuncSignature &) asm("__real_" BY_SIGNATURE);
Index type_of_signature(const Module *, const FuncSignature &) asm("__wrap_" BY_SIGNATURE);
Index type_of_declaration(const Module *, const FuncDeclaration &) asm("__wrap_" BY_DECLARATION);

namespace
{

bool is_indexing;
Index indexed_count;
std::map<std::vector<Type::Enum>, std::vector<Index>> candidates;

/* The key leaves out which type a typed reference refers to, since the parser fills that in later.
 */
std::vector<Type::Enum> key_of(const FuncSignature &signature)
{
    std::vector<Type::Enum> key(signature.param_types.begin(), signature.param_types.end());
    key.push_back(Type::Void);
    key.insert(key.end(), signature.result_types.begin(), signature.result_types.end());
    return key;
}

} // namespace

void wabt_index_types()
{
    is_indexing = true;
}

[[gnu::used]] Index type_of_signature(const Module *module, const FuncSignature &signature)
{
    if (!is_indexing)
        return search_types(module, signature);
    for (; indexed_count < module->types.size(); indexed_count++)
        if (auto *type = dyn_cast<FuncType>(module->types[indexed_count]))
            candidates[key_of(type->sig)].push_back(indexed_count);
    for (Index index : candidates[key_of(signature)])
        if (cast<FuncType>(module->types[index])->sig == signature)
            return index;
    return kInvalidIndex;
}

[[gnu::used]] Index type_of_declaration(const Module *module, const FuncDeclaration &declaration)
{
    return declaration.has_func_type ? module->GetFuncTypeIndex(declaration.type_var)
                                     : type_of_signature(module, declaration.sig);
}

#define COPY_VAR "_ZN4wabt3VarC1ERKS0_"
Var *copy_var(void *, const Var &) asm("__wrap_" COPY_VAR);

/* The validator copies a Var for most instructions. wabt's copy constructor starts from a Location
 * that it writes by fields and reads back whole, which stalls the processor. */
[[gnu::used]] Var *copy_var(void *place, const Var &original)
{
    return &(*new (place) Var(kInvalidIndex, original.loc) = original);
}
