/* Lets wabt find a signature among a module's types without going through them all. */
#ifndef FRONTEND_WASM_WABT_TYPE_INDEX_HH
#define FRONTEND_WASM_WABT_TYPE_INDEX_HH

#include <wabt/ir.h>

#include <map>
#include <vector>

/* While one lives, it answers the searches that wabt makes on this thread. It must not outlive the
 * module, since another could then take the same address. */
class WabtTypeIndex
{
public:
    WabtTypeIndex();
    ~WabtTypeIndex();
    WabtTypeIndex(const WabtTypeIndex &) = delete;
    WabtTypeIndex &operator=(const WabtTypeIndex &) = delete;

    /* The first type with this signature, or kInvalidIndex. */
    wabt::Index find(const wabt::Module &module, const wabt::FuncSignature &signature);

private:
    const wabt::Module *indexed_module = nullptr;
    wabt::Index indexed_count = 0;
    std::map<std::vector<wabt::Type::Enum>, std::vector<wabt::Index>> candidates;
};

#endif
