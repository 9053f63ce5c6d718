/* Declares all of a function's variables at its top. */
#include "backend/body/body.h"

enum {
    VARIABLES_PER_LINE = 16
};

static bool is_scalar(const Variable *variable)
{
    return !variable->is_pointer && !ir_is_shaped(variable->type);
}

void c_declare_variable(const Body *body, uint32_t index)
{
    Variable variable = body->variables.at[index];
    const char *name =
        variable.name ? variable.name : c_format(body->c, "v%u", index - ir_arg_count(body->fn, 0));
    put_char(body->out, '\t');
    if (!variable.is_pointer)
        c_put_declaration(body->c, body->out, variable.type, name, false);
    else if (ir_is_shaped(variable.type))
        c_put_row_pointer(body->c, body->out, variable.type, name);
    else
        putf(body->out, "%s *%s", c_element_type(ir_scalar(variable.type), false), name);
}

static void declare_scalars(const Body *body, IrType type)
{
    uint32_t count = 0;
    for (uint32_t i = ir_arg_count(body->fn, 0); i < body->variables.count; i++) {
        if (!is_scalar(&body->variables.at[i]) || ir_scalar(body->variables.at[i].type) != type)
            continue;
        if (count % VARIABLES_PER_LINE == 0) {
            put(body->out, count ? ";\n\t" : "\t");
            put(body->out, c_type(type));
        }
        put(body->out, count++ % VARIABLES_PER_LINE ? ", " : " ");
        c_put_variable(body, i);
    }
    put(body->out, ";\n");
}

void c_print_declarations(const Body *body)
{
    uint32_t parameters = ir_arg_count(body->fn, 0);
    bool has_scalars[IR_SCALAR_COUNT] = {0};
    for (uint32_t i = parameters; i < body->variables.count; i++) {
        if (is_scalar(&body->variables.at[i])) {
            has_scalars[ir_scalar(body->variables.at[i].type)] = true;
        } else {
            c_declare_variable(body, i);
            put(body->out, ";\n");
        }
    }
    for (IrType type = 0; type < IR_SCALAR_COUNT; type++)
        if (has_scalars[type])
            declare_scalars(body, type);
    /* Compilers warn of a variable that nothing reads. */
    VEC_EACH (i, &body->variables) {
        if (body->variables.at[i].is_read)
            continue;
        put(body->out, i < parameters ? "\t(void)" : "\t(void)&");
        c_put_variable(body, i);
        put(body->out, ";\n");
    }
}
