/* Verifies a body: its blocks, each op, and that every value is defined wherever it is used. */
#include "ir/access.h"
#include "ir/analysis/cfg.h"
#include "ir/verify/checks.h"

/* An open region of wasmssa. Its owner opens it, or else an IR_REGION_ELSE does. */
typedef struct {
    IrRef owner, opener;
} Region;

typedef struct {
    IrFunc *fn;
    IrSignature own; /* as the stage spells it */
    Region *regions; /* by depth, where 0 is the body */
    uint32_t depth;
    uint32_t *depth_of; /* by op */
    IrRegions kernel_regions;
} Verifier;

static const char wrong_arguments[] = "passes values that its target does not take";

static bool block_takes(const IrFunc *fn, uint32_t block, IrList values)
{
    return ir_types_match(fn, values, ir_arg(fn, block, 0), ir_arg_count(fn, block));
}

static bool have_types(const IrFunc *fn, IrList values, const IrType *types, uint32_t count)
{
    bool fits = values.count == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = ir_type_of(fn, values.at[i]) == types[i];
    return fits;
}

static const char *check_call(IrFunc *fn, IrRef ref, const IrOp *op)
{
    if (ir_symbol(fn->module, op->call.callee)->kind != IR_FUNCTION)
        return "calls a symbol that is not a function";
    const IrSignature *declared = ir_signature_of(fn->module, op->call.callee);
    const IrSignature *caller = ir_signature_of(fn->module, fn->symbol);
    IrSignature callee = ir_spell_signature(fn, declared);
    IrList args = ir_list(fn, op->call.args);
    if (args.count && ir_op(fn, args.at[0])->code == IR_C_INSTANCE)
        args = (IrList){args.at + 1, args.count - 1};
    uint32_t result_count = ir_result_count(fn, ref);
    bool fits = op->code == IR_TAIL_CALL ? !result_count && !strcmp(strchr(declared->letters, ':'),
                                                                    strchr(caller->letters, ':'))
                                         : result_count == callee.result_count;
    for (uint32_t i = 0; fits && i < result_count; i++)
        fits = ir_type_of(fn, ir_result(fn, ref, i)) == callee.results[i];
    return unless(fits && have_types(fn, args, callee.params, callee.param_count),
                  "does not match the type of the function that it calls");
}

static const char *check_call_indirect(const IrFunc *fn, IrRef ref, const IrOp *op)
{
    IrList operands = ir_list(fn, op->operands);
    uint32_t refinement = op->slot[1];
    bool fits = ir_symbol_at(fn, operands.at[0])->type == IR_FUNCREF &&
                ir_is_refinement(fn->module, refinement, false) &&
                ir_type_of(fn, operands.at[operands.count - 1]) == IR_I32;
    for (uint32_t i = 1; i < operands.count; i++)
        fits &= ir_is_value_type(fn, ir_type_of(fn, operands.at[i]));
    for (uint32_t i = 0, count = ir_result_count(fn, ref); i < count; i++)
        fits &= ir_is_value_type(fn, ir_type_of(fn, ir_result(fn, ref, i)));
    return fits ? NULL : "needs a table of functions, plain values, then an i32";
}

/* Level 0 is the innermost. A branch to a loop goes to its start, and any other to its exit. */
static const char *check_levels(const Verifier *verifier, IrList values, IrList levels)
{
    for (uint32_t i = 0; i < levels.count; i++) {
        if (levels.at[i] >= verifier->depth)
            return "branches to a level that no enclosing block has";
        const IrOp *owner =
            ir_op(verifier->fn, verifier->regions[verifier->depth - levels.at[i]].owner);
        uint32_t target = owner->code == IR_W_LOOP ? owner[1].label.block : *ir_destination(owner);
        if (!block_takes(verifier->fn, target, values))
            return wrong_arguments;
    }
    return unless(levels.count, "needs a default level");
}

/* Each region of an op takes the op's inputs; a missing else passes them straight to the exit. */
static const char *check_region_boundary(Verifier *verifier, IrRef ref, const IrOp *op)
{
    const IrFunc *fn = verifier->fn;
    if (ir_effects(op) & FX_NESTS)
        verifier->regions[++verifier->depth].owner = ref;
    Region *region = &verifier->regions[verifier->depth];
    const IrOp *owner = ir_op(fn, region->owner);
    IrList inputs = ir_listed_operands(fn, owner);
    if (op->code != IR_REGION_END) {
        region->opener = ref;
        return unless(block_takes(fn, op[1].label.block, inputs),
                      "has a region that does not take its inputs");
    }
    verifier->depth--;
    uint32_t exit = *ir_destination(owner);
    if (ir_label(fn, exit) < ref)
        return "must go on to a later block";
    if (owner->code == IR_W_IF && region->opener == region->owner && !block_takes(fn, exit, inputs))
        return "has no else, so its inputs must be its results";
    return NULL;
}

static const char *check_global_access(const IrFunc *fn, uint32_t id, IrType type, bool writes)
{
    const IrSymbol *global = ir_symbol(fn->module, id);
    if (global->kind != IR_GLOBAL || global->type != type)
        return "does not name a global of that type";
    return writes && !(global->flags & IR_MUTABLE) ? "writes a global that is not mutable" : NULL;
}

/* The pointer, then perhaps the guard. */
/* A pointer, then perhaps a guard, and then perhaps the three numbers of advice. */
static bool is_address(const IrFunc *fn, IrList operands)
{
    if (operands.count == 5 && ir_is_number(fn, operands.at[2]) &&
        ir_is_number(fn, operands.at[3]) && ir_is_number(fn, operands.at[4]))
        operands.count = 2;
    return ir_type_of(fn, operands.at[0]) == IR_I32 &&
           (operands.count == 1 ||
            (operands.count == 2 && ir_type_of(fn, operands.at[1]) == IR_I1));
}

static bool is_valid_access(const IrFunc *fn, const IrOp *op)
{
    IrList indices = ir_listed_operands(fn, op);
    IrType type = op->code == IR_LOAD ? op->type : ir_type_of(fn, op->store.value);
    if (ir_storage_of(fn, op) != IR_IN_MEMORY)
        return !indices.count && ir_type_of(fn, ir_memref_of(op)) == (type | IR_MEMREF);
    return indices.count == IR_ACCESS_INDICES && is_address(fn, (IrList){indices.at, 2}) &&
           ir_bits(type) >= 8;
}

static bool is_valid_member(const IrFunc *fn, const IrOp *op)
{
    const IrSymbol *field = ir_symbol(fn->module, op->member.symbol);
    IrCode code = field->kind == IR_GLOBAL ? IR_C_GET_GLOBAL : IR_HANDLE_OF;
    IrRef outside = ir_symbol_constant(fn->module, fn->stage, code, op->member.symbol);
    return ir_op(fn, op->member.instance)->code == IR_C_INSTANCE && ir_is_field(field) &&
           op->type == ir_type_of(fn, outside);
}

/* What the op table cannot say of an op. */
static const char *check_by_opcode(Verifier *verifier, IrRef ref, const IrOp *op)
{
    IrFunc *fn = verifier->fn;
    const IrOp *owner = ir_op(fn, verifier->regions[verifier->depth].owner);
    IrList values = ir_listed_operands(fn, op);
    switch (op->code) {
    case IR_W_CALL:
    case IR_CALL:
    case IR_TAIL_CALL:
    case IR_C_CALL:
        return check_call(fn, ref, op);
    case IR_W_CALL_INDIRECT:
    case IR_W_TAIL_INDIRECT:
        return check_call_indirect(fn, ref, op);
    case IR_W_RETURN:
    case IR_RETURN:
    case IR_C_RETURN:
        return unless(have_types(fn, values, verifier->own.results, verifier->own.result_count),
                      "does not match the results of its function");
    case IR_W_GLOBAL_GET:
        return check_global_access(fn, op->symbol, op->type, false);
    case IR_W_GLOBAL_SET:
        return check_global_access(fn, op->global_set.symbol, ir_type_of(fn, op->global_set.value),
                                   true);
    case IR_W_BLOCK:
    case IR_W_LOOP:
    case IR_W_IF:
    case IR_REGION_ELSE:
    case IR_REGION_END:
        return check_region_boundary(verifier, ref, op);
    case IR_W_BLOCK_RETURN:
        return unless(verifier->depth && block_takes(fn, *ir_destination(owner), values),
                      "does not match the results of an enclosing block");
    case IR_W_BR:
    case IR_W_BRANCH_IF:
        return check_levels(verifier, values, (IrList){ir_destination(op), 1});
    case IR_W_BR_TABLE:
        return check_levels(verifier, values, ir_list(fn, *ir_destination(op)));
    case IR_LOAD:
    case IR_STORE:
        if (ir_storage_of(fn, op) == IR_IN_ARRAY)
            return check_kernel_op(fn, ref);
        return is_valid_access(fn, op) ? NULL : "a load or a store does not match its memref";
    case IR_TEXT_ADDRESS:
        return unless(op->type == IR_INDEX && is_address(fn, values),
                      "takes an i32 and perhaps an i1, and gives an index");
    case IR_SWITCH:
        return ir_bits(ir_type_of(fn, op->branch.selector)) == 32 ? NULL : "needs a 32-bit operand";
    case IR_C_SUBSCRIPT:
    case IR_C_ARRAY_AT:
    case IR_C_GET_FIELD:
        return check_kernel_op(fn, ref);
    case IR_C_INSTANCE:
        return unless(fn->module->settings.instances && op->type == (IR_C_STATE | IR_POINTER) &&
                          ref == ir_arg(fn, 0, ir_arg_count(fn, 0)),
                      "must come first, in a module with instances");
    case IR_C_MEMBER:
        return is_valid_member(fn, op) ? NULL : "must name a field of the instance, with its type";
    case IR_C_CALL_OPAQUE:
        return unless(op->type ? ir_is_value_type(fn, op->type) && !ir_is_shaped(op->type)
                               : !ir_result_count(fn, ref),
                      "can give one plain value at most");
    default:
        return (ir_effects(op) & (FX_KERNEL | FX_REGIONS)) == FX_KERNEL ? check_kernel_op(fn, ref)
                                                                        : NULL;
    }
}

static bool is_defined(const IrFunc *fn, IrRef user, IrRef value)
{
    if (!ir_is_constant(value))
        return value < user && ir_type_of(fn, value);
    const IrOp *constant = ir_op(fn, value);
    if (!ir_op_belongs(constant->code, fn->stage, fn->module->is_kernel))
        return false;
    if (constant->code == IR_CONST || constant->code == IR_NULL_REF)
        return ir_is_value_type(fn, constant->type) && !ir_is_shaped(constant->type);
    IrSymbolKind kind = ir_symbol_at(fn, value)->kind;
    bool names_its_kind = constant->code == IR_FUNCTION_REF ? kind == IR_FUNCTION
                          : constant->code == IR_HANDLE_OF
                              ? kind != IR_FUNCTION && kind != IR_GLOBAL
                              : kind == IR_GLOBAL;
    return names_its_kind &&
           value == ir_symbol_constant(fn->module, fn->stage, constant->code, constant->symbol);
}

/* In wasmssa the blocks of a region form a chain, so a value dominates the rest of its region. That
 * is still open if no later one has been opened at its depth. */
static bool is_in_scope(const Verifier *verifier, IrRef value, IrRef user)
{
    if (verifier->fn->module->is_kernel)
        return ir_is_visible(&verifier->kernel_regions, value, user);
    uint32_t depth = ir_is_constant(value) ? 0 : verifier->depth_of[value];
    return depth <= verifier->depth && verifier->regions[depth].opener < value;
}

static const char *check_op(Verifier *verifier, IrRef ref, const IrOp *op)
{
    const IrFunc *fn = verifier->fn;
    verifier->depth_of[ref] = verifier->depth;
    if (!ir_op_belongs(op->code, fn->stage, fn->module->is_kernel) ||
        (ir_effects(op) & FX_IN_SHIM && !ir_symbol(fn->module, fn->symbol)->shim.kind))
        return "does not belong to this stage";
    IR_EACH_USE (value, fn, op) {
        if (!is_defined(fn, ref, value))
            return "uses a value that is not defined, or a constant of the wrong type";
        if (!is_in_scope(verifier, value, ref))
            return "uses a value outside the region that defines it";
    }
    IR_EACH_EDGE (edge, fn, op)
        if (!ir_edge(fn, edge)->block ||
            !block_takes(fn, ir_edge(fn, edge)->block, ir_edge_args(fn, edge)))
            return wrong_arguments;
    if (op->code == IR_ARG && ref > ir_arg_count(fn, 0) + 1 && !ir_is_value_type(fn, op->type))
        return "a block cannot take an argument of this type";
    if (op->code == IR_W_BRANCH_IF &&
        (ref + 1 == ir_op_count(fn) || op[1].code != IR_LABEL || op[1].label.arg_count))
        return "must go on to the next block, which takes no arguments";
    const char *problem = ir_types_fit(fn, op) ? check_by_opcode(verifier, ref, op) : WRONG_TYPES;
    return problem || !fn->module->is_kernel ? problem
                                             : check_regions(fn, &verifier->kernel_regions, ref);
}

static IrFault check_ops(Verifier *verifier)
{
    const IrFunc *fn = verifier->fn;
    bool block_ended = true;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        bool ends_region = op->code == IR_REGION_ELSE || op->code == IR_REGION_END;
        if (block_ended != (op->code == IR_LABEL || ends_region))
            return (IrFault){block_ended ? "follows a terminator" : "a block lacks its terminator",
                             block_ended ? ref : ref - 1};
        block_ended = ends_region || ir_effects(op) & FX_ENDS;
        const char *problem = check_op(verifier, ref, op);
        if (problem)
            return (IrFault){problem, ref};
    }
    return (IrFault){unless(block_ended, "a block lacks its terminator"), ir_op_count(fn) - 1};
}

static bool entry_fits(const IrFunc *fn, const IrSignature *own)
{
    bool fits = ir_arg_count(fn, 0) == own->param_count;
    IrType wrapper = fn->stage == IR_STAGE_WASMSSA ? IR_LOCAL : 0;
    for (uint32_t i = 0; fits && i < own->param_count; i++)
        fits = ir_type_of(fn, ir_arg(fn, 0, i)) == (own->params[i] | wrapper);
    return fits && (ir_symbol(fn->module, fn->symbol)->kind == IR_FUNCTION ||
                    (ir_block_count(fn) == 1 && vec_last(&fn->code.ops).code == IR_W_RETURN));
}

static IrFault check_dominance(IrFunc *fn)
{
    const IrCfg *cfg = ir_cfg(fn);
    for (uint32_t block = 1; block < cfg->block_count; block++)
        if (!ir_predecessor_count(cfg, block) ||
            cfg->source[ir_first_incoming(cfg, block)] >= block)
            return (IrFault){"no earlier block branches to this one", ir_label(fn, block)};
    ir_dominators(fn);

    const uint32_t *blocks = ir_blocks_of_ops(fn);
    IR_EACH_OP (ref, fn) {
        IR_EACH_EDGE (edge, fn, ir_op(fn, ref)) {
            uint32_t target = ir_edge(fn, edge)->block;
            if (target <= blocks[ref] && !ir_dominates(cfg, target, blocks[ref]))
                return (IrFault){"branches back to a block that does not dominate it", ref};
        }
        IR_EACH_USE (value, fn, ir_op(fn, ref))
            if (!ir_is_constant(value) && !ir_dominates(cfg, blocks[value], blocks[ref]))
                return (IrFault){"uses a value whose definition does not dominate it", ref};
    }
    return (IrFault){0};
}

IrFault ir_verify(IrFunc *fn)
{
    /* The body of a global or a table gives its initial value, and that of a segment its offset. */
    const IrSymbol *symbol = ir_symbol(fn->module, fn->symbol);
    IrType value = ir_is_segment(symbol) ? IR_I32 : symbol->type;
    Verifier verifier = {fn,
                         {.result_count = 1, .results = &value},
                         ir_per_block(fn, Region),
                         .depth_of = ir_per_op(fn, uint32_t),
                         .kernel_regions = ir_find_regions(fn)};
    if (symbol->kind == IR_FUNCTION)
        verifier.own = ir_spell_signature(fn, ir_signature_of(fn->module, fn->symbol));
    if (!entry_fits(fn, &verifier.own))
        return (IrFault){
            "the entry must take the parameters; an initial value is one block that returns", 1};
    IrFault fault = check_ops(&verifier);
    return fault.problem || fn->stage == IR_STAGE_WASMSSA ? fault : check_dominance(fn);
}
