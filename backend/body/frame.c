/* A function with a large frame must store nothing in it before its test has passed, as the frame
 * may end anywhere in the host's data. Beside the saved registers, which lie at its near end, only
 * its parameters could be stored that early:
 *
 *   - A few stay in their registers until the runtime's `receive` lets them go. More would not
 *     fit there, so a stub packs them into a struct and passes its address.
 *   - Unoptimised code stores them at once, beside the variables. So where the variables are many,
 *     a stub tests for their room before the frame is made. That also keeps an interrupt, which
 *     stores below the stack pointer, from finding it far past the limit.
 */
#include "backend/body/frame.h"

#include "ir/kernel/shape.h"
#include "ir/stack.h"

enum {
    MOST_BYTES_IN_REGISTERS = 4 * IR_WORD
};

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

/* Unoptimised, each vector inside an expression may have a temporary of its own. */
static uint64_t size_of_temporaries(const Body *body)
{
    const IrFunc *fn = body->fn;
    uint64_t bytes = 0;
    for (IrRef ref = 1; fn->module->vectors && ref < ir_op_count(fn); ref++)
        if (ir_type_of(fn, ref) == IR_C_VECTOR && body->statement[ref] > ref)
            bytes += ir_slot_size(IR_C_VECTOR);
    return bytes;
}

Frame c_plan_frame(const Body *body)
{
    const IrFunc *fn = body->fn;
    Frame frame = {.variable_bytes = size_of_variables(body, body->variables.count)};
    if (!(ir_symbol(fn->module, fn->symbol)->flags & IR_LARGE_FRAME))
        return frame;
    uint32_t hidden_bytes = IR_WORD * ((uint32_t)fn->module->settings.instances + body->notes_name);
    frame.needed = beyond_allowance(frame.variable_bytes);
    frame.needed_unoptimized = beyond_allowance(frame.variable_bytes + size_of_temporaries(body));
    frame.packs_arguments =
        size_of_variables(body, ir_arg_count(fn, 0)) + hidden_bytes > MOST_BYTES_IN_REGISTERS ||
        (ir_arg_count(fn, 0) && body->variables.at[0].type == IR_C_VECTOR);
    frame.has_stub = frame.packs_arguments || frame.needed_unoptimized;
    return frame;
}

static void declare_parameter(const Body *body, GString *out, uint32_t index)
{
    const Variable *parameter = &body->variables.at[index];
    if (ir_is_shaped(parameter->type))
        c_put_row_pointer(out, ir_shape(body->fn->module, parameter->type), parameter->name);
    else
        putf(out, "%s %s%s", c_type(ir_scalar(parameter->type)),
             ir_wrapper(parameter->type) == IR_POINTER ? "*" : "", parameter->name);
}

void c_put_function_head(const Body *body, const Frame *frame, GString *out,
                         char *const *parameters)
{
    const CModule *c = body->c;
    const IrSignature *signature = ir_signature_of(c->module, body->fn->symbol);
    const char *name = c->names[body->fn->symbol];
    if (!frame->has_stub) {
        c_put_definition_head(c, out, body->fn->symbol, parameters);
        return;
    }
    if (frame->packs_arguments) {
        putf(out, "struct arguments%s {\n", name);
        for (uint32_t i = 0; i < ir_arg_count(body->fn, 0); i++) {
            put_char(out, '\t');
            declare_parameter(body, out, i);
            put(out, ";\n");
        }
        put(out, "};\n\n");
    }
    put(out, "static LAKSA_NOINLINE");
    c_put_section(c, out, ir_symbol(c->module, body->fn->symbol));
    put_char(out, ' ');
    g_autofree char *body_name = g_strconcat("large", name, NULL);
    if (!frame->packs_arguments) {
        c_put_prototype(c, out, signature, body_name, parameters);
        return;
    }
    c_put_result_type(c, out, signature);
    c_emit(c, out, "%s(app_instance *self, const struct arguments%s *arguments)", body_name, name);
}

void c_print_stack_test(const Body *body, const Frame *frame, GString *out)
{
    const IrFunc *fn = body->fn;
    const IrSymbol *symbol = ir_symbol(fn->module, fn->symbol);
    if (!(symbol->flags & IR_CHECKS_STACK))
        return;
    /* What the calls may write grows with the target, as the allowance does. */
    uint32_t needed = beyond_allowance(symbol->frame);
    c_emit(body->c, out, "\tcheckstack(self, %u%s);\n", needed,
           needed ? " * LAKSA_FRAME_SCALE" : "");
    if (!(symbol->flags & IR_LARGE_FRAME))
        return;
    uint32_t first = fn->module->settings.instances;
    put(out, first ? "\treceive(self, 0);\n" : "");
    put(out, body->notes_name ? "\treceive(laksa_caller, 3);\n" : "");
    if (frame->packs_arguments)
        putf(out, "\treceive(arguments, %u);\n", first);
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++) {
        const char *name = body->variables.at[i].name;
        if (frame->packs_arguments) {
            put_char(out, '\t');
            declare_parameter(body, out, i);
            putf(out, " = arguments->%s;\n", name);
        } else if (body->users[ir_arg(fn, 0, i)].count) {
            putf(out, "\treceive(%s, %u);\n", name,
                 first + (uint32_t)size_of_variables(body, i) / IR_WORD);
        }
    }
}

void c_print_stub(const Body *body, const Frame *frame, GString *out, char *const *parameters)
{
    const CModule *c = body->c;
    const IrSignature *signature = ir_signature_of(c->module, body->fn->symbol);
    const char *name = c->names[body->fn->symbol];
    g_autoptr(GString) arguments = g_string_new(NULL);
    for (uint32_t i = 0; i < ir_arg_count(body->fn, 0); i++)
        putf(arguments, "%s%s", i ? ", " : "", body->variables.at[i].name);
    put_char(out, '\n');
    c_put_definition_head(c, out, body->fn->symbol, parameters);
    put(out, "\n{\n");
    if (frame->packs_arguments) {
        putf(out, "\tconst struct arguments%s arguments = {%s};\n", name, arguments->str);
        g_string_assign(arguments, "&arguments");
    }
    if (frame->needed != frame->needed_unoptimized)
        c_emit(c, out, "\tcheckstack(self, LAKSA_BY_OPTIMIZATION(%u, %u));\n", frame->needed,
               frame->needed_unoptimized);
    else if (frame->needed)
        c_emit(c, out, "\tcheckstack(self, %u);\n", frame->needed);
    putf(out, "\t%slarge%s", signature->result_count ? "return " : "", name);
    c_emit(c, out, arguments->len ? "(self, %s);\n}\n" : "(self)%s;\n}\n", arguments->str);
}
