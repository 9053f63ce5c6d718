/* The statements by which instantiation gives each object its first value. */
#include "backend/module/c_module.h"

static void print_table_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *table = ir_symbol(c->module, id);
    const char *name = c->names[id];
    putf(out, "\tlaksa_describe_table(&%s, ", c->objects[id]);
    if (table->flags & IR_FIXED)
        putf(out, "items%s, %u, 0, ", name, table->min);
    else if (c->module->settings.ram)
        c_emit(c, out, "self->items%s, 0, %u, ", name, ir_static_table_size(table));
    else
        put(out, "NULL, 0, 0, ");
    putf(out, "%s, '%c', %d);\n", c_max(c, table), ir_scalars[table->type].letter,
         ir_is_open(c->module, table));
}

static void print_segment_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *segment = ir_symbol(c->module, id);
    const char *name = c->names[id];
    size_t size = segment->flags & IR_PLACED ? 0 : segment->items.count + segment->bytes.size;
    bool is_copied = ir_holds_globals(c->module, segment);
    if (is_copied)
        c_emit(c, out, "\tmemcpy(self->items%s, known%s, sizeof known%s);\n", name, name, name);
    if (size)
        c_emit(c, out,
               is_copied ? "\t%s.items = self->items%s;\n\t%s.size = %zu;\n"
                         : "\t%s.items = items%s;\n\t%s.size = %zu;\n",
               c->objects[id], name, c->objects[id], size);
}

bool c_is_own_secondary_memory(const CModule *c, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    return symbol->kind == IR_MEMORY && id != c->memory && !(symbol->flags & IR_IMPORTED);
}

void c_print_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    const char *object = c->objects[id];
    if (symbol->flags & IR_IMPORTED || !c_has_object(symbol))
        return;
    if (ir_is_shaped(symbol->type)) {
        c_print_array_reset(c, out, id);
    } else if (symbol->kind == IR_GLOBAL &&
               symbol->type != IR_I128) { /* an initializer sets a vector */
        putf(out, "\t%s = ", object);
        if (symbol->value)
            c_put_number(out, ir_symbol_type_at(c->module, IR_STAGE_EMITC, symbol->type),
                         ir_bits_of(ir_constant(c->module, symbol->value)), false);
        put(out, symbol->value ? ";\n" : "0;\n");
    } else if (symbol->kind == IR_TABLE) {
        print_table_reset(c, out, id);
    } else if (symbol->kind == IR_TAG) {
        putf(out, "\tmemset(%s, 0, sizeof %s);\n", object, object);
        putf(out, "\t%s[0].i32 = %u;\n", object, ir_signature_of(c->module, id)->param_count);
    } else if (c_is_own_secondary_memory(c, id)) {
        c_emit(c, out, "\tlaksa_create_secondary(self, &%s, %u, %s, %d, %d);\n", object,
               symbol->min, c_max(c, symbol), !!(symbol->flags & IR_BYTE_PAGES),
               ir_is_open(c->module, symbol));
    } else if (ir_is_segment(symbol)) {
        print_segment_reset(c, out, id);
    }
}
