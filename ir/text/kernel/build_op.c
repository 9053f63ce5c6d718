/* Builds a kernel's op from its OpState, and steps in and out of its regions. */
#include "ir/text/kernel/op_state.h"

IrRef state_append(OpState *state)
{
    IrMap *maps = arena_array(&state->fn->module->arena, IrMap, state->maps.count);
    VEC_EACH (i, &state->maps)
        maps[i] = state->maps.at[i];
    state->properties.maps = state->maps.count ? maps : NULL;
    return ir_append_with(state->fn, state->form.code, IR_NONE, state->operands.at,
                          state->operands.count, state->properties);
}

/* Adds the results that the op's format leaves out. */
static void infer_results(OpState *state)
{
    IrCode code = state->form.code;
    const IrType *types = ir_types_of(state->fn, state->operands.at, state->operands.count);
    if (code == IR_T_EXTRACT || code == IR_M_LOAD || code == IR_AFFINE_LOAD)
        vec_push(&state->results, ir_element_of(state->fn->module, types[0]));
    if (code == IR_T_INSERT || code == IR_T_INSERT_SLICE)
        vec_push(&state->results, types[1]);
    if (code == IR_AFFINE_APPLY || code == IR_AFFINE_MIN || code == IR_AFFINE_MAX)
        vec_push(&state->results, IR_INDEX);
    for (int i = 0; (code == IR_MULSI_WIDE || code == IR_MULUI_WIDE) && i < 2; i++)
        vec_push(&state->results, types[0]);
}

static IrRef build_plain(OpState *state)
{
    if (!state->is_generic)
        infer_results(state);
    /* An op that makes a buffer or a constant keeps the name of its result. */
    if (!state->operands.count && !state->properties.name && state->result_names->len)
        state->properties.name =
            ir_keep_bytes(state->fn->module, bytes_of(state->result_names->pdata[0])).data;
    IrRef ref = state_append(state);
    ir_add_results(state->fn, state->results.at, state->results.count);
    return ref;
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

IrRef state_close_regions(OpState *state)
{
    return ir_close_regions(state->fn, state->results.at, state->results.count) - 1;
}

IrRef state_yield_and_close(OpState *state, IrRef value)
{
    ir_append_operands(state->fn, IR_YIELD, IR_NONE, &value, 1);
    return state_close_regions(state);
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

static void read_foreign_attributes(OpState *state)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    VEC_EACH (i, &state->attributes) {
        Attribute attribute = state->attributes.at[i];
        g_autofree char *key = g_strndup(attribute.key.data, attribute.key.size);
        scan_resume(state->scanner, attribute.value);
        scan_keep_attribute(state->scanner, key, kept);
    }
    state->properties.name = state->form.name;
    state->properties.attributes = ir_intern_string(state->fn->module, kept->str);
}

static bool is_of_known_dialect(const char *name)
{
    static const char *const dialects[] = {"affine", "arith",  "builtin", "cf",   "emitc",
                                           "func",   "laksa",  "linalg",  "math", "memref",
                                           "scf",    "tensor", "wasmssa", NULL};
    g_autofree char *dialect = g_strndup(name, strcspn(name, "."));
    return !strchr(name, '.') || g_strv_contains(dialects, dialect);
}

static bool find_form(IrModule *module, const char *name, IrCode code, bool is_generic,
                      OpForm *form)
{
    code = strcmp(name, "bufferization.alloc_tensor") ? code : IR_T_EMPTY;
    if (code && code != IR_GENERIC) {
        bool has_regions = ir_ops[code].effects & FX_REGIONS;
        *form = (OpForm){ir_ops[code].name, ir_ops[code].syntax->format,
                         has_regions ? build_control : build_plain,
                         has_regions ? state_close_regions : NULL, .code = code};
        return ir_ops[code].effects & FX_KERNEL;
    }
    const OpForm *known = tensor_forms;
    while (known->name && strcmp(known->name, name) != 0)
        known++;
    *form = strcmp(name, parallel_form.name) ? *known : parallel_form;
    if (form->name || find_linalg_form(name, form))
        return true;
    *form = (OpForm){ir_keep_bytes(module, bytes_of(name)).data, .build = build_plain,
                     .read_attributes = read_foreign_attributes, .code = IR_FOREIGN};
    return is_generic && !is_of_known_dialect(name);
}

void state_free(OpState *state)
{
    vec_free(&state->operands);
    vec_free(&state->results);
    vec_free(&state->attributes);
    vec_free(&state->maps);
    vec_free(&state->arguments);
    g_ptr_array_unref(state->result_names);
    g_ptr_array_unref(state->argument_names);
    g_free(state);
}

/* "(%a: T, ...)", which may leave out arguments at the end, as linalg.map once did. */
static void read_arguments(OpState *state)
{
    Scanner *scanner = state->scanner;
    for (uint32_t count = 0; scan_next_item(scanner, ")", &count);) {
        if (count > state->arguments.count) {
            scan_error(scanner, scanner->at, "the region has %u arguments", state->arguments.count);
            return;
        }
        code_define(state->parser, g_strdup(scan_name(scanner, '%')),
                    state->arguments.at[count - 1]);
        scan_expect(scanner, ":");
        code_expect_type_of(state->parser, state->arguments.at[count - 1], 0);
        scan_skip_location(scanner);
    }
}

static void enter_region(OpState *state)
{
    Scanner *scanner = state->scanner;
    GPtrArray *names = state->argument_names;
    for (guint i = 0; !state->regions_read && i < MIN(names->len, state->arguments.count); i++)
        code_define(state->parser, g_strdup(names->pdata[i]), state->arguments.at[i]);
    if (state->argument_list && !state->regions_read) {
        scan_resume(scanner, state->argument_list);
        read_arguments(state);
    }
    scan_resume(scanner, state->regions[state->regions_read++]);
    if (scan_peek(scanner) != '^')
        return;
    scan_name(scanner, '^');
    if (scan_accept(scanner, "("))
        read_arguments(state);
    scan_expect(scanner, ":");
}

static void complete(OpState *state, IrRef ref)
{
    scan_resume(state->scanner, state->end);
    code_name_results(state->parser, state->result_names, ref, state->start);
    state_free(state);
}

bool parse_kernel_op(CodeParser *parser, const char *name, IrCode code, bool is_generic,
                     GPtrArray *result_names, const char *start)
{
    Scanner *scanner = parser->scanner;
    OpForm form;
    if (!find_form(scanner->module, name, code, is_generic, &form))
        return false;
    OpState *state = g_new(OpState, 1);
    *state = (OpState){parser,
                       scanner,
                       parser->fn,
                       form,
                       is_generic,
                       start,
                       .location = parser->fn->location,
                       .result_names = g_ptr_array_ref(result_names),
                       .argument_names = g_ptr_array_new_with_free_func(g_free)};
    state_read(state);
    IrRef ref = scan_failed(scanner) ? 0 : form.build(state);
    if (state->region_count && !scan_failed(scanner)) {
        vec_push(&parser->open_ops, state);
        enter_region(state);
    } else {
        complete(state, ref);
    }
    return true;
}

/* The text may leave out a yield of nothing. */
static void end_region(IrFunc *fn)
{
    IrCode last = vec_last(&fn->code.ops).code;
    if (last != IR_YIELD && last != IR_CONDITION)
        ir_append(fn, IR_YIELD, IR_NONE, 0, 0, 0);
}

void close_kernel_region(CodeParser *parser)
{
    OpState *state = vec_last(&parser->open_ops);
    IrCode code = state->form.code;
    end_region(state->fn);
    /* In the IR an `if` has both regions, even where the text has no `else`. */
    if (state->regions_read == 1 && (code == IR_WHILE || code == IR_IF || code == IR_AFFINE_IF)) {
        open_region(state, state->results.at, code == IR_WHILE ? state->results.count : 0);
        if (state->region_count == 2) {
            enter_region(state);
            return;
        }
        end_region(state->fn);
    }
    if (state->regions_read != state->region_count)
        state_fail(state, "has too many regions");
    parser->open_ops.count--;
    ir_set_location(state->fn, state->location);
    complete(state, state->form.finish(state));
}
