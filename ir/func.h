/* The one function that is being worked on: its ops, in one array, and how to append to them.
 *
 * A block is an IR_LABEL, its IR_ARGs, and ops up to a terminator. Once finished, blocks are
 * numbered in order, every value comes before its uses, and each block but the first has a
 * predecessor before it. An edge that points back goes to a block that dominates it.
 */
#pragma once

#include "ir/module.h"

typedef struct {
    uint32_t block;
    uint32_t args; /* a list */
} IrEdge;

typedef struct {
    uint32_t value, edge; /* `edge` is an index into the switch's edges, where 0 is the default */
} IrCase;

/* A view of a list in the pool. Adding a list invalidates it. */
typedef struct {
    uint32_t *at;
    uint32_t count;
} IrList;

typedef struct {
    VEC(IrOp) ops;
    Numbers pool; /* a list is its length, then its items; list 0 is empty */
    VEC(IrEdge) edges;
    Numbers labels; /* by block; once finished, one more entry marks the end */
    /* By op, up to the latest ir_set_location. Empty unless the module tracks locations. */
    VEC(IrLocation) locations;
} IrCodeBuffers;

/* What ir/analysis/ has worked out for the present code; NULL until it is asked for. A rewrite
 * drops it all. After a pass that changes ops in place, the pipeline drops what it does not keep.
 */
typedef struct {
    struct {
        struct IrCfg *cfg;
        const struct IrLoopForest *loops;
    } of_blocks;
    struct {
        const struct IrUsers *users;
        const struct LowBits *low_bits;
        const struct RangeWalk *ranges;
    } of_values;
} IrAnalyses;

typedef struct IrFunc {
    IrModule *module;
    uint32_t symbol;
    IrStage stage;
    IrCodeBuffers code;
    IrLocation location; /* of the ops that are appended next */
    IrAnalyses analyses;
    struct IrFunc *spare;  /* holds the old code during a rewrite */
    Arena scratch;         /* holds the analyses, and a pass's working data */
    Numbers begun;         /* the labels, in the order of the code */
    VEC(IrSymbolUse) uses; /* those that ir_pack has found so far */
    Numbers use_of; /* by symbol: an index into `uses`, kept so that it need not be cleared */
} IrFunc;

IrFunc *ir_func_new(IrModule *module);
void ir_func_free(IrFunc *fn);
/* Starts empty code for `symbol`. */
void ir_func_begin(IrFunc *fn, uint32_t symbol, IrStage stage);
/* Numbers the blocks in order. */
void ir_func_finish(IrFunc *fn);
/* Empties the scratch, and so drops the analyses. */
void ir_free_scratch(IrFunc *fn);

/* Gives the ops that are appended from now on this location. */
static inline void ir_set_location(IrFunc *fn, IrLocation location)
{
    if (G_LIKELY(!fn->module->tracks_locations))
        return;
    while (fn->code.locations.count < fn->code.ops.count)
        vec_push(&fn->code.locations, fn->location);
    fn->code.locations.count = fn->code.ops.count;
    fn->location = location;
}

static inline IrLocation ir_location(const IrFunc *fn, IrRef ref)
{
    return ref < fn->code.locations.count ? fn->code.locations.at[ref] : fn->location;
}

/* The next append invalidates the pointer, unless it is to a constant. */
static inline IrOp *ir_op(const IrFunc *fn, IrRef ref)
{
    return ir_is_constant(ref) ? &fn->module->constants.at[ref & ~IR_CONSTANT_BIT]
                               : &fn->code.ops.at[ref];
}

static inline IrType ir_type_of(const IrFunc *fn, IrRef ref)
{
    return ir_op(fn, ref)->type;
}

static inline bool ir_is_number(const IrFunc *fn, IrRef ref)
{
    return ir_is_constant(ref) && ir_op(fn, ref)->code == IR_CONST;
}

static inline uint64_t ir_number_of(const IrFunc *fn, IrRef ref)
{
    return ir_bits_of(ir_op(fn, ref));
}

/* The low 32 bits of a number. */
static inline uint32_t ir_low_word(const IrFunc *fn, IrRef ref)
{
    return ir_op(fn, ref)->number.low;
}

static inline IrRef ir_i32(const IrFunc *fn, uint64_t number)
{
    return ir_number(fn->module, IR_I32, number);
}

static inline IrRef ir_bool(const IrFunc *fn, bool holds)
{
    return ir_number(fn->module, IR_I1, holds);
}

static inline IrRef ir_handle(const IrFunc *fn, uint32_t symbol)
{
    return ir_symbol_constant(fn->module, fn->stage, IR_HANDLE_OF, symbol);
}

static inline IrRef ir_global_address(const IrFunc *fn, uint32_t global)
{
    IrCode code = fn->stage == IR_STAGE_EMITC ? IR_C_GET_GLOBAL : IR_GET_GLOBAL;
    return ir_symbol_constant(fn->module, fn->stage, code, global);
}

/* The symbol that a handle, or the address of a global, stands for. */
static inline IrSymbol *ir_symbol_at(const IrFunc *fn, IrRef constant)
{
    return ir_symbol(fn->module, ir_op(fn, constant)->symbol);
}

/* The mask changes nothing, but tells the compiler that no index below this is a constant. */
static inline uint32_t ir_op_count(const IrFunc *fn)
{
    return fn->code.ops.count & ~IR_CONSTANT_BIT;
}

#define IR_EACH_OP(ref, fn) for (IrRef ref = 1; ref < ir_op_count(fn); ref++)

/* A zeroed scratch array with an entry for each op. */
#define ir_per_op(fn, type) arena_array(&(fn)->scratch, type, ir_op_count(fn))
#define ir_per_block(fn, type) arena_array(&(fn)->scratch, type, (fn)->code.labels.count)

static inline IrList ir_list(const IrFunc *fn, uint32_t list)
{
    return (IrList){&fn->code.pool.at[list + 1], fn->code.pool.at[list]};
}

/* Edges' arguments are not among the operands. */
static inline uint32_t ir_operand_count(const IrFunc *fn, const IrOp *op)
{
    const IrOpInfo *info = &ir_ops[op->code];
    return info->arity + (info->has_list ? fn->code.pool.at[op->slot[info->arity]] : 0);
}

static inline IrRef *ir_operand(const IrFunc *fn, const IrOp *op, uint32_t index)
{
    uint32_t arity = ir_ops[op->code].arity;
    return index < arity ? (IrRef *)&op->slot[index]
                         : &fn->code.pool.at[op->slot[arity] + 1 + index - arity];
}

/* The operands that follow those in the op's slots. For a call, a return or an op with properties,
 * that is all of them. */
static inline IrList ir_listed_operands(const IrFunc *fn, const IrOp *op)
{
    const IrOpInfo *info = &ir_ops[op->code];
    return ir_list(fn, info->has_list ? op->slot[info->arity] : 0);
}

/* In wasmssa: the block that follows a block, loop or if, or the level or levels of a branch. */
static inline uint32_t *ir_destination(const IrOp *op)
{
    return (uint32_t *)&op->slot[ir_ops[op->code].arity + 1];
}

#define IR_EACH_OPERAND(index, fn, op) \
    for (uint32_t index = 0, index##_end = ir_operand_count(fn, op); index < index##_end; index++)

/* The list `cases` of a switch holds its count of edges, then a value and an edge for each case. */
static inline uint32_t ir_edge_count(const IrFunc *fn, const IrOp *op)
{
    if (op->code == IR_SWITCH)
        return ir_list(fn, op->branch.cases).at[0];
    return op->code == IR_COND_BR ? 2 : op->code == IR_BR;
}

static inline uint32_t ir_case_count(const IrFunc *fn, const IrOp *op)
{
    return ir_list(fn, op->branch.cases).count / 2;
}

static inline IrCase ir_case(const IrFunc *fn, const IrOp *op, uint32_t index)
{
    const uint32_t *numbers = ir_list(fn, op->branch.cases).at + 1 + 2 * (size_t)index;
    return (IrCase){numbers[0], numbers[1]};
}

#define IR_EACH_EDGE(edge, fn, op)                                                           \
    for (uint32_t edge = (op)->branch.first_edge, edge##_end = edge + ir_edge_count(fn, op); \
         edge < edge##_end; edge++)

static inline IrEdge *ir_edge(const IrFunc *fn, uint32_t edge)
{
    return &fn->code.edges.at[edge];
}

static inline IrList ir_edge_args(const IrFunc *fn, uint32_t edge)
{
    return ir_list(fn, ir_edge(fn, edge)->args);
}

/* An op's uses lie in groups: its slots, then its list or the arguments of each edge. This moves on
 * to the next group that is not empty, if there is one. `*passed` counts those after the slots. */
G_ALWAYS_INLINE static inline bool ir_next_uses(const IrFunc *fn, const IrOp *op, bool with_edges,
                                                uint32_t *passed, IrRef **use, IrRef **end)
{
    const IrOpInfo *info = &ir_ops[op->code];
    while (*passed < (with_edges && ir_is_branch(op) ? ir_edge_count(fn, op) : info->has_list)) {
        IrList list = info->has_list ? ir_list(fn, op->slot[info->arity])
                                     : ir_edge_args(fn, op->branch.first_edge + *passed);
        ++*passed;
        *use = list.at;
        *end = list.at + list.count;
        if (list.count)
            return true;
    }
    return false;
}

#define IR_EACH_IN_GROUPS(use, fn, op, with_edges)                                             \
    for (IrRef *use = (IrRef *)(op)->slot, *use##_end = use + ir_ops[(op)->code].arity,        \
               use##_passed = 0;                                                               \
         use < use##_end || ir_next_uses(fn, op, with_edges, &use##_passed, &use, &use##_end); \
         use++)

/* These point to each operand, and the second also to each argument of an edge. They are faster
 * than going by index, but the loop must add no list. */
#define IR_EACH_OPERAND_AT(operand, fn, op) IR_EACH_IN_GROUPS(operand, fn, op, false)
#define IR_EACH_USE_AT(use, fn, op) IR_EACH_IN_GROUPS(use, fn, op, true)

#define IR_EACH_USE(value, fn, op)       \
    IR_EACH_USE_AT (value##_use, fn, op) \
        for (IrRef value = *value##_use, value##_once = 1; value##_once; value##_once = 0)

static inline uint32_t ir_block_count(const IrFunc *fn)
{
    return fn->code.labels.count - 1;
}

static inline IrRef ir_label(const IrFunc *fn, uint32_t block)
{
    return fn->code.labels.at[block];
}

static inline uint32_t ir_arg_count(const IrFunc *fn, uint32_t block)
{
    return fn->code.ops.at[ir_label(fn, block)].label.arg_count;
}

static inline IrRef ir_arg(const IrFunc *fn, uint32_t block, uint32_t index)
{
    return ir_label(fn, block) + 1 + index;
}

/* Not for wasmssa, where a block holds regions. */
static inline IrRef ir_terminator(const IrFunc *fn, uint32_t block)
{
    return ir_label(fn, block + 1) - 1;
}

uint32_t ir_result_count(const IrFunc *fn, IrRef ref);

static inline IrRef ir_result(const IrFunc *fn, IrRef ref, uint32_t index)
{
    return ir_type_of(fn, ref) ? ref : ref + 1 + index;
}

static inline void ir_erase(IrFunc *fn, IrRef ref)
{
    fn->code.ops.at[ref] = (IrOp){0};
}

/* Replaces each use of a value by its entry in `replacements`, which is by op, unless that is 0. */
void ir_replace_uses(IrFunc *fn, const IrRef *replacements);
/* Erases each op that has no effect, and whose values only such ops use. ir/analysis/users.c does
 * this in the walk that counts uses, and caches the counts of the ops that stay. */
void ir_erase_unused(IrFunc *fn);

/* Always inline: an op that is passed through memory is written by slots and read back whole, which
 * stalls the processor. */
G_ALWAYS_INLINE static inline IrRef ir_append(IrFunc *fn, IrCode code, IrType type, uint32_t first,
                                              uint32_t second, uint32_t third)
{
    vec_push(&fn->code.ops, ((IrOp){(uint16_t)code, type, .slot = {first, second, third}}));
    return fn->code.ops.count - 1;
}

G_ALWAYS_INLINE static inline IrRef ir_append_op(IrFunc *fn, IrOp op)
{
    return ir_append(fn, op.code, op.type, op.slot[0], op.slot[1], op.slot[2]);
}

/* A list whose items the caller fills in. */
static inline uint32_t ir_reserve_list(IrFunc *fn, uint32_t count)
{
    if (!count)
        return 0;
    Numbers *pool = &fn->code.pool;
    vec_reserve(pool, count + 1);
    uint32_t list = pool->count;
    pool->at[list] = count;
    pool->count += count + 1;
    return list;
}

/* `items` must not be in this function's pool. */
uint32_t ir_add_list(IrFunc *fn, const uint32_t *items, uint32_t count);
/* A list that has `item` before the item at `index` of `list`, or at its end. */
uint32_t ir_insert_in_list(IrFunc *fn, uint32_t list, uint32_t index, uint32_t item);
/* Puts `operands` in slots or in a list, as the op wants them. */
IrRef ir_append_operands(IrFunc *fn, IrCode code, IrType type, const IrRef *operands,
                         uint32_t count);
/* Gives the op just appended its results, spelled for the function's stage. */
void ir_add_results(IrFunc *fn, const IrType *types, uint32_t count);

uint32_t ir_new_block(IrFunc *fn);
void ir_begin_block(IrFunc *fn, uint32_t block);
/* Only straight after ir_begin_block or another argument. */
IrRef ir_add_arg(IrFunc *fn, uint32_t block, IrType type);
/* A list of the first `count` arguments of a block. */
uint32_t ir_list_args(IrFunc *fn, uint32_t block, uint32_t count);
/* Begins a block that takes the function's parameters, and returns them as a list. In emitc it also
 * takes a pointer for each result after the first. */
uint32_t ir_begin_entry(IrFunc *fn, uint32_t block);

void ir_br(IrFunc *fn, IrEdge edge);
void ir_cond_br(IrFunc *fn, IrRef condition, IrEdge taken, IrEdge other);
/* Begins the block that runs if `condition` holds, and returns the block that runs otherwise. */
uint32_t ir_if(IrFunc *fn, IrRef condition);
/* Branches to `block` if `condition` holds, and otherwise goes on in a new block. */
void ir_br_if(IrFunc *fn, IrRef condition, uint32_t block);
/* Returns `first`, unless that is 0, and then the last results of `call`, or zeros if that is 0. */
void ir_return(IrFunc *fn, IrRef first, IrRef call);
/* Edge 0 is the default. Equal edges are merged, and cases that take the default are dropped. */
void ir_switch(IrFunc *fn, IrRef value, const IrEdge *edges, uint32_t edge_count,
               const IrCase *cases, uint32_t case_count);
