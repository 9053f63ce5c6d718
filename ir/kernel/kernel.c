#include "ir/kernel/kernel.h"

IrIntegers ir_keep_integers(IrModule *module, const int64_t *integers, uint32_t count)
{
    return (IrIntegers){arena_dup(&module->arena, integers, count), count};
}

const IrProperties *ir_properties(const IrFunc *fn, const IrOp *op)
{
    static const IrProperties none;
    return op->properties ? fn->module->properties.at[op->properties - 1] : &none;
}

IrFamily ir_family(const IrOp *op)
{
    /* clang-format off */
    switch (op->code) {
    case IR_T_CONSTANT: case IR_T_EMPTY: case IR_T_EXTRACT: case IR_T_INSERT:
    case IR_T_SLICE: case IR_T_INSERT_SLICE: case IR_T_COLLAPSE: case IR_T_EXPAND:
        return IR_TENSOR_OP;
    case IR_AFFINE_FOR: case IR_AFFINE_IF: case IR_AFFINE_LOAD: case IR_AFFINE_STORE:
    case IR_AFFINE_APPLY: case IR_AFFINE_MIN: case IR_AFFINE_MAX:
        return IR_AFFINE_OP;
    case IR_M_SLICE: case IR_M_COLLAPSE: case IR_M_EXPAND: case IR_M_TRANSPOSE:
        return IR_VIEW_OP;
    default:
        return IR_OTHER_OP;
    }
    /* clang-format on */
}

const char *ir_op_name(const IrFunc *fn, const IrOp *op)
{
    bool may_be_named = op->code == IR_GENERIC || op->code == IR_FOREIGN;
    const char *name = may_be_named ? ir_properties(fn, op)->name : NULL;
    return name ? name : ir_ops[op->code].name;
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

IrIterArgs ir_iter_args(const IrFunc *fn, IrRef loop)
{
    IrList operands = ir_listed_operands(fn, ir_op(fn, loop));
    bool has_counter = ir_op(fn, loop)->code != IR_WHILE;
    uint32_t count = ir_region_arg_count(fn, ir_first_region(loop)) - has_counter;
    return (IrIterArgs){{operands.at + operands.count - count, count},
                        ir_body_arg(loop, has_counter)};
}

/* Takes an operand from `dynamic` for each number that is not static, and returns the next. */
static const IrRef *read_mixed(const IrFunc *fn, IrIntegers list, const IrRef *dynamic,
                               IrRef *values)
{
    for (uint32_t i = 0; i < list.count; i++)
        values[i] = list.at[i] == IR_DYNAMIC ? *dynamic++ : ir_index(fn, list.at[i]);
    return dynamic;
}

IrSlice ir_slice_of(const IrFunc *fn, const IrOp *op)
{
    const IrProperties *given = ir_properties(fn, op);
    IrSlice slice = {.rank = given->sizes.count};
    const IrRef *dynamic = ir_listed_operands(fn, op).at + (op->code == IR_T_INSERT_SLICE ? 2 : 1);
    dynamic = read_mixed(fn, given->offsets, dynamic, slice.offsets);
    read_mixed(fn, given->strides, dynamic, slice.strides);
    for (uint32_t i = 0; i < slice.rank; i++)
        slice.sizes[i] = given->sizes.at[i];
    return slice;
}

uint32_t ir_kept_dimensions(const IrSlice *slice, const IrShape *part)
{
    uint32_t kept = 0, next = 0;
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

bool ir_loop_extents(const IrFunc *fn, const IrOp *generic, int64_t *extents)
{
    const IrProperties *properties = ir_properties(fn, generic);
    uint32_t known = 0;
    IR_EACH_OPERAND (operand, fn, generic) {
        const IrMap *map = &properties->maps[operand];
        for (uint32_t i = 0; i < map->result_count; i++) {
            uint32_t loop = map->picks[i];
            if (loop == UINT32_MAX)
                continue;
            int64_t size = ir_shape_of(fn, *ir_operand(fn, generic, operand))->sizes[i];
            if (known >> loop & 1 && extents[loop] != size)
                return false;
            known |= 1u << loop;
            extents[loop] = size;
        }
    }
    return known == (1u << properties->loop_count) - 1;
}
