/* The ops of tensor and memref that are read as others. */
#include "ir/text/parser.h"

static const char wrong_types[] = "has operands or a result of the wrong type";

static const IrShape *operand_shape(const OpState *state, uint32_t index)
{
    IrType type =
        index < state->operands.count ? ir_type_of(state->fn, state->operands.at[index]) : 0;
    return ir_is_shaped(type) ? ir_shape(state->fn->module, type) : NULL;
}

/* NULL unless the op gives one tensor. */
static const IrShape *result_shape(const OpState *state)
{
    const IrModule *module = state->fn->module;
    return state->results.count == 1 && ir_is_tensor(module, state->results.at[0])
               ? ir_shape(module, state->results.at[0])
               : NULL;
}

static IrRef insert_at(const OpState *state, IrRef part, IrRef whole, const int64_t *offsets)
{
    const IrShape *shape = ir_shape_of(state->fn, part);
    IrSlice slice = {.rank = shape->rank};
    for (uint32_t i = 0; i < shape->rank; i++) {
        slice.offsets[i] = ir_index(state->fn, offsets[i]);
        slice.strides[i] = ir_index(state->fn, 1);
        slice.sizes[i] = shape->sizes[i];
    }
    return ir_append_slice(state->fn, IR_T_INSERT_SLICE, state->results.at[0],
                           (IrRef[]){part, whole}, &slice, false);
}

static IrRef build_generate(OpState *state)
{
    const IrShape *shape = result_shape(state);
    if (!shape || !state->region_count)
        return state_fail(state, "needs a region, and a tensor as its result");
    ir_open_elementwise(state->fn, state->results.at[0], NULL, 0);
    for (uint32_t i = 0; i < shape->rank; i++)
        vec_push(&state->arguments, ir_append_with(state->fn, IR_LOOP_INDEX, IR_INDEX, NULL, 0,
                                                   (IrProperties){.loop = i}));
    return 0;
}

/* The region has filled the whole result, so the source is inserted into that. */
static IrRef finish_pad(OpState *state)
{
    const IrShape *source = operand_shape(state, 0);
    const IrShape *padded = result_shape(state);
    int64_t amounts[2][IR_MAX_RANK];
    uint32_t next = 1;
    bool fits = source && source->rank == padded->rank;
    for (uint32_t side = 0; side < 2; side++) {
        fits &= state->properties.lists[side].count == padded->rank;
        for (uint32_t i = 0; fits && i < padded->rank; i++) {
            int64_t *amount = &amounts[side][i];
            *amount = state->properties.lists[side].at[i];
            if (*amount == IR_DYNAMIC && next < state->operands.count &&
                ir_is_number(state->fn, state->operands.at[next]))
                *amount = (int64_t)ir_number_of(state->fn, state->operands.at[next++]);
            fits = *amount >= 0 && *amount <= padded->sizes[i] &&
                   (!side || amounts[0][i] + source->sizes[i] + *amount == padded->sizes[i]);
        }
    }
    if (!fits)
        return state_fail(state, "needs constant amounts that add up to the sizes of its result");
    return insert_at(state, state->operands.at[0], state_close_regions(state) + 1, amounts[0]);
}

static IrRef build_splat(OpState *state)
{
    if (!result_shape(state) || state->operands.count != 1 || operand_shape(state, 0))
        return state_fail(state, wrong_types);
    return state_yield_and_close(
        state, ir_open_elementwise(state->fn, state->results.at[0], state->operands.at, 1));
}

static IrRef build_from_elements(OpState *state)
{
    const IrShape *shape = result_shape(state);
    if (!shape || ir_element_count(shape) != state->operands.count)
        return state_fail(state, "needs a value for each element of a tensor");
    IrRef tensor = ir_allocate(state->fn, state->results.at[0], NULL);
    VEC_EACH (element, &state->operands) {
        IrRef indices[IR_MAX_RANK];
        for (uint32_t i = 0; i < shape->rank; i++)
            indices[i] = ir_index(state->fn, element / shape->strides[i] % shape->sizes[i]);
        tensor = ir_access_element(state->fn, state->operands.at[element], tensor, indices);
    }
    return tensor;
}

static IrRef build_concat(OpState *state)
{
    const IrShape *whole = result_shape(state);
    int64_t along = state->properties.number;
    int64_t offsets[IR_MAX_RANK] = {0};
    bool fits = whole && along < whole->rank;
    IrRef tensor = fits ? ir_allocate(state->fn, state->results.at[0], NULL) : 0;
    for (uint32_t i = 0; fits && i < state->operands.count; i++) {
        const IrShape *part = operand_shape(state, i);
        fits = part && part->rank == whole->rank && offsets[along] <= whole->sizes[along];
        for (uint32_t other = 0; fits && other < whole->rank; other++)
            fits = other == along || part->sizes[other] == whole->sizes[other];
        if (fits) {
            tensor = insert_at(state, state->operands.at[i], tensor, offsets);
            offsets[along] += part->sizes[along];
        }
    }
    return fits && offsets[along] == whole->sizes[along]
               ? tensor
               : state_fail(state, "needs parts that add up to its result");
}

static IrRef build_size(OpState *state)
{
    const IrShape *shape = operand_shape(state, 0);
    IrRef which = state->operands.count == 2 ? state->operands.at[1] : 0;
    if (!shape || !ir_is_number(state->fn, which) || ir_number_of(state->fn, which) >= shape->rank)
        return state_fail(state, "needs a constant that names a dimension");
    return ir_index(state->fn, shape->sizes[ir_number_of(state->fn, which)]);
}

static IrRef build_rank(OpState *state)
{
    const IrShape *shape = operand_shape(state, 0);
    return shape ? ir_index(state->fn, shape->rank) : state_fail(state, wrong_types);
}

/* With static shapes a tensor.cast changes nothing. */
static IrRef build_same(OpState *state)
{
    if (!operand_shape(state, 0) ||
        (state->results.count &&
         state->results.at[0] != ir_type_of(state->fn, state->operands.at[0])))
        return state_fail(state, wrong_types);
    return state->operands.at[0];
}

/* Shapes are static, so the operand that holds the new shape says nothing more. */
static IrRef build_reshape(OpState *state)
{
    const IrShape *source = operand_shape(state, 0);
    if (!source || source->is_strided || state->results.count != 1 ||
        !ir_is_shaped(state->results.at[0]))
        return state_fail(state, wrong_types);
    return ir_unflatten(state->fn, ir_flatten(state->fn, state->operands.at[0]),
                        state->results.at[0]);
}

/* clang-format off */
const OpForm tensor_forms[] = {
    {"tensor.generate",            "$R : $T",                  .build = build_generate, state_close_regions},
    {"tensor.pad",                 "$v$[nofold$] low $x high $y $R : $a to $T",
                                   .build = build_generate, finish_pad, {"static_low", "static_high"}},
    {"tensor.splat",               "$v : $T",                  .build = build_splat},
    {"tensor.from_elements",       "$i : $T",                  .build = build_from_elements},
    {"tensor.concat",              "dim($n) $i : $F",  .build = build_concat},
    {"tensor.dim",                 "$v, $v : $a",              .build = build_size},
    {"memref.dim",                 "$v, $v : $a",              .build = build_size},
    {"tensor.rank",                "$v : $a",                  .build = build_rank},
    {"memref.rank",                "$v : $a",                  .build = build_rank},
    {"tensor.cast",                "$v : $a to $T",            .build = build_same},
    {"memref.assume_alignment",    "$v, $n : $a",              .build = build_same, .keys = {"alignment"}},
    {"tensor.reshape",             "$v($v) : $F",      .build = build_reshape},
    {"memref.reshape",             "$v($v) : $F",      .build = build_reshape},
    {0}};
/* clang-format on */
