/* Replaces a load of a global by the value that was last loaded from it or stored to it.
 *
 *     store %v, @sp;  ...  %w = load @sp        %w becomes %v
 *
 * A C compiler does the same, but too late for the passes that compare pointers. A call or a store
 * of any global may change it, since two imports may be one global.
 *
 * Cost: a few walks, in place.
 */
#include "ir/access.h"
#include "ir/analysis/clobbers.h"
#include "lowering/passes.h"

enum {
    MOST_CANDIDATES = 4
};

void forward_globals(IrFunc *fn)
{
    bool *clobbers = ir_per_op(fn, bool);
    IR_EACH_OP (ref, fn)
        clobbers[ref] = (ir_effects(ir_op(fn, ref)) & FX_CALL) == FX_CALL ||
                        ir_accessed_global(fn, ir_op(fn, ref), IR_STORE);
    const IrRef *latest = ir_latest_clobbers(fn, clobbers);
    const IrCfg *cfg = ir_dominators(fn);
    const uint32_t *block_of = ir_blocks_of_ops(fn);
    IrRef *values = ir_per_op(fn, IrRef);
    IrRef *earlier = ir_per_op(fn, IrRef); /* the access of the same global before this one */
    g_autoptr(GHashTable) last = g_hash_table_new(NULL, NULL);
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (ir_storage_of(fn, op) != IR_IN_GLOBAL)
            continue;
        gpointer key = GUINT_TO_POINTER(ir_memref_of(op));
        IrRef source = earlier[ref] = GPOINTER_TO_UINT(g_hash_table_lookup(last, key));
        for (int tried = 0; source && tried < MOST_CANDIDATES &&
                            !ir_dominates(cfg, block_of[source], block_of[ref]);
             tried++)
            source = earlier[source];
        if (op->code == IR_STORE || !source || source < latest[ref] ||
            !ir_dominates(cfg, block_of[source], block_of[ref])) {
            g_hash_table_insert(last, key, GUINT_TO_POINTER(ref));
            continue;
        }
        IrRef value = ir_op(fn, source)->code == IR_STORE ? ir_op(fn, source)->store.value : source;
        values[ref] = !ir_is_constant(value) && values[value] ? values[value] : value;
        ir_erase(fn, ref);
    }
    ir_replace_uses(fn, values);
}
