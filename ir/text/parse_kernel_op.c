/* Builds the ops that only kernels have from their drafts, and steps in and out of their regions.
 */
#include "ir/text/draft.h"

IrRef draft_append(Draft *draft, IrType type)
{
    IrMap *maps = arena_array(&draft->fn->module->arena, IrMap, draft->maps.count);
    VEC_EACH (i, &draft->maps)
        maps[i] = draft->maps.at[i];
    draft->detail.maps = draft->maps.count ? maps : NULL;
    return ir_append_detailed(draft->fn, draft->form.code, type, draft->operands.at,
                              draft->operands.count, draft->detail);
}

/* The results that a format leaves out. */
static void imply_results(Draft *draft)
{
    IrCode code = draft->form.code;
    const IrRef *operands = draft->operands.at;
    if (code == IR_T_EXTRACT || code == IR_M_LOAD || code == IR_AFFINE_LOAD)
        vec_push(&draft->results,
                 ir_element_of(draft->fn->module, ir_type_of(draft->fn, operands[0])));
    if (code == IR_T_INSERT || code == IR_T_INSERT_SLICE)
        vec_push(&draft->results, ir_type_of(draft->fn, operands[1]));
    if (code >= IR_AFFINE_APPLY && code <= IR_AFFINE_MAX)
        vec_push(&draft->results, IR_INDEX);
    for (int i = 0; (code == IR_MULSI_WIDE || code == IR_MULUI_WIDE) && i < 2; i++)
        vec_push(&draft->results, ir_type_of(draft->fn, operands[0]));
}

static IrRef build_as_it_is(Draft *draft)
{
    if (!draft->is_generic)
        imply_results(draft);
    IrCode code = draft->form.code;
    if ((code == IR_M_ALLOC || code == IR_M_ALLOCA || code == IR_T_EMPTY ||
         code == IR_T_CONSTANT) &&
        draft->result_names->len)
        draft->detail.name =
            ir_keep_bytes(draft->fn->module, bytes_of(draft->result_names->pdata[0])).data;
    IrRef ref = draft_append(draft, IR_NONE);
    ir_add_results(draft->fn, draft->results.at, draft->results.count);
    return ref;
}

static void read_foreign_attributes(Draft *draft)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    VEC_EACH (i, &draft->attributes) {
        Attribute attribute = draft->attributes.at[i];
        g_autofree char *key = g_strndup(attribute.key.data, attribute.key.size);
        scan_resume(draft->scanner, attribute.value);
        scan_keep_attribute(draft->scanner, key, kept);
    }
    draft->detail.name = draft->form.name;
    draft->detail.number = ir_intern_string(draft->fn->module, kept->str);
}

static bool is_of_known_dialect(const char *name)
{
    static const char *const dialects[] = {"affine", "arith",  "builtin", "cf",   "emitc",
                                           "func",   "laksa",  "linalg",  "math", "memref",
                                           "scf",    "tensor", "wasmssa", NULL};
    g_autofree char *dialect = g_strndup(name, strcspn(name, "."));
    return !strchr(name, '.') || g_strv_contains(dialects, dialect);
}

bool find_kernel_form(IrModule *module, const char *name, IrCode code, bool is_generic,
                      DraftForm *form)
{
    if (code && !(ir_ops[code].effects & FX_KERNEL))
        return false;
    if (code && !(ir_ops[code].effects & FX_REGIONS)) {
        *form = (DraftForm){ir_ops[code].name, ir_ops[code].syntax->format, .build = build_as_it_is,
                            .code = code};
        return true;
    }
    if (find_control_form(name, form) || find_linalg_form(name, form) ||
        find_tensor_form(name, form))
        return true;
    *form =
        (DraftForm){ir_keep_bytes(module, bytes_of(name)).data,
                    .read_attributes = read_foreign_attributes, build_as_it_is, .code = IR_FOREIGN};
    return is_generic && !is_of_known_dialect(name);
}

void draft_open_region(Draft *draft, const IrType *types, uint32_t count)
{
    IrRef first = ir_open_region(draft->fn, types, count);
    draft->arguments.count = 0;
    for (uint32_t i = 0; i < count; i++)
        vec_push(&draft->arguments, first + i);
}

IrRef draft_close_regions(Draft *draft)
{
    return ir_close_regions(draft->fn, draft->results.at, draft->results.count) - 1;
}

void draft_free(Draft *draft)
{
    vec_free(&draft->operands);
    vec_free(&draft->results);
    vec_free(&draft->attributes);
    vec_free(&draft->maps);
    vec_free(&draft->arguments);
    g_ptr_array_unref(draft->result_names);
    g_ptr_array_unref(draft->argument_names);
    g_free(draft);
}

/* "(%a: T, ...)", which may leave out arguments at the end, as linalg.map once did. */
static void read_arguments(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    for (uint32_t count = 0; scan_next_item(scanner, ")", &count);) {
        if (count > draft->arguments.count) {
            scan_error(scanner, scanner->at, "the region has %u arguments", draft->arguments.count);
            return;
        }
        code_define(draft->parser, g_strdup(scan_name(scanner, '%')),
                    draft->arguments.at[count - 1]);
        scan_expect(scanner, ":");
        code_expect_type_of(draft->parser, draft->arguments.at[count - 1], 0);
        scan_skip_location(scanner);
    }
}

static void enter_region(Draft *draft)
{
    Scanner *scanner = draft->scanner;
    GPtrArray *names = draft->argument_names;
    for (guint i = 0; !draft->regions_read && i < MIN(names->len, draft->arguments.count); i++)
        code_define(draft->parser, g_strdup(names->pdata[i]), draft->arguments.at[i]);
    if (draft->argument_list && !draft->regions_read) {
        scan_resume(scanner, draft->argument_list);
        read_arguments(draft);
    }
    scan_resume(scanner, draft->regions[draft->regions_read++]);
    if (scan_peek(scanner) != '^')
        return;
    scan_name(scanner, '^');
    if (scan_accept(scanner, "("))
        read_arguments(draft);
    scan_expect(scanner, ":");
}

static void complete(Draft *draft, IrRef ref)
{
    scan_resume(draft->scanner, draft->end);
    if (draft->gives_operand && draft->result_names->len == 1)
        code_define(draft->parser, g_strdup(draft->result_names->pdata[0]), ref);
    else
        code_name_results(draft->parser, draft->result_names, ref, draft->detail.place);
    draft_free(draft);
}

void parse_kernel_op(CodeParser *parser, const DraftForm *form, bool is_generic, GPtrArray *names,
                     const char *place)
{
    Scanner *scanner = parser->scanner;
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){parser,
                     scanner,
                     parser->fn,
                     *form,
                     is_generic,
                     .detail.place = place,
                     .result_names = g_ptr_array_ref(names),
                     .argument_names = g_ptr_array_new_with_free_func(g_free)};
    draft_read(draft);
    IrRef ref = scan_failed(scanner) ? 0 : draft->form.build(draft);
    if (draft->region_count && !scan_failed(scanner)) {
        vec_push(&parser->drafts, draft);
        enter_region(draft);
    } else {
        complete(draft, ref);
    }
}

static void end_region(IrFunc *fn)
{
    IrCode last = vec_last(&fn->code.ops).code;
    if (last != IR_YIELD && last != IR_CONDITION)
        ir_append(fn, IR_YIELD, IR_NONE, 0, 0, 0);
}

void close_kernel_region(CodeParser *parser)
{
    Draft *draft = vec_last(&parser->drafts);
    IrCode code = draft->form.code;
    end_region(draft->fn);
    /* An `if` always has both regions here. */
    if (draft->regions_read == 1 && (code == IR_WHILE || code == IR_IF || code == IR_AFFINE_IF)) {
        draft_open_region(draft, draft->results.at, code == IR_WHILE ? draft->results.count : 0);
        if (draft->region_count == 2) {
            enter_region(draft);
            return;
        }
        end_region(draft->fn);
    }
    if (draft->regions_read != draft->region_count)
        draft_fail(draft, "has too many regions");
    parser->drafts.count--;
    complete(draft, draft->form.finish(draft));
}
