#include "backend/report.h"

#include "backend/backend.h"
#include "ir/analysis/call_graph.h"
#include "ir/kernel/shape.h"
#include "support/put.h"

#include <stdlib.h>

enum {
    BAR_WIDTH = 32,
    LONGEST_LIST = 12,
    LONGEST_NAME = 48,
    FRAME_OVERHEAD = 16,
    /* A constant of a larger magnitude seldom fits in an instruction. */
    LARGEST_IMMEDIATE = 256,

    BYTES_PER_PIECE = 12,
    BYTES_PER_ELEMENT = 5
};

/* The bytes that each kind of code takes on a Cortex-M4F with GCC's -Os, fitted to the sizes of
 * real modules. `each` is for every occurrence, `routine` for every distinct helper that is called,
 * and `once` for the routines of the runtime and the libraries that the first occurrence pulls in.
 * An ACCESS has no check. CHECKED and COLD ones check a flat memory, and POOLED ones test a window.
 */
/* clang-format off */
/*    id               each routine    once */
#define CODE_KINDS(X)                          \
    X(FREE,               0,      0,      0)   \
    X(ARITHMETIC,       3.3,      0,      0)   \
    X(WIDE,             6.9,      0,      0)   \
    X(DIVIDE_I64,        12,      0,    980)   \
    X(SELECT,           5.2,      0,      0)   \
    X(CONSTANT,         2.6,      0,      0)   \
    X(VARIABLE,         1.7,      0,      0)   \
    X(FLOAT,            6.4,      0,      0)   \
    X(DOUBLE,            12,      0,   1220)   \
    X(MULTIPLY_F64,      12,      0,    610)   \
    X(DIVIDE_F64,        12,      0,    460)   \
    X(ROOT_F64,          16,      0,    590)   \
    X(ROUNDING,          12,    170,      0)   \
    X(LIBM,              12,   1090,      0)   \
    X(VECTOR,            25,     90,      0)   \
    X(BLOCK_ARGUMENT,   1.2,      0,      0)   \
    X(BRANCH,           5.2,      0,      0)   \
    X(JUMP,             0.9,      0,      0)   \
    X(CALL,             2.6,      0,      0)   \
    X(CALL_ARGUMENT,      1,      0,      0)   \
    X(TRAP,             2.8,      0,      0)   \
    X(ACCESS,           3.1,      0,      0)   \
    X(CHECK,            3.8,      0,      0)   \
    X(CHECKED,            9,      0,      0)   \
    X(COLD,             5.6,      0,     45)   \
    X(VIEW,             2.6,      0,      0)   \
    X(POOLED,            11,      0,    270)   \
    X(HOT_POOLED,        32,      0,      0)   \
    X(SPAN,             8.1,      0,    240)   \
    X(HOT_SPAN,          29,      0,      0)   \
    X(RUN,              9.9,      0,    380)   \
    X(HOLD,             7.5,      0,      0)   \
    X(COPY,              12,      0,     60)   \
    X(POOLED_COPY,       12,      0,    560)   \
    X(FUEL,              16,      0,    320)   \
    X(COLLECTED,         12,      0,   1820)   \
    X(HELPER,           6.4,      0,      0)   \
    X(FUNCTION,           3,      0,      0)   \
    X(STACK_TEST,        26,      0,      0)   \
    X(SHIM,              12,      0,      0)   \
    X(ENTRY,             70,      0,    180)   \
    X(CALLBACKS,          6,      0,    210)   \
    X(REFERENCE,         16,      0,      0)   \
    X(IMPORTED_OBJECT,  110,      0,      0)   \
    X(CHANGING_TABLE,   100,      0,    300)   \
    X(MODULE,             0,      0,    100)   \
    X(STATIC_MEMORY,      0,      0,    120)   \
    X(HEAP_MEMORY,        0,      0,   1520)   \
    X(POOL,               0,      0,   1790)
/* clang-format on */

typedef enum {
    CODE_UNKNOWN,
#define X(id, each, routine, once) CODE_##id,
    CODE_KINDS(X)
#undef X
} CodeKind;

static const struct {
    double each, routine, once;
} costs[] = {
#define X(id, each, routine, once) [CODE_##id] = {each, routine, once},
    CODE_KINDS(X)
#undef X
};

G_STATIC_ASSERT(G_N_ELEMENTS(costs) <= 8 * sizeof((Report){0}.kinds_seen));

/* The runtime's helpers, by their names up to the first digit. */
static const struct {
    CodeKind kind;
    const char *stems;
} helpers[] = {
    {CODE_FREE,
     "asf barrier bits hot keepframe laksa_create_memory laksa_place_data opaque opaques "
     "opaqueu partly rarely reuse signbarrier"},
    {CODE_ARITHMETIC, "clz ctz isaligned ismapped mul rotl rotr within"},
    {CODE_FLOAT, "demote fabs fadd fcopysign fmax fmin fneg fsub promote"},
    {CODE_MULTIPLY_F64, "fmul"},
    {CODE_DIVIDE_F64, "fdiv"},
    {CODE_ROOT_F64, "fsqrt"},
    {CODE_ROUNDING, "fceil ffloor fnearest ftrunc"},
    {CODE_VECTOR, "laksa_f laksa_i laksa_v"},
    {CODE_ACCESS, "peek poke"},
    {CODE_CHECKED, "load store"},
    {CODE_CHECK, "check checkfar fits fitsfar"},
    {CODE_VIEW, "held viewof"},
    {CODE_SPAN, "snapshot span wspan"},
    {CODE_RUN, "run wrun"},
    {CODE_HOLD, "hold"},
    {CODE_COPY, "laksa_copy"},
    {CODE_FUEL, "charge spend"},
    {CODE_COLLECTED, "catchref setroot"},
    {CODE_HELPER, "farload loadfuel payload storefuel"},
};

static void charge(Report *report, CodeKind kind, uint64_t count)
{
    uint64_t bit = (uint64_t)(count != 0) << kind;
    report->code_bytes += costs[kind].each * (double)count;
    report->code_bytes += bit & ~report->kinds_seen ? costs[kind].once : 0;
    report->kinds_seen |= bit;
}

static CodeKind find_helper(const char *name, IrType result)
{
    g_autofree char *stem = g_strndup(name, strcspn(name, "0123456789"));
    for (size_t i = 0; i < G_N_ELEMENTS(helpers); i++) {
        g_auto(GStrv) stems = g_strsplit(helpers[i].stems, " ", -1);
        if (g_strv_contains((const char *const *)stems, stem))
            return helpers[i].kind == CODE_CHECKED && g_str_has_suffix(name, "c") ? CODE_COLD
                                                                                  : helpers[i].kind;
    }
    return ir_is_float(result) ? CODE_LIBM : CODE_HELPER;
}

/* The first call of a helper also pays for its routine. */
static CodeKind kind_of_helper(Report *report, const IrFunc *fn, const IrOp *call)
{
    while (report->helper_kinds.count <= call->call.callee)
        vec_push(&report->helper_kinds, CODE_UNKNOWN);
    uint32_t *kind = &report->helper_kinds.at[call->call.callee];
    if (*kind == CODE_UNKNOWN) {
        *kind = find_helper(fn->module->strings.at[call->call.callee], call->type);
        report->code_bytes += costs[*kind].routine;
    }
    return *kind;
}

/* Whether the window of an access or a span is hot(...), so that its test is inline. */
static bool is_hot(const IrFunc *fn, const IrOp *call)
{
    IR_EACH_OPERAND (i, fn, call) {
        const IrOp *operand = ir_op(fn, *ir_operand(fn, call, i));
        if (operand->code == IR_C_CALL_OPAQUE &&
            !strcmp(fn->module->strings.at[operand->call.callee], "hot"))
            return true;
    }
    return false;
}

/* The FPU has no doubles, and 64-bit integers take pairs of registers. */
static CodeKind kind_of_arithmetic(const IrFunc *fn, const IrOp *op)
{
    IrType operand = ir_type_of(fn, *ir_operand(fn, op, 0));
    if (op->type == IR_F64 || operand == IR_F64)
        return CODE_DOUBLE;
    if (op->type == IR_F32 || operand == IR_F32)
        return CODE_FLOAT;
    if (op->code == IR_C_CAST)
        return CODE_FREE;
    if (!ir_is_integer(operand) || ir_bits(operand) != 64)
        return CODE_ARITHMETIC;
    return op->code == IR_C_DIV || op->code == IR_C_REM ? CODE_DIVIDE_I64 : CODE_WIDE;
}

static CodeKind kind_of_helper_call(Report *report, const IrFunc *fn, const IrOp *call)
{
    bool is_pooled = ir_memory_mode(fn->module) == IR_POOLED_MEMORY;
    CodeKind kind = kind_of_helper(report, fn, call);
    switch (kind) {
    case CODE_ARITHMETIC:
    case CODE_FLOAT:
        return kind_of_arithmetic(fn, call);
    case CODE_MULTIPLY_F64:
    case CODE_DIVIDE_F64:
    case CODE_ROOT_F64:
        return call->type == IR_F64 ? kind : CODE_FLOAT;
    case CODE_CHECKED:
        return !is_pooled ? kind : is_hot(fn, call) ? CODE_HOT_POOLED : CODE_POOLED;
    case CODE_SPAN:
        return is_hot(fn, call) ? CODE_HOT_SPAN : kind;
    case CODE_COPY:
        return is_pooled ? CODE_POOLED_COPY : kind;
    default:
        return kind;
    }
}

static CodeKind kind_of_op(Report *report, const IrFunc *fn, const IrOp *op)
{
    switch (op->code) {
    case IR_C_CALL_OPAQUE:
        return kind_of_helper_call(report, fn, op);
    case IR_ARG:
        return CODE_BLOCK_ARGUMENT;
    case IR_COND_BR:
    case IR_SWITCH:
        return CODE_BRANCH;
    case IR_BR:
    case IR_C_RETURN:
        return CODE_JUMP;
    case IR_C_CALL:
        return CODE_CALL;
    case IR_C_CONDITIONAL:
        return CODE_SELECT;
    case IR_C_LOAD:
    case IR_C_ASSIGN:
        return CODE_VARIABLE;
    default:
        return ir_effects(op) & FX_TRAPS ? CODE_TRAP
               : ir_effects(op) & FX_MARKER || !ir_operand_count(fn, op)
                   ? CODE_FREE
                   : kind_of_arithmetic(fn, op);
    }
}

static uint32_t count_large_constants(const IrFunc *fn, const IrOp *op)
{
    uint32_t count = 0;
    IR_EACH_OPERAND (i, fn, op) {
        const IrOp *operand = ir_op(fn, *ir_operand(fn, op, i));
        count += operand->code == IR_CONST &&
                 (ir_is_float(operand->type) ||
                  operand->number.low + LARGEST_IMMEDIATE > 2 * LARGEST_IMMEDIATE);
    }
    return count;
}

void report_add_function(Report *report, const IrFunc *fn, uint64_t variable_bytes)
{
    FunctionCost cost = {.symbol = fn->symbol, .variable_bytes = variable_bytes};
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        CodeKind kind = kind_of_op(report, fn, op);
        cost.accesses += kind == CODE_ACCESS || kind == CODE_CHECKED || kind == CODE_POOLED ||
                         kind == CODE_HOT_POOLED || op->code == IR_C_SUBSCRIPT;
        cost.checks += kind == CODE_CHECK || kind == CODE_CHECKED || kind == CODE_SPAN ||
                       kind == CODE_HOT_SPAN;
        cost.checks += fn->module->is_kernel && op->code == IR_TRAP_IF &&
                       op->trap_if.kind == IR_TRAP_OUT_OF_BOUNDS;
        charge(report, kind, 1);
        if (kind != CODE_FREE && kind != CODE_BLOCK_ARGUMENT && kind != CODE_ACCESS)
            charge(report, CODE_CONSTANT, count_large_constants(fn, op));
        if (kind == CODE_CALL)
            charge(report, CODE_CALL_ARGUMENT, ir_operand_count(fn, op));
    }
    vec_push(&report->functions, cost);
}

/* Adds the code that is in no function's body: shims, tests of the stack, and instantiation. */
static void charge_module(Report *report, const IrModule *module)
{
    static const CodeKind memories[] = {[IR_NO_MEMORY] = CODE_FREE,
                                        [IR_STATIC_MEMORY] = CODE_STATIC_MEMORY,
                                        [IR_HEAP_MEMORY] = CODE_HEAP_MEMORY,
                                        [IR_POOLED_MEMORY] = CODE_POOL};
    bool imports_memory = ir_symbol(module, module->memory)->flags & IR_IMPORTED;
    charge(report, CODE_MODULE, 1);
    charge(report, imports_memory ? CODE_STATIC_MEMORY : memories[ir_memory_mode(module)], 1);
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        bool is_imported = symbol->flags & IR_IMPORTED, is_function = symbol->kind == IR_FUNCTION;
        if (is_function && symbol->shim.kind == IR_SHIM_WRAPPER) {
            uint32_t exported = module->exports.at[symbol->shim.export_index].symbol;
            charge(report, ir_needs_entry(module, exported) ? CODE_ENTRY : CODE_SHIM, 1);
        } else if (is_function) {
            charge(report, symbol->shim.kind ? CODE_SHIM : CODE_FUNCTION, 1);
        }
        charge(report, CODE_CALLBACKS, symbol->shim.kind == IR_SHIM_IMPORT);
        charge(report, CODE_STACK_TEST, is_function && symbol->flags & IR_CHECKS_STACK);
        charge(report, CODE_REFERENCE, is_function && symbol->flags & IR_REFERENCED);
        charge(report, CODE_IMPORTED_OBJECT, !is_function && is_imported);
        charge(report, CODE_CHANGING_TABLE,
               symbol->kind == IR_TABLE && !is_imported && !(symbol->flags & IR_FIXED));
    }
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
        {"bookkeeping", MAX(layout->budget - layout->pool_size, ir_bookkeeping(module)) -
                            array_bytes(module, IR_FIXED, 0)},
    };
    print_parts(out, "RAM, at most", parts, G_N_ELEMENTS(parts));
}

/* The flash for a segment that is a part of the memory's image. */
static uint64_t placed_bytes(const IrModule *module, Bytes contents)
{
    size_t longest =
        ir_memory_mode(module) == IR_POOLED_MEMORY ? C_LONGEST_POOLED_GAP : C_LONGEST_GAP;
    uint64_t bytes = 0;
    for (size_t i = 0, gap = longest + 1; i < contents.size; i++) {
        bytes += contents.data[i] ? 1 + (gap > longest ? BYTES_PER_PIECE : gap) : 0;
        gap = contents.data[i] ? 0 : gap + 1;
    }
    return bytes;
}

static void print_flash(GString *out, const IrModule *module, uint64_t code_bytes)
{
    uint64_t data = 0;
    uint64_t tables = 0;
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        data += symbol->flags & IR_PLACED  ? placed_bytes(module, symbol->bytes)
                : symbol->flags & IR_FIXED ? 0
                                           : symbol->bytes.size + symbol->dense.size;
        tables += (uint64_t)symbol->items.count * BYTES_PER_ELEMENT;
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
    charge_module(report, module);
    /* The call graph has its own model of what imports and dispatchers call. */
    IR_EACH_SYMBOL (id, module, IR_FUNCTION)
        if (ir_symbol(module, id)->shim.kind)
            ir_drop_body(ir_symbol(module, id));
    print_ram(out, module);
    print_flash(out, module, (uint64_t)report->code_bytes);
    print_calls(out, module, report, &arena);
    print_imports(out, interface);
    print_checks(out, module, report);
    arena_free(&arena);
    vec_free(&report->functions);
    vec_free(&report->helper_kinds);
}
