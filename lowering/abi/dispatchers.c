/* build-dispatchers: gives a body to each function that stands for a call_indirect. There is one
 * for each table and type, and its last parameter is the index.
 *
 * A fixed table becomes two constant arrays: the code of each element, and a tag for its type. One
 * compare of the tag then finds that the element is there and has the right type. If the table has
 * only one element of that type, the index is compared instead, and the call is direct.
 *
 * Any other table holds references. A reference that points to this module's own record of the type
 * is called directly. Any other takes the general path, which also finds the right trap.
 */
#include "lowering/abi/shim.h"
#include "lowering/passes.h"

/* What is known of the functions of one signature. */
typedef struct {
    bool has_reference;
    uint32_t table; /* the fixed table that the fields below describe */
    uint32_t tag, count, last_index;
} Callees;

static void build_for_changeable_table(const Shim *shim, uint32_t table, IrRef index,
                                       const Callees *callees)
{
    IrRef handle = ir_symbol_constant(shim->module, IR_STAGE_EMITC, IR_HANDLE_OF, table);
    IrRef callee =
        SHIM_HELPER(shim, "laksa_callee", IR_C_REF, FX_MAY_READ | FX_INSTANCE, handle, index);
    if (callees->has_reference) {
        IrRef type = shim_part(shim, IR_C_HANDLE, shim->fn->symbol, IR_PART_TYPE);
        uint32_t general =
            ir_if(shim->fn, SHIM_HELPER(shim, "hastype", IR_I1, FX_NONE, callee, type));
        shim_return(
            shim, shim_call_code(shim, SHIM_HELPER(shim, "codeof", IR_C_CODE, FX_GUARDED, callee)));
        ir_begin_block(shim->fn, general);
    }
    shim_return_foreign_call(shim, callee);
}

static IrRef compare(const Shim *shim, IrRelation relation, IrRef value, uint32_t number)
{
    return ir_append(shim->fn, IR_C_CMP, IR_I1, value, ir_number(shim->module, IR_U32, number),
                     relation);
}

static IrRef element(const Shim *shim, IrType type, uint32_t table, IrPart array, IrRef index)
{
    return SHIM_HELPER(shim, "element", type, FX_GUARDED,
                       shim_part(shim, IR_C_HANDLE, table, array), index);
}

static void build_for_fixed_table(const Shim *shim, uint32_t miss, IrRef index,
                                  const Callees *callees)
{
    IrFunc *fn = shim->fn;
    const IrSymbol *table = ir_symbol(shim->module, callees->table);
    IrRef misses = callees->count == 1
                       ? compare(shim, IR_C_NE, index, callees->last_index)
                       : SHIM_HELPER(shim, "lackstag", IR_I1, FX_NONE,
                                     shim_part(shim, IR_C_HANDLE, callees->table, IR_PART_TAGS),
                                     ir_number(shim->module, IR_U32, table->min), index,
                                     ir_number(shim->module, IR_U32, callees->tag));
    uint32_t hit = ir_if(shim->fn, misses);
    ir_append(fn, IR_C_CALL, IR_NONE, ir_add_list(fn, &index, 1), miss, 0);
    ir_br(fn, (IrEdge){hit, 0});
    ir_begin_block(fn, hit);
    shim_return(shim, callees->count == 1
                          ? shim_call(shim, table->items.at[callees->last_index])
                          : shim_call_code(shim, element(shim, IR_C_CODE, callees->table,
                                                         IR_PART_CODE, index)));
}

/* The dispatchers of a fixed table share one function that finds out which trap a miss is. */
static uint32_t build_miss(IrFunc *fn, uint32_t table)
{
    uint32_t id =
        shim_add(fn->module, ir_symbol(fn->module, table)->name, "miss", &(IrType){IR_I32}, 1, 0);
    Shim shim = shim_begin(fn, id, (IrShim){.kind = IR_SHIM_MISS});
    IrRef index = ir_arg(fn, 0, 0);
    ir_append(fn, IR_TRAP_IF, IR_NONE,
              compare(&shim, IR_C_GE, index, ir_symbol(fn->module, table)->min),
              IR_TRAP_UNDEFINED_ELEMENT, 0);
    IrRef tag = element(&shim, IR_U32, table, IR_PART_TAGS, index);
    ir_append(fn, IR_TRAP_IF, IR_NONE, compare(&shim, IR_C_EQ, tag, IR_TAG_NULL),
              IR_TRAP_UNINITIALIZED_ELEMENT, 0);
    ir_append(fn, IR_TRAP, IR_NONE, IR_TRAP_TYPE_MISMATCH, 0, 0);
    ir_end_function(fn);
    return id;
}

/* `next` links the table to its first dispatcher, and each dispatcher to the one after it. */
static void tag_elements(IrModule *module, uint32_t id, const uint32_t *next, Callees *callees)
{
    uint32_t tag = IR_TAG_NEVER_CALLED;
    for (uint32_t dispatcher = next[id]; dispatcher; dispatcher = next[dispatcher]) {
        Callees *own = &callees[ir_dispatched_signature(module, dispatcher)];
        *own = (Callees){own->has_reference, id, .tag = ++tag};
    }
    IrSymbol *table = ir_symbol(module, id);
    table->tags = arena_array(&module->arena, uint32_t, table->items.count);
    VEC_EACH (i, &table->items) {
        Callees *own = &callees[ir_symbol(module, table->items.at[i])->signature];
        table->tags[i] = own->table == id     ? own->tag
                         : table->items.at[i] ? IR_TAG_NEVER_CALLED
                                              : IR_TAG_NULL;
        own->count++;
        own->last_index = i;
    }
}

static void build_for_table(IrFunc *fn, uint32_t table, const uint32_t *next, Callees *callees)
{
    uint32_t miss = 0;
    if (ir_symbol(fn->module, table)->flags & IR_FIXED) {
        tag_elements(fn->module, table, next, callees);
        miss = build_miss(fn, table);
    }
    for (uint32_t id = next[table]; id; id = next[id]) {
        uint32_t signature = ir_dispatched_signature(fn->module, id);
        Shim shim = shim_begin(fn, id, (IrShim){IR_SHIM_DISPATCHER, .callee_signature = signature});
        IrRef index = ir_arg(fn, 0, shim.callee.param_count);
        if (miss)
            build_for_fixed_table(&shim, miss, index, &callees[signature]);
        else
            build_for_changeable_table(&shim, table, index, &callees[signature]);
        ir_end_function(fn);
    }
}

void build_dispatchers(IrModule *module, IrFunc *fn)
{
    g_autofree uint32_t *next = g_new0(uint32_t, module->symbols.count);
    /* Each table and each dispatcher may add a signature. */
    g_autofree Callees *callees = g_new0(Callees, module->signatures.count + module->symbols.count);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(module, id);
        if (function->flags & IR_REFERENCED)
            callees[function->signature].has_reference = true;
        if (function->dispatch_table) {
            next[id] = next[function->dispatch_table];
            next[function->dispatch_table] = id;
        }
    }
    IR_EACH_SYMBOL (id, module, IR_TABLE)
        if (next[id])
            build_for_table(fn, id, next, callees);
}
