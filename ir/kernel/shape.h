/* The tensor and memref types of kernels. Each is interned, so equal types are equal numbers. At
 * the emitc stage a memref is an array of C. */
#pragma once

#include "ir/module.h"

/* An offset or a stride that is known only at run time. */
#define IR_DYNAMIC INT64_MIN

enum {
    IR_MAX_RANK = 12,
    /* The limit for one input. The rest of IrType's range is for the types that passes derive from
     * these. */
    IR_MAX_SHAPES = 8192,
    IR_BUFFER_ALIGNMENT = 8,
    /* Spaces from here on are SPIR-V's storage classes, in the order of ir_storage_classes. */
    IR_FIRST_STORAGE_CLASS = 0x7fffff00
};

struct IrShape {
    bool is_tensor;
    bool is_strided; /* its layout is spelled out, even if that is the identity */
    IrType element;
    uint32_t rank, space;
    int64_t sizes[IR_MAX_RANK];
    int64_t strides[IR_MAX_RANK], offset; /* in elements */
    IrLocation location;                  /* where the text first has it */
};

/* Vulkan's, in the order of their memory spaces; then OpenCL's own, and NULL. */
extern const char *const ir_storage_classes[];

/* Fills in the strides, unless the shape is strided. */
IrType ir_intern_shape(IrModule *module, IrShape shape);
/* Rebuilds the table of interned shapes, after they were changed in place. */
void ir_index_shapes(IrModule *module);

static inline const IrShape *ir_shape(const IrModule *module, IrType type)
{
    return module->shapes.at[type - IR_SHAPED];
}

static inline bool ir_is_tensor(const IrModule *module, IrType type)
{
    return ir_is_shaped(type) && ir_shape(module, type)->is_tensor;
}

static inline bool ir_is_memref(const IrModule *module, IrType type)
{
    return ir_is_shaped(type) && !ir_shape(module, type)->is_tensor;
}

/* A scalar is its own element, and has rank 0. */
IrType ir_element_of(const IrModule *module, IrType type);
uint32_t ir_rank_of(const IrModule *module, IrType type);

/* The memref of the same sizes, with the identity layout. A scalar type stays as it is. */
IrType ir_buffer_type(IrModule *module, IrType type);
/* A memref of rank 1. */
IrType ir_row_type(IrModule *module, IrType element, int64_t size, uint32_t space);

uint32_t ir_element_size(IrType element);
int64_t ir_element_count(const IrShape *shape);
uint64_t ir_byte_count(const IrShape *shape);
/* A buffer's size in bytes, rounded up to where the next may begin. */
uint64_t ir_padded_size(const IrModule *module, IrType type);
bool ir_same_sizes(const IrShape *left, const IrShape *right);

/* Dense data holds every element, little-endian, or the one element of a splat. */
uint64_t ir_dense_element(Bytes data, IrType element, int64_t index);

static inline bool ir_is_splat(Bytes data, IrType element)
{
    return data.size == ir_element_size(element);
}

void ir_put_shape(GString *out, const IrShape *shape, bool as_array);
/* For a nested list: prints a bracket for each dimension that starts anew at this element. */
void ir_put_brackets(GString *out, const IrShape *shape, int64_t position, char bracket);
/* Prints any type, as the module's stage spells it. */
void ir_put_any_type(GString *out, const IrModule *module, IrType type);
