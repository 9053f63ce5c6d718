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

/* The locals that each function gains. */
static const char scratch_types[] = "iiiiIfFv";
typedef enum {
    FIRST_OPERAND,
    SECOND_OPERAND,
    THIRD_OPERAND,
    HAS_LOOPED,
    I64_VALUE,
    F32_VALUE,
    F64_VALUE,
    VECTOR_VALUE
} Scratch;

typedef struct {
    Opcode opcode;
    const uint8_t *start, *immediates;
} Instruction;

typedef struct {
    Scratch local;
    size_t size;
    uint64_t open_nan;
    Opcode constant, equal, absolute, reinterpret, bits_constant, bits_equal;
} FloatKind;

static const FloatKind f32 = {F32_VALUE, 4,          DIFF_OPEN_F32,      OP_F32_CONST,
                              OP_F32_EQ, OP_F32_ABS, OP_I32_REINTERPRET, OP_I32_CONST,
                              OP_I32_EQ};
static const FloatKind f64 = {F64_VALUE, 8,          DIFF_OPEN_F64,      OP_F64_CONST,
                              OP_F64_EQ, OP_F64_ABS, OP_I64_REINTERPRET, OP_I64_CONST,
                              OP_I64_EQ};

typedef struct {
    const TestModule *module;
    uint32_t hook_type, hook_table;
    uint32_t function, first_scratch;
    const uint8_t *locals, *end; /* of the current function */
    uint32_t bodies_left;
    VEC(Instruction) instructions;
    GString *body, *bodies;
} Splicer;

static bool is_among(Opcode opcode, Opcode first, Opcode last)
{
    return opcode >= first && opcode <= last;
}

static uint32_t immediate(const Instruction *instruction, unsigned which)
{
    const uint8_t *at = instruction->immediates;
    while (which--)
        leb128_read(&at);
    return leb128_read(&at);
}

static void put_local(const Splicer *self, Opcode opcode, Scratch local)
{
    encode_instruction(self->body, opcode, self->first_scratch + local);
}

static void put_constant(const Splicer *self, uint32_t number)
{
    encode_instruction(self->body, OP_I32_CONST, number);
}

/* The hook's two numbers must be on the stack. */
static void put_call(const Splicer *self, Hook hook)
{
    put_constant(self, hook);
    encode_instruction(self->body, OP_CALL_INDIRECT, self->hook_type);
    put_leb128(self->body, self->hook_table);
}

static void put_hook(const Splicer *self, Hook hook, uint32_t first, uint32_t second)
{
    put_constant(self, first);
    put_constant(self, second);
    put_call(self, hook);
}

/* The hook's first number is a copy of the top of the stack. */
static void put_hook_on_operand(const Splicer *self, Hook hook, uint32_t second)
{
    put_local(self, OP_LOCAL_TEE, FIRST_OPERAND);
    put_local(self, OP_LOCAL_GET, FIRST_OPERAND);
    put_constant(self, second);
    put_call(self, hook);
}

/* Replaces the top of the stack by the open NaN, if it is any NaN. */
static void put_nan_marking(const Splicer *self, const FloatKind *kind)
{
    uint64_t little_endian = GUINT64_TO_LE(kind->open_nan);
    put_local(self, OP_LOCAL_TEE, kind->local);
    encode_opcode(self->body, kind->constant);
    put_bytes(self->body, (const char *)&little_endian, kind->size);
    put_local(self, OP_LOCAL_GET, kind->local);
    put_local(self, OP_LOCAL_GET, kind->local);
    encode_opcode(self->body, kind->equal);
    encode_opcode(self->body, OP_SELECT);
}

/* Reports a use of an open NaN if the top of the stack is true. */
static void put_nan_alarm(const Splicer *self)
{
    encode_instruction(self->body, OP_IF, EMPTY_BLOCK_TYPE);
    put_hook(self, HOOK_OPEN_NAN_USED, 0, 0);
    encode_opcode(self->body, OP_END);
}

static void put_lanes_test(const Splicer *self, Opcode unequal)
{
    put_local(self, OP_LOCAL_TEE, VECTOR_VALUE);
    put_local(self, OP_LOCAL_GET, VECTOR_VALUE);
    put_local(self, OP_LOCAL_GET, VECTOR_VALUE);
    encode_opcode(self->body, unequal);
    encode_opcode(self->body, OP_V128_ANY_TRUE);
    put_nan_alarm(self);
}

static void put_nan_test(const Splicer *self, const FloatKind *kind)
{
    put_local(self, OP_LOCAL_TEE, kind->local);
    put_local(self, OP_LOCAL_GET, kind->local);
    encode_opcode(self->body, kind->absolute);
    encode_opcode(self->body, kind->reinterpret);
    encode_instruction(self->body, kind->bits_constant, kind->open_nan);
    encode_opcode(self->body, kind->bits_equal);
    put_nan_alarm(self);
}

static void put_store_hook(const Splicer *self, const Instruction *store)
{
    static const Scratch values[] = {SECOND_OPERAND, I64_VALUE,      F32_VALUE,
                                     F64_VALUE,      SECOND_OPERAND, SECOND_OPERAND,
                                     I64_VALUE,      I64_VALUE,      I64_VALUE};
    Scratch value =
        store->opcode >= OP_V128_STORE ? VECTOR_VALUE : values[store->opcode - OP_I32_STORE];
    put_local(self, OP_LOCAL_SET, value);
    put_hook_on_operand(self, HOOK_STORE, immediate(store, 1));
    put_local(self, OP_LOCAL_GET, value);
}

static void put_bulk_hook(const Splicer *self)
{
    put_local(self, OP_LOCAL_SET, THIRD_OPERAND);
    put_local(self, OP_LOCAL_SET, SECOND_OPERAND);
    put_local(self, OP_LOCAL_TEE, FIRST_OPERAND);
    put_local(self, OP_LOCAL_GET, THIRD_OPERAND);
    put_call(self, HOOK_WRITE);
    for (Scratch operand = FIRST_OPERAND; operand <= THIRD_OPERAND; operand++)
        put_local(self, OP_LOCAL_GET, operand);
}

static void put_before(const Splicer *self, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    if (opcode == OP_F32_STORE || opcode == OP_F32_COPYSIGN || opcode == OP_I32_REINTERPRET ||
        opcode == OP_F32X4_SPLAT || opcode == OP_F32X4_REPLACE)
        put_nan_test(self, &f32);
    if (opcode == OP_F64_STORE || opcode == OP_F64_COPYSIGN || opcode == OP_I64_REINTERPRET ||
        opcode == OP_F64X2_SPLAT || opcode == OP_F64X2_REPLACE)
        put_nan_test(self, &f64);

    if (is_among(opcode, OP_I32_STORE, OP_I64_STORE32) || opcode == OP_V128_STORE ||
        is_among(opcode, OP_V128_STORE8_LANE, OP_V128_STORE64_LANE))
        put_store_hook(self, instruction);
    else if (opcode == OP_MEMORY_INIT || opcode == OP_MEMORY_COPY || opcode == OP_MEMORY_FILL)
        put_bulk_hook(self);
    else if (opcode == OP_MEMORY_GROW)
        put_hook_on_operand(self, HOOK_MEMORY_GROW, 0);
    else if (opcode == OP_TABLE_GROW)
        put_hook_on_operand(self, HOOK_TABLE_GROW, immediate(instruction, 0));
    else if (opcode == OP_TABLE_INIT || opcode == OP_TABLE_COPY || opcode == OP_TABLE_FILL)
        put_hook_on_operand(self, HOOK_TABLE_WRITE, 0);
    else if (opcode == OP_TABLE_SET)
        put_hook(self, HOOK_TABLE_WRITE, 1, 0);
}

static void put_after(const Splicer *self, Opcode opcode)
{
    if (is_among(opcode, OP_F32_CEIL, OP_F32_MAX) || opcode == OP_F32_DEMOTE)
        put_nan_marking(self, &f32);
    else if (is_among(opcode, OP_F64_CEIL, OP_F64_MAX) || opcode == OP_F64_PROMOTE)
        put_nan_marking(self, &f64);
    else if (is_among(opcode, OP_F32X4_SQRT, OP_F32X4_MAX) ||
             is_among(opcode, OP_F32X4_CEIL, OP_F32X4_NEAREST) || opcode == OP_F32X4_DEMOTE)
        put_lanes_test(self, OP_F32X4_NE);
    else if (is_among(opcode, OP_F64X2_SQRT, OP_F64X2_MAX) ||
             is_among(opcode, OP_F64X2_CEIL, OP_F64X2_FLOOR) || opcode == OP_F64X2_TRUNC ||
             opcode == OP_F64X2_NEAREST || opcode == OP_F64X2_PROMOTE)
        put_lanes_test(self, OP_F64X2_NE);
}

typedef enum {
    LOOP_MAY_END,
    LOOP_WITHOUT_EXIT,  /* never ends */
    LOOP_WITHOUT_EFFECT /* never ends, once it has gone round */
} LoopKind;

static bool may_trap(Opcode opcode)
{
    return opcode < OP_NOP || is_among(opcode, OP_I32_LOAD, OP_I64_LOAD32_U) ||
           is_among(opcode, OP_I32_DIV_S, OP_I32_REM_U) ||
           is_among(opcode, OP_I64_DIV_S, OP_I64_REM_U) ||
           is_among(opcode, OP_I32_TRUNC_F32_S, OP_I64_TRUNC_F64_U);
}

/* Whether all that it can do is branch, trap, or set a variable. */
static bool is_plain(Opcode opcode)
{
    return (opcode <= OP_RETURN && opcode != OP_LOOP) || is_among(opcode, OP_DROP, OP_GLOBAL_SET) ||
           may_trap(opcode) || opcode == OP_MEMORY_SIZE ||
           is_among(opcode, OP_I32_CONST, OP_I64_EXTEND32_S);
}

static LoopKind kind_of_loop(const Instruction *loop)
{
    /* A loop's parameters are state too. Only a block type that is an index can have any. */
    bool has_effect = (*loop->immediates & 0xc0) != EMPTY_BLOCK_TYPE, has_exit = false;
    const Instruction *at = loop + 1;
    for (uint32_t depth = 0; depth || at->opcode != OP_END; at++) {
        Opcode opcode = at->opcode;
        if (!is_plain(opcode))
            return LOOP_MAY_END;
        depth += opcode == OP_BLOCK || opcode == OP_IF;
        depth -= opcode == OP_END;
        has_effect |= opcode == OP_LOCAL_SET || opcode == OP_LOCAL_TEE || opcode == OP_GLOBAL_SET;
        has_exit |= may_trap(opcode) || opcode == OP_BR_TABLE || opcode == OP_RETURN ||
                    (is_among(opcode, OP_BR, OP_BR_IF) && immediate(at, 0) > depth);
    }
    if (!has_exit && at[-1].opcode == OP_BR)
        return LOOP_WITHOUT_EXIT;
    return has_effect ? LOOP_MAY_END : LOOP_WITHOUT_EFFECT;
}

static void put_original(const Splicer *self, const Instruction *instruction)
{
    const uint8_t *end =
        instruction == &vec_last(&self->instructions) ? self->end : instruction[1].start;
    put_bytes(self->body, (const char *)instruction->start, (size_t)(end - instruction->start));
}

static void put_loop(const Splicer *self, const Instruction *loop)
{
    LoopKind kind = kind_of_loop(loop);
    if (kind != LOOP_WITHOUT_EFFECT) {
        put_original(self, loop);
        put_hook(self, HOOK_STEPS, STEPS_OF_A_JUMP, kind == LOOP_WITHOUT_EXIT);
        return;
    }
    put_constant(self, false);
    put_local(self, OP_LOCAL_SET, HAS_LOOPED);
    put_original(self, loop);
    put_constant(self, STEPS_OF_A_JUMP);
    put_local(self, OP_LOCAL_GET, HAS_LOOPED);
    put_call(self, HOOK_STEPS);
    put_constant(self, true);
    put_local(self, OP_LOCAL_SET, HAS_LOOPED);
}

static void put_locals(Splicer *self)
{
    const TestModule *module = self->module;
    uint32_t symbol = module->spaces[IR_FUNCTION].at[self->function];
    self->first_scratch = ir_signature_of(&module->ir, symbol)->param_count;
    const uint8_t *at = self->locals;
    uint32_t runs = leb128_read(&at);
    put_leb128(self->body, runs + strlen(scratch_types));
    put_bytes(self->body, (const char *)at, (size_t)(self->instructions.at[0].start - at));
    for (; runs--; at++)
        self->first_scratch += leb128_read(&at);
    for (const char *type = scratch_types; *type; type++) {
        put_leb128(self->body, 1);
        put_char(self->body, type_code(*type));
    }
}

static void put_function(Splicer *self)
{
    g_string_truncate(self->body, 0);
    put_locals(self);
    put_hook(self, HOOK_ENTER, STEPS_OF_A_JUMP + self->first_scratch / LOCALS_IN_A_STEP,
             self->function);
    VEC_EACH (i, &self->instructions) {
        const Instruction *instruction = &self->instructions.at[i];
        if ((i + 1) % LONGEST_UNCOUNTED_STRETCH == 0)
            put_hook(self, HOOK_STEPS, LONGEST_UNCOUNTED_STRETCH, false);
        if (instruction->opcode == OP_LOOP) {
            put_loop(self, instruction);
            continue;
        }
        put_before(self, instruction);
        put_original(self, instruction);
        put_after(self, instruction->opcode);
    }
    encode_sized(self->bodies, bytes_of_string(self->body));
}

/* The next body, which begins with its size, lies at the end of the last one. */
static void open_function(Splicer *self)
{
    self->locals = self->end;
    uint32_t size = leb128_read(&self->locals);
    self->end = self->locals + size;
    self->instructions.count = 0;
}

/* The number after a prefix may be padded, and may hold the prefix's own byte. */
static bool begins_at(const uint8_t *start, uint32_t opcode)
{
    return *start++ == opcode >> 16 && leb128_read(&start) == (opcode & UINT16_MAX);
}

static void on_opcode(void *context, uint32_t opcode, size_t offset)
{
    Splicer *self = context;
    const uint8_t *immediates = (const uint8_t *)self->module->binary.data + offset,
                  *start = immediates - 1;
    if (!self->bodies_left || start < self->locals)
        return; /* a constant expression in another section */
    while (opcode > UINT8_MAX && !begins_at(start, opcode))
        start--;
    vec_push(&self->instructions, ((Instruction){opcode, start, immediates}));
    if (immediates < self->end)
        return;
    put_function(self);
    self->function++;
    if (--self->bodies_left)
        open_function(self);
}

GString *instrument(const TestModule *module)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) bodies = g_string_new(NULL);
    Splicer self = {module, .hook_table = module->spaces[IR_TABLE].count, .body = body,
                    .bodies = bodies};
    uint32_t body_count;
    section_entries(module->binary, SECTION_TYPE, &self.hook_type);
    self.end = (const uint8_t *)section_entries(module->binary, SECTION_CODE, &body_count).data;
    self.function = module->spaces[IR_FUNCTION].count - body_count;
    self.bodies_left = body_count;
    if (body_count) {
        open_function(&self);
        wabt_each_opcode(module->binary, module->features, on_opcode, &self);
    }
    vec_free(&self.instructions);

    /* The hooks have the type (i32, i32) -> (), and their table has no maximum. */
    const char type[] = {FUNCTION_TYPE, 2, type_code('i'), type_code('i'), 0};
    const char table[] = {type_code('r'), 0, HOOK_COUNT};
    SectionEdit edits[SECTION_COUNT] = {
        [SECTION_CUSTOM] = {.replaces = true},
        [SECTION_TYPE] = {{type, sizeof type}, 1, false},
        [SECTION_TABLE] = {{table, sizeof table}, 1, false},
        [SECTION_START] = {.replaces = true},
        [SECTION_CODE] = {bytes_of_string(bodies), body_count, true}};
    return edit_module(module->binary, edits);
}
