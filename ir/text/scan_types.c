/* Reads types. Those of a wasm module are scalars, perhaps in a wrapper; a kernel has shapes. */
#include "ir/text/scan.h"

static IrType accept_scalar(Scanner *scanner)
{
    for (IrType scalar = 1; scalar < IR_SCALAR_COUNT; scalar++)
        if (scan_accept(scanner, ir_scalars[scalar].text))
            return scalar;
    return IR_NONE;
}

static IrType accept_wrapper(Scanner *scanner)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ir_wrappers); i++)
        if (scan_accept(scanner, ir_wrappers[i].opening))
            return ir_wrappers[i].wrapper;
    /* Where an op can only have an lvalue, upstream prints it without its name. */
    return scan_accept(scanner, "<") ? IR_LVALUE : 0;
}

static IrType scan_wasm_type(Scanner *scanner)
{
    scanner->space = 0;
    /* Scalars are tried first, since some are spelled like a wrapper. */
    IrType scalar = accept_scalar(scanner);
    if (scalar)
        return scalar;
    IrType wrapper = accept_wrapper(scanner);
    scalar = accept_scalar(scanner);
    if (wrapper == IR_MEMREF && scan_accept(scanner, ","))
        scanner->space = scan_u32(scanner);
    if (scalar)
        return scan_expect(scanner, ">") ? scalar | wrapper : IR_NONE;
    scan_expected(scanner, "a scalar, a reference or a memref of rank 0 as the type");
    return IR_NONE;
}

static IrType scan_element(Scanner *scanner)
{
    const char *after = scan_enter_alias(scanner);
    const char *start = scan_position(scanner);
    IrType type = accept_scalar(scanner);
    if (ir_is_integer(type) || ir_is_float(type)) {
        scan_resume(scanner, after);
        return type;
    }
    scan_resume(scanner, start);
    scanner->at += scan_peek(scanner) == '!';
    scan_take_word(scanner, "");
    if (scanner->at == start)
        scan_expected(scanner, "a type");
    scan_error(scanner, start,
               "the type %.*s is not supported here: use i1, i8, i16, i32, i64, index, f32 or "
               "f64, or a tensor or memref of one",
               (int)MIN(scanner->at - start, 40), start);
    return IR_I32;
}

static void scan_sizes(Scanner *scanner, IrShape *shape)
{
    /* So that no product of some of the sizes overflows, in bytes either. */
    guint64 room = INT64_MAX / 16;
    for (char next; (next = scan_peek(scanner)) == '?' || next == '*' || g_ascii_isdigit(next);) {
        const char *position = scanner->at;
        guint64 size = 0;
        while (scanner->at < scanner->end && g_ascii_isdigit(*scanner->at) && size <= room)
            size = size * 10 + (guint64)(*scanner->at++ - '0');
        if (!g_ascii_isdigit(next))
            scan_error(scanner, position, "a dynamic shape is not supported: give each size");
        else if (size > room)
            scan_error(scanner, position, "the shape has too many elements");
        else if (shape->rank == IR_MAX_RANK)
            scan_error(scanner, position, "a shape has at most %d dimensions", IR_MAX_RANK);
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
    const char *position = scanner->at;
    uint32_t count = 0;
    shape->is_strided = true;
    SCAN_EACH (i, scanner, "[", "]") {
        if (count++ == shape->rank)
            break;
        shape->strides[i] = scan_maybe_dynamic(scanner);
    }
    if (count != shape->rank)
        scan_error(scanner, position, "the layout needs one stride for each dimension");
    if (scan_accept(scanner, ", offset:"))
        shape->offset = scan_maybe_dynamic(scanner);
    scan_expect(scanner, ">");
}

static void scan_layout_or_space(Scanner *scanner, IrShape *shape)
{
    const char *after = scan_enter_alias(scanner);
    const char *position = scan_position(scanner);
    if (scan_accept(scanner, "strided<")) {
        scan_strides(scanner, shape);
    } else if (scan_accept(scanner, "#spirv.storage_class<")) {
        shape->space = IR_FIRST_STORAGE_CLASS + scan_word(scanner, ir_storage_classes);
        scan_expect(scanner, ">");
    } else if (!g_ascii_isdigit(scan_peek(scanner))) {
        scan_error(scanner, position,
                   "a memref's layout must be strided<...>, and its space a number");
    } else {
        shape->space = scan_u32(scanner);
        if (shape->space >= IR_FIRST_STORAGE_CLASS)
            scan_error(scanner, position, "the memory space is too large");
        if (scan_accept(scanner, ":"))
            scan_element(scanner);
    }
    scan_resume(scanner, after);
}

static IrType scan_shaped(Scanner *scanner, IrShape shape, bool is_array)
{
    const char *start = scan_position_of(scanner, shape.location);
    scan_sizes(scanner, &shape);
    shape.element = scan_element(scanner);
    while (!shape.is_tensor && !is_array && scan_accept(scanner, ","))
        scan_layout_or_space(scanner, &shape);
    scan_expect(scanner, ">");
    if (is_array != (scanner->module->stage == IR_STAGE_EMITC))
        scan_error(scanner, start, "the type does not belong to this stage");
    if (is_array && (!shape.rank || !ir_element_count(&shape)))
        scan_error(scanner, start, "an array needs a dimension and an element");
    if (scanner->module->shapes.count >= IR_MAX_SHAPES)
        scan_error(scanner, start, "a module has at most %d different tensor and memref types",
                   IR_MAX_SHAPES);
    return scan_failed(scanner) ? IR_I32 : ir_intern_shape(scanner->module, shape);
}

IrType scan_type(Scanner *scanner)
{
    if (!scanner->module->is_kernel)
        return scan_wasm_type(scanner);
    const char *after = scan_enter_alias(scanner);
    IrShape shape = {.location = scan_location_of(scanner, scan_position(scanner))};
    shape.is_tensor = scan_accept(scanner, "tensor<");
    bool is_array = !shape.is_tensor && scan_accept(scanner, "!emitc.array<");
    IrType type = IR_NONE;
    if (shape.is_tensor || is_array || scan_accept(scanner, "memref<")) {
        type = scan_shaped(scanner, shape, is_array);
    } else {
        IrType wrapper = scanner->module->stage == IR_STAGE_EMITC ? accept_wrapper(scanner) : 0;
        type = scan_element(scanner) | wrapper;
        if (wrapper)
            scan_expect(scanner, ">");
    }
    scan_resume(scanner, after);
    return type;
}
