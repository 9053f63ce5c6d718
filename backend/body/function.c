/* One function of the emitc stage as C. */
#include "backend/body/frame.h"

enum {
    LONGEST_TRAP_NAME = 1000 /* C99 promises only short string literals */
};

static void print_name_note(GString *out, const char *name)
{
    size_t size = strnlen(name, LONGEST_TRAP_NAME);
    while (size && (name[size] & 0xc0) == 0x80)
        size--;
    put(out, "\tLAKSA_ARRIVE(");
    c_put_string(out, (Bytes){name, size});
    put(out, ");\n");
}

uint64_t c_print_function(CModule *c, GString *out, IrFunc *fn)
{
    const IrSignature *signature = ir_signature_of(c->module, fn->symbol);
    const IrSymbol *symbol = ir_symbol(c->module, fn->symbol);
    g_auto(GStrv) parameters = c_parameter_names(c, fn->symbol);

    Body body = {c, fn, .cfg = ir_cfg(fn),
                 .notes_name = c->options.trap_names && !(symbol->flags & IR_NEVER_TRAPS) &&
                               !symbol->shim.kind};
    c_form_expressions(&body);
    c_assign_variables(&body);
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++) {
        char *result = arena_array(&fn->scratch, char, 12);
        if (i >= signature->param_count)
            g_snprintf(result, 12, "r%u", i + 1 - signature->param_count);
        body.variables.at[i].name = i < signature->param_count ? parameters[i] : result;
    }

    if (c->options.source_map)
        c_name_locals(&body);

    Frame frame = c_plan_frame(&body);
    put_char(out, '\n');
    size_t start = out->len;
    c_mark_function(&body, out);
    c_put_function_head(&body, &frame, out, parameters);
    put(out, "\n{\n");
    if (body.notes_name)
        print_name_note(out, symbol->name);
    c_print_stack_test(&body, &frame, out);
    c_print_blocks(&body, out);
    put(out, "}\n");
    c_mark_function(&body, out);
    if (frame.has_stub)
        c_print_stub(&body, &frame, out, parameters);
    if (c->options.source_map)
        c_expand_marks(c, out, start);
    vec_free(&body.variables);
    return frame.variable_bytes;
}
