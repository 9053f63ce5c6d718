/* Builds an op from its OpState, and finds how the op of a name is built. */
#include "ir/kernel/named_linalg.h"
#include "ir/simd.h"
#include "ir/text/parser.h"
#include "ir/verify/verify.h"

IrRef state_append(OpState *state)
{
    IrFunc *fn = state->fn;
    const IrOpInfo *info = &ir_ops[state->form.code];
    const Numbers *operands = &state->operands;
    if (info->effects & FX_KERNEL) {
        IrMap *maps = arena_array(&fn->module->arena, IrMap, state->maps.count);
        VEC_EACH (i, &state->maps)
            maps[i] = state->maps.at[i];
        state->properties.maps = state->maps.count ? maps : NULL;
        return ir_append_with(fn, state->form.code, IR_NONE, operands->at, operands->count,
                              state->properties);
    }
    IrRef ref = ir_append_operands(fn, state->form.code, IR_NONE, operands->at, operands->count);
    for (uint32_t i = info->arity + info->has_list; i < 3; i++)
        ir_op(fn, ref)->slot[i] = state->op.slot[i];
    return ref;
}

/* Adds the results that the text leaves out. Text that the release printed does so even in the
 * generic syntax, for laksa.check. */
static void infer_results(OpState *state)
{
    IrCode code = state->form.code;
    IrType first = state->operands.count ? ir_type_of(state->fn, state->operands.at[0]) : IR_NONE;
    IrType type = ir_implied_type(code, first);
    if (code == IR_T_EXTRACT || code == IR_LOAD || code == IR_AFFINE_LOAD)
        type = ir_element_of(state->fn->module, first);
    if (code == IR_T_INSERT || code == IR_T_INSERT_SLICE)
        type = ir_type_of(state->fn, state->operands.at[1]);
    if (code == IR_AFFINE_APPLY || code == IR_AFFINE_MIN || code == IR_AFFINE_MAX)
        type = IR_INDEX;
    if (code == IR_MULSI_WIDE || code == IR_MULUI_WIDE)
        vec_push(&state->results, type = first);
    if (type)
        vec_push(&state->results, type);
}

/* An op of arith or math on tensors is a linalg.generic. Gives 0 if it is not one. */
static IrRef build_elementwise(OpState *state, IrType result)
{
    IrFunc *fn = state->fn;
    const IrOpInfo *info = &ir_ops[state->form.code];
    IrType last = info->arity ? ir_type_of(fn, state->operands.at[info->arity - 1]) : IR_NONE;
    IrType element = ir_element_of(fn->module, result);
    if (!ir_is_tensor(fn->module, last) || strchr(info->types, '*') ||
        (!ir_is_integer(element) && !ir_is_float(element)))
        return 0;
    IrShape shape = *ir_shape(fn->module, ir_is_tensor(fn->module, result) ? result : last);
    shape.element = element;
    state->results.at[0] = ir_intern_shape(fn->module, shape);
    IrRef first = ir_open_elementwise(fn, state->results.at[0], state->operands.at, info->arity);
    VEC_EACH (i, &state->operands)
        state->operands.at[i] = first + i;
    IrRef value = state_append(state);
    ir_op(fn, value)->type = element;
    return state_yield_and_close(state, value);
}

/* wasmssa.branch_if goes on to the next block, so its successor must be that one. */
static void expect_next_block(OpState *state)
{
    scan_resume(state->scanner, state->end);
    code_leave_block(state->parser);
    if (scan_peek(state->scanner) != '^' ||
        code_parse_block(state->parser) != state->edges.at[0].block)
        scan_error(state->scanner, state->end, "the block after 'else' must come next");
}

/* No op of upstream's makes a v128 or a reference, so a global's return has one as an attribute. */
static void add_initial_value(OpState *state)
{
    IrFunc *fn = state->fn;
    IrIntegers halves = state_integers(state, "laksa.vector");
    if (halves.count == 2) {
        IrRef numbers[] = {ir_number(fn->module, IR_I64, (uint64_t)halves.at[0]),
                           ir_number(fn->module, IR_I64, (uint64_t)halves.at[1])};
        vec_push(&state->operands, ir_append(fn, IR_W_SIMD, IR_I128, ir_add_list(fn, numbers, 2),
                                             (uint32_t)ir_simd_with(IR_V_ELEMENTS, IR_I64X2), 0));
    } else if (state_find(state, "laksa.reference")) {
        IrType type =
            ir_symbol(fn->module, fn->symbol)->type == IR_EXTERNREF ? IR_EXTERNREF : IR_FUNCREF;
        uint32_t function =
            scan_peek(state->scanner) == '@' ? scan_symbol(state->scanner, false) : 0;
        vec_push(&state->operands,
                 function ? ir_symbol_constant(fn->module, fn->stage, IR_FUNCTION_REF, function)
                          : ir_zero(fn->module, type));
    }
}

/* The code of the op, where its name is also that of others. */
static IrCode code_by_type(IrCode code, IrType type)
{
    if (code == IR_C_FIELD || (code == IR_C_GET_FIELD && ir_is_shaped(type)))
        return IR_C_GET_GLOBAL;
    return ir_has_lanes(type) ? ir_vector_namesake(code) : code;
}

static IrRef build_plain(OpState *state)
{
    IrFunc *fn = state->fn;
    IrRef *operands = state->operands.at;
    const TypeList *results = &state->results;
    if (!results->count && !(state->is_generic && ir_ops[state->form.code].effects & FX_KERNEL))
        infer_results(state);
    IrType type = results->count == 1 ? results->at[0] : IR_NONE;
    IrCode code = state->form.code = code_by_type(state->form.code, type);
    if (results->count > 1 && !strchr(ir_ops[code].types, '*'))
        return state_fail(state, "has one result at most");
    if (ir_ops[code].effects & FX_CONSTANT)
        return ir_intern_constant(
            fn->module, (IrOp){code, type, .slot = {state->op.slot[0], state->op.slot[1]}});
    /* Only narrow-indices may narrow a subscript or resize an index, which prints as a cast. */
    for (uint32_t i = ir_ops[code].arity;
         (code == IR_LOAD || code == IR_STORE) && i < state->operands.count; i++)
        if (ir_type_of(fn, operands[i]) != IR_INDEX)
            return state_fail(state, "needs one index for each dimension");
    if ((code == IR_EXTSI || code == IR_EXTUI || code == IR_TRUNCI) &&
        (ir_element_of(fn->module, type) == IR_INDEX ||
         ir_element_of(fn->module, ir_type_of(fn, operands[0])) == IR_INDEX))
        return state_fail(state, "an index needs arith.index_cast");
    if (code == IR_V_INSERT && state->is_generic) /* Upstream has the lane's value first. */
        memcpy(operands, (IrRef[]){operands[1], operands[0]}, sizeof(IrRef[2]));
    if (code == IR_W_RETURN)
        add_initial_value(state);
    if (code == IR_W_BRANCH_IF)
        expect_next_block(state);
    /* An op that makes a buffer or a constant keeps the name of its result. */
    if (ir_ops[code].effects & FX_KERNEL && !state->operands.count && !state->properties.name &&
        *state->result_names == '%') {
        scan_resume(state->scanner, state->result_names);
        state->properties.name =
            ir_keep_bytes(fn->module, bytes_of(scan_name(state->scanner, '%'))).data;
    }
    IrRef ref = build_elementwise(state, type);
    if (ref)
        return ref;
    ref = state_append(state);
    ir_op(fn, ref)->type = type;
    for (uint32_t i = 0; !type && i < results->count; i++)
        ir_append(fn, IR_RESULT, results->at[i], 0, 0, 0);
    return ref;
}

/* In the generic syntax, the arguments of all successors follow the op's own operands. */
static bool distribute_arguments(OpState *state)
{
    IrCode code = state->form.code;
    IrIntegers segments = state_integers(state, "operandSegmentSizes");
    IrIntegers case_segments = state_integers(state, "case_operand_segments");
    IrIntegers values = state_integers(state, "case_values");
    for (uint32_t i = 0; i < values.count; i++)
        vec_push(&state->cases, ((IrCase){(uint32_t)values.at[i], i + 1}));
    uint32_t next = ir_ops[code].arity;
    bool fits = state->edges.count == 1 + (code == IR_SWITCH ? values.count : code == IR_COND_BR) &&
                (code == IR_BR || segments.count == 3) && case_segments.count == values.count;
    for (uint32_t i = 0; fits && i < state->edges.count; i++) {
        int64_t count = code == IR_BR            ? state->operands.count
                        : code == IR_SWITCH && i ? case_segments.at[i - 1]
                                                 : segments.at[1 + i];
        fits = count >= 0 && count <= state->operands.count - next;
        state->edges.at[i].args =
            ir_add_list(state->fn, state->operands.at + next, fits ? (uint32_t)count : 0);
        next += (uint32_t)count;
    }
    return fits && next == state->operands.count;
}

static IrRef build_branch(OpState *state)
{
    const IrEdge *edges = state->edges.at;
    if (state->is_generic && !distribute_arguments(state))
        return state_fail(state, "its operands and successors do not match");
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    VEC_EACH (i, &state->cases)
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(state->cases.at[i].value)))
            scan_error(state->scanner, state->start, "case %u comes twice",
                       state->cases.at[i].value);
    if (state->form.code == IR_BR)
        ir_br(state->fn, edges[0]);
    else if (state->form.code == IR_COND_BR)
        ir_cond_br(state->fn, state->operands.at[0], edges[0], edges[1]);
    else
        ir_switch(state->fn, state->operands.at[0], edges, state->edges.count, state->cases.at,
                  state->cases.count);
    return 0;
}

void state_set_arguments(OpState *state, IrRef first, uint32_t count)
{
    state->arguments.count = 0;
    for (uint32_t i = 0; i < count; i++)
        vec_push(&state->arguments, first + i);
}

static void open_region(OpState *state, const IrType *types, uint32_t count)
{
    state_set_arguments(state, ir_open_region(state->fn, types, count), count);
}

/* For the loops and branches of scf and affine. */
static IrRef build_control(OpState *state)
{
    IrCode code = state->form.code;
    if (state->region_count < 1u + (code == IR_WHILE) || (code == IR_FOR && !state->operands.count))
        return state_fail(state, "lacks a region or its operands");
    state_append(state);
    const IrType *operands = ir_types_of(state->fn, state->operands.at, state->operands.count);
    if (code == IR_FOR || code == IR_AFFINE_FOR) {
        IrType *types = arena_array(&state->fn->scratch, IrType, 1 + state->results.count);
        types[0] = code == IR_FOR ? operands[0] : IR_INDEX;
        VEC_EACH (i, &state->results)
            types[1 + i] = state->results.at[i];
        open_region(state, types, 1 + state->results.count);
    } else {
        open_region(state, operands, code == IR_WHILE ? state->operands.count : 0);
    }
    return 0;
}

bool state_next_region(OpState *state)
{
    IrFunc *fn = state->fn;
    IrCode code = state->form.code, last = vec_last(&fn->code.ops).code;
    bool text_has_more = state->regions_read < state->region_count;
    if (ir_ops[code].effects & FX_NESTS) {
        ir_append(fn, text_has_more ? IR_REGION_ELSE : IR_REGION_END, IR_NONE, 0, 0, 0);
        return text_has_more;
    }
    /* The text may leave out a yield of nothing, and an `else` that holds no more than that. */
    if (last != IR_YIELD && last != IR_CONDITION)
        ir_append(fn, IR_YIELD, IR_NONE, 0, 0, 0);
    if (state->regions_read > 1 || (code != IR_WHILE && code != IR_IF && code != IR_AFFINE_IF))
        return false;
    open_region(state, state->results.at, code == IR_WHILE ? state->results.count : 0);
    if (!text_has_more)
        ir_append(fn, IR_YIELD, IR_NONE, 0, 0, 0);
    return text_has_more;
}

/* The regions of wasmssa give their values to a block, and not to their op. */
IrRef state_close_regions(OpState *state)
{
    if (ir_ops[state->form.code].effects & FX_NESTS)
        return 0;
    return ir_close_regions(state->fn, state->results.at, state->results.count) - 1;
}

IrRef state_yield_and_close(OpState *state, IrRef value)
{
    if (!value)
        return state_fail(state, "has the wrong number or type of operands");
    ir_append_operands(state->fn, IR_YIELD, IR_NONE, &value, 1);
    return state_close_regions(state);
}

static IrRef build_foreign(OpState *state)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    VEC_EACH (i, &state->attributes) {
        scan_resume(state->scanner, state->attributes.at[i]);
        scan_keep_attribute(state->scanner, scan_key(state->scanner), kept);
    }
    state->properties.name = state->form.name;
    state->properties.attributes = ir_intern_string(state->fn->module, kept->str);
    return build_plain(state);
}

static bool is_of_known_dialect(const char *name)
{
    static const char *const dialects[] = {"affine", "arith",  "builtin", "cf",   "emitc",
                                           "func",   "laksa",  "linalg",  "math", "memref",
                                           "scf",    "tensor", "wasmssa", NULL};
    g_autofree char *dialect = g_strndup(name, strcspn(name, "."));
    return !strchr(name, '.') || g_strv_contains(dialects, dialect);
}

static OpForm form_of_code(IrCode code)
{
    const IrOpInfo *info = &ir_ops[code];
    return (OpForm){.format = ir_ops[code == IR_CONST ? IR_T_CONSTANT : code].syntax->format,
                    .build = info->effects & FX_REGIONS     ? build_control
                             : info->kinds[1] == SLOT_EDGES ? build_branch
                                                            : build_plain,
                    .finish = info->effects & (FX_REGIONS | FX_NESTS) ? state_close_regions : NULL,
                    .code = code};
}

static OpForm form_in_kernel(const char *name, bool is_generic)
{
    const OpForm *lists[] = {linalg_forms, tensor_forms, parallel_forms};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const OpForm *form = lists[i]; form->name; form++)
            if (!strcmp(form->name, name))
                return *form;
    if (find_named_op(name))
        return named_linalg_form;
    bool is_foreign = is_generic && !is_of_known_dialect(name);
    return (OpForm){.build = is_foreign ? build_foreign : NULL, .code = IR_FOREIGN};
}

OpForm find_form(const CodeParser *parser, const char *name, bool is_generic)
{
    /* The ops of these dialects may go without the dialect's name. */
    const char *dialect = strchr(name, '.')                      ? ""
                          : g_str_has_prefix(name, "unrealized") ? "builtin."
                          : parser->fn->stage == IR_STAGE_EMITC  ? "emitc."
                                                                 : "func.";
    g_autofree char *full = g_strconcat(dialect, name, NULL);
    IrCode code = GPOINTER_TO_UINT(g_hash_table_lookup(parser->codes, full));
    OpForm form = code ? form_of_code(code) : (OpForm){0};
    if (parser->fn->module->is_kernel && (!code || code == IR_GENERIC))
        form = form_in_kernel(name, is_generic);
    form.name = g_intern_string(full);
    return form;
}
