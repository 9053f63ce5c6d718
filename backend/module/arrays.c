/* The arrays that are globals of a kernel. */
#include "backend/module/c_module.h"
#include "ir/kernel/shape.h"

enum {
    LINE = 96,
    LONGEST_SPLAT = 1 << 22 /* so that a line of input cannot become gigabytes of C */
};

/* An array with a float that has no literal, such as a NaN, is given as integers. */
static bool needs_bits(const IrShape *shape, Bytes data)
{
    int64_t count = ir_is_splat(data, shape->element) ? 1 : ir_element_count(shape);
    for (int64_t i = 0; data.size && ir_is_float(shape->element) && i < count; i++)
        if (!c_has_literal(shape->element, ir_dense_element(data, shape->element, i)))
            return true;
    return false;
}

static void put_elements(GString *out, const IrShape *shape, Bytes data)
{
    size_t line_start = out->len - LINE;
    for (int64_t i = 0, count = ir_element_count(shape); i < count; i++) {
        put(out, i ? "," : "");
        bool breaks = out->len - line_start >= LINE && count > 8;
        line_start = breaks ? out->len : line_start;
        put(out, breaks ? "\n\t" : " ");
        ir_put_brackets(out, shape, i, '{');
        c_put_number(out, shape->element, ir_dense_element(data, shape->element, i), false);
        ir_put_brackets(out, shape, i + 1, '}');
    }
}

static bool is_zero(Bytes data)
{
    return !data.size || (!data.data[0] && !memcmp(data.data, data.data + 1, data.size - 1));
}

static void print_constant(CModule *c, uint32_t id, const char *role)
{
    const IrSymbol *global = ir_symbol(c->module, id);
    const IrShape *shape = ir_shape(c->module, global->type);
    const char *name = c->names[id];
    IrShape stored = *shape;
    bool is_union = needs_bits(shape, global->dense);
    /* A linker section cannot hold both constants and variables. */
    const char *qualifier = *role || !c->section_has_state[global->section] ? "const " : "";
    const char *dimensions = c_dimensions(c, global->type, 0);
    const char *element = c_element_type(shape->element, false);
    if (is_union) {
        stored.element = shape->element == IR_F32 ? IR_U32 : IR_U64;
        putf(c->shared, "typedef union {\n\t%s bits%s;\n\t%s values%s;\n} type%s;\n",
             c_type(stored.element), dimensions, element, dimensions, name);
        putf(c->shared, "#define %s%s items%s.values\n", role, name, name);
        c_define(c, c_format(c, "%stype%s ", qualifier, name), "items", name, "");
    } else {
        c_define(c, c_format(c, "%s%s ", qualifier, element), role, name, dimensions);
    }
    if (!*role)
        c_put_section(c, c->out, global);
    put(c->out, is_union ? " = {" : " =");
    if (is_zero(global->dense))
        putf(c->out, " %.*s0%.*s", (int)shape->rank, "{{{{{{{{{{{{", (int)shape->rank,
             "}}}}}}}}}}}}");
    else
        put_elements(c->out, &stored, global->dense);
    put(c->out, is_union ? "};\n" : ";\n");
}

static bool is_filled(const IrShape *shape, Bytes data)
{
    return ir_is_splat(data, shape->element) && !is_zero(data);
}

void c_print_array(CModule *c, uint32_t id)
{
    const IrSymbol *global = ir_symbol(c->module, id);
    const IrShape *shape = ir_shape(c->module, global->type);
    const char *name = c->names[id];
    if (global->flags & IR_FIXED && is_filled(shape, global->dense) &&
        ir_element_count(shape) > LONGEST_SPLAT) {
        ir_refuse(c->module, global->location,
                  "C must spell out each element of this constant, and the limit is %d: fill a "
                  "buffer instead",
                  LONGEST_SPLAT);
        return;
    }
    if (global->flags & IR_FIXED) {
        /* Classes that use the same weights share them. */
        const char *twin =
            global->dense.size ? g_hash_table_lookup(c->constants, global->dense.data) : NULL;
        if (twin)
            putf(c->shared, "#define %s %s\n", name, twin);
        else
            print_constant(c, id, "");
        g_hash_table_insert(c->constants, (gpointer)global->dense.data, (gpointer)name);
        return;
    }
    if (global->flags & IR_ARENA) {
        c_define_state(c, id, "uint64_t ", "items", name, (uint32_t)(shape->sizes[0] + 7) / 8);
        c_define_cast(c, id, "((s8 *)", "items");
    } else if (!global->owner) {
        c_define_array_state(c, id, c_format(c, "%s ", c_element_type(shape->element, true)), "",
                             name, c_dimensions(c, global->type, 0));
    }
    if (!is_zero(global->dense) && !is_filled(shape, global->dense))
        print_constant(c, id, "known");
}

void c_print_array_reset(const CModule *c, GString *out, uint32_t id)
{
    const IrSymbol *global = ir_symbol(c->module, id);
    const IrShape *shape = ir_shape(c->module, global->type);
    const char *name = c->objects[id];
    const char *element = c_element_type(shape->element, false);
    if (global->flags & (IR_FIXED | IR_ARENA))
        return;
    if (is_filled(shape, global->dense)) {
        putf(out, "\tfor (size_t i = 0; i < %" G_GINT64_FORMAT "; i++)\n\t\t((%s *)%s)[i] = ",
             ir_element_count(shape), element, name);
        c_put_number(out, shape->element, ir_dense_element(global->dense, shape->element, 0),
                     false);
        put(out, ";\n");
    } else if (is_zero(global->dense)) {
        putf(out, "\tmemset(%s, 0, sizeof %s);\n", name, name);
    } else {
        putf(out, "\tmemcpy(%s, known%s, sizeof %s);\n", name, c->names[id], name);
    }
}
