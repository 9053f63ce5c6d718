/* Declares all of a function's variables at its top. */
#include "backend/body/body.h"
#include "ir/kernel/shape.h"

static bool is_plain(const Variable *variable)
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

void c_print_declarations(const Body *body, GString *out)
{
    uint32_t parameters = ir_arg_count(body->fn, 0);
    uint32_t types = 0;
    for (uint32_t i = parameters; i < body->variables.count; i++)
        if (is_plain(&body->variables.at[i]))
            types |= 1u << ir_scalar(body->variables.at[i].type);
        else
            declare_array_or_pointer(body, out, i);
    for (IrType type = 0; types >> type; type++) {
        uint32_t printed = 0;
        for (uint32_t i = parameters; types >> type & 1 && i < body->variables.count; i++) {
            if (ir_scalar(body->variables.at[i].type) != type || !is_plain(&body->variables.at[i]))
                continue;
            if (printed++ % 16 == 0) {
                put(out, printed > 1 ? ";\n\t" : "\t");
                put(out, c_type(type));
            }
            put(out, printed % 16 == 1 ? " " : ", ");
            c_put_variable(body, i);
        }
        put(out, printed ? ";\n" : "");
    }
    VEC_EACH (i, &body->variables) {
        if (body->variables.at[i].is_read)
            continue;
        put(out, "\t(void)");
        put(out, i < parameters ? "" : "&");
        c_put_variable(body, i);
        put(out, ";\n");
    }
}
