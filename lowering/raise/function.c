/* A function's half of raise-wasm-mlir: regions become cf branches, and locals memref.alloca.
 * Blocks that nothing branches to are left out. Cost: one walk. */
#include "ir/access.h"
#include "ir/fold.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"
#include "lowering/raise/raise.h"

typedef struct {
    IrRef owner;
    uint32_t label, exit; /* the blocks that a branch to it and its own end go to */
    uint32_t else_edge;   /* of an `if` before its `else`: 1 + the edge that is taken when false */
    uint32_t case_edge;   /* in the br_table being raised: its edge, if `case_of` is that op */
    IrRef case_of;
} Region;

typedef struct {
    IrRewrite rewrite;
    IrFunc *fn;
    const IrFunc *old;
    Region *regions;
    uint32_t depth;
    bool *reached;   /* by block */
    bool may_unwind; /* the latest call may have thrown */
} Raiser;

static IrRef raise_constant(void *module, IrRef old)
{
    IrOp constant = *ir_constant(module, old);
    if (!ir_is_reference(constant.type))
        return old;
    constant.type = IR_PTR;
    return ir_intern_constant(module, constant);
}

static IrRef value(const Raiser *raiser, IrRef old)
{
    return ir_mapped(&raiser->rewrite, old);
}

static IrRef is_true(const Raiser *raiser, IrRef old)
{
    return ir_compare_number(raiser->fn, IR_NE, value(raiser, old), 0);
}

static IrEdge edge_to(Raiser *raiser, uint32_t block, uint32_t old_args)
{
    raiser->reached[block] = true;
    return (IrEdge){block, ir_mapped_list(&raiser->rewrite, old_args)};
}

static Region *region_at(const Raiser *raiser, uint32_t level)
{
    return &raiser->regions[raiser->depth - 1 - level];
}

/* Except in a loop, a region's arguments are simply the inputs of its op. */
static void bind_inputs(const Raiser *raiser, IrRef owner, IrRef label)
{
    IrList inputs = ir_listed_operands(raiser->old, ir_op(raiser->old, owner));
    for (uint32_t i = 0; i < inputs.count; i++)
        raiser->rewrite.map[label + 1 + i] = value(raiser, inputs.at[i]);
}

static void open_region(Raiser *raiser, IrRef ref, const IrOp *op)
{
    IrFunc *fn = raiser->fn;
    uint32_t entry = ir_op(raiser->old, ref + 1)->label.block;
    uint32_t exit = *ir_destination(op);
    Region *region = &raiser->regions[raiser->depth++];
    *region = (Region){ref, op->code == IR_W_LOOP ? entry : exit, .exit = exit};

    if (op->code == IR_W_LOOP) {
        ir_br(fn, (IrEdge){entry, ir_mapped_list(&raiser->rewrite, op->operands)});
        ir_copy_label(&raiser->rewrite, entry, entry);
        return;
    }
    if (op->code == IR_W_IF) {
        IrRef condition = is_true(raiser, op->br_if.selector);
        ir_cond_br(fn, condition, (IrEdge){entry, 0},
                   (IrEdge){exit, ir_mapped_list(&raiser->rewrite, op->br_if.values)});
        region->else_edge = fn->code.edges.count;
        ir_begin_block(fn, entry);
    }
    bind_inputs(raiser, ref, ref + 1);
}

static void open_else(Raiser *raiser, IrRef ref)
{
    Region *region = region_at(raiser, 0);
    uint32_t entry = ir_op(raiser->old, ref + 1)->label.block;
    *ir_edge(raiser->fn, region->else_edge - 1) = (IrEdge){entry, 0};
    region->else_edge = 0;
    ir_begin_block(raiser->fn, entry);
    bind_inputs(raiser, region->owner, ref + 1);
}

static void raise_br_table(Raiser *raiser, IrRef ref, const IrOp *op)
{
    IrFunc *fn = raiser->fn;
    IrList levels = ir_list(raiser->old, op->br_if.level);
    IrEdge *edges = arena_array(&fn->scratch, IrEdge, levels.count);
    IrCase *cases = arena_array(&fn->scratch, IrCase, levels.count);
    uint32_t edge_count = 0;

    for (uint32_t i = 0; i < levels.count; i++) {
        /* The default comes last here, and first in a switch. */
        uint32_t index = (i + levels.count - 1) % levels.count;
        Region *region = region_at(raiser, levels.at[index]);
        if (region->case_of != ref) {
            region->case_of = ref;
            region->case_edge = edge_count;
            edges[edge_count++] = edge_to(raiser, region->label, op->br_if.values);
        }
        cases[index] = (IrCase){index, region->case_edge};
    }
    ir_switch(fn, value(raiser, op->br_if.selector), edges, edge_count, cases, levels.count - 1);
}

static uint32_t dispatcher(IrModule *module, uint32_t table, uint32_t signature)
{
    g_autofree char *key = g_strdup_printf("%u %u", table, signature);
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(module->dispatchers, key));
    if (id)
        return id;
    const char *letters = module->signatures.at[signature].letters, *results = strchr(letters, ':');
    /* The name leaves out the last parameter, which is the index. */
    id = ir_add_function(module, signature, "%s::%.*s%s", ir_symbol(module, table)->name,
                         (int)(results - letters - 1), letters, results);
    g_hash_table_insert(module->dispatchers, g_steal_pointer(&key), GUINT_TO_POINTER(id));
    ir_symbol(module, id)->dispatch_table = table;
    return id;
}

/* An indirect call becomes a plain call of the dispatcher for its table and type. */
static IrRef raise_call(Raiser *raiser, IrRef ref, const IrOp *op)
{
    IrFunc *fn = raiser->fn;
    uint32_t callee = op->call.callee;
    bool is_tail = ir_effects(op) & FX_TAIL;
    bool is_indirect = op->code == IR_W_CALL_INDIRECT || op->code == IR_W_TAIL_INDIRECT;
    if (is_indirect) {
        const IrSignature *own = ir_signature_of(fn->module, fn->symbol);
        IrList operands = ir_list(raiser->old, op->call.args);
        uint32_t params = operands.count - 1;
        uint32_t results = is_tail ? own->result_count : ir_result_count(raiser->old, ref);
        IrType *types = arena_array(&fn->scratch, IrType, params + results);
        for (uint32_t i = 0; i < params + results; i++)
            types[i] = i < params ? ir_type_of(raiser->old, operands.at[i + 1])
                       : is_tail  ? own->results[i - params]
                                 : ir_type_of(raiser->old, ir_result(raiser->old, ref, i - params));
        uint32_t refinement = op->call.callee; /* an indirect call has that in its place */
        uint32_t plain = ir_intern_signature(fn->module, types, params, results);
        callee = dispatcher(fn->module, ir_op(fn, operands.at[0])->symbol,
                            ir_refine_signature(fn->module, plain, refinement));
    }
    raiser->may_unwind =
        fn->module->unwinds && !(ir_symbol(fn->module, callee)->flags & IR_NEVER_THROWS);
    uint32_t args = ir_add_list(fn, ir_mapped_operands(&raiser->rewrite, ref) + is_indirect,
                                ir_operand_count(raiser->old, op) - is_indirect);
    return ir_append(fn, is_tail ? IR_TAIL_CALL : IR_CALL, ir_type_at(fn->stage, op->type), args,
                     callee, 0);
}

/* Whether `ref` ends a call that may throw, and that the code does not go on to test by itself. */
static bool needs_unwinding_test(const Raiser *raiser, IrRef ref)
{
    IrCode code = ir_op(raiser->old, ref)->code;
    if (!raiser->may_unwind ||
        (code != IR_W_CALL && code != IR_W_CALL_INDIRECT && code != IR_RESULT))
        return false;
    IrCode next = ir_op(raiser->old, ref + 1)->code;
    return next != IR_RESULT && next != IR_IS_UNWINDING;
}

static void return_if_unwinding(IrFunc *fn)
{
    IrRef is_unwinding = ir_append(fn, IR_IS_UNWINDING, IR_I32, 0, 0, 0);
    uint32_t stays = ir_if(fn, ir_compare_number(fn, IR_NE, is_unwinding, 0));
    ir_return(fn, 0, 0);
    ir_begin_block(fn, stays);
}

static IrRef new_variable(IrFunc *fn, IrRef initial)
{
    IrRef variable = ir_variable(fn, ir_type_of(fn, initial));
    ir_store(fn, initial, variable);
    return variable;
}

/* `op` has its operands raised. */
static IrRef raise_plain_op(const Raiser *raiser, IrOp op)
{
    IrFunc *fn = raiser->fn;
    op.type = ir_type_at(fn->stage, op.type);
    switch (op.code) {
    case IR_W_LOCAL:
        return new_variable(fn, ir_zero(fn->module, ir_type_at(fn->stage, ir_scalar(op.type))));
    case IR_W_LOCAL_GET:
        return ir_load(fn, op.local.local);
    case IR_W_LOCAL_SET:
    case IR_W_LOCAL_TEE:
        ir_store(fn, op.local.value, op.local.local);
        return op.local.value;
    case IR_W_GLOBAL_GET:
        return ir_load(fn, ir_global_address(fn, op.symbol));
    case IR_W_GLOBAL_SET:
        return ir_store(fn, op.global_set.value, ir_global_address(fn, op.global_set.symbol));
    case IR_W_SELECT:
        return ir_append(fn, IR_SELECT, op.type,
                         ir_compare_number(fn, IR_NE, op.select.condition, 0), op.select.if_true,
                         op.select.if_false);
    case IR_W_RETURN:
        return ir_append(fn, IR_RETURN, IR_NONE, op.operands, 0, 0);
    case IR_MEMORY_SIZE:
    case IR_MEMORY_GROW:
        if (ir_op(fn, op.operand)->symbol != fn->module->memory)
            op.code = op.code == IR_MEMORY_SIZE ? IR_SECONDARY_SIZE : IR_SECONDARY_GROW;
        return ir_append_op(fn, op);
    case IR_IS_UNWINDING:
        return raiser->may_unwind ? ir_append_op(fn, op) : ir_i32(fn, 0);
    default:
        return ir_ops[op.code].syntax == ir_ops[IR_W_LOAD].syntax ? raise_access(fn, op)
                                                                  : raise_numeric(fn, &op);
    }
}

static IrRef raise_op(Raiser *raiser, IrRef ref, const IrOp *op)
{
    IrFunc *fn = raiser->fn;
    switch (op->code) {
    case IR_W_CALL:
    case IR_W_CALL_INDIRECT:
    case IR_TAIL_CALL:
    case IR_W_TAIL_INDIRECT:
        return raise_call(raiser, ref, op);
    case IR_W_BLOCK_RETURN:
        ir_br(fn, edge_to(raiser, region_at(raiser, 0)->exit, op->operands));
        return 0;
    case IR_W_BR:
        ir_br(fn, edge_to(raiser, region_at(raiser, op->br.level)->label, op->br.values));
        return 0;
    case IR_W_BRANCH_IF:
        ir_cond_br(fn, is_true(raiser, op->br_if.selector),
                   edge_to(raiser, region_at(raiser, op->br_if.level)->label, op->br_if.values),
                   edge_to(raiser, ir_op(raiser->old, ref + 1)->label.block, 0));
        return 0;
    case IR_W_BR_TABLE:
        raise_br_table(raiser, ref, op);
        return 0;
    default:
        return raise_plain_op(raiser, ir_mapped_op(&raiser->rewrite, ref));
    }
}

/* The last op of the block at `label`, or the end of that op's regions. */
static IrRef skip_block(const IrFunc *old, IrRef label)
{
    IrRef ref = label;
    for (uint32_t depth = 0;;) {
        const IrOp *op = ir_op(old, ++ref);
        depth += (ir_effects(op) & FX_NESTS) != 0;
        depth -= op->code == IR_REGION_END;
        if (!depth && (ir_effects(op) & FX_ENDS || op->code == IR_REGION_END))
            return ref;
    }
}

/* In wasmssa a parameter is a local. */
static void raise_entry(const IrRewrite *rewrite)
{
    IrFunc *fn = rewrite->to;
    const IrFunc *old = rewrite->from;
    ir_begin_entry(fn, 0);
    for (uint32_t i = 0; i < ir_arg_count(old, 0); i++) {
        ir_set_location(fn, ir_location(old, ir_arg(old, 0, i)));
        rewrite->map[ir_arg(old, 0, i)] = new_variable(fn, ir_arg(fn, 0, i));
    }
}

void raise_function(IrFunc *fn)
{
    unsigned effects = ir_symbol(fn->module, fn->symbol)->body.effects;
    if (effects & FX_HOLDS)
        rethrow_in_place(fn);
    Raiser raiser = {
        .regions = ir_per_block(fn, Region), .reached = ir_per_block(fn, bool), .fn = fn};
    IrRewrite *rewrite = &raiser.rewrite;
    *rewrite = ir_rewrite_with(fn, IR_STAGE_RAISED,
                               .constant_hook = effects & FX_HAS_REFERENCE ? raise_constant : NULL,
                               .pass = fn->module);
    raiser.old = rewrite->from;

    while (ir_rewrite_next(rewrite)) {
        IrRef ref = rewrite->ref;
        const IrOp *op = rewrite->op;
        /* Opening a region deals with its label too. */
        if (ir_effects(op) & FX_NESTS) {
            open_region(&raiser, ref, op);
            rewrite->next++;
        } else if (op->code == IR_REGION_ELSE) {
            open_else(&raiser, ref);
            rewrite->next++;
        } else if (op->code == IR_REGION_END) {
            const Region *region = &raiser.regions[--raiser.depth];
            raiser.reached[region->exit] |= region->else_edge != 0;
        } else if (op->code == IR_LABEL && !rewrite->block) {
            raise_entry(rewrite);
        } else if (op->code == IR_LABEL && raiser.reached[rewrite->block]) {
            ir_copy(rewrite, ref);
        } else if (op->code == IR_LABEL) {
            rewrite->next = skip_block(raiser.old, ref) + 1;
        } else if (op->code != IR_ARG) {
            rewrite->map[ref] = raise_op(&raiser, ref, op);
            if (needs_unwinding_test(&raiser, ref))
                return_if_unwinding(fn);
        }
    }
}
