/* Tables, and the records that a function's reference points to. */
#include "backend/module/c_module.h"

enum {
    TAGS_A_LINE = 32,
    FUNCTIONS_A_LINE = 4
};

static void put_type_record(const CModule *c, GString *out, const IrSignature *signature)
{
    putf(out, "laksa_type_%.*s_%s%s%s", (int)signature->param_count, signature->letters,
         signature->letters + signature->param_count + 1, signature->refinement ? "_" : "",
         c->module->strings.at[signature->refinement]);
}

void c_put_part(const CModule *c, GString *out, uint32_t id, IrPart part)
{
    const IrSignature *callee =
        &c->module->signatures.at[ir_symbol(c->module, id)->shim.callee_signature];
    if (part == IR_PART_TYPE_NAME) {
        c_put_type_text(c, out, callee->letters, callee->refinement);
    } else if (part == IR_PART_TYPE) {
        put_char(out, '&');
        put_type_record(c, out, callee);
    } else {
        putf(out, "%s%s", ir_part_names[part], c->names[id]);
    }
}

void c_print_references(CModule *c)
{
    GString *out = c->out;
    g_autofree const char **thunks = g_new0(const char *, c->module->signatures.count);
    g_autofree bool *has_record = g_new0(bool, c->module->signatures.count);
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION)
        if (ir_symbol(c->module, id)->shim.kind == IR_SHIM_THUNK)
            thunks[ir_symbol(c->module, id)->shim.callee_signature] = c->names[id];
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION) {
        const IrSymbol *function = ir_symbol(c->module, id);
        const IrSignature *signature = ir_signature_of(c->module, id);
        if (!(function->flags & IR_REFERENCED))
            continue;
        if (!has_record[function->signature]) {
            const char *thunk = thunks[function->signature];
            has_record[function->signature] = true;
            put(out, "static const laksa_type ");
            put_type_record(c, out, signature);
            put(out, " = {");
            c_put_type_text(c, out, signature->letters, signature->refinement);
            putf(out, ", %s, %s};\n", thunk ? thunk : "NULL", thunk ? "laksa_enter" : "NULL");
        }
        c_define(c, "const laksa_function ", "ref", c->names[id], "");
        put(out, " = {&");
        put_type_record(c, out, signature);
        putf(out, ", (laksa_code)%s};\n", c->names[id]);
    }
}

/* The arrays that the dispatchers of a fixed table read. C has no empty array. */
static void print_dispatch_arrays(const CModule *c, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *padding = table->min ? "" : "0";
    uint32_t highest = 0;
    VEC_EACH (i, &table->items)
        highest = MAX(highest, table->tags[i]);
    putf(c->out, "static const %s tags%s[] = {%s", highest <= UINT8_MAX ? "u8" : "u32",
         c->names[id], padding);
    VEC_EACH (i, &table->items)
        putf(c->out, "%s%u,", i % TAGS_A_LINE ? "" : "\n\t", table->tags[i]);
    putf(c->out, "};\nstatic const laksa_code code%s[] = {%s", c->names[id], padding);
    VEC_EACH (i, &table->items) {
        bool is_called = table->tags[i] > IR_TAG_NEVER_CALLED;
        putf(c->out, "%s%s%s,", i % FUNCTIONS_A_LINE ? " " : "\n\t",
             is_called ? "(laksa_code)" : "", is_called ? c->names[table->items.at[i]] : "NULL");
    }
    put(c->out, "};\n");
}

void c_print_table(CModule *c, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *name = c->names[id];
    if (table->flags & IR_IMPORTED) {
        c_define_import(c, id, "laksa_table");
        return;
    }
    if (table->tags)
        print_dispatch_arrays(c, id);
    if (table->flags & IR_FIXED && !(table->flags & IR_REFERENCED))
        return;
    if (table->flags & IR_FIXED) {
        putf(c->out, "static const laksa_ref items%s[] = ", name);
        c_put_elements(c, c->out, &table->items);
    } else if (c->module->settings.ram) {
        c_define_state(c, id, "laksa_ref ", "items", name, MAX(ir_static_table_size(table), 1));
    }
    c_define_state(c, id, "laksa_table ", "", name, 0);
}
