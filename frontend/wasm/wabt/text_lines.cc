/* Lists where a module's functions and instructions stand in its text, for -g. */
#include "frontend/wasm/wabt/bridge.hh"

#include <wabt/cast.h>

using namespace wabt;

namespace
{

/* Recurses as the parser does, on the stack that was made for that. */
void add_locations(const ExprList &code, std::vector<Location> *locations)
{
    for (const Expr &instruction : code) {
        locations->push_back(instruction.loc);
        if (auto *block = dyn_cast<BlockExpr>(&instruction)) {
            add_locations(block->block.exprs, locations);
        } else if (auto *loop = dyn_cast<LoopExpr>(&instruction)) {
            add_locations(loop->block.exprs, locations);
        } else if (auto *choice = dyn_cast<IfExpr>(&instruction)) {
            add_locations(choice->true_.exprs, locations);
            add_locations(choice->false_, locations);
        } else if (auto *attempt = dyn_cast<TryExpr>(&instruction)) {
            add_locations(attempt->block.exprs, locations);
            for (const Catch &clause : attempt->catches)
                add_locations(clause.exprs, locations);
        }
#ifdef WABT_HAS_TRY_TABLE
        if (auto *attempt = dyn_cast<TryTableExpr>(&instruction))
            add_locations(attempt->block.exprs, locations);
#endif
    }
}

} // namespace

std::vector<Location> wabt_code_locations(const Module &module)
{
    std::vector<Location> locations;
    for (const ModuleField &field : module.fields) {
        if (auto *function = dyn_cast<FuncModuleField>(&field)) {
            locations.push_back(field.loc);
            add_locations(function->func.exprs, &locations);
        }
    }
    return locations;
}
