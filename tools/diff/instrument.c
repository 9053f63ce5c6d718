/* Splices calls of hooks into the code. They go through a table that is added last, so that no
 * index moves and the module's own bytes are copied as they are.
 *
 * Whenever arithmetic gives a NaN, the specification leaves its sign and payload open. Such a NaN
 * is replaced by one payload, DIFF_OPEN_F32 or DIFF_OPEN_F64, which moves keep. The instructions
 * that could tell one NaN from another (reinterpret, store, copysign) look for that payload. The
 * lanes of a vector have no type, so there any such NaN counts as used at once.
 */
#include "tools/diff/encoder.h"
#include "tools/diff/reference.h"

enum {
    /* Steps are a rough count of instructions, hooks included. */
    STEPS_OF_A_JUMP = 16,
    LONGEST_UNCOUNTED_STRETCH = 64,
    LOCALS_IN_A_STEP = 2
};

typedef enum {
    MAKES_NAN = 1 << 0, /* arithmetic, whose NaN is open */
    SHOWS_NAN = 1 << 1, /* the bits of its last operand, a float, reach something else */
    STORES = 1 << 2,
    WRITES_BYTES = 1 << 3,
    WRITES_ELEMENTS = 1 << 4,
    IS_PLAIN = 1 << 5, /* all that it can do is branch, trap or set a variable */
    SETS_VARIABLE = 1 << 6,
    MAY_LEAVE_LOOP = 1 << 7 /* a plain one that may trap, return or branch through a table */
} Trait;

/* A regular expression for the names of the instructions that have each trait. */
static const struct {
    Trait trait;
    const char *names;
} traits[] = {
    {MAKES_NAN, "^f.*\\.(add|sub|mul|div|sqrt|min|max|ceil|floor|trunc|nearest|demote|promote)"},
    {SHOWS_NAN, "^f.*\\.(store|copysign|splat|replace_lane)|reinterpret_f"},
    {STORES, "\\.store"},
    {WRITES_BYTES, "^memory\\.(init|copy|fill)"},
    {WRITES_ELEMENTS, "^table\\.(init|copy|fill)"},
    {IS_PLAIN, "^(unreachable|nop|block|if|else|end|br|br_if|br_table|return|drop|select)$|"
               "^(local\\.|global\\.|memory\\.size|[if](32|64)\\.(?!store))"},
    {SETS_VARIABLE, "^(local|global)\\.(set|tee)"},
    {MAY_LEAVE_LOOP, "^(unreachable|br_table|return)|\\.(load|div_|rem_|trunc_f)"},
};

/* The locals that each function gains: one for a value of each type, and then three more. */
static const char scratch_types[] = "iIfFviii";
typedef enum {
    I32_VALUE,
    I64_VALUE,
    F32_VALUE,
    F64_VALUE,
    VECTOR_VALUE,
    ADDRESS,
    COUNT,
    HAS_LOOPED
} Scratch;

typedef struct {
    Scratch local;
    uint64_t open_nan;
    Opcode unequal, lanes_unequal, absolute, to_bits, from_bits, bits_constant, bits_equal;
} FloatKind;

static const FloatKind f32 = {F32_VALUE,          DIFF_OPEN_F32, OP_F32_NE,
                              OP_F32X4_NE,        OP_F32_ABS,    OP_I32_REINTERPRET,
                              OP_F32_REINTERPRET, OP_I32_CONST,  OP_I32_EQ};
static const FloatKind f64 = {F64_VALUE,          DIFF_OPEN_F64, OP_F64_NE,
                              OP_F64X2_NE,        OP_F64_ABS,    OP_I64_REINTERPRET,
                              OP_F64_REINTERPRET, OP_I64_CONST,  OP_I64_EQ};

typedef struct {
    const TestModule *module;
    GString *body, *bodies;
    GHashTable *traits_by_name;
    uint32_t hook_type, hook_table;
    uint32_t first_scratch; /* in the current function */
} Splicer;

/* SPLICE adds instructions to the body, and the others stand for instructions in its list. A hook
 * takes its two numbers from the stack. */
#define SPLICE(...) encode_code(self->body, WORDS(__VA_ARGS__))
#define GET(local) OP_LOCAL_GET, self->first_scratch + (local)
#define SET(local) OP_LOCAL_SET, self->first_scratch + (local)
#define TEE(local) OP_LOCAL_TEE, self->first_scratch + (local)
#define I32(number) OP_I32_CONST, (number)
#define CALL(hook) I32(hook), OP_CALL_INDIRECT, self->hook_type, self->hook_table
#define IF_TRUE(...) OP_IF, EMPTY_BLOCK_TYPE, __VA_ARGS__, OP_END
#define REPORT_NAN I32(0), I32(0), CALL(HOOK_OPEN_NAN_USED)

static unsigned traits_of(const Splicer *self, const Instruction *instruction)
{
    gpointer known;
    if (g_hash_table_lookup_extended(self->traits_by_name, instruction->name, NULL, &known))
        return GPOINTER_TO_UINT(known);
    unsigned found = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(traits); i++)
        if (g_regex_match_simple(traits[i].names, instruction->name, G_REGEX_RAW, 0))
            found |= traits[i].trait;
    g_hash_table_insert(self->traits_by_name, (gpointer)instruction->name, GUINT_TO_POINTER(found));
    return found;
}

static uint32_t immediate(const Instruction *instruction, unsigned which)
{
    const uint8_t *at = instruction->immediates;
    while (which--)
        leb128_read(&at);
    return leb128_read(&at);
}

/* The local for the type with which a name such as "f32.store" begins. */
static Scratch local_for(const char *name)
{
    return *name == 'v' ? VECTOR_VALUE : (*name == 'f' ? F32_VALUE : I32_VALUE) + (name[1] == '6');
}

static void put_before(const Splicer *self, const Instruction *instruction, unsigned its)
{
    if (its & SHOWS_NAN) {
        const FloatKind *kind = strstr(instruction->name, "f32") ? &f32 : &f64;
        SPLICE(TEE(kind->local), GET(kind->local), kind->absolute, kind->to_bits,
               kind->bits_constant, kind->open_nan, kind->bits_equal, IF_TRUE(REPORT_NAN));
    }
    if (its & STORES) {
        Scratch value = local_for(instruction->name);
        uint32_t offset = immediate(instruction, 1);
        SPLICE(SET(value), TEE(ADDRESS), GET(ADDRESS), I32(offset), CALL(HOOK_STORE), GET(value));
    } else if (its & WRITES_BYTES) {
        SPLICE(SET(COUNT), SET(I32_VALUE), TEE(ADDRESS), GET(COUNT), CALL(HOOK_WRITE));
        SPLICE(GET(ADDRESS), GET(I32_VALUE), GET(COUNT));
    } else if (its & WRITES_ELEMENTS) {
        SPLICE(TEE(COUNT), GET(COUNT), I32(0), CALL(HOOK_TABLE_WRITE));
    } else if (instruction->opcode == OP_TABLE_SET) {
        SPLICE(I32(1), I32(0), CALL(HOOK_TABLE_WRITE));
    } else if (instruction->opcode == OP_TABLE_GROW) {
        SPLICE(TEE(COUNT), GET(COUNT), I32(immediate(instruction, 0)), CALL(HOOK_TABLE_GROW));
    } else if (instruction->opcode == OP_MEMORY_GROW) {
        SPLICE(TEE(COUNT), GET(COUNT), I32(0), CALL(HOOK_MEMORY_GROW));
    }
}

/* Follows arithmetic. A scalar NaN becomes the open one, and a NaN in a lane is reported. */
static void put_nan_marking(const Splicer *self, const char *name)
{
    const FloatKind *kind = local_for(name) == F32_VALUE ? &f32 : &f64;
    if (name[3] == 'x')
        SPLICE(TEE(VECTOR_VALUE), GET(VECTOR_VALUE), kind->lanes_unequal, OP_V128_ANY_TRUE,
               IF_TRUE(REPORT_NAN), GET(VECTOR_VALUE));
    else
        SPLICE(TEE(kind->local), GET(kind->local), kind->unequal,
               IF_TRUE(kind->bits_constant, kind->open_nan, kind->from_bits, SET(kind->local)),
               GET(kind->local));
}

typedef enum {
    LOOP_MAY_END,
    LOOP_WITHOUT_EXIT,  /* never ends */
    LOOP_WITHOUT_EFFECT /* never ends, once it has gone round */
} LoopKind;

/* This stops at a nested loop, which is not plain, so no instruction is visited twice. */
static LoopKind kind_of_loop(const Splicer *self, const Instruction *loop)
{
    /* A loop's parameters are state too. Only a block type that is an index can have any. */
    bool has_effect = (*loop->immediates & 0xc0) != EMPTY_BLOCK_TYPE, has_exit = false;
    const Instruction *at = loop + 1;
    for (uint32_t depth = 0; depth || at->opcode != OP_END; at++) {
        unsigned its = traits_of(self, at);
        if (!(its & IS_PLAIN))
            return LOOP_MAY_END;
        depth += at->opcode == OP_BLOCK || at->opcode == OP_IF;
        depth -= at->opcode == OP_END;
        has_effect |= its & SETS_VARIABLE;
        has_exit |= its & MAY_LEAVE_LOOP ||
                    ((at->opcode == OP_BR || at->opcode == OP_BR_IF) && immediate(at, 0) > depth);
    }
    if (!has_exit && at[-1].opcode == OP_BR)
        return LOOP_WITHOUT_EXIT;
    return has_effect ? LOOP_MAY_END : LOOP_WITHOUT_EFFECT;
}

/* The instruction must not be the `end` of its function. */
static void put_instruction(const Splicer *self, const Instruction *at)
{
    unsigned its = traits_of(self, at);
    LoopKind loop = at->opcode == OP_LOOP ? kind_of_loop(self, at) : LOOP_MAY_END;
    if (loop == LOOP_WITHOUT_EFFECT)
        SPLICE(I32(false), SET(HAS_LOOPED));
    put_before(self, at, its);
    put_bytes(self->body, (const char *)at->start, (size_t)(at[1].start - at->start));
    if (loop == LOOP_WITHOUT_EFFECT)
        SPLICE(I32(STEPS_OF_A_JUMP), GET(HAS_LOOPED), CALL(HOOK_STEPS), I32(true), SET(HAS_LOOPED));
    else if (at->opcode == OP_LOOP)
        SPLICE(I32(STEPS_OF_A_JUMP), I32(loop == LOOP_WITHOUT_EXIT), CALL(HOOK_STEPS));
    else if (its & MAKES_NAN)
        put_nan_marking(self, at->name);
}

/* Copies the declarations from `at` to `end`, and adds ours. Returns how many locals those had. */
static uint32_t put_locals(GString *body, const uint8_t *at, const uint8_t *end)
{
    uint32_t runs = leb128_read(&at), count = 0;
    put_leb128(body, runs + strlen(scratch_types));
    put_bytes(body, (const char *)at, (size_t)(end - at));
    for (; runs--; at++)
        count += leb128_read(&at);
    for (const char *type = scratch_types; *type; type++)
        put_bytes(body, (const char[]){1, type_code(*type)}, 2);
    return count;
}

static void put_function(void *context, uint32_t function, const uint8_t *locals,
                         const Instruction *code, size_t count)
{
    Splicer *self = context;
    uint32_t symbol = self->module->spaces[IR_FUNCTION].at[function];
    self->first_scratch = ir_signature_of(&self->module->ir, symbol)->param_count +
                          put_locals(g_string_truncate(self->body, 0), locals, code->start);
    uint32_t steps = STEPS_OF_A_JUMP + self->first_scratch / LOCALS_IN_A_STEP;
    SPLICE(I32(steps), I32(function), CALL(HOOK_ENTER));
    for (size_t i = 0; i + 1 < count; i++) {
        if ((i + 1) % LONGEST_UNCOUNTED_STRETCH == 0)
            SPLICE(I32(LONGEST_UNCOUNTED_STRETCH), I32(false), CALL(HOOK_STEPS));
        put_instruction(self, &code[i]);
    }
    SPLICE(OP_END);
    encode_sized(self->bodies, bytes_of_string(self->body));
}

GString *instrument(const TestModule *module)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) bodies = g_string_new(NULL);
    g_autoptr(GHashTable) traits_by_name = g_hash_table_new(NULL, NULL);
    Splicer self = {module,
                    body,
                    bodies,
                    traits_by_name,
                    .hook_type = entry_count(module->binary, SECTION_TYPE),
                    .hook_table = module->spaces[IR_TABLE].count};
    wabt_each_body(module->binary, module->features, put_function, &self);

    /* The hooks have the type (i32, i32) -> (), and their table has no maximum. */
    const char type[] = {FUNCTION_TYPE, 2, type_code('i'), type_code('i'), 0};
    const char table[] = {type_code('r'), 0, HOOK_COUNT};
    SectionEdit edits[SECTION_COUNT] = {
        [SECTION_CUSTOM] = {.replaces = true},
        [SECTION_TYPE] = {{type, sizeof type}, 1, false},
        [SECTION_TABLE] = {{table, sizeof table}, 1, false},
        [SECTION_START] = {.replaces = true},
        [SECTION_CODE] = {bytes_of_string(bodies), module->defined_functions, true}};
    return edit_module(module->binary, edits);
}
