/* One function of the emitc stage as C. */
#include "backend/c/body.h"

enum {
    LONGEST_TRAP_NAME = 1000 /* C99 promises only short string literals */
};

/* A large frame could jump past the end of the stack, so the test comes before it is made. */
static void print_stack_stub(CModule *c, GString *out, uint32_t id, char *const *parameters)
{
    const IrSignature *signature = ir_signature_of(c->module, id);
    putf(out, "\n%s", c->storage);
    c_put_prototype(c, out, signature, c->names[id], parameters);
    putf(out, "\n{\n\tcheckstack(%u);\n\t", ir_symbol(c->module, id)->frame);
    if (signature->result_count) {
        c_put_value_type(c, out, signature->results[0]);
        put(out, "r0 = ");
    }
    putf(out, "large%s", c->names[id]);
    c_put_forwarding(c, out, signature, parameters, SIDE_SAME);
    put(out, signature->result_count ? "\tkeepframe();\n\treturn r0;\n}\n" : "\tkeepframe();\n}\n");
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

void c_print_function(CModule *c, GString *out, IrFunc *fn)
{
    const IrSignature *signature = ir_signature_of(c->module, fn->symbol);
    const IrSymbol *symbol = ir_symbol(c->module, fn->symbol);
    bool is_large = symbol->flags & IR_LARGE_FRAME;
    g_auto(GStrv) parameters = c_parameter_names(c, fn->symbol);
    g_autofree char *name = g_strconcat(is_large ? "large" : "", c->names[fn->symbol], NULL);

    Body body = {c, fn, .cfg = ir_cfg(fn),
                 .notes_name = c->options.trap_names && !(symbol->flags & IR_NEVER_TRAPS)};
    c_form_expressions(&body);
    c_assign_variables(&body);
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++) {
        char *result = arena_array(&fn->scratch, char, 12);
        if (i >= signature->param_count)
            g_snprintf(result, 12, "r%u", i + 1 - signature->param_count);
        body.variables.at[i].name = i < signature->param_count ? parameters[i] : result;
    }

    put_char(out, '\n');
    put(out, is_large ? "static LAKSA_NOINLINE" : c->storage);
    if (is_large) {
        c_put_section(c, out, symbol);
        put_char(out, ' ');
    }
    c_put_prototype(c, out, signature, name, parameters);
    put(out, "\n{\n");
    if (body.notes_name)
        print_name_note(out, symbol->name);
    c_print_blocks(&body, out);
    put(out, "}\n");
    if (is_large)
        print_stack_stub(c, out, fn->symbol, parameters);
    vec_free(&body.variables);
}
