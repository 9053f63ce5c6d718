#include "backend/report.h"

#include "ir/analysis/call_graph.h"
#include "ir/kernel/shape.h"
#include "support/put.h"

#include <stdlib.h>

enum {
    BAR_WIDTH = 32,
    LONGEST_LIST = 12,
    LONGEST_NAME = 48,
    /* Thumb-2 at -Os, fitted to the benchmark's modules. */
    BYTES_PER_OP = 2,
    BYTES_PER_CHECK = 8,
    BYTES_PER_SPAN = 48,
    FRAME_OVERHEAD = 16
};

void report_add_function(Report *report, const IrFunc *fn, uint64_t variable_bytes)
{
    FunctionCost cost = {.symbol = fn->symbol, .variable_bytes = variable_bytes};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        const char *helper =
            op->code == IR_C_CALL_OPAQUE ? fn->module->strings.at[op->call.callee] : "";
        bool checked = g_str_has_prefix(helper, "load") || g_str_has_prefix(helper, "store");
        bool maps = g_str_has_suffix(helper, "span");
        bool tests = g_str_has_prefix(helper, "fits") || !strcmp(helper, "check") ||
                     !strcmp(helper, "checkfar");
        bool is_cold = checked && g_str_has_suffix(helper, "c");
        cost.accesses += (checked && !is_cold) || g_str_has_prefix(helper, "peek") ||
                         g_str_has_prefix(helper, "poke");
        cost.accesses += op->code == IR_C_SUBSCRIPT;
        cost.checks += fn->module->is_kernel && op->code == IR_TRAP_IF &&
                       op->trap_if.kind == IR_TRAP_OUT_OF_BOUNDS;
        cost.checks += tests || maps ||
                       (checked && !is_cold && ir_memory_mode(fn->module) != IR_POOLED_MEMORY);
        report->code_bytes += ir_effects(op) & FX_MARKER ? 0
                              : maps                     ? BYTES_PER_SPAN
                              : checked || tests         ? BYTES_PER_CHECK
                                                         : BYTES_PER_OP;
    }
    vec_push(&report->functions, cost);
}

/* A name may hold anything, and this goes to a terminal. */
static void put_name(GString *out, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < MIN(length, LONGEST_NAME); i++)
        put_char(out, g_ascii_isprint(name[i]) ? name[i] : '?');
    put(out, length > LONGEST_NAME ? "..." : "");
}

typedef struct {
    const char *name;
    uint64_t bytes;

} Part;

static void print_parts(GString *out, const char *heading, const Part *parts, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += parts[i].bytes;
    putf(out, "\n%s: %" G_GUINT64_FORMAT " bytes\n", heading, total);
    for (const Part *part = parts; part < parts + count; part++) {
        if (!part->bytes)
            continue;
        uint64_t filled = MAX(part->bytes * BAR_WIDTH / total, 1);
        putf(out, "  %-16s %10" G_GUINT64_FORMAT "  ", part->name, part->bytes);
        for (uint64_t cell = 0; cell < BAR_WIDTH; cell++)
            put(out, cell < filled ? "█" : "░");

        put_char(out, '\n');
    }
}

/* The bytes of a kernel's arrays whose flags, of those in `mask`, are `wanted`. */
static uint64_t array_bytes(const IrModule *module, uint32_t mask, uint32_t wanted)
{
    uint64_t bytes = 0;
    IR_EACH_SYMBOL (id, module, IR_GLOBAL)
        if (ir_is_shaped(ir_symbol(module, id)->type) &&
            (ir_symbol(module, id)->flags & mask) == wanted)
            bytes += ir_padded_size(module, ir_symbol(module, id)->type);
    return bytes;
}

static void print_ram(GString *out, const IrModule *module)
{
    const IrLayout *layout = &module->layout;
    const IrSymbol *memory = ir_symbol(module, module->memory);
    IrMemoryMode mode = ir_memory_mode(module);
    uint32_t least = memory->flags & IR_IMPORTED ? 0 : ir_memory_least(memory);
    if (module->memory)
        putf(out, "Memory: %u page%s of 64 KiB, %s, %s\n", memory->min, memory->min == 1 ? "" : "s",
             memory->flags & IR_FIXED ? "fixed" : "growable",
             memory->flags & IR_IMPORTED ? "imported"
             : mode == IR_STATIC_MEMORY  ? "a static array"
             : mode == IR_HEAP_MEMORY    ? "on the heap"
                                         : "in a pool");
    const Part parts[] = {
        {"linear memory", layout->pool_size ? 0 : least},
        {"pool", layout->pool_size},
        {"arena", array_bytes(module, IR_ARENA, IR_ARENA)},
        {"globals", array_bytes(module, IR_ARENA | IR_FIXED, 0)},
        {"bookkeeping",
         MAX(layout->bookkeeping, ir_bookkeeping(module)) - array_bytes(module, IR_FIXED, 0)},
    };
    print_parts(out, "RAM, at most", parts, G_N_ELEMENTS(parts));
}

static void print_flash(GString *out, const IrModule *module, uint64_t code_bytes)
{

    uint64_t data = 0;
    uint64_t tables = 0;
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        data += ir_symbol(module, id)->flags & IR_FIXED
                    ? 0
                    : ir_symbol(module, id)->bytes.size + ir_symbol(module, id)->dense.size;
        tables += (uint64_t)ir_symbol(module, id)->items.count * 5;
    }
    const Part parts[] = {{"code, estimated", code_bytes},
                          {"constant data", array_bytes(module, IR_FIXED, IR_FIXED)},
                          {"initial data", data},
                          {"tables", tables}};
    print_parts(out, "Flash", parts, G_N_ELEMENTS(parts));
}

static void print_calls(GString *out, IrModule *module, const Report *report, Arena *arena)
{
    IrCallGraph graph = ir_call_graph(module, arena);
    bool *on_cycle = arena_array(arena, bool, graph.count);
    uint64_t *depths = arena_array(arena, uint64_t, graph.count);
    uint32_t *next = arena_array(arena, uint32_t, graph.count);
    uint64_t *frames = arena_array(arena, uint64_t, graph.count);
    VEC_EACH (i, &report->functions)
        frames[report->functions.at[i].symbol] = report->functions.at[i].variable_bytes;
    uint32_t deepest = 0;
    for (const uint32_t *id = ir_callees_first(module, &graph, on_cycle, arena); *id; id++) {
        for (uint32_t i = graph.callees.first[*id]; i < graph.callees.first[*id + 1]; i++)
            if (depths[graph.callees.symbols[i]] > depths[next[*id]])
                next[*id] = graph.callees.symbols[i];
        if (ir_representative(module, &graph, *id) != *id)
            next[*id] = next[next[*id]];
        depths[*id] = depths[next[*id]] + frames[*id] + FRAME_OVERHEAD;
        deepest = depths[*id] > depths[deepest] ? *id : deepest;
    }
    putf(out,
         "\nDeepest call chain: about %" G_GUINT64_FORMAT
         " bytes of native stack, without recursion\n",
         depths[deepest]);
    for (uint32_t id = deepest, shown = 0; id && shown < 4 * LONGEST_LIST; id = next[id], shown++) {
        put(out, shown ? "  > " : "    ");
        put_name(out, ir_symbol(module, id)->name);
        put_char(out, '\n');
    }
    uint32_t count = 0;
    put(out, "\nRecursion:");
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        if (on_cycle[id] && count++ < LONGEST_LIST) {
            put(out, count > 1 ? "\n  " : " a cycle of calls may pass through\n  ");
            put_name(out, ir_symbol(module, id)->name);
        }
    }
    if (count > LONGEST_LIST)
        putf(out, "\n  and %u more", count - LONGEST_LIST);
    put(out, count ? "\n" : " none\n");
}

static void print_imports(GString *out, const Interface *interface)
{
    uint32_t count = 0;
    put(out, "\nImports to supply:");
    for (uint32_t i = 0; i < interface->import_count; i++)
        if (interface->imports[i].c_name && !interface->imports[i].is_wasi && ++count)
            putf(out, "\n  %s", interface->imports[i].c_name);
    put(out, count ? "\n" : " none\n");
}

static int by_checks(const void *left, const void *right)
{
    const FunctionCost *a = left;
    const FunctionCost *b = right;
    return a->checks != b->checks ? (a->checks < b->checks ? 1 : -1)
                                  : (a->symbol > b->symbol) - (a->symbol < b->symbol);
}

static void print_checks(GString *out, const IrModule *module, const Report *report)
{
    uint64_t checks = 0;
    uint64_t accesses = 0;
    VEC_EACH (i, &report->functions) {
        checks += report->functions.at[i].checks;
        accesses += report->functions.at[i].accesses;
    }
    putf(out, "\nChecks left: %" G_GUINT64_FORMAT ", for %" G_GUINT64_FORMAT " accesses\n", checks,
         accesses);
    if (!checks)
        return;
    qsort(report->functions.at, report->functions.count, sizeof(FunctionCost), by_checks);
    for (const FunctionCost *cost = report->functions.at;
         cost < report->functions.at + report->functions.count && cost->checks; cost++) {
        putf(out, "  %6u for %-6u ", cost->checks, cost->accesses);
        put_name(out, ir_symbol(module, cost->symbol)->name);
        put_char(out, '\n');
    }
}

void report_print(Report *report, GString *out, IrModule *module, const Interface *interface)
{
    Arena arena = {0};
    /* The call graph has its own model of what imports and dispatchers call. */
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (ir_symbol(module, id)->shim.kind)
            ir_drop_body(ir_symbol(module, id));
    print_ram(out, module);
    print_flash(out, module, report->code_bytes);
    print_calls(out, module, report, &arena);
    print_imports(out, interface);
    print_checks(out, module, report);
    arena_free(&arena);
    vec_free(&report->functions);
}
