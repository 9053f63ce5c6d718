/* Saves a difference as a .wast script.
 *
 * The script holds the module, the calls, and what the interpreter gave for each.
 *
 * Its imports come from small modules that play a tape: each import call must be the next on it,
 * and takes its results from it. A script sees only exports, so where the difference is in state,
 * the module gains one function that reads the place.
 */
#include "backend/backend.h"
#include "tools/diff/diff.h"
#include "tools/diff/encoder.h"

#include <inttypes.h>

#define READER "diff:state"

enum {
    BYTES_A_LINE = 32
};

static const char tape_functions[] =
    "  (global $at (mut i32) (i32.const 0))\n"
    "  (global $wrong (mut i32) (i32.const 0))\n"
    "  (func $next (export \"next\") (result i64)\n"
    "    (i64.load (global.get $at))\n"
    "    (global.set $at (i32.add (global.get $at) (i32.const 8))))\n"
    "  (func $demand (param $holds i32)\n"
    "    (if (i32.eqz (local.get $holds)) (then (global.set $wrong (i32.const 1)) unreachable)))\n"
    "  (func (export \"bits\") (param $bits i64)\n"
    "    (call $demand (i64.eq (call $next) (local.get $bits))))\n"
    "  (func (export \"float\") (param $bits i64) (param $is_nan i32) (param $open i64)\n"
    "    (local $expected i64)\n"
    "    (call $demand (i32.or (i64.eq (local.tee $expected (call $next)) (local.get $bits))\n"
    "      (i32.and (local.get $is_nan) (i64.eq (local.get $expected) (local.get $open))))))\n"
    "  (func (export \"reference\") (param $is_null i32)\n"
    "    (call $demand (i32.eq (i64.eqz (call $next)) (local.get $is_null))))\n";

static const char tape_imports[] =
    "  (import \"diff:tape\" \"next\" (func $next (result i64)))\n"
    "  (import \"diff:tape\" \"bits\" (func $bits (param i64)))\n"
    "  (import \"diff:tape\" \"float\" (func $float (param i64 i32 i64)))\n"
    "  (import \"diff:tape\" \"reference\" (func $reference (param i32)))\n";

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

static void put_tape(GString *out, const BatchResult *result, uint32_t first)
{
    g_autoptr(GString) tape = g_string_new(NULL);
    for (uint32_t i = first; i <= result->difference.record; i++)
        encode_words(tape, result->records.at[i].imports.at, result->records.at[i].imports.count);
    putf(out, "(module $tape\n  (memory %zu)\n  (data (i32.const 0)", tape->len / IR_PAGE_SIZE + 1);
    put_lines(out, bytes_of_string(tape));
    putf(out,
         ")\n%s  (func (export \"import calls differ\") (result i32)\n"
         "    (i32.or (global.get $wrong) (i32.ne (global.get $at) (i32.const %zu)))))\n"
         "(register \"diff:tape\")\n\n",
         tape_functions, tape->len);
}

static void put_argument_test(GString *out, char type, size_t local)
{
    g_autofree char *get = g_strdup_printf("(local.get %zu)", local);
    if (type == 'i')
        putf(out, "(call $bits (i64.extend_i32_u %s))", get);
    else if (type == 'I')
        putf(out, "(call $bits %s)", get);
    else if (type == 'f')
        putf(out,
             "(call $float (i64.extend_i32_u (i32.reinterpret_f32 %s)) (f32.ne %s %s) "
             "(i64.const %#lx))",
             get, get, get, DIFF_OPEN_F32);
    else if (type == 'F')
        putf(out, "(call $float (i64.reinterpret_f64 %s) (f64.ne %s %s) (i64.const %#llx))", get,
             get, get, DIFF_OPEN_F64);
    else
        putf(out, "(call $reference (ref.is_null %s))", get);
}

static void put_function(GString *out, const InterfaceItem *item, uint32_t import)
{
    static const char letters[] = "iIfFre";
    static const char *const from_tape[] = {"(i32.wrap_i64 (call $next))",
                                            "(call $next)",
                                            "(f32.reinterpret_i32 (i32.wrap_i64 (call $next)))",
                                            "(f64.reinterpret_i64 (call $next))",
                                            "(drop (call $next)) (ref.null func)",
                                            "(drop (call $next)) (ref.null extern)"};
    size_t count = item_parameter_count(item);
    for (size_t i = 0; item->type[i]; i++)
        if (i != count)
            putf(out, " (%s %s)", i < count ? "param" : "result", value_type_name(item->type[i]));
    putf(out, "\n    (call $bits (i64.const %u))", import + 1);
    for (size_t i = 0; i < count; i++) {
        put(out, "\n    ");
        put_argument_test(out, item->type[i], i);
    }
    for (const char *type = item_results(item); *type; type++)
        putf(out, "\n    %s", from_tape[strchr(letters, *type) - letters]);
}

static void put_import(GString *out, const TestModule *module, uint32_t import)
{
    static const char *const kinds[] = {[IR_FUNCTION] = "func",
                                        [IR_TABLE] = "table",
                                        [IR_MEMORY] = "memory",
                                        [IR_GLOBAL] = "global"};
    const InterfaceItem *item = module_import(module, import);
    ImportValue value = module->import_values[import];
    putf(out, "  (%s (export ", kinds[item->kind]);
    c_put_quoted(out, item->name);
    put_char(out, ')');
    if (item->kind == IR_FUNCTION) {
        put_function(out, item, import);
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
    uint32_t count = module->translation->interface.import_count;
    g_autofree bool *is_provided = g_new0(bool, count);
    for (uint32_t first = 0; first < count; first++) {
        if (is_provided[first])
            continue;
        Bytes name = module_import(module, first)->module;
        putf(out, "(module\n%s", tape_imports);
        for (uint32_t import = first; import < count; import++) {
            if (!bytes_equal(module_import(module, import)->module, name))
                continue;
            put_import(out, module, import);
            is_provided[import] = true;
        }
        put(out, ")\n(register ");
        c_put_quoted(out, name);
        put(out, ")\n\n");
    }
}

/* Writes code that reads the state that differs, and returns what it must read. The value has no
 * type if the difference is not in state. */
static Value put_reading(GString *code, const TestModule *module, Difference difference)
{
    uint32_t upper = (uint32_t)(difference.place >> 32), lower = (uint32_t)difference.place;
    if (difference.kind == MISMATCH_MEMORY || difference.kind == MISMATCH_TABLE)
        encode_instruction(code, OP_I32_CONST, lower);
    switch (difference.kind) {
    case MISMATCH_GLOBAL:
        encode_instruction(code, OP_GLOBAL_GET, module->index_of[module->globals.at[lower]]);
        return expected_value(module_type_letter(module, module->globals.at[lower]),
                              difference.expected);
    case MISMATCH_TABLE:
        encode_instruction(code, OP_TABLE_GET, module->index_of[module->tables.at[upper]]);
        return expected_value(module_type_letter(module, module->tables.at[upper]),
                              difference.expected);
    case MISMATCH_TABLE_SIZE:
        encode_instruction(code, OP_TABLE_SIZE, module->index_of[module->tables.at[lower]]);
        return expected_value('i', difference.expected);
    case MISMATCH_MEMORY_SIZE:
        encode_instruction(code, OP_MEMORY_SIZE, 0);
        return expected_value('i', difference.expected / IR_PAGE_SIZE);
    case MISMATCH_MEMORY:
        encode_instruction(code, OP_I32_LOAD8_U, 0);
        put_leb128(code, 0);
        return expected_value('i', difference.expected);
    default:
        return (Value){0};
    }
}

static GString *with_reader(const TestModule *module, const GString *code, char result)
{
    uint32_t type_count;
    section_entries(module->binary, SECTION_TYPE, &type_count);
    const char type[] = {FUNCTION_TYPE, 0, 1, type_code(result)}; /* no parameters, one result */
    g_autoptr(GString) function = g_string_new(NULL);
    g_autoptr(GString) export = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    put_leb128(function, type_count);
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
    uint32_t first = result->difference.record - result->culprits.count;
    bool has_imports = module->translation->interface.import_count;
    if (has_imports) {
        put_tape(out, result, first);
        put_providers(out, module);
    }

    g_autoptr(GString) code = g_string_new(NULL);
    put_leb128(code, 0); /* locals */
    Value state = put_reading(code, module, result->difference);
    encode_opcode(code, OP_END);
    g_autoptr(GString) edited = state.type ? with_reader(module, code, state.type) : NULL;
    for (uint32_t i = first; i <= result->difference.record; i++)
        put_assertion(out, module, &result->records.at[i],
                      edited ? bytes_of_string(edited) : module->binary);
    if (state.type) {
        put(out, "(assert_return (invoke \"" READER "\")");
        put_constant(out, state);
        put(out, ")\n");
    }
    if (has_imports)
        put(out, "(assert_return (invoke $tape \"import calls differ\") (i32.const 0))\n");
}
