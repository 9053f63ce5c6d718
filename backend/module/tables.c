/* Tables, and the records that a function's reference points to. */
#include "backend/module/c_module.h"

enum {
    TAGS_A_LINE = 32,
    FUNCTIONS_A_LINE = 4
};

static const char *type_record(const CModule *c, const IrSignature *signature)
{
    return c_format(c, "laksa_type_%.*s_%s%s%s", (int)signature->param_count, signature->letters,
                    signature->letters + signature->param_count + 1,
                    signature->refinement ? "_" : "", c->module->strings.at[signature->refinement]);
}

const char *c_part(const CModule *c, uint32_t id, IrPart part)
{
    const IrSignature *callee = c_callee_of(c, id);
    return part == IR_PART_TYPE_NAME ? c_type_text(c, callee->letters, callee->refinement)
           : part == IR_PART_TYPE    ? c_format(c, "&%s", type_record(c, callee))
                                     : c_format(c, "%s%s", ir_part_names[part], c->names[id]);
}

void c_print_references(CModule *c)
{
    /* By signature. A record is printed before the first function that needs it. */
    g_autofree const char **thunks = g_new0(const char *, c->module->signatures.count);
    g_autofree const char **records = g_new0(const char *, c->module->signatures.count);
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION)
        if (ir_symbol(c->module, id)->shim.kind == IR_SHIM_THUNK)
            thunks[ir_symbol(c->module, id)->shim.callee_signature] = c->names[id];
    IR_EACH_SYMBOL (id, c->module, IR_FUNCTION) {
        uint32_t type = ir_symbol(c->module, id)->signature;
        const IrSignature *signature = ir_signature_of(c->module, id);
        if (!c_has_object(ir_symbol(c->module, id)))
            continue;
        if (!records[type]) {
            records[type] = type_record(c, signature);
            putf(c->out, "static const laksa_type %s = {%s, %s, %s};\n", records[type],
                 c_type_text(c, signature->letters, signature->refinement),
                 thunks[type] ? thunks[type] : "NULL", thunks[type] ? "laksa_enter" : "NULL");
        }
        c_define(c, "const laksa_function ", "ref", c->names[id], "");
        putf(c->out, " = {&%s, (laksa_code)%s};\n", records[type], c->names[id]);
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

void c_print_table_items(CModule *c, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    if (table->tags)
        print_dispatch_arrays(c, id);
    if (table->flags & IR_FIXED && c_has_object(table))
        c_print_elements(c, "items", id);
    else if (!(table->flags & (IR_FIXED | IR_IMPORTED)) && c->module->settings.ram)
        c_define_state(c, id, "laksa_ref ", "items", c->names[id],
                       MAX(ir_static_table_size(table), 1));
}
