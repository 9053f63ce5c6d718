#include "ir/kernel/builder.h"

IrRef ir_append_with(IrFunc *fn, IrCode code, IrType type, const IrRef *operands, uint32_t count,
                     IrProperties properties)
{
    IrModule *module = fn->module;
    vec_push(&module->properties, arena_dup(&module->arena, &properties, 1));
    return ir_append(fn, code, type, ir_add_list(fn, operands, count), module->properties.count, 0);
}

IrType *ir_types_of(IrFunc *fn, const IrRef *values, uint32_t count)
{
    IrType *types = arena_array(&fn->scratch, IrType, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = ir_type_of(fn, values[i]);
    return types;
}

IrRef ir_add_scaled(IrFunc *fn, IrRef sum, IrRef index, IrRef stride)
{
    return ir_binary(fn, IR_ADDI, sum, ir_binary(fn, IR_MULI, index, stride));
}

IrRef ir_resize(IrFunc *fn, IrRef value, IrType type, bool is_signed)
{
    unsigned from = ir_bits(ir_type_of(fn, value)), to = ir_bits(type);
    IrCode code = from > to ? IR_TRUNCI : is_signed ? IR_EXTSI : IR_EXTUI;
    return from == to ? value : ir_cast(fn, code, type, value);
}

IrRef ir_allocate(IrFunc *fn, IrType type, const char *name)
{
    IrCode code = ir_is_tensor(fn->module, type) ? IR_T_EMPTY : IR_M_ALLOC;
    return ir_append_with(fn, code, type, NULL, 0, (IrProperties){.name = name});
}

IrRef ir_access_element(IrFunc *fn, IrRef stored, IrRef shaped, const IrRef *indices)
{
    const IrShape *shape = ir_shape_of(fn, shaped);
    IrRef operands[2 + IR_MAX_RANK] = {stored, shaped};
    memcpy(operands + 2, indices, shape->rank * sizeof *indices);
    if (!stored)
        return ir_append_operands(fn, shape->is_tensor ? IR_T_EXTRACT : IR_LOAD, shape->element,
                                  operands + 1, 1 + shape->rank);
    return ir_append_operands(fn, shape->is_tensor ? IR_T_INSERT : IR_STORE,
                              shape->is_tensor ? ir_type_of(fn, shaped) : IR_NONE, operands,
                              2 + shape->rank);
}

/* One of the two shapes is flat, and the other has `rank`. */
static IrRef reshape(IrFunc *fn, IrRef value, IrType type, int64_t rank, bool expands)
{
    IrCode code = ir_is_tensor(fn->module, type) ? (expands ? IR_T_EXPAND : IR_T_COLLAPSE)
                                                 : (expands ? IR_M_EXPAND : IR_M_COLLAPSE);
    IrProperties properties = {.groups = ir_keep_integers(fn->module, &rank, rank > 0)};
    return ir_append_with(fn, code, type, &value, 1, properties);
}

IrRef ir_flatten(IrFunc *fn, IrRef shaped)
{
    const IrShape *shape = ir_shape_of(fn, shaped);
    IrShape flat = *shape;
    flat.sizes[0] = ir_element_count(shape);
    flat.rank = 1;
    return reshape(fn, shaped, ir_intern_shape(fn->module, flat), shape->rank, shape->rank == 0);
}

IrRef ir_unflatten(IrFunc *fn, IrRef flat, IrType type)
{
    uint32_t rank = ir_rank_of(fn->module, type);
    return reshape(fn, flat, type, rank, rank > 0);
}

/* Returns the static values, and adds the others to `operands`. */
static IrIntegers write_mixed(IrFunc *fn, const IrRef *values, uint32_t count, bool all_dynamic,
                              IrList *operands)
{
    int64_t integers[IR_MAX_RANK];
    for (uint32_t i = 0; i < count; i++) {
        bool is_static = ir_is_number(fn, values[i]) && !all_dynamic;
        integers[i] = is_static ? (int64_t)ir_number_of(fn, values[i]) : IR_DYNAMIC;
        if (integers[i] == IR_DYNAMIC)
            operands->at[operands->count++] = values[i];
    }
    return ir_keep_integers(fn->module, integers, count);
}

IrRef ir_append_slice(IrFunc *fn, IrCode code, IrType type, const IrRef *shaped,
                      const IrSlice *slice, bool all_dynamic)
{
    IrRef room[2 + 2 * IR_MAX_RANK] = {shaped[0], code == IR_T_INSERT_SLICE ? shaped[1] : 0};
    IrList operands = {room, room[1] ? 2 : 1};
    uint32_t offset_count = code == IR_M_REINTERPRET ? 1 : slice->rank;
    IrProperties properties = {.sizes = ir_keep_integers(fn->module, slice->sizes, slice->rank)};
    properties.offsets = write_mixed(fn, slice->offsets, offset_count, all_dynamic, &operands);
    properties.strides = write_mixed(fn, slice->strides, slice->rank, all_dynamic, &operands);
    return ir_append_with(fn, code, type, operands.at, operands.count, properties);
}

static IrRef append_values(IrFunc *fn, IrCode code, const IrType *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ir_append(fn, code, types[i], 0, 0, 0);
    return ir_op_count(fn) - count;
}

IrRef ir_open_region(IrFunc *fn, const IrType *types, uint32_t count)
{
    ir_append(fn, IR_REGION, IR_NONE, count, 0, 0);
    return append_values(fn, IR_REGION_ARG, types, count);
}

IrRef ir_close_regions(IrFunc *fn, const IrType *types, uint32_t count)
{
    ir_append(fn, IR_REGIONS_END, IR_NONE, 0, 0, 0);
    return append_values(fn, IR_RESULT, types, count);
}

IrRef ir_append_for(IrFunc *fn, IrBounds bounds, const IrRef *initial, uint32_t count)
{
    IrRef *operands = arena_array(&fn->scratch, IrRef, IR_BOUND_COUNT + count);
    memcpy(operands, (IrRef[]){bounds.from, bounds.to, bounds.step}, sizeof(IrRef[IR_BOUND_COUNT]));
    for (uint32_t i = 0; i < count; i++)
        operands[IR_BOUND_COUNT + i] = initial[i];
    return ir_append_operands(fn, IR_FOR, IR_NONE, operands, IR_BOUND_COUNT + count);
}

static void replace_carried(IrFunc *fn, IrCode code, IrRef *carried, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        carried[i] = ir_append(fn, code, ir_type_of(fn, carried[i]), 0, 0, 0);
}

IrRef ir_open_loop_body(IrFunc *fn, IrType counter, IrRef *carried, uint32_t count)
{
    ir_append(fn, IR_REGION, IR_NONE, 1 + count, 0, 0);
    IrRef first = append_values(fn, IR_REGION_ARG, &counter, 1);
    replace_carried(fn, IR_REGION_ARG, carried, count);
    return first;
}

IrRef ir_open_loop(IrFunc *fn, int64_t from, int64_t to, int64_t step, IrRef *carried,
                   uint32_t count)
{
    if (to - from == step)
        return ir_index(fn, from);
    ir_append_for(fn, (IrBounds){ir_index(fn, from), ir_index(fn, to), ir_index(fn, step)}, carried,
                  count);
    return ir_open_loop_body(fn, IR_INDEX, carried, count);
}

void ir_close_loop(IrFunc *fn, IrRef counter, IrRef *carried, uint32_t count)
{
    if (ir_is_constant(counter))
        return;
    ir_append_operands(fn, IR_YIELD, IR_NONE, carried, count);
    ir_close_regions(fn, NULL, 0);
    replace_carried(fn, IR_RESULT, carried, count);
}

IrRef *ir_open_nest(IrFunc *fn, const int64_t *extents, uint32_t count)
{
    IrRef *counters = arena_array(&fn->scratch, IrRef, count + 1);
    for (uint32_t i = 0; i < count; i++)
        counters[i] = ir_open_loop(fn, 0, extents[i], 1, NULL, 0);
    return counters;
}

void ir_close_nest(IrFunc *fn, const IrRef *counters)
{
    for (; *counters; counters++)
        ir_close_loop(fn, *counters, NULL, 0);
}

IrRef ir_open_generic_body(IrFunc *fn, const IrRef *operands, uint32_t count)
{
    IrType *types = ir_types_of(fn, operands, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = ir_element_of(fn->module, types[i]);
    return ir_open_region(fn, types, count);
}

IrRef ir_open_elementwise(IrFunc *fn, IrType result, const IrRef *inputs, uint32_t count)
{
    uint32_t rank = ir_rank_of(fn->module, result);
    IrRef *operands = arena_array(&fn->scratch, IrRef, count + 1);
    IrMap *maps = arena_array(&fn->module->arena, IrMap, count + 1);
    for (uint32_t i = 0; i <= count; i++) {
        operands[i] = i < count ? inputs[i] : ir_allocate(fn, result, NULL);
        bool is_shaped = ir_is_shaped(ir_type_of(fn, operands[i]));
        maps[i] = ir_projection(fn->module, rank, NULL, is_shaped ? rank : 0);
    }
    ir_append_with(fn, IR_GENERIC, IR_NONE, operands, count + 1,
                   (IrProperties){.maps = maps, .loop_count = rank, .input_count = count});
    return ir_open_generic_body(fn, operands, count + 1);
}
