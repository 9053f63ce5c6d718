/* Prints ops by the formats of the op table. */
#include "ir/simd.h"
#include "ir/text/access.h"
#include "ir/text/printer.h"
#include "ir/text/syntax.h"

enum {
    DEEPEST_INDENT = 24 /* so that text stays linear in the nesting */
};

void ir_put_type_in(GString *out, const IrModule *module, IrType type, uint32_t space)
{
    ir_put_any_type(out, module, type);
    if (space && ir_wrapper(type) == IR_MEMREF)
        putf(g_string_truncate(out, out->len - 1), ", %u>", space);
}

static void put_type_of(const Printer *printer, IrRef value)
{
    const IrOp *op = ir_op(printer->fn, value);
    ir_put_type_in(printer->out, printer->fn->module, op->type,
                   op->code == IR_GET_GLOBAL ? ir_symbol_at(printer->fn, value)->space : 0);
}

static void put_value(const Printer *printer, IrRef value)
{
    const IrOp *op = ir_op(printer->fn, value);
    put_char(printer->out, '%');
    if (op->code == IR_CONST && ir_is_integer(op->type)) {
        put_char(printer->out, 'c');
        ir_put_number(printer->out, op->type, ir_bits_of(op));
        if (op->type != IR_INDEX)
            putf(printer->out, "_%s", op->type == IR_C_SIZE ? "size" : ir_scalars[op->type].text);
    } else if (ir_is_constant(value)) {
        gpointer name = g_hash_table_lookup(printer->constant_names, GUINT_TO_POINTER(value));
        put_unsigned(printer->out, GPOINTER_TO_UINT(name));
    } else {
        put_unsigned(printer->out, printer->names[value]);
    }
}

void printer_put_values(const Printer *printer, IrList list, bool types_only)
{
    for (uint32_t i = 0; i < list.count; i++) {
        put(printer->out, i ? ", " : "");
        if (types_only)
            put_type_of(printer, list.at[i]);
        else
            put_value(printer, list.at[i]);
    }
}

static void put_block(const Printer *printer, uint32_t block)
{
    put(printer->out, "^bb");
    put_unsigned(printer->out, block);
}

static void put_edge(const Printer *printer, uint32_t edge)
{
    IrList args = ir_edge_args(printer->fn, edge);
    put_block(printer, ir_edge(printer->fn, edge)->block);
    if (!args.count)
        return;
    put_char(printer->out, '(');
    printer_put_values(printer, args, false);
    put(printer->out, " : ");
    printer_put_values(printer, args, true);
    put_char(printer->out, ')');
}

void printer_indent(const Printer *printer, uint32_t levels)
{
    for (uint32_t i = MIN(printer->depth, DEEPEST_INDENT) + levels; i; i--)
        put(printer->out, "  ");
}

static void put_cases(const Printer *printer, const IrOp *op)
{
    put(printer->out, "default: ");
    put_edge(printer, op->branch.first_edge);
    for (uint32_t i = 0; i < ir_case_count(printer->fn, op); i++) {
        IrCase entry = ir_case(printer->fn, op, i);
        put(printer->out, ",\n");
        printer_indent(printer, 3);
        put_unsigned(printer->out, entry.value);
        put(printer->out, ": ");
        put_edge(printer, op->branch.first_edge + entry.edge);
    }
}

static void put_lanes(GString *out, const IrModule *module, uint32_t lanes)
{
    for (uint32_t i = 0; i < IR_SHUFFLE_LANES; i++)
        putf(out, "%s%u", i ? ", " : "[", ir_lane_at(module, lanes, i));
    put_char(out, ']');
}

static void put_slot(const Printer *printer, const IrOp *op, uint32_t index)
{
    const IrSlot *slot = &ir_ops[op->code].syntax->slots[index];
    const IrFunc *fn = printer->fn;
    GString *out = printer->out;
    uint32_t value = op->slot[index];
    /* clang-format off */
    switch (slot->kind) {
    case SLOT_VALUE:   put_value(printer, value); break;
    case SLOT_LIST:    printer_put_values(printer, ir_list(fn, value), false); break;
    case SLOT_NUMBERS: ir_put_array(out, "i32", ir_list(fn, value)); break;
    case SLOT_NUMBER:  put_unsigned(out, value); break;
    case SLOT_WORD:    put(out, slot->words[value]); break;
    case SLOT_SYMBOL:  ir_put_symbol_name(out, fn->module, value); break;
    case SLOT_LANES:   put_lanes(out, fn->module, value); break;
    case SLOT_STRING:  ir_put_string(out, bytes_of(fn->module->strings.at[value])); break;
    default:           put_edge(printer, op->branch.first_edge + index - 1);
    }
    /* clang-format on */
}

/* The named slots from `first` on. A number that is 0 is left out, and so is an empty string. */
static void put_attributes(const Printer *printer, const IrOp *op, uint32_t first)
{
    Dictionary dictionary = {printer->out, " {"};
    for (uint32_t i = first; i < 3; i++) {
        const IrSlot *slot = &ir_ops[op->code].syntax->slots[i];
        if (!slot->name ||
            ((slot->kind == SLOT_NUMBER || slot->kind == SLOT_STRING) && !op->slot[i]))
            continue;
        const char *quote = slot->kind == SLOT_WORD ? "\"" : "";
        put(dictionary_add(&dictionary, slot->name, true), quote);
        put_slot(printer, op, i);
        put(printer->out, quote);
    }
    dictionary_close(&dictionary);
}

static void put_operands(const Printer *printer, const IrOp *op, bool types_only)
{
    put_char(printer->out, '(');
    IR_EACH_OPERAND (i, printer->fn, op) {
        put(printer->out, i ? ", " : "");
        printer_put_values(printer, (IrList){ir_operand(printer->fn, op, i), 1}, types_only);
    }
    put_char(printer->out, ')');
}

void printer_put_result_types(const Printer *printer, IrRef ref)
{
    for (uint32_t i = 0, count = ir_result_count(printer->fn, ref); i < count; i++) {
        put(printer->out, i ? ", " : "");
        put_type_of(printer, ir_result(printer->fn, ref, i));
    }
}

void printer_put_function_type(const Printer *printer, IrRef ref)
{
    bool is_single = ir_result_count(printer->fn, ref) == 1;
    put_operands(printer, ir_op(printer->fn, ref), true);
    put(printer->out, is_single ? " -> " : " -> (");
    printer_put_result_types(printer, ref);
    put(printer->out, is_single ? "" : ")");
}

static void put_by_format(const Printer *printer, IrRef ref, const char *format)
{
    const IrFunc *fn = printer->fn;
    const IrOp *op = ir_op(fn, ref);
    const IrOpInfo *info = &ir_ops[op->code];
    IrList list = ir_listed_operands(fn, op);
    for (const char *at = format; *at; at++) {
        if (*at != '$') {
            put_char(printer->out, *at);
            continue;
        }
        /* clang-format off */
        switch (*++at) {
        case 'T': put_type_of(printer, ref); break;
        case 'a': put_type_of(printer, op->lhs); break;
        case 'b': put_type_of(printer, op->rhs); break;
        case 'e': ir_put_type(printer->out, ir_scalar(ir_type_of(fn, info->arity ? op->operand : ref))); break;
        case 'L': printer_put_values(printer, list, true); break;
        case 'F': printer_put_function_type(printer, ref); break;
        case 'S': put_cases(printer, op); break;
        case '>': put_block(printer, op[1].label.block); break;
        case 'D': put_attributes(printer, op, info->kinds[2] ? 2 : 1); break;
        case '[': at = list.count ? at : strstr(at, "$]") + 1; break;
        case ']': break;
        default: put_slot(printer, op, (uint32_t)(*at - '0'));
        }
        /* clang-format on */
    }
}

/* Upstream has a yield in each dialect that has regions. */
static const char *yield_name(const Printer *printer, IrRef yield)
{
    const IrRef *parent = printer->kernel_regions.parent;
    IrCode owner = ir_op(printer->fn, parent[parent[yield]])->code;
    return owner == IR_GENERIC                               ? "linalg.yield"
           : owner == IR_AFFINE_FOR || owner == IR_AFFINE_IF ? "affine.yield"
                                                             : "scf.yield";
}

static void put_op(const Printer *printer, IrRef ref)
{
    const IrFunc *fn = printer->fn;
    IrOp op = *ir_op(fn, ref);
    /* Inside a class upstream sees only its members, so other ops stand in for these two. */
    bool in_class = ir_symbol(fn->module, fn->symbol)->owner;
    bool calls_out =
        in_class && op.code == IR_C_CALL && !ir_symbol(fn->module, op.call.callee)->owner;
    if (in_class && op.code == IR_C_GET_GLOBAL)
        op.code =
            ir_is_shaped(op.type) && ir_symbol_at(fn, ref)->owner ? IR_C_GET_FIELD : IR_C_FIELD;

    const char *format = calls_out ? NULL : ir_ops[op.code].syntax->format;
    const char *quote = !format || op.code == IR_C_VARIABLE ? "\"" : "";
    put(printer->out, quote);
    put(printer->out, calls_out             ? "laksa.call"
                      : op.code == IR_YIELD ? yield_name(printer, ref)
                                            : ir_ops[op.code].name);
    put(printer->out, quote);
    if (format) {
        put_by_format(printer, ref, format);
        return;
    }
    put_operands(printer, &op, false);
    put_attributes(printer, &op, 0);
    put(printer->out, " : ");
    printer_put_function_type(printer, ref);
}

static void put_number_op(const Printer *printer, const IrOp *op)
{
    GString *out = printer->out;
    bool generic = printer->fn->stage == IR_STAGE_EMITC;
    putf(out, generic ? "\"%s\"() <{value = " : "%s ", constant_op_names[printer->fn->stage]);
    put(out, ir_has_lanes(op->type) ? "dense<" : "");
    ir_put_number(out, ir_lane_type(op->type), ir_bits_of(op));
    put(out, ir_has_lanes(op->type) ? ">" : "");
    if (op->type != IR_I1) {
        put(out, " : ");
        ir_put_type(out, op->type == IR_C_SIZE ? IR_INDEX : op->type);
    }
    if (generic) {
        put(out, "}> : () -> ");
        ir_put_type(out, op->type);
    }
}

static void define_constant(Printer *printer, IrRef value)
{
    gpointer key = GUINT_TO_POINTER(value);
    if (!ir_is_constant(value) || g_hash_table_contains(printer->constant_names, key))
        return;
    const IrOp *op = ir_op(printer->fn, value);
    bool named_by_value = op->code == IR_CONST && ir_is_integer(op->type);
    uint32_t name = named_by_value ? 0 : printer->next_name++;
    g_hash_table_insert(printer->constant_names, key, GUINT_TO_POINTER(name));

    printer_indent(printer, 2);
    put_value(printer, value);
    put(printer->out, " = ");
    if (op->code == IR_CONST)
        put_number_op(printer, op);
    else
        put_op(printer, value);
    put_char(printer->out, '\n');
}

void printer_define(Printer *printer, IrRef value)
{
    printer->names[value] = printer->next_name++;
    put_value(printer, value);
}

static void put_label(Printer *printer, IrRef ref)
{
    const IrFunc *fn = printer->fn;
    const IrOp *label = ir_op(fn, ref);
    const IrOp *before = ir_op(fn, ref - 1);
    if (!label->label.arg_count &&
        (ir_effects(before) & FX_NESTS || before->code == IR_REGION_ELSE))
        return;
    printer_indent(printer, 1);
    put_block(printer, label->label.block);
    for (uint32_t i = 0; i < label->label.arg_count; i++) {
        put(printer->out, i ? ", " : "(");
        printer_define(printer, ref + 1 + i);
        put(printer->out, ": ");
        put_type_of(printer, ref + 1 + i);
    }
    put(printer->out, label->label.arg_count ? "):\n" : ":\n");
}

static void end_region(Printer *printer, IrCode code)
{
    const IrOp *owner = ir_op(printer->fn, printer->regions[--printer->depth]);
    printer_indent(printer, 2);
    if (code == IR_REGION_ELSE) {
        put(printer->out, "} else {\n");
        printer->depth++;
        return;
    }
    put(printer->out, "}> ");
    put_block(printer, *ir_destination(owner));
    put_char(printer->out, '\n');
}

static void put_statement(Printer *printer, IrRef ref)
{
    unsigned effects = ir_effects(ir_op(printer->fn, ref));
    IrRef definer = effects & FX_REGIONS ? printer->kernel_regions.end[ref] : ref;
    uint32_t count = ir_result_count(printer->fn, definer);
    printer_indent(printer, 2);
    for (uint32_t i = 0; i < count; i++) {
        put(printer->out, i ? ", " : "");
        printer_define(printer, ir_result(printer->fn, definer, i));
    }
    put(printer->out, count ? " = " : "");
    if (effects & FX_KERNEL)
        print_kernel_op(printer, ref);
    else
        put_op(printer, ref);
    if (effects & FX_NESTS) {
        put(printer->out, " {");
        printer->regions[printer->depth++] = ref;
    }
    put_char(printer->out, '\n');
}

void ir_put_body(GString *out, IrFunc *fn)
{
    spell_out_accesses(fn);
    g_autoptr(GHashTable) constant_names = g_hash_table_new(NULL, NULL);
    Printer printer = {out,
                       fn,
                       .names = ir_per_op(fn, uint32_t),
                       .constant_names = constant_names,
                       .regions = ir_per_block(fn, IrRef),
                       .kernel_regions = ir_find_regions(fn)};
    put(out, "{\n");
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++)
        printer.names[ir_arg(fn, 0, i)] = printer.next_name++;
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, ir_op(fn, ref))
            define_constant(&printer, value);

    for (IrRef ref = 2; ref < ir_op_count(fn); ref++) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_LABEL)
            put_label(&printer, ref);
        else if (op->code == IR_REGION_ELSE || op->code == IR_REGION_END)
            end_region(&printer, op->code);
        else if (op->code == IR_REGIONS_END ||
                 (op->code == IR_REGION && printer.kernel_regions.parent[ref] != ref - 1))
            print_kernel_region_mark(&printer, ref);
        else if (!(ir_effects(op) & FX_MARKER))
            put_statement(&printer, ref);
    }
    put(out, "  }");
}
