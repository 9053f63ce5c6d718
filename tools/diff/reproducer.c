/* Saves a difference as a .wast script.
 *
 * The script holds the module, the calls, and what the interpreter gave for each. Its imports come
 * from small modules that play a tape of the interpreter's import calls (diff_tape.wat). A script
 * sees only exports, so where the difference is in state, the module gains one function that reads
 * the place.
 */
#include "backend/backend.h"
#include "tools/diff/diff.h"
#include "tools/diff/encoder.h"

#include <inttypes.h>

#define READER "diff:state"

enum {
    BYTES_A_LINE = 32
};

static void put_lines(GString *out, Bytes bytes)
{
    for (size_t at = 0; at < bytes.size; at += BYTES_A_LINE) {
        put(out, "\n    ");
        c_put_quoted(out, (Bytes){bytes.data + at, MIN(BYTES_A_LINE, bytes.size - at)});
    }
}

static void put_constant(GString *out, Value value)
{
    if (value.type == 'r' || value.type == 'e') {
        if (!value.bits)
            putf(out, " (ref.null %s)", value.type == 'r' ? "func" : "extern");
        else if (value.type == 'r')
            put(out, " (ref.func)");
        else
            putf(out, " (ref.extern %" PRIu64 ")", value.bits - 1);
        return;
    }
    putf(out, " (%s.const ", value_type_name(value.type));
    put_wasm_value(out, value);
    put_char(out, ')');
}

static void put_tape(GString *out, const Record *last)
{
    g_autoptr(GString) tape = g_string_new(NULL);
    for (const Record *record = last - last->history; record <= last; record++)
        encode_words(tape, record->imports.at, record->imports.count);
    putf(out, "(module $tape\n  (memory %zu)\n  (data (i32.const 0)", tape->len / IR_PAGE_SIZE + 1);
    put_lines(out, bytes_of_string(tape));
    putf(out,
         ")\n  (global $end i32 (i32.const %zu))\n  (global $open_f32 i64 (i64.const %#lx))\n"
         "  (global $open_f64 i64 (i64.const %#llx))\n%s)\n(register \"diff:tape\")\n\n",
         tape->len, DIFF_OPEN_F32, DIFF_OPEN_F64, harness_file("diff_tape.wat").data);
}

static void put_tape_imports(GString *out)
{
    for (const char *type = "iIfFre"; *type; type++) {
        const char *name = value_type_name(*type);
        putf(out, "  (func $expect_%s (import \"diff:tape\" \"expect_%s\") (param %s))\n", name,
             name, name);
        putf(out, "  (func $next_%s (import \"diff:tape\" \"next_%s\") (result %s))\n", name, name,
             name);
    }
}

static void put_function(GString *out, const InterfaceItem *item)
{
    size_t count = item_parameter_count(item);
    for (size_t i = 0; item->type[i]; i++)
        if (i != count)
            putf(out, " (%s %s)", i < count ? "param" : "result", value_type_name(item->type[i]));
    putf(out, "\n    (call $expect_i32 (i32.const %u))", item->symbol);
    for (size_t i = 0; i < count; i++)
        putf(out, "\n    (call $expect_%s (local.get %zu))", value_type_name(item->type[i]), i);
    for (const char *type = item_results(item); *type; type++)
        putf(out, "\n    (call $next_%s)", value_type_name(*type));
}

static void put_import(GString *out, const TestModule *module, const InterfaceItem *item)
{
    static const char *const kinds[] = {[IR_FUNCTION] = "func",
                                        [IR_TABLE] = "table",
                                        [IR_MEMORY] = "memory",
                                        [IR_GLOBAL] = "global"};
    ImportValue value = module->import_values[item->symbol];
    putf(out, "  (%s (export ", kinds[item->kind]);
    c_put_quoted(out, item->name);
    put_char(out, ')');
    if (item->kind == IR_FUNCTION) {
        put_function(out, item);
    } else if (item->kind == IR_GLOBAL) {
        putf(out, item->is_mutable ? " (mut %s)" : " %s", value_type_name(item->type[0]));
        put_constant(out, (Value){item->type[0], .bits = value.bits});
    } else {
        putf(out, " %u", value.size);
        if (value.max != LAKSA_NO_MAX)
            putf(out, " %" PRIu64, value.max);
        if (item->kind == IR_TABLE)
            putf(out, " %s", value_type_name(item->type[0]));
    }
    put(out, ")\n");
}

static void put_providers(GString *out, const TestModule *module)
{
    const InterfaceItem *imports = module->translation->interface.imports;
    uint32_t count = module->translation->interface.import_count;
    g_autofree bool *is_provided = g_new0(bool, count);
    for (uint32_t first = 0; first < count; first++) {
        if (is_provided[first])
            continue;
        put(out, "(module\n");
        put_tape_imports(out);
        for (uint32_t import = first; import < count; import++) {
            if (!bytes_equal(imports[import].module, imports[first].module))
                continue;
            put_import(out, module, &imports[import]);
            is_provided[import] = true;
        }
        put(out, ")\n(register ");
        c_put_quoted(out, imports[first].module);
        put(out, ")\n\n");
    }
}

/* Writes code that reads the state that differs, and returns what it must read. The value has no
 * type if the difference is not in state. */
static Value put_reading(GString *code, const TestModule *module, Difference difference)
{
    uint32_t owner = module->index_of[difference.symbol];
    switch (difference.kind) {
    case MISMATCH_GLOBAL:
        encode_code(code, WORDS(OP_GLOBAL_GET, owner));
        return expected_value(difference.type, difference.expected);
    case MISMATCH_TABLE:
        encode_code(code, WORDS(OP_I32_CONST, difference.index, OP_TABLE_GET, owner));
        return expected_value(difference.type, difference.expected);
    case MISMATCH_TABLE_SIZE:
        encode_code(code, WORDS(OP_TABLE_SIZE, owner));
        return expected_value('i', difference.expected);
    case MISMATCH_MEMORY_SIZE:
        encode_code(code, WORDS(OP_MEMORY_SIZE, 0));
        return expected_value('i', difference.expected / IR_PAGE_SIZE);
    case MISMATCH_MEMORY:
        encode_code(code, WORDS(OP_I32_CONST, difference.index, OP_I32_LOAD8_U, 0, 0));
        return expected_value('i', difference.expected);
    default:
        return (Value){0};
    }
}

static GString *with_reader(const TestModule *module, const GString *code, char result)
{
    const char type[] = {FUNCTION_TYPE, 0, 1, type_code(result)}; /* no parameters, one result */
    g_autoptr(GString) function = g_string_new(NULL);
    g_autoptr(GString) export = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    put_leb128(function, entry_count(module->binary, SECTION_TYPE));
    encode_sized(export, bytes_of(READER));
    put_char(export, FUNCTION_EXPORT);
    put_leb128(export, module->spaces[IR_FUNCTION].count);
    encode_sized(body, bytes_of_string(code));
    SectionEdit edits[SECTION_COUNT] = {[SECTION_TYPE] = {{type, sizeof type}, 1, false},
                                        [SECTION_FUNCTION] = {bytes_of_string(function), 1, false},
                                        [SECTION_EXPORT] = {bytes_of_string(export), 1, false},
                                        [SECTION_CODE] = {bytes_of_string(body), 1, false}};
    return edit_module(module->binary, edits);
}

static void put_assertion(GString *out, const TestModule *module, const Record *record,
                          Bytes binary)
{
    const Call *call = &record->call;
    bool instantiates = call->callable == CALL_INSTANTIATE;
    bool is_endless = record->outcome == OUTCOME_ENDLESS;
    bool is_bare = instantiates && !is_endless && record->status == LAKSA_OK;
    if (!is_bare)
        put(out, is_endless || record->status ? "(assert_trap " : "(assert_return ");
    if (instantiates) {
        put(out, "(module binary");
        put_lines(out, binary);
        put_char(out, ')');
    } else {
        const InterfaceItem *item = module_callable(module, call->callable);
        put(out, "(invoke ");
        c_put_quoted(out, item->name);
        VEC_EACH (i, &call->arguments)
            put_constant(out, (Value){item->type[i], .bits = call->arguments.at[i]});
        put_char(out, ')');
        VEC_EACH (i, &record->results)
            put_constant(out, expected_value(item_results(item)[i], record->results.at[i]));
    }
    if (is_endless || record->status)
        putf(out, " \"%s\"", is_endless ? "never ends" : laksa_status_text(record->status));
    put(out, is_bare ? "\n" : ")\n");
}

void put_reproducer(GString *out, const TestModule *module, const BatchResult *result)
{
    g_autofree char *description = describe_difference(module, result);
    putf(out,
         ";; Generated by wasm2laksa diff. Run it with `wasm2laksa wast` and the same options.\n"
         ";; %s\n\n",
         description);
    const Record *last = culprit(result);
    bool has_imports = module->translation->interface.import_count;
    if (has_imports) {
        put_tape(out, last);
        put_providers(out, module);
    }

    g_autoptr(GString) code = g_string_new(NULL);
    put_leb128(code, 0); /* locals */
    Value state = put_reading(code, module, result->difference);
    encode_code(code, WORDS(OP_END));
    g_autoptr(GString) edited = state.type ? with_reader(module, code, state.type) : NULL;
    for (const Record *record = last - last->history; record <= last; record++)
        put_assertion(out, module, record, edited ? bytes_of_string(edited) : module->binary);
    if (state.type) {
        put(out, "(assert_return (invoke \"" READER "\")");
        put_constant(out, state);
        put(out, ")\n");
    }
    if (has_imports)
        put(out, "(assert_return (invoke $tape \"import calls differ\") (i32.const 0))\n");
}
