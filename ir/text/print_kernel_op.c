/* Prints the ops that only kernels have, in upstream's custom syntax. */
#include "ir/text/affine_text.h"
#include "ir/text/printer.h"
#include "support/put.h"

typedef struct {
    Printer *printer;
    GString *out;
    IrRef ref;
    const IrDetail *detail;
    IrList left; /* the operands that are yet to print */
} OpPrinter;

static IrList take(OpPrinter *self, uint32_t count)
{
    IrList taken = {self->left.at, count};
    self->left = (IrList){self->left.at + count, self->left.count - count};
    return taken;
}

static void put_next(OpPrinter *self, const char *before, uint32_t count, const char *after)
{
    put(self->out, before);
    printer_put_values(self->printer, take(self, count), false);
    put(self->out, after);
}

static void put_mixed(OpPrinter *self, IrIntegers list)
{
    put_char(self->out, '[');
    for (uint32_t i = 0; i < list.count; i++) {
        put(self->out, i ? ", " : "");
        if (list.at[i] == IR_DYNAMIC)
            put_next(self, "", 1, "");
        else
            put_signed(self->out, list.at[i]);
    }
    put_char(self->out, ']');
}

static void put_groups(GString *out, IrIntegers groups)
{
    put_char(out, '[');
    for (uint32_t group = 0, next = 0; group < groups.count; group++) {
        for (int64_t i = 0; i < groups.at[group]; i++)
            putf(out, "%s%u", i ? ", " : group ? ", [" : "[", next++);
        put_char(out, ']');
    }
    put_char(out, ']');
}

static void put_applied(OpPrinter *self, const IrMap *map, bool is_set)
{
    ir_put_map(self->out, map, is_set);
    put_next(self, "(", map->dimension_count, ")");
    if (map->symbol_count)
        put_next(self, "[", map->symbol_count, "]");
}

static void put_subscripts(OpPrinter *self)
{
    g_auto(GStrv) names = g_new0(char *, self->left.count + 1);
    size_t start = self->out->len;
    for (uint32_t i = 0; self->left.count; i++) {
        put_next(self, "", 1, "");
        names[i] = g_strdup(self->out->str + start);
        g_string_truncate(self->out, start);
    }
    ir_put_subscripts(self->out, self->detail->maps, names);
}

static void put_part(OpPrinter *self, char letter)
{
    const IrFunc *fn = self->printer->fn;
    const IrOp *op = ir_op(fn, self->ref);
    const IrDetail *detail = self->detail;
    GString *out = self->out;
    /* clang-format off */
    switch (letter) {
    case 'v': put_next(self, "", 1, ""); break;
    case 'i': put_next(self, "", self->left.count, ""); break;
    case 'T': printer_put_result_types(self->printer, self->ref); break;
    case 'x': case 'y': case 'z': put_mixed(self, detail->lists[letter - 'x']); break;
    case 'r': put_groups(out, detail->lists[0]); break;
    case 'm': put_applied(self, detail->maps, false); break;
    case 'a': put_subscripts(self); break;
    case 'p': ir_put_bare_map(out, detail->maps); break;
    case 'n': put_signed(out, detail->number); break;
    case 'q': ir_put_string(out, bytes_of(detail->name)); break;
    case 'h':
        put(out, " output_shape ");
        put_mixed(self, (IrIntegers){ir_shape_of(fn, self->ref)->sizes, ir_shape_of(fn, self->ref)->rank});
        break;
    case 'd':
        ir_put_dense(out, ir_shape_of(fn, self->ref), detail->data);
        put(out, " : ");
        ir_put_any_type(out, fn->module, op->type);
        break;
    default: ir_put_any_type(out, fn->module, ir_type_of(fn, *ir_operand(fn, op, (uint32_t)(letter - '0'))));
    }
    /* clang-format on */
}

static void put_foreign(OpPrinter *self)
{
    ir_put_string(self->out, bytes_of(self->detail->name));
    put_next(self, "(", self->left.count, ") {");
    ir_put_kept(self->out, self->printer->fn->module, (uint32_t)self->detail->number);
    put(self->out, "} : ");
    printer_put_function_type(self->printer, self->ref);
}

static void put_results(const OpPrinter *self)
{
    IrRef end = self->printer->kernel_regions.end[self->ref];
    if (!ir_result_count(self->printer->fn, end))
        return;
    put(self->out, " -> (");
    printer_put_result_types(self->printer, end);
    put_char(self->out, ')');
}

/* "%argument = %operand, ..." for the operands that are left. */
static void put_assignments(OpPrinter *self, IrRef argument)
{
    for (const char *separator = ""; self->left.count; separator = ", ") {
        put(self->out, separator);
        printer_define(self->printer, argument++);
        put_next(self, " = ", 1, "");
    }
}

static void put_for(OpPrinter *self, IrCode code)
{
    IrRef counter = self->ref + 2;
    IrType type = ir_type_of(self->printer->fn, counter);
    put(self->out, code == IR_FOR && self->detail->number ? " unsigned " : " ");
    printer_define(self->printer, counter);
    if (code == IR_FOR) {
        put_next(self, " = ", 1, "");
        put_next(self, " to ", 1, "");
        put_next(self, " step ", 1, "");
    } else {
        put(self->out, " = max ");
        put_applied(self, &self->detail->maps[0], false);
        put(self->out, " to min ");
        put_applied(self, &self->detail->maps[1], false);
        putf(self->out, " step %" G_GINT64_FORMAT, self->detail->number);
    }
    if (self->left.count) {
        put(self->out, " iter_args(");
        put_assignments(self, counter + 1);
        put_char(self->out, ')');
        put_results(self);
    }
    if (type != IR_INDEX)
        putf(self->out, " : %s", ir_scalars[type].text);
}

static void put_while(OpPrinter *self)
{
    IrList operands = self->left;
    put(self->out, " (");
    put_assignments(self, self->ref + 2);
    put(self->out, ") : (");
    printer_put_values(self->printer, operands, true);
    put(self->out, ") -> (");
    printer_put_result_types(self->printer, self->printer->kernel_regions.end[self->ref]);
    put_char(self->out, ')');
}

static void put_typed_group(OpPrinter *self, const char *opening, uint32_t count)
{
    IrList values = {self->left.at, count};
    if (!count)
        return;
    put_next(self, opening, count, " : ");
    printer_put_values(self->printer, values, true);
    put_char(self->out, ')');
}

static void put_generic(OpPrinter *self)
{
    put(self->out, " {indexing_maps = [");
    for (uint32_t i = 0; i < self->left.count; i++) {
        put(self->out, i ? ", " : "");
        ir_put_map(self->out, &self->detail->maps[i], false);
    }
    put(self->out, "], iterator_types = [");
    for (uint32_t i = 0; i < self->detail->lists[0].count; i++)
        putf(self->out, "%s\"%s\"", i ? ", " : "",
             self->detail->lists[0].at[i] ? "reduction" : "parallel");
    put(self->out, "]}");
    put_typed_group(self, " ins(", (uint32_t)self->detail->number);
    put_typed_group(self, " outs(", self->left.count);
}

static void put_label(Printer *printer, IrRef region)
{
    uint32_t count = ir_op(printer->fn, region)->a;
    if (!count)
        return;
    put_char(printer->out, '\n');
    printer_indent(printer, 1);
    for (uint32_t i = 0; i < count; i++) {
        put(printer->out, i ? ", " : "^bb0(");
        printer_define(printer, region + 1 + i);
        put(printer->out, ": ");
        ir_put_any_type(printer->out, printer->fn->module, ir_type_of(printer->fn, region + 1 + i));
    }
    put(printer->out, "):");
}

static void put_opening(OpPrinter *self, IrCode code)
{
    if (code == IR_FOR || code == IR_AFFINE_FOR) {
        put_for(self, code);
    } else if (code == IR_WHILE) {
        put_while(self);
    } else if (code == IR_GENERIC) {
        put_generic(self);
    } else {
        put_next(self, " ", code == IR_IF, "");
        if (code == IR_AFFINE_IF)
            put_applied(self, self->detail->maps, true);
        put_results(self);
    }
    put(self->out, " {");
    self->printer->depth++;
    if (code == IR_GENERIC)
        put_label(self->printer, self->ref + 1);
}

void print_kernel_op(Printer *printer, IrRef ref)
{
    const IrOp *op = ir_op(printer->fn, ref);
    OpPrinter self = {printer, printer->out, ref, ir_detail(printer->fn, op),
                      ir_operands(printer->fn, op)};
    if (op->code == IR_FOREIGN) {
        put_foreign(&self);
        return;
    }
    put(self.out, ir_ops[op->code].name);
    if (ir_effects(op) & FX_REGIONS)
        put_opening(&self, op->code);
    for (const char *at = ir_ops[op->code].syntax->format; at && *at; at++) {
        if (*at == '$')
            put_part(&self, *++at);
        else
            put_char(self.out, *at);
    }
}

void print_kernel_region_mark(Printer *printer, IrRef ref)
{
    IrRef owner = printer->kernel_regions.parent[ref];
    IrCode code = ir_op(printer->fn, owner)->code;
    printer->depth--;
    printer_indent(printer, 2);
    put_char(printer->out, '}');
    if (ir_op(printer->fn, ref)->code == IR_REGION) {
        put(printer->out, code == IR_WHILE ? " do {" : " else {");
        printer->depth++;
        put_label(printer, ref);
    } else if (code == IR_GENERIC) {
        put_results(&(OpPrinter){printer, printer->out, .ref = owner});
    }
    put_char(printer->out, '\n');
}
