#include "ir/kernel/kernel.h"

const char *ir_op_name(const IrFunc *fn, const IrOp *op)
{
    bool is_named = (op->code == IR_GENERIC || op->code == IR_FOREIGN) && ir_detail(fn, op)->name;
    return is_named ? ir_detail(fn, op)->name : ir_ops[op->code].name;
}

IrIntegers ir_keep_integers(IrModule *module, const int64_t *integers, uint32_t count)
{
    int64_t *kept = arena_array(&module->arena, int64_t, count);
    for (uint32_t i = 0; i < count; i++)
        kept[i] = integers[i];
    return (IrIntegers){kept, count};
}

IrRef ir_append_detailed(IrFunc *fn, IrCode code, IrType type, const IrRef *operands,
                         uint32_t count, IrDetail detail)
{
    IrDetail *kept = arena_array(&fn->module->arena, IrDetail, 1);
    *kept = detail;
    vec_push(&fn->module->details, kept);
    return ir_append(fn, code, type, ir_add_list(fn, operands, count),
                     fn->module->details.count - 1, 0);
}

IrRef ir_append_access(IrFunc *fn, IrCode code, IrRef stored, IrRef shaped, const IrRef *indices,
                       const char *place)
{
    const IrShape *shape = ir_shape_of(fn, shaped);
    IrRef operands[2 + IR_MOST_DIMENSIONS] = {stored, shaped};
    for (uint32_t i = 0; i < shape->rank; i++)
        operands[2 + i] = indices[i];
    IrType type = !stored ? shape->element : shape->is_tensor ? ir_type_of(fn, shaped) : IR_NONE;
    return ir_append_detailed(fn, code, type, operands + !stored, shape->rank + 2 - !stored,
                              (IrDetail){.place = place});
}

static IrRef regroup(IrFunc *fn, IrRef value, IrType type, bool expands, const char *place)
{
    int64_t rank = ir_rank_of(fn->module, expands ? type : ir_type_of(fn, value));
    IrCode code = ir_is_tensor(fn->module, type) ? IR_T_COLLAPSE : IR_M_COLLAPSE;
    /* A rank of 0 is reached from 1 the other way round. */
    return ir_append_detailed(
        fn, code + (expands == (rank > 0)), type, &value, 1,
        (IrDetail){place, .lists = {ir_keep_integers(fn->module, &rank, rank > 0)}});
}

IrRef ir_append_flattened(IrFunc *fn, IrRef shaped, const char *place)
{
    IrShape row = *ir_shape_of(fn, shaped);
    row.sizes[0] = ir_element_count(&row);
    row.rank = 1;
    return regroup(fn, shaped, ir_intern_shape(fn->module, row), false, place);
}

IrRef ir_append_unflattened(IrFunc *fn, IrRef row, IrType type, const char *place)
{
    return regroup(fn, row, type, true, place);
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

IrType *ir_types_of(IrFunc *fn, const IrRef *values, uint32_t count)
{
    IrType *types = arena_array(&fn->scratch, IrType, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = ir_type_of(fn, values[i]);
    return types;
}

IrRef ir_open_for(IrFunc *fn, IrBounds bounds, const IrRef *initial, uint32_t count)
{
    IrRef *operands = arena_array(&fn->scratch, IrRef, 3 + count);
    operands[0] = bounds.from;
    operands[1] = bounds.to;
    operands[2] = bounds.step;
    for (uint32_t i = 0; i < count; i++)
        operands[3 + i] = initial[i];
    ir_append_detailed(fn, IR_FOR, IR_NONE, operands, 3 + count, (IrDetail){0});
    return ir_open_region(fn, ir_types_of(fn, operands + 2, count + 1), count + 1);
}

IrRef ir_close_for(IrFunc *fn, const IrRef *yielded, uint32_t count)
{
    ir_append_operands(fn, IR_YIELD, IR_NONE, yielded, count);
    return ir_close_regions(fn, ir_types_of(fn, yielded, count), count);
}

IrRegions ir_find_regions(IrFunc *fn)
{
    IrRegions regions = {ir_per_op(fn, IrRef), ir_per_op(fn, IrRef)};
    IrRef region = 0;
    IR_EACH_OP (ref, fn) {
        IrCode code = ir_op(fn, ref)->code;
        regions.parent[ref] = region;
        if (code != IR_REGION && code != IR_REGIONS_END)
            continue;
        IrRef owner = ref - 1;
        if (!(ir_effects(ir_op(fn, owner)) & FX_REGIONS)) {
            owner = regions.parent[region];
            regions.end[region] = ref;
        }
        regions.parent[ref] = owner;
        regions.end[owner] = ref;
        region = code == IR_REGION ? ref : regions.parent[owner];
    }
    return regions;
}

static const IrRef *read_mixed(const IrFunc *fn, IrIntegers list, const IrRef *dynamic,
                               IrRef *values)
{
    for (uint32_t i = 0; i < list.count; i++)
        values[i] = list.at[i] == IR_DYNAMIC ? *dynamic++ : ir_index(fn, list.at[i]);
    return dynamic;
}

IrSlice ir_slice_of(const IrFunc *fn, const IrOp *op)
{
    const IrIntegers *lists = ir_detail(fn, op)->lists;
    IrSlice slice = {.rank = lists[1].count};
    const IrRef *dynamic = ir_operands(fn, op).at + (op->code == IR_T_INSERT_SLICE ? 2 : 1);
    read_mixed(fn, lists[2], read_mixed(fn, lists[0], dynamic, slice.offsets), slice.strides);
    for (uint32_t i = 0; i < slice.rank; i++)
        slice.sizes[i] = lists[1].at[i];
    return slice;
}

uint32_t ir_kept_dimensions(const IrSlice *slice, const IrShape *part)
{
    uint32_t kept = 0;
    uint32_t next = 0;
    for (uint32_t i = 0; i < slice->rank; i++) {
        if (next < part->rank && part->sizes[next] == slice->sizes[i]) {
            kept |= 1u << i;
            next++;
        } else if (slice->sizes[i] != 1) {
            return UINT32_MAX;
        }
    }
    return next == part->rank ? kept : UINT32_MAX;
}

static IrIntegers write_mixed(IrFunc *fn, const IrRef *values, uint32_t count, bool all_dynamic,
                              IrList *operands)
{
    int64_t integers[IR_MOST_DIMENSIONS];
    for (uint32_t i = 0; i < count; i++) {
        bool is_static = ir_is_number(fn, values[i]) && !all_dynamic;
        integers[i] = is_static ? (int64_t)ir_number_of(fn, values[i]) : IR_DYNAMIC;
        if (integers[i] == IR_DYNAMIC)
            operands->at[operands->count++] = values[i];
    }
    return ir_keep_integers(fn->module, integers, count);
}

IrRef ir_append_slice(IrFunc *fn, IrCode code, IrType type, const IrRef *shaped,
                      const IrSlice *slice, bool all_dynamic, const char *place)
{
    IrRef room[2 + 2 * IR_MOST_DIMENSIONS] = {shaped[0], code == IR_T_INSERT_SLICE ? shaped[1] : 0};
    IrList operands = {room, room[1] ? 2 : 1};
    IrDetail detail = {.place = place};
    detail.lists[0] = write_mixed(fn, slice->offsets, code == IR_M_REINTERPRET ? 1 : slice->rank,
                                  all_dynamic, &operands);
    detail.lists[1] = ir_keep_integers(fn->module, slice->sizes, slice->rank);
    detail.lists[2] = write_mixed(fn, slice->strides, slice->rank, all_dynamic, &operands);
    return ir_append_detailed(fn, code, type, operands.at, operands.count, detail);
}

bool ir_loop_extents(const IrFunc *fn, const IrOp *generic, int64_t *extents)
{
    const IrDetail *detail = ir_detail(fn, generic);
    IrList operands = ir_operands(fn, generic);
    uint32_t known = 0;
    for (uint32_t operand = 0; operand < operands.count; operand++) {
        uint32_t picks[IR_MOST_DIMENSIONS];
        ir_map_picks(&detail->maps[operand], picks);
        for (uint32_t i = 0; i < detail->maps[operand].result_count; i++) {
            if (picks[i] == UINT32_MAX)
                continue;
            int64_t size = ir_shape_of(fn, operands.at[operand])->sizes[i];
            if (known >> picks[i] & 1 && extents[picks[i]] != size)
                return false;
            known |= 1u << picks[i];
            extents[picks[i]] = size;
        }
    }
    return known == (1u << detail->lists[0].count) - 1;
}
