#include "ir/kernel/shape.h"

#include "support/put.h"

const char *const ir_storage_classes[] = {"StorageBuffer",
                                          "Generic",
                                          "Workgroup",
                                          "Uniform",
                                          "Private",
                                          "Function",
                                          "PushConstant",
                                          "UniformConstant",
                                          "Input",
                                          "Output",
                                          "PhysicalStorageBuffer",
                                          "Image",
                                          "CrossWorkgroup",
                                          NULL};

static void put_maybe_dynamic(GString *out, int64_t number)
{
    if (number == IR_DYNAMIC)
        put_char(out, '?');
    else
        put_signed(out, number);
}

static void put_layout(GString *out, const IrShape *shape)
{
    put(out, ", strided<[");
    for (uint32_t i = 0; i < shape->rank; i++) {
        put(out, i ? ", " : "");
        put_maybe_dynamic(out, shape->strides[i]);
    }
    put_char(out, ']');
    if (shape->offset) {
        put(out, ", offset: ");
        put_maybe_dynamic(out, shape->offset);
    }
    put_char(out, '>');
}

void ir_put_shape(GString *out, const IrShape *shape, bool as_array)
{
    put(out, as_array ? "!emitc.array<" : shape->is_tensor ? "tensor<" : "memref<");
    for (uint32_t i = 0; i < shape->rank; i++) {
        put_signed(out, shape->sizes[i]);
        put_char(out, 'x');
    }
    put(out, ir_scalars[shape->element].text);
    if (shape->is_strided)
        put_layout(out, shape);
    uint32_t space = as_array ? 0 : shape->space;
    if (space >= IR_FIRST_STORAGE_CLASS)
        putf(out, ", #spirv.storage_class<%s>", ir_storage_classes[space - IR_FIRST_STORAGE_CLASS]);
    else if (space)
        putf(out, ", %u", space);
    put_char(out, '>');
}

void ir_put_any_type(GString *out, const IrModule *module, IrType type)
{
    if (ir_is_shaped(type))
        ir_put_shape(out, ir_shape(module, type), module->stage == IR_STAGE_EMITC);
    else
        ir_put_type(out, type);
}

static char *key_of(const IrShape *shape)
{
    GString *key = g_string_new(NULL);
    ir_put_shape(key, shape, false);
    return g_string_free(key, FALSE);
}

IrType ir_intern_shape(IrModule *module, IrShape shape)
{
    int64_t stride = 1;
    for (uint32_t i = shape.rank; !shape.is_strided && i--; stride *= shape.sizes[i])
        shape.strides[i] = stride;
    shape.offset = shape.is_strided ? shape.offset : 0;

    g_autofree char *key = key_of(&shape);
    guint type = GPOINTER_TO_UINT(g_hash_table_lookup(module->shape_ids, key));
    if (type)
        return (IrType)type;
    type = IR_SHAPED + module->shapes.count;
    g_assert(type <= UINT16_MAX);
    vec_push(&module->shapes, arena_dup(&module->arena, &shape, 1));
    g_hash_table_insert(module->shape_ids, g_steal_pointer(&key), GUINT_TO_POINTER(type));
    return (IrType)type;
}

void ir_index_shapes(IrModule *module)
{
    g_hash_table_remove_all(module->shape_ids);
    VEC_EACH (i, &module->shapes)
        g_hash_table_insert(module->shape_ids, key_of(module->shapes.at[i]),
                            GUINT_TO_POINTER(IR_SHAPED + i));
}

IrType ir_element_of(const IrModule *module, IrType type)
{
    return ir_is_shaped(type) ? ir_shape(module, type)->element : type;
}

uint32_t ir_rank_of(const IrModule *module, IrType type)
{
    return ir_is_shaped(type) ? ir_shape(module, type)->rank : 0;
}

IrType ir_buffer_type(IrModule *module, IrType type)
{
    if (!ir_is_shaped(type))
        return type;
    IrShape shape = *ir_shape(module, type);
    shape.is_tensor = shape.is_strided = false;
    return ir_intern_shape(module, shape);
}

IrType ir_row_type(IrModule *module, IrType element, int64_t size, uint32_t space)
{
    return ir_intern_shape(
        module, (IrShape){.element = element, .rank = 1, .space = space, .sizes = {size}});
}

uint32_t ir_element_size(IrType element)
{
    return (ir_bits(element) + 7) / 8;
}

int64_t ir_element_count(const IrShape *shape)
{
    int64_t count = 1;
    for (uint32_t i = 0; i < shape->rank; i++)
        count *= shape->sizes[i];
    return count;
}

uint64_t ir_byte_count(const IrShape *shape)
{
    return (uint64_t)ir_element_count(shape) * ir_element_size(shape->element);
}

uint64_t ir_padded_size(const IrModule *module, IrType type)
{
    uint64_t size = MAX(ir_byte_count(ir_shape(module, type)), 1);
    return (size + IR_BUFFER_ALIGNMENT - 1) / IR_BUFFER_ALIGNMENT * IR_BUFFER_ALIGNMENT;
}

bool ir_same_sizes(const IrShape *left, const IrShape *right)
{
    return left->rank == right->rank &&
           !memcmp(left->sizes, right->sizes, left->rank * sizeof *left->sizes);
}

uint64_t ir_dense_element(Bytes data, IrType element, int64_t index)
{
    size_t size = ir_element_size(element);
    const char *first = data.data + (ir_is_splat(data, element) ? 0 : (size_t)index * size);
    uint64_t bits = 0;
    while (size--)
        bits = bits << 8 | (unsigned char)first[size];
    return bits;
}

void ir_put_brackets(GString *out, const IrShape *shape, int64_t position, char bracket)
{
    for (uint32_t i = 0; i < shape->rank; i++)
        if (position % (shape->strides[i] * shape->sizes[i]) == 0)
            put_char(out, bracket);
}
