/* The ops of tensor, memref and bufferization that are read as others. */
#include "ir/text/draft.h"

static const char wrong_types[] = "has operands or a result of the wrong type";

static const IrShape *operand_shape(const Draft *draft, uint32_t index)
{
    IrType type =
        index < draft->operands.count ? ir_type_of(draft->fn, draft->operands.at[index]) : 0;
    return ir_is_shaped(type) ? ir_shape(draft->fn->module, type) : NULL;
}

/* NULL unless the op gives one tensor. */
static const IrShape *result_shape(const Draft *draft)
{
    const IrModule *module = draft->fn->module;
    return draft->results.count == 1 && ir_is_tensor(module, draft->results.at[0])
               ? ir_shape(module, draft->results.at[0])
               : NULL;
}

static IrRef new_tensor(const Draft *draft)
{
    return ir_append_detailed(draft->fn, IR_T_EMPTY, draft->results.at[0], NULL, 0,
                              (IrDetail){.place = draft->detail.place});
}

static IrRef insert_at(const Draft *draft, IrRef part, IrRef whole, const int64_t *offsets)
{
    const IrShape *shape = ir_shape_of(draft->fn, part);
    IrSlice slice = {.rank = shape->rank};
    for (uint32_t i = 0; i < shape->rank; i++) {
        slice.offsets[i] = ir_index(draft->fn, offsets[i]);
        slice.strides[i] = ir_index(draft->fn, 1);
        slice.sizes[i] = shape->sizes[i];
    }
    return ir_append_slice(draft->fn, IR_T_INSERT_SLICE, draft->results.at[0],
                           (IrRef[]){part, whole}, &slice, false, draft->detail.place);
}

static void read_generate(Draft *draft)
{
    draft_skip_region(draft);
    draft_read_format(draft, " : $T");
}

static IrRef build_generate(Draft *draft)
{
    const IrShape *shape = result_shape(draft);
    if (!shape || !draft->region_count)
        return draft_fail(draft, "needs a region, and a tensor as its result");
    open_elementwise(draft->fn, draft->results.at[0], NULL, 0, draft->detail.place);
    for (uint32_t i = 0; i < shape->rank; i++) {
        IrRef index = ir_append_detailed(draft->fn, IR_LOOP_INDEX, IR_INDEX, NULL, 0,
                                         (IrDetail){draft->detail.place, .number = i});
        vec_push(&draft->arguments, index);
    }
    return 0;
}

static void read_pad(Draft *draft)
{
    draft_read_value(draft);
    scan_accept(draft->scanner, "nofold");
    draft_read_format(draft, "low $x high $y");
    draft_skip_region(draft);
    draft_read_format(draft, " : $0 to $T");
}

static void read_pad_attributes(Draft *draft)
{
    for (int i = 0; draft->is_generic && i < 2; i++)
        if (draft_require(draft, i ? "static_high" : "static_low"))
            draft->detail.lists[i] = scan_integers(draft->scanner);
}

static IrRef finish_pad(Draft *draft)
{
    const IrShape *source = operand_shape(draft, 0);
    const IrShape *padded = result_shape(draft);
    int64_t amounts[2][IR_MOST_DIMENSIONS];
    uint32_t next = 1;
    bool fits = source && source->rank == padded->rank;
    for (uint32_t side = 0; side < 2; side++) {
        fits &= draft->detail.lists[side].count == padded->rank;
        for (uint32_t i = 0; fits && i < padded->rank; i++) {
            int64_t *amount = &amounts[side][i];
            *amount = draft->detail.lists[side].at[i];
            if (*amount == IR_DYNAMIC && next < draft->operands.count &&
                ir_is_number(draft->fn, draft->operands.at[next]))
                *amount = (int64_t)ir_number_of(draft->fn, draft->operands.at[next++]);
            fits = *amount >= 0 && *amount <= padded->sizes[i] &&
                   (!side || amounts[0][i] + source->sizes[i] + *amount == padded->sizes[i]);
        }
    }
    if (!fits)
        return draft_fail(draft, "needs constant amounts that add up to the sizes of its result");
    return insert_at(draft, draft->operands.at[0], draft_close_regions(draft) + 1, amounts[0]);
}

static IrRef build_splat(Draft *draft)
{
    if (!result_shape(draft) || draft->operands.count != 1 || operand_shape(draft, 0))
        return draft_fail(draft, wrong_types);
    IrRef value = open_elementwise(draft->fn, draft->results.at[0], draft->operands.at, 1,
                                   draft->detail.place);
    ir_append_operands(draft->fn, IR_YIELD, IR_NONE, &value, 1);
    return draft_close_regions(draft);
}

static IrRef build_from_elements(Draft *draft)
{
    const IrShape *shape = result_shape(draft);
    if (!shape || ir_element_count(shape) != draft->operands.count)
        return draft_fail(draft, "needs a value for each element of a tensor");
    IrRef tensor = new_tensor(draft);
    VEC_EACH (element, &draft->operands) {
        IrRef indices[IR_MOST_DIMENSIONS];
        for (uint32_t i = 0; i < shape->rank; i++)
            indices[i] = ir_index(draft->fn, element / shape->strides[i] % shape->sizes[i]);
        tensor = ir_append_access(draft->fn, IR_T_INSERT, draft->operands.at[element], tensor,
                                  indices, draft->detail.place);
    }
    return tensor;
}

static void read_concat(Draft *draft)
{
    draft_read_format(draft, "dim($n) $i : (");
    draft_expect_types(draft, 0);
    draft_read_format(draft, ") -> $T");
}

static void read_concat_attributes(Draft *draft)
{
    if (draft->is_generic && draft_require(draft, "dim"))
        draft->detail.number = scan_u32(draft->scanner);
}

static IrRef build_concat(Draft *draft)
{
    const IrShape *whole = result_shape(draft);
    int64_t along = draft->detail.number;
    int64_t offsets[IR_MOST_DIMENSIONS] = {0};
    bool fits = whole && along < whole->rank;
    IrRef tensor = fits ? new_tensor(draft) : 0;
    for (uint32_t i = 0; fits && i < draft->operands.count; i++) {
        const IrShape *part = operand_shape(draft, i);
        fits = part && part->rank == whole->rank && offsets[along] <= whole->sizes[along];
        for (uint32_t other = 0; fits && other < whole->rank; other++)
            fits = other == along || part->sizes[other] == whole->sizes[other];
        if (fits) {
            tensor = insert_at(draft, draft->operands.at[i], tensor, offsets);
            offsets[along] += part->sizes[along];
        }
    }
    return fits && offsets[along] == whole->sizes[along]
               ? tensor
               : draft_fail(draft, "needs parts that add up to its result");
}

static IrRef build_empty(Draft *draft)
{
    return result_shape(draft) && !draft->operands.count ? new_tensor(draft)
                                                         : draft_fail(draft, wrong_types);
}

static IrRef build_size(Draft *draft)
{
    const IrShape *shape = operand_shape(draft, 0);
    IrRef which = draft->operands.count == 2 ? draft->operands.at[1] : 0;
    if (!shape || !ir_is_number(draft->fn, which) || ir_number_of(draft->fn, which) >= shape->rank)
        return draft_fail(draft, "needs a constant that names a dimension");
    return ir_index(draft->fn, shape->sizes[ir_number_of(draft->fn, which)]);
}

static IrRef build_rank(Draft *draft)
{
    const IrShape *shape = operand_shape(draft, 0);
    return shape ? ir_index(draft->fn, shape->rank) : draft_fail(draft, wrong_types);
}

/* With static shapes a tensor.cast changes nothing. */
static IrRef build_same(Draft *draft)
{
    if (!operand_shape(draft, 0) ||
        (draft->results.count &&
         draft->results.at[0] != ir_type_of(draft->fn, draft->operands.at[0])))
        return draft_fail(draft, wrong_types);
    draft->gives_operand = true;
    return draft->operands.at[0];
}

static void read_reshape(Draft *draft)
{
    draft_read_format(draft, "$v($v) : ($0, $1) -> $T");
}

/* The shape that it is given must be the result's. */
static IrRef build_reshape(Draft *draft)
{
    const IrShape *source = operand_shape(draft, 0);
    if (!source || source->is_strided || draft->results.count != 1 ||
        !ir_is_shaped(draft->results.at[0]))
        return draft_fail(draft, wrong_types);
    IrRef row = ir_append_flattened(draft->fn, draft->operands.at[0], draft->detail.place);
    return ir_append_unflattened(draft->fn, row, draft->results.at[0], draft->detail.place);
}

static void read_nothing(Draft *draft)
{
    (void)draft;
}

bool find_tensor_form(const char *name, DraftForm *form)
{
    static const DraftForm forms[] = {
        {"tensor.generate", .read_custom = read_generate, .build = build_generate,
         draft_close_regions},
        {"tensor.pad", NULL, read_pad, read_pad_attributes, build_generate, finish_pad, IR_NOP,
         NULL},
        {"tensor.splat", " $v : $T", .build = build_splat},
        {"tensor.from_elements", " $i : $T", .build = build_from_elements},
        {"tensor.concat", NULL, read_concat, read_concat_attributes, .build = build_concat},
        {"tensor.dim", " $v, $v : $0", .build = build_size},
        {"memref.dim", " $v, $v : $0", .build = build_size},
        {"tensor.rank", " $v : $0", .build = build_rank},
        {"memref.rank", " $v : $0", .build = build_rank},
        {"tensor.cast", " $v : $0 to $T", .build = build_same},
        {"memref.assume_alignment", " $v, $n : $0", .read_attributes = read_nothing, build_same},
        {"tensor.reshape", .read_custom = read_reshape, .build = build_reshape},
        {"memref.reshape", .read_custom = read_reshape, .build = build_reshape},
        {"bufferization.alloc_tensor", "() : $T", .build = build_empty},
        {0}};
    return find_form_in(forms, name, form);
}
