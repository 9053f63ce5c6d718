/* Prints the ops that only kernels have, in upstream's custom syntax. */
#include "ir/text/kernel/affine_text.h"
#include "ir/text/printer.h"
#include "support/put.h"

typedef struct {
    Printer *printer;
    GString *out;
    IrRef ref;
    IrRef results; /* the op or the marker that has them */
    const IrProperties *properties;
    IrList left;    /* the operands that are yet to print */
    IrRef argument; /* the next of its first region */
} OpPrinter;

static void put_next(OpPrinter *self, const char *before, uint32_t count, const char *after)
{
    put(self->out, before);
    printer_put_values(self->printer, (IrList){self->left.at, count}, false);
    self->left = (IrList){self->left.at + count, self->left.count - count};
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
    ir_put_map_results(self->out, self->properties->maps, names, false);
}

static void put_types(const OpPrinter *self, IrList values)
{
    printer_put_values(self->printer, values, true);
}

static void put_part(OpPrinter *self, char letter)
{
    Printer *printer = self->printer;
    const IrFunc *fn = printer->fn;
    const IrOp *op = ir_op(fn, self->ref);
    const IrShape *shape = ir_is_shaped(op->type) ? ir_shape(fn->module, op->type) : &(IrShape){0};
    const IrProperties *properties = self->properties;
    GString *out = self->out;
    /* clang-format off */
    switch (letter) {
    case 'v': put_next(self, "", 1, ""); break;
    case 'i': put_next(self, "", self->left.count, ""); break;
    case 'T': printer_put_result_types(printer, self->results); break;
    case 'U': put_char(out, '('); put_part(self, 'T'); put_char(out, ')'); break;
    case 'O': put_types(self, ir_operands(fn, op)); break;
    case 'A': printer_define(printer, self->argument++); break;
    case '=':
        while (self->left.count) {
            put_part(self, 'A');
            put_next(self, " = ", 1, self->left.count > 1 ? ", " : ")");
        }
        break;
    case 'x': case 'y': case 'z': put_mixed(self, properties->lists[letter - 'x']); break;
    case 'r': put_groups(out, properties->groups); break;
    case 'h': put(out, " output_shape "); put_mixed(self, (IrIntegers){shape->sizes, shape->rank}); break;
    case 'n': put_signed(out, properties->number); break;
    case 'u': put(out, properties->is_unsigned ? " unsigned" : ""); break;
    case 'S': put(out, " step "); put_signed(out, properties->step); break;
    case 'q': ir_put_string(out, bytes_of(properties->name)); break;
    case 'd': ir_put_dense(out, shape, properties->data); put(out, " : "); put_part(self, 'T'); break;
    case 'm': case 's': put_applied(self, properties->maps, letter == 's'); break;
    case 'l': put(out, "max "); put_applied(self, &properties->maps[0], false); break;
    case 'L': put(out, "min "); put_applied(self, &properties->maps[1], false); break;
    case 'a': put_subscripts(self); break;
    case 'p': ir_put_bare_map(out, properties->maps, false); break;
    case ']': break;
    default: put_types(self, (IrList){ir_operand(fn, op, (uint32_t)(letter - '0')), 1});
    }
    /* clang-format on */
}

/* An optional group is printed if the first letter in it has something to say. */
static bool has_group(const OpPrinter *self, char letter)
{
    const IrFunc *fn = self->printer->fn;
    return letter == '='   ? self->left.count
           : letter == 'U' ? ir_result_count(fn, self->results)
                           : ir_type_of(fn, *ir_operand(fn, ir_op(fn, self->ref), 0)) != IR_INDEX;
}

/* Prints up to the first region. */
static void put_format(OpPrinter *self, const char *format)
{
    for (const char *at = format; *at && !g_str_has_prefix(at, "$R"); at++) {
        if (*at != '$')
            put_char(self->out, *at);
        else if (*++at != '[')
            put_part(self, *at);
        else if (!has_group(self, strchr(at, '$')[1]))
            at = strstr(at, "$]") + 1;
    }
}

static void put_foreign(OpPrinter *self)
{
    ir_put_string(self->out, bytes_of(self->properties->name));
    put_format(self, "($i) {");
    ir_put_kept(self->out, self->printer->fn->module, (uint32_t)self->properties->attributes);
    put(self->out, "} : ");
    printer_put_function_type(self->printer, self->ref);
}

static void put_typed_group(OpPrinter *self, const char *opening, uint32_t count)
{
    IrList values = {self->left.at, count};
    if (!count)
        return;
    put_next(self, opening, count, " : ");
    put_types(self, values);
    put_char(self->out, ')');
}

static void put_generic(OpPrinter *self)
{
    put(self->out, " {indexing_maps = [");
    for (uint32_t i = 0; i < self->left.count; i++) {
        put(self->out, i ? ", " : "");
        ir_put_map(self->out, &self->properties->maps[i], false);
    }
    put(self->out, "], iterator_types = [");
    for (uint32_t i = 0; i < self->properties->loop_count; i++)
        putf(self->out, "%s\"%s\"", i ? ", " : "",
             self->properties->reduction_loops >> i & 1 ? "reduction" : "parallel");
    put(self->out, "]}");
    put_typed_group(self, " ins(", (uint32_t)self->properties->input_count);
    put_typed_group(self, " outs(", self->left.count);
    put_char(self->out, ' ');
}

static void put_label(Printer *printer, IrRef region)
{
    uint32_t count = ir_region_arg_count(printer->fn, region);
    if (!count)
        return;
    put_char(printer->out, '\n');
    printer_indent(printer, 1);
    for (uint32_t i = 0; i < count; i++) {
        put(printer->out, i ? ", " : "^bb0(");
        printer_define(printer, ir_region_arg(region, i));
        put(printer->out, ": ");
        ir_put_any_type(printer->out, printer->fn->module,
                        ir_type_of(printer->fn, ir_region_arg(region, i)));
    }
    put(printer->out, "):");
}

static OpPrinter op_printer(Printer *printer, IrRef ref)
{
    const IrOp *op = ir_op(printer->fn, ref);
    IrRef results = ir_effects(op) & FX_REGIONS ? printer->kernel_regions.end[ref] : ref;
    return (OpPrinter){printer,
                       printer->out,
                       ref,
                       results,
                       ir_properties(printer->fn, op),
                       ir_operands(printer->fn, op),
                       ir_body_arg(ref, 0)};
}

void print_kernel_op(Printer *printer, IrRef ref)
{
    IrCode code = ir_op(printer->fn, ref)->code;
    OpPrinter self = op_printer(printer, ref);
    if (code == IR_FOREIGN) {
        put_foreign(&self);
        return;
    }
    put(self.out, ir_ops[code].name);
    if (code == IR_GENERIC)
        put_generic(&self);
    else
        put_format(&self, ir_ops[code].syntax->format);
    if (!(ir_ops[code].effects & FX_REGIONS))
        return;
    put_char(self.out, '{');
    printer->depth++;
    if (code == IR_GENERIC)
        put_label(printer, ir_first_region(ref));
}

void print_kernel_region_mark(Printer *printer, IrRef ref)
{
    OpPrinter owner = op_printer(printer, printer->kernel_regions.parent[ref]);
    IrCode code = ir_op(printer->fn, owner.ref)->code;
    printer->depth--;
    printer_indent(printer, 2);
    put_char(printer->out, '}');
    if (ir_op(printer->fn, ref)->code == IR_REGION) {
        put(printer->out, code == IR_WHILE ? " do {" : " else {");
        printer->depth++;
        put_label(printer, ref);
    } else if (code == IR_GENERIC) {
        put_format(&owner, "$[ -> $U$]");
    }
    put_char(printer->out, '\n');
}
