/* Prints a body, and each op by its format in the op table. */
#include "ir/simd.h"
#include "ir/text/syntax.h"

enum {
    DEEPEST_INDENT = 24 /* so that text stays linear in the nesting */
};

/* How far the printer has come in one op. */
typedef struct {
    IrOp op;
    IrRef ref;
    IrRef results;      /* the op or the marker that has them */
    const char *format; /* what is left of it */
    IrList operands;
    uint32_t next_operand, next_slot;
    IrRef next_argument; /* of its first region */
} Cursor;

typedef struct {
    GString *out;
    IrFunc *fn;
    uint32_t *names; /* by op */
    uint32_t next_name;
    GHashTable *constant_names;
    IrRegions regions; /* of a kernel */
    Cursor at;
    bool has_next_region;
    VEC(Cursor) open_ops; /* those whose regions are being printed */
} Printer;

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

static void put_values(const Printer *printer, IrList list, bool types_only)
{
    for (uint32_t i = 0; i < list.count; i++) {
        put(printer->out, i ? ", " : "");
        if (types_only)
            put_type_of(printer, list.at[i]);
        else
            put_value(printer, list.at[i]);
    }
}

/* Gives the value a name, and prints that. */
static void define(Printer *printer, IrRef value)
{
    printer->names[value] = printer->next_name++;
    put_value(printer, value);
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
    put_values(printer, args, false);
    put(printer->out, " : ");
    put_values(printer, args, true);
    put_char(printer->out, ')');
}

static void indent(const Printer *printer, uint32_t levels)
{
    for (uint32_t i = MIN(printer->open_ops.count, DEEPEST_INDENT) + levels; i; i--)
        put(printer->out, "  ");
}

static void put_cases(const Printer *printer, const IrOp *op)
{
    put(printer->out, "default: ");
    put_edge(printer, op->branch.first_edge);
    for (uint32_t i = 0; i < ir_case_count(printer->fn, op); i++) {
        IrCase entry = ir_case(printer->fn, op, i);
        put(printer->out, ",\n");
        indent(printer, 3);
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

static void put_slot(Printer *printer, uint32_t index)
{
    const IrOp *op = &printer->at.op;
    const IrSlot *slot = &ir_ops[op->code].syntax->slots[index];
    const IrFunc *fn = printer->fn;
    GString *out = printer->out;
    uint32_t value = op->slot[index];
    printer->at.next_slot = MAX(printer->at.next_slot, index + 1);
    /* clang-format off */
    switch (slot->kind) {
    case SLOT_VALUE:   put_value(printer, value); break;
    case SLOT_LIST:    put_values(printer, ir_list(fn, value), false); break;
    case SLOT_BLOCK:   put_block(printer, value); break;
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

/* The named slots that the format has not shown. A number that is 0 is left out, and so is an empty
 * string. */
static void put_slots_as_attributes(Printer *printer)
{
    const IrOp *op = &printer->at.op;
    Dictionary dictionary = {printer->out, " {"};
    for (uint32_t i = printer->at.next_slot; i < 3; i++) {
        const IrSlot *slot = &ir_ops[op->code].syntax->slots[i];
        if (!slot->name ||
            ((slot->kind == SLOT_NUMBER || slot->kind == SLOT_STRING) && !op->slot[i]))
            continue;
        const char *quote = slot->kind == SLOT_WORD ? "\"" : "";
        put(dictionary_add(&dictionary, slot->name, true), quote);
        put_slot(printer, i);
        put(printer->out, quote);
    }
    dictionary_close(&dictionary);
}

/* For a linalg.generic, or an op of a dialect that we do not know. */
static void put_properties(const Printer *printer, const IrProperties *properties)
{
    GString *out = printer->out;
    if (printer->at.op.code == IR_FOREIGN) {
        put(out, " {");
        ir_put_kept(out, printer->fn->module, (uint32_t)properties->attributes);
        put(out, "}");
        return;
    }
    for (uint32_t i = 0; i < printer->at.operands.count; i++) {
        put(out, i ? ", " : " {indexing_maps = [");
        ir_put_map(out, &properties->maps[i], false);
    }
    put(out, "], iterator_types = [");
    for (uint32_t i = 0; i < properties->loop_count; i++)
        putf(out, "%s\"%s\"", i ? ", " : "",
             properties->reduction_loops >> i & 1 ? "reduction" : "parallel");
    put(out, "]}");
}

/* Prints the next `count` operands, and returns them. */
static IrList put_next(Printer *printer, const char *before, uint32_t count, const char *after)
{
    IrList values = {printer->at.operands.at + printer->at.next_operand, count};
    printer->at.next_operand += count;
    put(printer->out, before);
    put_values(printer, values, false);
    put(printer->out, after);
    return values;
}

static void put_mixed(Printer *printer, IrIntegers list)
{
    put_char(printer->out, '[');
    for (uint32_t i = 0; i < list.count; i++) {
        put(printer->out, i ? ", " : "");
        if (list.at[i] == IR_DYNAMIC)
            put_next(printer, "", 1, "");
        else
            put_signed(printer->out, list.at[i]);
    }
    put_char(printer->out, ']');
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

static void put_applied(Printer *printer, const IrMap *map, bool is_set)
{
    ir_put_map(printer->out, map, is_set);
    put_next(printer, "(", map->dimension_count, ")");
    if (map->symbol_count)
        put_next(printer, "[", map->symbol_count, "]");
}

static void put_subscripts(Printer *printer, const IrMap *map)
{
    g_auto(GStrv) names = g_new0(char *, ir_map_operand_count(map) + 1);
    size_t start = printer->out->len;
    for (uint32_t i = 0; i < ir_map_operand_count(map); i++) {
        put_next(printer, "", 1, "");
        names[i] = g_strdup(printer->out->str + start);
        g_string_truncate(printer->out, start);
    }
    ir_put_map_results(printer->out, map, names, false);
}

static void put_constant(GString *out, const IrFunc *fn, const IrOp *op)
{
    put(out, ir_has_lanes(op->type) ? "dense<" : "");
    if (op->code == IR_CONST)
        ir_put_number(out, ir_lane_type(op->type), ir_bits_of(op));
    else
        ir_put_dense(out, ir_shape(fn->module, op->type), ir_properties(fn, op)->data);
    put(out, ir_has_lanes(op->type) ? "> : " : op->type == IR_I1 ? "" : " : ");
    if (op->type != IR_I1)
        ir_put_any_type(out, fn->module, op->type == IR_C_SIZE ? IR_INDEX : op->type);
}

static void put_result_types(const Printer *printer, bool in_parentheses)
{
    put(printer->out, in_parentheses ? "(" : "");
    for (uint32_t i = 0, count = ir_result_count(printer->fn, printer->at.results); i < count;
         i++) {
        put(printer->out, i ? ", " : "");
        put_type_of(printer, ir_result(printer->fn, printer->at.results, i));
    }
    put(printer->out, in_parentheses ? ")" : "");
}

static void put_function_type(const Printer *printer)
{
    put_char(printer->out, '(');
    put_values(printer, printer->at.operands, true);
    put(printer->out, ") -> ");
    put_result_types(printer, ir_result_count(printer->fn, printer->at.results) != 1);
}

static void put_part(Printer *printer, char letter)
{
    const IrFunc *fn = printer->fn;
    Cursor *at = &printer->at;
    const IrOp *op = &at->op;
    const IrShape *shape = ir_is_shaped(op->type) ? ir_shape(fn->module, op->type) : NULL;
    const IrProperties *properties = ir_effects(op) & FX_KERNEL ? ir_properties(fn, op) : NULL;
    uint32_t left = at->operands.count - at->next_operand;
    GString *out = printer->out;
    /* clang-format off */
    switch (letter) {
    case 'v': put_next(printer, "", 1, ""); break;
    case 'i': put_next(printer, "", left, ""); break;
    case 'I': put_values(printer, put_next(printer, "", (uint32_t)properties->input_count, " : "), true); break;
    case 'O': put_values(printer, put_next(printer, "", left, " : "), true); break;
    case 'a': case 'b': put_type_of(printer, at->operands.at[letter - 'a']); break;
    case 'e': ir_put_type(out, ir_scalar(left ? ir_type_of(fn, op->operand) : op->type)); break;
    case 'L': put_values(printer, ir_listed_operands(fn, op), true); break;
    case 'F': put_function_type(printer); break;
    case 'T': case 'W': case 'U': put_result_types(printer, letter == 'U'); break;
    case 'S': put_cases(printer, op); break;
    case '>': put_block(printer, ir_op(fn, at->ref + 1)->label.block); break;
    case 'A': define(printer, at->next_argument++); break;
    case '=':
        for (; left; left--) {
            define(printer, at->next_argument++);
            put_next(printer, " = ", 1, left > 1 ? ", " : ")");
        }
        break;
    case 'D': properties ? put_properties(printer, properties) : put_slots_as_attributes(printer); break;
    case 'x': case 'y': case 'z': put_mixed(printer, properties->lists[letter - 'x']); break;
    case 'r': put_groups(out, properties->groups); break;
    case 'h': put(out, " output_shape "); put_mixed(printer, (IrIntegers){shape->sizes, shape->rank}); break;
    case 'n': put_signed(out, properties->number); break;
    case 'u': put(out, properties->is_unsigned ? " unsigned" : ""); break;
    case 't': put(out, " step "); put_signed(out, properties->step); break;
    case 'q': ir_put_string(out, bytes_of(properties->name)); break;
    case 'd': put_constant(out, fn, op); break;
    case 'm': case 's': put_applied(printer, properties->maps, letter == 's'); break;
    case 'l': put(out, "max "); put_applied(printer, &properties->maps[0], false); break;
    case 'k': put(out, "min "); put_applied(printer, &properties->maps[1], false); break;
    case 'j': put_subscripts(printer, properties->maps); break;
    case 'p': ir_put_bare_map(out, properties->maps, false); break;
    case ']': break;
    default: put_slot(printer, (uint32_t)(letter - '0'));
    }
    /* clang-format on */
}

/* An optional group is printed if the first letter in it has something to say. */
static bool has_group(const Printer *printer, char letter)
{
    const IrFunc *fn = printer->fn;
    const Cursor *at = &printer->at;
    /* clang-format off */
    switch (letter) {
    case '=': case 'O': return at->next_operand < at->operands.count;
    case 'I': return ir_properties(fn, &at->op)->input_count;
    case 'U': return ir_result_count(fn, at->results);
    case 'a': return ir_type_of(fn, at->operands.at[0]) != IR_INDEX;
    case 'R': return printer->has_next_region;
    case 'D': return false;
    case ']': return true;
    default:  return ir_listed_operands(fn, &at->op).count;
    }
    /* clang-format on */
}

/* Goes on with the op's format, to its end or into its next region, and ends the line. */
static void resume_format(Printer *printer)
{
    for (const char *at = printer->at.format; *at; at++) {
        if (*at != '$') {
            put_char(printer->out, *at);
        } else if (*++at == 'R') {
            put_char(printer->out, '{');
            printer->at.format = at + 1;
            vec_push(&printer->open_ops, printer->at);
            break;
        } else if (*at != '[') {
            put_part(printer, *at);
        } else if (!has_group(printer, strchr(at, '$')[1])) {
            at = strstr(at, "$]") + 1;
        }
    }
    put_char(printer->out, '\n');
}

/* Upstream has a yield in each dialect that has regions. */
static const char *yield_name(IrCode owner)
{
    return owner == IR_GENERIC                               ? "linalg.yield"
           : owner == IR_AFFINE_FOR || owner == IR_AFFINE_IF ? "affine.yield"
                                                             : "scf.yield";
}

static void put_op(Printer *printer, IrRef ref, IrRef results)
{
    IrFunc *fn = printer->fn;
    IrOp op = *ir_op(fn, ref);
    /* Inside a class upstream sees only its members, so other ops stand in for these two. */
    bool in_class = ir_symbol(fn->module, fn->symbol)->owner;
    bool calls_out =
        in_class && op.code == IR_C_CALL && !ir_symbol(fn->module, op.call.callee)->owner;
    if (in_class && op.code == IR_C_GET_GLOBAL)
        op.code =
            ir_is_shaped(op.type) && ir_symbol_at(fn, ref)->owner ? IR_C_GET_FIELD : IR_C_FIELD;

    const char *format = calls_out ? NULL : ir_ops[op.code].syntax->format;
    const char *name = calls_out               ? "laksa.call"
                       : op.code == IR_CONST   ? constant_op_names[fn->stage]
                       : op.code == IR_YIELD   ? yield_name(vec_last(&printer->open_ops).op.code)
                       : op.code == IR_FOREIGN ? ir_op_name(fn, &op)
                                               : ir_ops[op.code].name;
    if (op.code == IR_CONST)
        format = fn->stage == IR_STAGE_EMITC ? "() <{value = $d}> : () -> $T" : " $d";
    if (!format || g_str_has_prefix(format, "() <"))
        ir_put_string(printer->out, bytes_of(name));
    else
        put(printer->out, name);

    IrList operands = {NULL, ir_operand_count(fn, &op)};
    operands.at = arena_array(&fn->scratch, IrRef, operands.count);
    IR_EACH_OPERAND (i, fn, &op)
        operands.at[i] = *ir_operand(fn, &op, i);
    printer->at = (Cursor){op,       ref,
                           results,  format ? format : "($i)$D : $F",
                           operands, .next_argument = ir_body_arg(ref, 0)};
    resume_format(printer);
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

    indent(printer, 2);
    put_value(printer, value);
    put(printer->out, " = ");
    put_op(printer, value, value);
}

/* For a block, or a kernel's region. */
static void put_label(Printer *printer, IrRef ref, uint32_t block, uint32_t arg_count)
{
    indent(printer, 1);
    put_block(printer, block);
    for (uint32_t i = 0; i < arg_count; i++) {
        put(printer->out, i ? ", " : "(");
        define(printer, ref + 1 + i);
        put(printer->out, ": ");
        put_type_of(printer, ref + 1 + i);
    }
    put(printer->out, arg_count ? "):\n" : ":\n");
}

static void end_region(Printer *printer, bool has_next_region)
{
    printer->at = vec_pop(&printer->open_ops);
    printer->has_next_region = has_next_region;
    indent(printer, 2);
    put_char(printer->out, '}');
    resume_format(printer);
}

static void put_marker(Printer *printer, IrRef ref)
{
    const IrOp *op = ir_op(printer->fn, ref);
    bool is_first = ir_effects(op - 1) & (FX_NESTS | FX_REGIONS);
    if (op->code == IR_REGION_ELSE || (op->code == IR_REGION && !is_first))
        end_region(printer, true);
    if (op->code == IR_REGION_END || op->code == IR_REGIONS_END)
        end_region(printer, false);
    /* A region's entry needs a label only for the arguments that its op has not named. */
    if (op->code == IR_LABEL &&
        (op->label.arg_count || !(is_first || op[-1].code == IR_REGION_ELSE)))
        put_label(printer, ref, op->label.block, op->label.arg_count);
    if (op->code == IR_REGION && ir_region_arg_count(printer->fn, ref) &&
        printer->at.next_argument <= ir_region_arg(ref, 0))
        put_label(printer, ref, 0, ir_region_arg_count(printer->fn, ref));
}

static void put_statement(Printer *printer, IrRef ref)
{
    IrRef results =
        ir_effects(ir_op(printer->fn, ref)) & FX_REGIONS ? printer->regions.end[ref] : ref;
    uint32_t count = ir_result_count(printer->fn, results);
    indent(printer, 2);
    for (uint32_t i = 0; i < count; i++) {
        define(printer, ir_result(printer->fn, results, i));
        put(printer->out, i + 1 < count ? ", " : " = ");
    }
    put_op(printer, ref, results);
}

void ir_put_body(GString *out, IrFunc *fn)
{
    spell_out_accesses(fn);
    g_autoptr(GHashTable) constant_names = g_hash_table_new(NULL, NULL);
    Printer printer = {out, fn, ir_per_op(fn, uint32_t), .constant_names = constant_names,
                       .regions = ir_find_regions(fn)};
    put(out, "{\n");
    for (uint32_t i = 0; i < ir_arg_count(fn, 0); i++)
        printer.names[ir_arg(fn, 0, i)] = printer.next_name++;
    IR_EACH_OP (ref, fn)
        IR_EACH_USE (value, fn, ir_op(fn, ref))
            define_constant(&printer, value);
    for (IrRef ref = 2; ref < ir_op_count(fn); ref++)
        (ir_effects(ir_op(fn, ref)) & FX_MARKER ? put_marker : put_statement)(&printer, ref);
    put(out, "  }");
    vec_free(&printer.open_ops);
}
