/* One function of the emitc stage as C: its head, its test of the native stack, and its blocks.
 * lowering/limits/limit_stack.c picks the functions that have a test.
 *
 * A function with a large frame must store nothing in it before its test has passed, as the frame
 * may end anywhere in the host's data. Beside the saved registers, which lie at its near end, only
 * its parameters could be stored that early:
 *
 *   - A few stay in their registers until the runtime's `receive` lets them go. More would not
 *     fit there, so a stub packs them into a struct and passes its address.
 *   - Unoptimised code stores them at once, beside the variables. So where the variables are many,
 *     a stub tests for their room before the frame is made. That also keeps an interrupt, which
 *     stores below the stack pointer, from finding it far past the limit.
 *
 * The stub takes the function's name, and calls the body. No pass can build it, since it depends on
 * the variables that the printer has chosen.
 */
#include "backend/body/body.h"
#include "ir/kernel/shape.h"
#include "ir/stack.h"

enum {
    MOST_BYTES_IN_REGISTERS = 4 * IR_WORD,
    LONGEST_TRAP_NAME = 1000 /* C99 promises only short string literals */
};

/* All zero for a function that has no stub. */
typedef struct {
    uint32_t needed, needed_unoptimized; /* what it tests, in optimised and in unoptimised C */
    bool packs_arguments;
} Stub;

static uint32_t beyond_allowance(uint64_t bytes)
{
    return (uint32_t)MIN(MAX(bytes, IR_STACK_ALLOWANCE) - IR_STACK_ALLOWANCE, UINT32_MAX);
}

/* The size of the first `count` variables. The parameters come first. */
static uint64_t size_of_variables(const Body *body, uint32_t count)
{
    uint64_t bytes = 0;
    for (const Variable *variable = body->variables.at; count--; variable++) {
        if (variable->is_pointer || ir_wrapper(variable->type) == IR_POINTER)
            bytes += IR_WORD;
        else if (ir_is_shaped(variable->type))
            bytes += ir_byte_count(ir_shape(body->fn->module, variable->type));
        else
            bytes += ir_slot_size(variable->type);
    }
    return bytes;
}

static Stub plan_stub(const Body *body, uint64_t variable_bytes)
{
    const IrFunc *fn = body->fn;
    /* Unoptimised, each vector inside an expression may have a temporary of its own. */
    uint64_t temporary_bytes = 0;
    for (IrRef ref = 1; fn->module->vectors && ref < ir_op_count(fn); ref++)
        if (ir_type_of(fn, ref) == IR_C_VECTOR && body->statement[ref] > ref)
            temporary_bytes += ir_slot_size(IR_C_VECTOR);
    uint32_t hidden_bytes = IR_WORD * ((uint32_t)fn->module->settings.instances + body->notes_name);
    return (Stub){
        beyond_allowance(variable_bytes), beyond_allowance(variable_bytes + temporary_bytes),
        size_of_variables(body, ir_arg_count(fn, 0)) + hidden_bytes > MOST_BYTES_IN_REGISTERS ||
            (ir_arg_count(fn, 0) && body->variables.at[0].type == IR_C_VECTOR)};
}

static void put_head_behind_stub(const Body *body, Stub stub, char *const *parameters)
{
    const CModule *c = body->c;
    GString *out = body->out;
    const IrSignature *signature = ir_signature_of(c->module, body->fn->symbol);
    const char *name = c->names[body->fn->symbol];
    if (stub.packs_arguments) {
        putf(out, "struct arguments%s {\n", name);
        for (uint32_t i = 0; parameters[i]; i++) {
            c_declare_variable(body, i);
            put(out, ";\n");
        }
        put(out, "};\n\n");
    }
    put(out, "static LAKSA_NOINLINE");
    c_put_section(c, out, ir_symbol(c->module, body->fn->symbol));
    put_char(out, ' ');
    if (stub.packs_arguments) {
        c_put_result_type(c, out, signature);
        c_emit(c, out, "large%s(app_instance *self, const struct arguments%s *arguments)", name,
               name);
    } else {
        c_put_prototype(c, out, signature, c_format(c, "large%s", name), parameters);
    }
}

static void print_name_note(GString *out, const char *name)
{
    size_t size = strnlen(name, LONGEST_TRAP_NAME);
    while (size && (name[size] & 0xc0) == 0x80)
        size--;
    put(out, "\tLAKSA_ARRIVE(");
    c_put_string(out, (Bytes){name, size});
    put(out, ");\n");
}

static void receive_parameters(const Body *body, bool are_packed, char *const *parameters)
{
    uint32_t first = body->fn->module->settings.instances;
    put(body->out, first ? "\treceive(self, 0);\n" : "");
    put(body->out, body->notes_name ? "\treceive(laksa_outer, 3);\n" : "");
    if (are_packed)
        putf(body->out, "\treceive(arguments, %u);\n", first);
    for (uint32_t i = 0; parameters[i]; i++) {
        if (are_packed) {
            c_declare_variable(body, i);
            put(body->out, " = arguments->");
            put(body->out, parameters[i]);
            put(body->out, ";\n");
        } else if (body->users[ir_arg(body->fn, 0, i)].count) {
            putf(body->out, "\treceive(%s, %u);\n", parameters[i],
                 first + (uint32_t)size_of_variables(body, i) / IR_WORD);
        }
    }
}

static void print_stub(const CModule *c, GString *out, uint32_t id, Stub stub, char **parameters)
{
    g_autofree char *listed = g_strjoinv(", ", parameters);
    put_char(out, '\n');
    c_put_definition_head(c, out, id, parameters);
    put(out, "\n{\n");
    if (stub.packs_arguments)
        putf(out, "\tconst struct arguments%s arguments = {%s};\n", c->names[id], listed);
    if (stub.needed != stub.needed_unoptimized)
        c_emit(c, out, "\tcheckstack(self, LAKSA_BY_OPTIMIZATION(%u, %u));\n", stub.needed,
               stub.needed_unoptimized);
    else if (stub.needed)
        c_emit(c, out, "\tcheckstack(self, %u);\n", stub.needed);
    c_emit(c, out, *listed ? "\t%slarge%s(self, %s);\n}\n" : "\t%slarge%s(self)%s;\n}\n",
           ir_signature_of(c->module, id)->result_count ? "return " : "", c->names[id],
           stub.packs_arguments ? "&arguments" : listed);
}

uint64_t c_print_function(CModule *c, GString *out, IrFunc *fn)
{
    const IrSymbol *symbol = ir_symbol(c->module, fn->symbol);
    g_auto(GStrv) parameters = c_parameter_names(c, fn->symbol, false);
    Body body = {c,
                 fn,
                 ir_cfg(fn),
                 out,
                 .indent = 1,
                 .notes_name = c->options.trap_names && !(symbol->flags & IR_NEVER_TRAPS) &&
                               !symbol->shim.kind};
    c_form_expressions(&body);
    c_assign_variables(&body);
    for (uint32_t i = 0; parameters[i]; i++)
        body.variables.at[i].name = parameters[i];
    if (c->options.source_map)
        c_name_locals(&body);
    uint64_t variable_bytes = size_of_variables(&body, body.variables.count);
    Stub stub = symbol->flags & IR_LARGE_FRAME ? plan_stub(&body, variable_bytes) : (Stub){0};
    bool has_stub = stub.packs_arguments || stub.needed_unoptimized;

    put_char(out, '\n');
    size_t start = out->len;
    c_mark_function(&body);
    if (has_stub)
        put_head_behind_stub(&body, stub, parameters);
    else
        c_put_definition_head(c, out, fn->symbol, parameters);
    put(out, "\n{\n");
    if (body.notes_name)
        print_name_note(out, symbol->name);
    /* What the calls may write grows with the target, as the allowance does. */
    uint32_t needed = beyond_allowance(symbol->frame);
    if (symbol->flags & IR_CHECKS_STACK)
        c_emit(c, out, "\tcheckstack(self, %u%s);\n", needed, needed ? " * LAKSA_FRAME_SCALE" : "");
    if (symbol->flags & IR_LARGE_FRAME)
        receive_parameters(&body, stub.packs_arguments, parameters);
    c_print_blocks(&body);
    put(out, "}\n");
    c_mark_function(&body);
    if (has_stub)
        print_stub(c, out, fn->symbol, stub, parameters);
    if (c->options.source_map)
        c_expand_marks(c, out, start);
    vec_free(&body.variables);
    return variable_bytes;
}
