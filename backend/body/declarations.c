/* Declares all of a function's variables at its top. */
#include "backend/body/body.h"
#include "ir/kernel/shape.h"

enum {
    VARIABLES_PER_LINE = 16
};

static bool is_scalar(const Variable *variable)
{
    return !variable->is_pointer && !ir_is_shaped(variable->type);
}

static void declare_array_or_pointer(const Body *body, GString *out, uint32_t index)
{
    const Variable *variable = &body->variables.at[index];
    g_autofree char *name = g_strdup_printf("v%u", index - ir_arg_count(body->fn, 0));
    put_char(out, '\t');
    if (!ir_is_shaped(variable->type))
        putf(out, "%s *%s", c_element_type(ir_scalar(variable->type), false), name);
    else if (variable->is_pointer)
        c_put_row_pointer(out, ir_shape(body->fn->module, variable->type), name);
    else
        c_put_array(out, ir_shape(body->fn->module, variable->type), name, false);
    put(out, ";\n");
}

static void declare_scalars(const Body *body, GString *out, IrType type)
{
    uint32_t count = 0;
    for (uint32_t i = ir_arg_count(body->fn, 0); i < body->variables.count; i++) {
        if (!is_scalar(&body->variables.at[i]) || ir_scalar(body->variables.at[i].type) != type)
            continue;
        if (count % VARIABLES_PER_LINE == 0) {
            put(out, count ? ";\n\t" : "\t");
            put(out, c_type(type));
        }
        put(out, count++ % VARIABLES_PER_LINE ? ", " : " ");
        c_put_variable(body, i);
    }
    put(out, ";\n");
}

void c_print_declarations(const Body *body, GString *out)
{
    uint32_t parameters = ir_arg_count(body->fn, 0);
    bool has_scalars[IR_SCALAR_COUNT] = {0};
    for (uint32_t i = parameters; i < body->variables.count; i++)
        if (is_scalar(&body->variables.at[i]))
            has_scalars[ir_scalar(body->variables.at[i].type)] = true;
        else
            declare_array_or_pointer(body, out, i);
    for (IrType type = 0; type < IR_SCALAR_COUNT; type++)
        if (has_scalars[type])
            declare_scalars(body, out, type);
    /* Compilers warn of a variable that nothing reads. */
    VEC_EACH (i, &body->variables) {
        if (body->variables.at[i].is_read)
            continue;
        put(out, i < parameters ? "\t(void)" : "\t(void)&");
        c_put_variable(body, i);
        put(out, ";\n");
    }
}
