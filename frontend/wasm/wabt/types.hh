/* wabt's types as the builder takes them. The builder knows only funcref and externref, so the
 * rest of a reference's type is kept in a string, its refinement. That is "!" if the reference is
 * never null, then the digest of a function type, or "exn". Only equal types share a refinement. */
#pragma once

#include "frontend/wasm/wasm_events.h"

#include <wabt/type.h>

#include <string>
#include <vector>

class TypeTable
{
public:
    static WasmType erased(wabt::Type type)
    {
#ifdef WABT_HAS_TYPED_REFERENCES
        if (type.IsReferenceWithIndex())
            return WASM_FUNCREF;
#endif
        return WasmType(type) == WASM_EXNREF ? WASM_EXTERNREF : WasmType(type);
    }

    std::string refinement(wabt::Type type) const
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

    /* Adds the next function type. Returns its refinement, which is empty if none of its values
     * has one. */
    std::string add(const std::vector<wabt::Type> &values, size_t param_count)
    {
        enum {
            DIGITS = 32
        };
        std::string spelled = std::to_string(param_count), refinements;
        for (wabt::Type type : values) {
            spelled += std::to_string(erased(type)) + " " + refinement(type);
            refinements += refinement(type);
        }
        g_autofree char *digest =
            g_compute_checksum_for_string(G_CHECKSUM_SHA256, spelled.c_str(), -1);
        digests.push_back("t" + std::string(digest, DIGITS));
        if (refinements.find("exn") != std::string::npos)
            digests.back() += "exn";
        return refinements.empty() ? refinements : digests.back();
    }

private:
    std::vector<std::string> digests; /* by type index */
};
