/* Aliases, and the types of kernels. */
#include "ir/text/kernel_scan.h"

static bool is_alias_next(Scanner *scanner)
{
    char sigil = scan_peek(scanner);
    if (sigil != '#' && sigil != '!')
        return false;
    const char *start = scanner->at++;
    g_string_prepend_c(scan_take_word(scanner, "-"), sigil);
    /* A dialect's own has a dot in its name, or a body. */
    if (!strchr(scanner->word->str, '.') && (scanner->at == scanner->end || *scanner->at != '<'))
        return true;
    scanner->at = start;
    return false;
}

const char *scan_enter_alias(Scanner *scanner)
{
    scan_peek(scanner);
    const char *place = scanner->at;
    if (!is_alias_next(scanner))
        return NULL;
    const char *after = scanner->at;
    const char *meaning = g_hash_table_lookup(scanner->aliases, scanner->word->str);
    if (meaning && meaning < place)
        scanner->at = meaning;
    else
        scan_error(scanner, place, "%s is not defined before this use", scanner->word->str);
    return after;
}

void scan_resume(Scanner *scanner, const char *place)
{
    if (place && !scan_failed(scanner))
        scanner->at = place;
}

/* One attribute or type: a word or a string, any brackets after it, and any ": type" or "-> ...".
 */
void scan_skip_meaning(Scanner *scanner)
{
    do {
        if (scan_peek(scanner) == '"') {
            scan_string(scanner);
            continue;
        }
        scanner->at += scanner->at < scanner->end && strchr("#!@", *scanner->at);
        scan_take_word(scanner, "+-");
        char next = scan_peek(scanner);
        if (next && strchr("<([{", next)) {
            scanner->at++;
            (next == '<' ? scan_skip_angles : scan_skip_to_closing)(scanner);
        }
    } while (scan_accept(scanner, ":") || scan_accept(scanner, "->"));
}

void scan_alias_definitions(Scanner *scanner)
{
    while (is_alias_next(scanner)) {
        char *name = g_strdup(scanner->word->str);
        const char *place = scanner->at - strlen(name);
        scan_expect(scanner, "=");
        const char *after = scan_enter_alias(scanner);
        const char *meaning = scanner->at;
        if (!g_hash_table_insert(scanner->aliases, name, (gpointer)meaning) && scanner->declaring)
            scan_error(scanner, place, "the alias is defined twice");
        if (after)
            scan_resume(scanner, after);
        else
            scan_skip_meaning(scanner);
    }
}

static IrType scan_element(Scanner *scanner)
{
    const char *after = scan_enter_alias(scanner);
    scan_peek(scanner);
    const char *place = scanner->at;
    IrType type = IR_I1;
    while (type <= IR_F64 && !scan_accept(scanner, ir_scalars[type].text))
        type++;
    if (type > IR_F64) {
        scanner->at += scan_peek(scanner) == '!';
        scan_take_word(scanner, "");
        if (scanner->at == place)
            scan_expected(scanner, "a type");
        scan_error(scanner, place,
                   "the type %.*s is not supported here: use i1, i8, i16, i32, i64, index, f32 or "
                   "f64, or a tensor or memref of one",
                   (int)MIN(scanner->at - place, 40), place);
        type = IR_I32;
    }
    scan_resume(scanner, after);
    return type;
}

static void scan_sizes(Scanner *scanner, IrShape *shape)
{
    /* So that no product of some of the sizes overflows, in bytes either. */
    guint64 room = INT64_MAX / 16;
    for (char next; (next = scan_peek(scanner)) == '?' || next == '*' || g_ascii_isdigit(next);) {
        const char *place = scanner->at;
        guint64 size = 0;
        while (scanner->at < scanner->end && g_ascii_isdigit(*scanner->at) && size <= room)
            size = size * 10 + (guint64)(*scanner->at++ - '0');
        if (!g_ascii_isdigit(next))
            scan_error(scanner, place, "a dynamic shape is not supported: give each size");
        else if (size > room)
            scan_error(scanner, place, "the shape has too many elements");
        else if (shape->rank == IR_MOST_DIMENSIONS)
            scan_error(scanner, place, "a shape has at most %d dimensions", IR_MOST_DIMENSIONS);
        else if (scan_peek(scanner) != 'x')
            scan_expected(scanner, "'x'");
        if (scan_failed(scanner))
            return;
        scanner->at++;
        room /= MAX(size, 1);
        shape->sizes[shape->rank++] = (int64_t)size;
    }
}

static int64_t scan_maybe_dynamic(Scanner *scanner)
{
    return scan_accept(scanner, "?") ? IR_DYNAMIC : scan_i64(scanner);
}

static void scan_strides(Scanner *scanner, IrShape *shape)
{
    const char *place = scanner->at;
    uint32_t count = 0;
    shape->is_strided = true;
    scan_expect(scanner, "[");
    while (scan_next_item(scanner, "]", &count) && count <= shape->rank)
        shape->strides[count - 1] = scan_maybe_dynamic(scanner);
    if (count != shape->rank)
        scan_error(scanner, place, "the layout needs one stride for each dimension");
    if (scan_accept(scanner, ", offset:"))
        shape->offset = scan_maybe_dynamic(scanner);
    scan_expect(scanner, ">");
}

static void scan_layout_or_space(Scanner *scanner, IrShape *shape)
{
    const char *after = scan_enter_alias(scanner);
    char next = scan_peek(scanner);
    const char *place = scanner->at;
    if (scan_accept(scanner, "strided<")) {
        scan_strides(scanner, shape);
    } else if (scan_accept(scanner, "#spirv.storage_class<")) {
        shape->space = IR_FIRST_STORAGE_CLASS + scan_word(scanner, ir_storage_classes);
        scan_expect(scanner, ">");
    } else if (!g_ascii_isdigit(next)) {
        scan_error(scanner, place,
                   "a memref's layout must be strided<...>, and its space a number");
    } else {
        shape->space = scan_u32(scanner);
        if (shape->space >= IR_FIRST_STORAGE_CLASS)
            scan_error(scanner, place, "the memory space is too large");
        if (scan_accept(scanner, ":"))
            scan_element(scanner);
    }
    scan_resume(scanner, after);
}

static IrType scan_shaped(Scanner *scanner, IrShape shape, bool is_array)
{
    scan_sizes(scanner, &shape);
    shape.element = scan_element(scanner);
    while (!shape.is_tensor && !is_array && scan_accept(scanner, ","))
        scan_layout_or_space(scanner, &shape);
    scan_expect(scanner, ">");
    if (is_array != (scanner->module->stage == IR_STAGE_EMITC))
        scan_error(scanner, shape.place, "the type does not belong to this stage");
    if (is_array && (!shape.rank || !ir_element_count(&shape)))
        scan_error(scanner, shape.place, "an array needs a dimension and an element");
    if (scanner->module->shapes.count >= IR_MOST_SHAPES)
        scan_error(scanner, shape.place,
                   "a module has at most %d different tensor and memref types", IR_MOST_SHAPES);
    return scan_failed(scanner) ? IR_I32 : ir_intern_shape(scanner->module, shape);
}

IrType scan_kernel_type(Scanner *scanner)
{
    const char *after = scan_enter_alias(scanner);
    scan_peek(scanner);
    IrShape shape = {.place = scanner->at};
    shape.is_tensor = scan_accept(scanner, "tensor<");
    bool is_array = !shape.is_tensor && scan_accept(scanner, "!emitc.array<");
    IrType type = IR_NONE;
    if (shape.is_tensor || is_array || scan_accept(scanner, "memref<")) {
        type = scan_shaped(scanner, shape, is_array);
    } else {
        IrType wrapper = scanner->module->stage == IR_STAGE_EMITC ? scan_wrapper(scanner) : 0;
        type = scan_element(scanner) | wrapper;
        if (wrapper)
            scan_expect(scanner, ">");
    }
    scan_resume(scanner, after);
    return type;
}
