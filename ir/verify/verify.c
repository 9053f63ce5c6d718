#include "ir/verify/verify.h"

#include "ir/access.h"

#include "ir/analysis/cfg.h"
#include "ir/verify/kernel.h"
#include "ir/verify/types.h"

typedef struct {
    IrFunc *fn;
    IrRef *regions; /* the ops whose regions are open */
    uint32_t depth;
} Verifier;

static bool passes_to_block(const IrFunc *fn, IrList values, uint32_t block)
{
    if (values.count != ir_arg_count(fn, block))
        return false;
    for (uint32_t i = 0; i < values.count; i++)
        if (ir_type_of(fn, values.at[i]) != ir_type_of(fn, ir_arg(fn, block, i)))
            return false;
    return true;
}

static bool values_have_types(const IrFunc *fn, const IrRef *values, const IrType *types,
                              uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (ir_type_of(fn, values[i]) != ir_symbol_type_at(fn->module, fn->stage, types[i]))
            return false;
    return true;
}

/* In emitc, results after the first are written through pointers that follow the parameters. */
static uint32_t returned_count(const IrFunc *fn, const IrSignature *signature)
{
    return fn->stage == IR_STAGE_EMITC ? MIN(signature->result_count, 1) : signature->result_count;
}

static IrType parameter_type(const IrFunc *fn, const IrSignature *signature, uint32_t index)
{
    if (index < signature->param_count)
        return ir_symbol_type_at(fn->module, fn->stage, signature->params[index]);
    return ir_symbol_type_at(fn->module, fn->stage,
                             signature->results[index - signature->param_count + 1]) |
           IR_POINTER;
}

static uint32_t parameter_count(const IrFunc *fn, const IrSignature *signature)
{
    return signature->param_count + signature->result_count - returned_count(fn, signature);
}

static const char *check_call(const IrFunc *fn, IrRef ref, const IrOp *op)
{
    if (ir_symbol(fn->module, op->b)->kind != IR_FUNCTION)
        return "calls a symbol that is not a function";
    const IrSignature *signature = ir_signature_of(fn->module, op->b);
    IrList args = ir_list(fn, op->a);
    bool is_tail = op->code == IR_TAIL_CALL;
    bool fits =
        args.count == parameter_count(fn, signature) &&
        ir_result_count(fn, ref) == (is_tail ? 0 : returned_count(fn, signature)) &&
        (!is_tail || !strcmp(strchr(signature->letters, ':'),
                             strchr(ir_signature_of(fn->module, fn->symbol)->letters, ':')));
    for (uint32_t i = 0; fits && i < args.count; i++)
        fits = ir_type_of(fn, args.at[i]) == parameter_type(fn, signature, i);
    for (uint32_t i = 0, count = ir_result_count(fn, ref); fits && i < count; i++)
        fits = ir_type_of(fn, ir_result(fn, ref, i)) ==
               ir_symbol_type_at(fn->module, fn->stage, signature->results[i]);
    return fits ? NULL : "does not match the type of the function that it calls";
}

static const char *check_call_indirect(const IrFunc *fn, IrRef ref, const IrOp *op)
{
    IrList operands = ir_list(fn, op->a);
    bool fits = ir_symbol_at(fn, operands.at[0])->type == IR_FUNCREF &&
                ir_is_refinement(fn->module, op->b, false) &&
                ir_type_of(fn, operands.at[operands.count - 1]) == IR_I32;
    for (uint32_t i = 1; i < operands.count; i++)
        fits &= ir_is_value_type(fn, ir_type_of(fn, operands.at[i]));
    for (uint32_t i = 0, count = ir_result_count(fn, ref); i < count; i++)
        fits &= ir_is_value_type(fn, ir_type_of(fn, ir_result(fn, ref, i)));
    return fits ? NULL : "needs a table of functions, plain values, then an i32";
}

static const char *check_return(const IrFunc *fn, const IrOp *op)
{
    const IrSymbol *symbol = ir_symbol(fn->module, fn->symbol);
    IrType result = symbol->kind < IR_ELEMENTS ? symbol->type : IR_I32;
    IrSignature signature = {.result_count = 1, .results = &result};
    if (symbol->kind == IR_FUNCTION)
        signature = *ir_signature_of(fn->module, fn->symbol);

    IrList values = ir_list(fn, op->a);
    return values.count == returned_count(fn, &signature) &&
                   values_have_types(fn, values.at, signature.results, values.count)
               ? NULL
               : "does not match the results of its function";
}

static uint32_t exit_of(const IrOp *owner)
{
    return owner->slot[ir_ops[owner->code].arity + 1];
}

static const char *check_level(const Verifier *verifier, IrList values, uint32_t level)
{
    if (level >= verifier->depth)
        return "branches to a level that no enclosing block has";
    const IrFunc *fn = verifier->fn;
    IrRef owner = verifier->regions[verifier->depth - 1 - level];
    uint32_t block =
        ir_op(fn, owner)->code == IR_W_LOOP ? ir_op(fn, owner + 1)->a : exit_of(ir_op(fn, owner));
    return passes_to_block(fn, values, block) ? NULL
                                              : "passes values that its target does not take";
}

/* Each region of `owner` takes its inputs; a missing else passes them straight to the exit. */
static const char *check_region_mark(Verifier *verifier, IrRef ref, bool *has_else)
{
    const IrFunc *fn = verifier->fn;
    const IrOp *op = ir_op(fn, ref);
    if (ir_effects(op) & FX_NESTS)
        verifier->regions[verifier->depth++] = ref;
    IrRef owner_ref = verifier->regions[verifier->depth - 1];
    const IrOp *owner = ir_op(fn, owner_ref);
    IrList inputs = ir_list(fn, owner->slot[ir_ops[owner->code].arity]);

    if (op->code != IR_REGION_END) {
        has_else[owner_ref] = op->code == IR_REGION_ELSE;
        return passes_to_block(fn, inputs, ir_op(fn, ref + 1)->a)
                   ? NULL
                   : "has a region that does not take its inputs";
    }
    verifier->depth--;
    if (ir_label(fn, exit_of(owner)) < ref)
        return "must go on to a later block";
    if (owner->code == IR_W_IF && !has_else[owner_ref] &&
        !passes_to_block(fn, inputs, exit_of(owner)))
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
static bool is_address(const IrFunc *fn, IrList operands)
{
    return ir_type_of(fn, operands.at[0]) == IR_I32 &&
           (operands.count == 1 ||
            (operands.count == 2 && ir_type_of(fn, operands.at[1]) == IR_I1));
}

static bool is_valid_access(const IrFunc *fn, const IrOp *op)
{
    IrList indices = ir_list(fn, op->slot[ir_ops[op->code].arity]);
    IrType type = op->code == IR_LOAD ? op->type : ir_type_of(fn, op->store.value);
    if (ir_storage_of(fn, op) != IR_IN_MEMORY)
        return !indices.count && ir_type_of(fn, ir_memref_of(op)) == (type | IR_MEMREF);
    return indices.count == IR_ACCESS_INDICES && is_address(fn, (IrList){indices.at, 2}) &&
           ir_bits(type) >= 8;
}

static const char *check_particulars(const Verifier *verifier, IrRef ref, const IrOp *op)
{
    const IrFunc *fn = verifier->fn;
    const char *problem = NULL;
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
        return check_return(fn, op);
    case IR_W_GLOBAL_GET:
        return check_global_access(fn, op->a, op->type, false);
    case IR_W_GLOBAL_SET:
        return check_global_access(fn, op->b, ir_type_of(fn, op->a), true);
    case IR_W_BLOCK_RETURN:
        return verifier->depth &&
                       passes_to_block(fn, ir_list(fn, op->a),
                                       exit_of(ir_op(fn, verifier->regions[verifier->depth - 1])))
                   ? NULL
                   : "does not match the results of an enclosing block";
    case IR_W_BR:
        return check_level(verifier, ir_list(fn, op->a), op->b);
    case IR_W_BRANCH_IF:
        return check_level(verifier, ir_list(fn, op->b), op->c);
    case IR_W_BR_TABLE:
        for (uint32_t i = 0; !problem && i < ir_list(fn, op->c).count; i++)
            problem = check_level(verifier, ir_list(fn, op->b), ir_list(fn, op->c).at[i]);
        return op->c ? problem : "needs a default level";
    case IR_LOAD:
    case IR_STORE:
        return is_valid_access(fn, op) ? NULL : "a load or a store does not match its memref";
    case IR_TEXT_ADDRESS:
        return op->type == IR_INDEX && is_address(fn, ir_list(fn, op->address.operands))
                   ? NULL
                   : "takes an i32 and perhaps an i1, and gives an index";
    case IR_SWITCH:
        return ir_bits(ir_type_of(fn, op->a)) == 32 ? NULL : "needs a 32-bit operand";
    case IR_C_SUBSCRIPT:
    case IR_C_ARRAY_AT:
    case IR_C_GET_FIELD:
        return ir_verify_kernel_op(fn, ref);
    case IR_C_CALL_OPAQUE:
        return ir_result_count(fn, ref) <= 1 && (!op->type || ir_is_value_type(fn, op->type)) &&
                       !ir_is_shaped(op->type)
                   ? NULL
                   : "can give one plain value at most";
    default:
        return (ir_effects(op) & (FX_KERNEL | FX_REGIONS)) == FX_KERNEL
                   ? ir_verify_kernel_op(fn, ref)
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
           value == ir_symbol_constant(fn->module, fn->stage, constant->code, constant->a);
}

static const char *check_op(const Verifier *verifier, IrRef ref)
{
    const IrFunc *fn = verifier->fn;
    const IrOp *op = ir_op(fn, ref);
    if (!ir_op_belongs(op->code, fn->stage, fn->module->is_kernel) ||
        (ir_effects(op) & FX_IN_SHIM && !ir_symbol(fn->module, fn->symbol)->shim.kind))
        return "does not belong to this stage";
    IR_EACH_OPERAND (i, fn, op)
        if (!is_defined(fn, ref, *ir_operand(fn, op, i)))
            return "uses a value that is not defined, or a constant of the wrong type";
    IR_EACH_EDGE (edge, fn, op) {
        IrList args = ir_edge_args(fn, edge);
        for (uint32_t i = 0; i < args.count; i++)
            if (!is_defined(fn, ref, args.at[i]))
                return "passes a value that is not defined";
        if (!ir_edge(fn, edge)->block || !passes_to_block(fn, args, ir_edge(fn, edge)->block))
            return "passes values that its target does not take";
    }
    if (op->code == IR_ARG && ref > ir_arg_count(fn, 0) + 1 && !ir_is_value_type(fn, op->type))
        return "a block cannot take an argument of this type";
    if (!ir_types_fit(fn, op))
        return "has operands or a result of the wrong type";
    return check_particulars(verifier, ref, op);
}

/* The blocks of a region form a chain, so a value dominates what follows it in its region. */
static IrFault check_scopes(IrFunc *fn)
{
    IrRef *home = ir_per_op(fn, IrRef); /* the op or the mark that opened its region */
    bool *closed = ir_per_op(fn, bool);
    IrRef region = 0;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            if (!ir_is_constant(value) && closed[home[value]])
                return (IrFault){"uses a value outside the region that defines it", ref};
        }
        if (op->code == IR_REGION_ELSE || op->code == IR_REGION_END) {
            closed[region] = true;
            region = home[region];
        }
        home[ref] = region;
        if (op->code == IR_REGION_ELSE || ir_effects(op) & FX_NESTS)
            region = ref;
    }
    return (IrFault){0};
}

static IrFault check_ops(IrFunc *fn)
{
    Verifier verifier = {fn, ir_per_block(fn, IrRef), 0};
    bool *has_else = ir_per_op(fn, bool);
    bool block_ended = true;

    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        bool marks_region = op->code == IR_REGION_ELSE || op->code == IR_REGION_END;
        if (block_ended != (op->code == IR_LABEL || marks_region))
            return (IrFault){block_ended ? "follows a terminator" : "a block lacks its terminator",
                             block_ended ? ref : ref - 1};
        block_ended = marks_region || ir_effects(op) & FX_ENDS;

        const char *problem = check_op(&verifier, ref);
        if (!problem && (marks_region || ir_effects(op) & FX_NESTS))
            problem = check_region_mark(&verifier, ref, has_else);
        if (!problem && op->code == IR_W_BRANCH_IF &&
            (ref + 1 == ir_op_count(fn) || ir_op(fn, ref + 1)->code != IR_LABEL ||
             ir_op(fn, ref + 1)->b))
            problem = "must go on to the next block, which takes no arguments";
        if (problem)
            return (IrFault){problem, ref};
    }
    return (IrFault){block_ended ? NULL : "a block lacks its terminator", ir_op_count(fn) - 1};
}

static bool entry_fits(const IrFunc *fn)
{
    if (ir_symbol(fn->module, fn->symbol)->kind != IR_FUNCTION)
        return !ir_arg_count(fn, 0) && ir_block_count(fn) == 1 &&
               vec_last(&fn->code.ops).code == IR_W_RETURN;
    const IrSignature *signature = ir_signature_of(fn->module, fn->symbol);
    bool fits = ir_arg_count(fn, 0) == parameter_count(fn, signature);
    IrType wrapper = fn->stage == IR_STAGE_WASMSSA ? IR_LOCAL : 0;
    for (uint32_t i = 0; fits && i < ir_arg_count(fn, 0); i++)
        fits = ir_type_of(fn, ir_arg(fn, 0, i)) == (parameter_type(fn, signature, i) | wrapper);
    return fits;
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
        const IrOp *op = ir_op(fn, ref);
        bool dominated = true;
        IR_EACH_OPERAND (i, fn, op) {
            IrRef value = *ir_operand(fn, op, i);
            dominated &= ir_is_constant(value) || ir_dominates(cfg, blocks[value], blocks[ref]);
        }
        IR_EACH_EDGE (edge, fn, op) {
            uint32_t target = ir_edge(fn, edge)->block;
            if (target <= blocks[ref] && !ir_dominates(cfg, target, blocks[ref]))
                return (IrFault){"branches back to a block that does not dominate it", ref};
            IrList args = ir_edge_args(fn, edge);
            for (uint32_t i = 0; i < args.count; i++)
                dominated &= ir_is_constant(args.at[i]) ||
                             ir_dominates(cfg, blocks[args.at[i]], blocks[ref]);
        }
        if (!dominated)
            return (IrFault){"uses a value whose definition does not dominate it", ref};
    }
    return (IrFault){0};
}

IrFault ir_verify(IrFunc *fn)
{
    if (!entry_fits(fn))
        return (IrFault){
            "the entry must take the parameters; an initial value is one block that returns", 1};
    IrFault fault = check_ops(fn);
    if (!fault.problem && fn->module->is_kernel)
        fault = ir_verify_regions(fn);
    if (fault.problem)
        return fault;
    return fn->stage == IR_STAGE_WASMSSA ? check_scopes(fn) : check_dominance(fn);
}
