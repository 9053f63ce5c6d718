/* Makes the base and the size of a memory on the heap a value of each function that touches it.
 *
 *     %m = laksa.current @memory        at the entry, and after each op that may grow it
 *     load %m[%p]                       in place of load @memory[%p]
 *
 * The C compiler must assume that any store to the memory changes the struct that holds them, so
 * it could not keep them in registers by itself. A block where different bases meet takes one as
 * an argument, if it is live there. mem2reg could do that, but its copy of the function would add a
 * twentieth to the time of a translation.
 *
 * The input may have bases already, which are dropped: they may be stale, or the memory may have
 * left the heap since.
 *
 * Needs: the summary, and that no later pass moves an access across a call. Cost: a scan, and a
 * copy of a function that has accesses.
 */
#include "ir/access.h"
#include "ir/analysis/cfg.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

typedef struct {
    bool renews;           /* it reads the base anew */
    bool is_live;          /* the base that it is entered with may be used */
    bool merges;           /* it may be entered with different bases */
    uint32_t next_renewal; /* the first block from this one on that renews; 0 if none does */
    uint32_t entered_with; /* unless it merges: the `source` of its predecessors */
    uint32_t source;       /* the block that makes the base that this one leaves with */
    IrRef base;            /* that base, in the new code */
} Block;

/* The slot in which the op names the memory's bytes, or NULL. */
static IrRef *bytes_slot(const IrFunc *fn, IrOp *op)
{
    if (ir_ops[op->code].types[0] != 'b' && ir_storage_of(fn, op) != IR_IN_MEMORY)
        return NULL;
    return op->code == IR_STORE ? &op->store.memref : &op->slot[0];
}

/* Whether the op has a bytes_slot, given that no base is in use. It has no branch to mispredict. */
static bool uses_bytes(const IrOp *op, IrRef memory)
{
    return (ir_ops[op->code].types[0] == 'b') |
           ((op->code == IR_LOAD) & (op->load.memref == memory)) |
           ((op->code == IR_STORE) & (op->store.memref == memory));
}

/* Leaves the bases that the function has without a use, for canonicalize to remove. */
static void drop_bases(IrFunc *fn)
{
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (bytes_slot(fn, op))
            *bytes_slot(fn, op) = ir_handle(fn, fn->module->memory);
        else if (op->code == IR_STORE && ir_type_of(fn, op->store.value) == IR_BYTES)
            ir_erase(fn, ref);
    }
    ir_symbol(fn->module, fn->symbol)->flags |= IR_THEN_CANONICALIZE;
}

static void find_live_blocks(IrFunc *fn, const IrCfg *cfg, Block *blocks)
{
    uint32_t *work = ir_per_block(fn, uint32_t), count = 0;
    for (uint32_t block = 1; block < cfg->block_count; block++)
        if (blocks[block].is_live)
            work[count++] = block;
    while (count) {
        uint32_t block = work[--count];
        IR_EACH_PREDECESSOR (edge, cfg, block) {
            Block *before = &blocks[cfg->source[edge]];
            if (!before->renews && !before->is_live)
                work[count++] = cfg->source[edge];
            before->is_live |= !before->renews;
        }
    }
}

static void find_merges(const IrCfg *cfg, Block *blocks)
{
    for (uint32_t block = cfg->block_count; block-- > 1;)
        blocks[block].next_renewal = blocks[block].renews ? block : blocks[block + 1].next_renewal;
    for (uint32_t block = 1; block < cfg->block_count; block++) {
        Block *own = &blocks[block];
        own->source = blocks[cfg->source[ir_first_incoming(cfg, block)]].source;
        own->merges = own->next_renewal && own->next_renewal <= cfg->loop_end[block];
        IR_EACH_PREDECESSOR (edge, cfg, block)
            own->merges |=
                cfg->source[edge] < block && blocks[cfg->source[edge]].source != own->source;
        own->entered_with = own->source;
        if (own->renews || own->merges)
            own->source = block;
    }
}

/* Lists and edges keep their numbers, so the new code starts with those of the old. */
static void keep_lists_and_edges(IrFunc *fn)
{
    IrCodeBuffers *old = &fn->spare->code, empty = fn->code;
    fn->code.edges = old->edges;
    old->edges = empty.edges;
    vec_reserve(&fn->code.pool, old->pool.count);
    fn->code.pool.count = old->pool.count;
    memcpy(fn->code.pool.at, old->pool.at, old->pool.count * sizeof *old->pool.at);
}

/* Reads the old list, because several ops may share one. */
static void map_kept_list(const IrRewrite *rewrite, uint32_t list)
{
    IrList old = ir_list(rewrite->from, list), kept = ir_list(rewrite->to, list);
    for (uint32_t i = 0; i < old.count; i++)
        kept.at[i] = ir_mapped(rewrite, old.at[i]);
}

static void write_function(IrFunc *fn, Block *blocks, IrRef memory)
{
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    keep_lists_and_edges(fn);
    IrRef base = 0;
    bool is_stale = true;
    while (ir_rewrite_next(&rewrite)) {
        Block *block = &blocks[rewrite.block];
        const IrOp *op = rewrite.op;
        const IrOpInfo *info = &ir_ops[op->code];
        if (op->code == IR_LABEL) {
            ir_copy_label(&rewrite, rewrite.block, rewrite.block);
            rewrite.next += op->label.arg_count;
            block->base = base = block->merges && block->is_live
                                     ? ir_add_arg(fn, rewrite.block, IR_BYTES)
                                     : blocks[block->entered_with].base;
            continue;
        }
        if (is_stale && !(info->effects & FX_MARKER)) {
            block->base = base = ir_append(fn, IR_CURRENT, IR_BYTES, memory, 0, 0);
            is_stale = false;
        }
        rewrite.map[rewrite.ref] = ir_append_op(fn, *op);
        IrOp *copy = &vec_last(&fn->code.ops);
        for (uint32_t i = 0; i < info->arity; i++)
            copy->slot[i] = ir_mapped(&rewrite, op->slot[i]);
        if (info->has_list)
            map_kept_list(&rewrite, op->slot[info->arity]);
        if (uses_bytes(op, memory))
            *bytes_slot(fn, copy) = base;
        is_stale |= ir_may_grow_memory(fn, op);
        IR_EACH_EDGE (index, fn, op) {
            IrEdge *edge = ir_edge(fn, index);
            map_kept_list(&rewrite, edge->args);
            if (blocks[edge->block].merges && blocks[edge->block].is_live)
                edge->args = ir_insert_in_list(fn, edge->args, ir_edge_args(fn, index).count, base);
        }
    }
}

void thread_memory_base(IrFunc *fn)
{
    bool is_on_heap = ir_memory_mode(fn->module) == IR_HEAP_MEMORY;
    IrRef memory = is_on_heap ? ir_handle(fn, fn->module->memory) : 0;
    bool had_bases = false, has_uses = false, grows = false;
    Block *blocks = ir_per_block(fn, Block), *block = blocks;
    blocks[0].renews = true;
    IR_EACH_OP (ref, fn) {
        const IrOp *op = &fn->code.ops.at[ref];
        /* In a pool, a span or a run has the type of a base too. */
        bool is_base =
            fn->module->layout.pool_size ? op->code == IR_CURRENT : ir_scalar(op->type) == IR_BYTES;
        if (is_base && !had_bases) {
            drop_bases(fn); /* in time, as a value comes before its uses */
            had_bases = true;
        }
        if (!is_on_heap)
            continue;
        if (op->code == IR_LABEL)
            block = &blocks[op->label.block];
        bool is_use = uses_bytes(op, memory);
        has_uses |= is_use;
        block->is_live |= is_use & !block->renews;
        if (ir_may_grow_memory(fn, op))
            grows = block->renews = true;
    }
    if (has_uses && grows) {
        find_live_blocks(fn, ir_cfg(fn), blocks);
        find_merges(ir_cfg(fn), blocks);
    }
    if (has_uses)
        write_function(fn, blocks, memory);
}
