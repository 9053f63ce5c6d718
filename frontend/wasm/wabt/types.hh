/* wabt's types as the IR takes them. The IR knows only funcref and externref, so the rest of a
 * reference's type is kept in a string, its refinement. That is "!" if the reference is never null,
 * then the digest of a function type, or "exn". Only equal types share a refinement. */
#pragma once

#include "frontend/wasm/errors.h"
#include "frontend/wasm/wasm_events.h"

#include <map>
#include <string>
#include <vector>
#include <wabt/type.h>

class TypeTable
{
public:
    using Type = wabt::Type;

    /* IR_NONE unless it is a type of values. The reference stays valid. */
    static const IrType &in_ir(Type type)
    {
        static const std::map<WasmType, IrType> known = {
            {Type::Void, IR_NONE},       {Type::I32, IR_I32},
            {Type::I64, IR_I64},         {Type::F32, IR_F32},
            {Type::F64, IR_F64},         {Type::V128, IR_I128},
            {Type::FuncRef, IR_FUNCREF}, {Type::ExternRef, IR_EXTERNREF}};
        auto found = known.find(erased(type));
        return found != known.end() ? found->second : known.at(Type::Void);
    }

    std::string refinement(Type type) const
    {
        std::string text;
#ifdef WABT_HAS_TYPED_REFERENCES
        text = type.IsNonNullableRef() ? "!" : "";
        if (type.IsReferenceWithIndex())
            text += type.GetReferenceIndex() < digests.size() ? digests[type.GetReferenceIndex()]
                                                              : "itself";
#endif
        return WasmType(type) == WASM_EXNREF ? text + "exn" : text;
    }

    /* Adds the next function type. It has a refinement only if one of its values has. */
    void add(IrModule *module, const std::vector<Type> &values, uint32_t param_count)
    {
        constexpr size_t DIGITS = 32;
        std::string spelled = std::to_string(param_count), refinements;
        std::vector<IrType> types;
        for (Type type : values) {
            spelled += std::to_string(erased(type)) + " " + refinement(type);
            refinements += refinement(type);
            types.push_back(in_ir(type));
        }
        g_autofree char *digest =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, spelled.c_str(), -1);
        digests.push_back("t" + std::string(digest, DIGITS));
        if (refinements.find("exn") != std::string::npos)
            digests.back() += "exn";
        uint32_t plain = ir_intern_signature(module, types.data(), param_count,
                                             uint32_t(types.size()) - param_count);
        uint32_t refined =
            refinements.empty() ? 0 : ir_intern_string(module, digests.back().c_str());
        signatures.push_back(ir_refine_signature(module, plain, refined));
    }

    /* The module's id for the function type, or 0 if there is none at that index. */
    uint32_t signature(wabt::Index index) const
    {
        return index < signatures.size() ? signatures[index] : 0;
    }

private:
    static WasmType erased(Type type)
    {
#ifdef WABT_HAS_TYPED_REFERENCES
        if (type.IsReferenceWithIndex())
            return Type::FuncRef;
#endif
        return WasmType(type) == WASM_EXNREF ? Type::ExternRef : WasmType(type);
    }

    /* Both go by type index. */
    std::vector<std::string> digests;
    std::vector<uint32_t> signatures;
};
