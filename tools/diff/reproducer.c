/* The script holds the module, the calls, and what the interpreter gave for each.
 *
 * Its imports come from small modules that play a tape: each import call must be the next on it,
 * and takes its results from it. A script sees only exports, so where the difference is in state,
 * the module gains one function that reads the place.
 */
#include "tools/diff/reproducer.h"

#include "backend/backend.h"
#include "tools/diff/binary.h"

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

static void put_value(GString *out, Value value)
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
    value_print(out, value);
    put_char(out, ')');
}

static void put_tape(GString *out, const Trial *trial, uint32_t first)
{
    g_autoptr(GString) tape = g_string_new(NULL);
    for (const Record *record = &trial->records.at[first];
         record <= &trial->records.at[trial->difference.record]; record++)
        VEC_EACH (i, &record->imports)
            binary_put_word(tape, record->imports.at[i]);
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

static void put_function(GString *out, const InterfaceItem *item, uint32_t place)
{
    static const char letters[] = "iIfFre";
    static const char *const from_tape[] = {"(i32.wrap_i64 (call $next))",
                                            "(call $next)",
                                            "(f32.reinterpret_i32 (i32.wrap_i64 (call $next)))",
                                            "(f64.reinterpret_i64 (call $next))",
                                            "(drop (call $next)) (ref.null func)",
                                            "(drop (call $next)) (ref.null extern)"};
    size_t count = export_parameter_count(item);
    for (size_t i = 0; item->type[i]; i++)
        if (i != count)
            putf(out, " (%s %s)", i < count ? "param" : "result", value_type_name(item->type[i]));
    putf(out, "\n    (call $bits (i64.const %u))", place + 1);
    for (size_t i = 0; i < count; i++) {
        put(out, "\n    ");
        put_argument_test(out, item->type[i], i);
    }
    for (const char *type = export_results(item); *type; type++)
        putf(out, "\n    %s", from_tape[strchr(letters, *type) - letters]);
}

static void put_supply(GString *out, const Subject *subject, uint32_t place)
{
    static const char *const kinds[] = {[INTERFACE_FUNCTION] = "func",
                                        [INTERFACE_TABLE] = "table",
                                        [INTERFACE_MEMORY] = "memory",
                                        [INTERFACE_GLOBAL] = "global"};
    const InterfaceItem *item = subject_import(subject, place);
    Supply supply = subject->supplies[place];
    putf(out, "  (%s (export ", kinds[item->kind]);
    c_put_quoted(out, item->name);
    put_char(out, ')');
    if (item->kind == INTERFACE_FUNCTION) {
        put_function(out, item, place);
    } else if (item->kind == INTERFACE_GLOBAL) {
        putf(out, item->is_mutable ? " (mut %s)" : " %s", value_type_name(item->type[0]));
        put_value(out, (Value){item->type[0], .bits = supply.bits});
    } else {
        putf(out, " %u", supply.size);
        if (supply.max != LAKSA_NO_MAX)
            putf(out, " %" PRIu64, supply.max);
        if (item->kind == INTERFACE_TABLE)
            putf(out, " %s", value_type_name(item->type[0]));
    }
    put(out, ")\n");
}

static void put_providers(GString *out, const Subject *subject)
{
    uint32_t count = subject->translation.interface.import_count;
    g_autofree bool *is_provided = g_new0(bool, count);
    for (uint32_t first = 0; first < count; first++) {
        if (is_provided[first])
            continue;
        Bytes name = subject_import(subject, first)->module;
        putf(out, "(module\n%s", tape_imports);
        for (uint32_t place = first; place < count; place++) {
            if (!bytes_equal(subject_import(subject, place)->module, name))
                continue;
            put_supply(out, subject, place);
            is_provided[place] = true;
        }
        put(out, ")\n(register ");
        c_put_quoted(out, name);
        put(out, ")\n\n");
    }
}

static void put_indexed(GString *code, Opcode opcode, uint32_t index)
{
    binary_put_opcode(code, opcode);
    binary_put_number(code, index);
}

/* Writes code that reads the place, and gives what it must read. No type: it is not in state. */
static Value put_reading(GString *code, const Subject *subject, Difference difference)
{
    uint32_t upper = (uint32_t)(difference.place >> 32), lower = (uint32_t)difference.place;
    if (difference.kind == MISMATCH_MEMORY || difference.kind == MISMATCH_TABLE) {
        binary_put_opcode(code, OP_I32_CONST);
        binary_put_signed(code, (int32_t)lower);
    }
    switch (difference.kind) {
    case MISMATCH_GLOBAL:
        put_indexed(code, OP_GLOBAL_GET, subject->index_of[subject->globals.at[lower]]);
        return expected_value(subject_letter(subject, subject->globals.at[lower]),
                              difference.expected);
    case MISMATCH_TABLE:
        put_indexed(code, OP_TABLE_GET, subject->index_of[subject->tables.at[upper]]);
        return expected_value(subject_letter(subject, subject->tables.at[upper]),
                              difference.expected);
    case MISMATCH_TABLE_SIZE:
        put_indexed(code, OP_TABLE_SIZE, subject->index_of[subject->tables.at[lower]]);
        return expected_value('i', difference.expected);
    case MISMATCH_MEMORY_SIZE:
        put_indexed(code, OP_MEMORY_SIZE, 0);
        return expected_value('i', difference.expected / IR_PAGE_SIZE);
    case MISMATCH_MEMORY:
        put_indexed(code, OP_I32_LOAD8_U, 0);
        binary_put_number(code, 0);
        return expected_value('i', difference.expected);
    default:
        return (Value){0};
    }
}

static GString *with_reader(const Subject *subject, const GString *code, char result)
{
    uint32_t type_count;
    binary_entries(subject->binary, SECTION_TYPE, &type_count);
    g_autoptr(GString) type = g_string_new(NULL);
    g_autoptr(GString) function = g_string_new(NULL);
    g_autoptr(GString) export = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    binary_put_function_type(type, "", (char[]){result, '\0'});
    binary_put_number(function, type_count);
    binary_put_sized(export, bytes_of(READER));
    put_char(export, CODE_OF_FUNCTION_EXPORT);
    binary_put_number(export, subject->spaces[IR_FUNCTION].count);
    binary_put_sized(body, bytes_of_string(code));
    SectionEdit edits[SECTION_COUNT] = {[SECTION_TYPE] = {bytes_of_string(type), 1, false},
                                        [SECTION_FUNCTION] = {bytes_of_string(function), 1, false},
                                        [SECTION_EXPORT] = {bytes_of_string(export), 1, false},
                                        [SECTION_CODE] = {bytes_of_string(body), 1, false}};
    return binary_edit(subject->binary, edits);
}

static void put_assertion(GString *out, const Subject *subject, const Record *record, Bytes binary)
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
        const InterfaceItem *item = subject_callable(subject, call->callable);
        put(out, "(invoke ");
        c_put_quoted(out, item->name);
        for (size_t i = 0, count = export_parameter_count(item); i < count; i++)
            put_value(out, (Value){item->type[i], .bits = call->arguments[i]});
        put_char(out, ')');
        VEC_EACH (i, &record->results)
            put_value(out, expected_value(export_results(item)[i], record->results.at[i]));
    }
    if (is_endless || record->status)
        putf(out, " \"%s\"", is_endless ? "never ends" : laksa_status_text(record->status));
    put(out, is_bare ? "\n" : ")\n");
}

GString *reproducer_write(const Subject *subject, const Trial *trial, const char *description)
{
    GString *out = g_string_new(NULL);
    putf(out,
         ";; Generated by wasm2laksa diff. Run it with `wasm2laksa wast` and the same options.\n"
         ";; %s\n\n",
         description);
    uint32_t first = trial_instantiation_of(trial, trial->difference.record);
    bool has_imports = subject->translation.interface.import_count;
    if (has_imports) {
        put_tape(out, trial, first);
        put_providers(out, subject);
    }

    g_autoptr(GString) code = g_string_new(NULL);
    binary_put_number(code, 0); /* locals */
    Value state = put_reading(code, subject, trial->difference);
    binary_put_opcode(code, OP_END);
    g_autoptr(GString) edited = state.type ? with_reader(subject, code, state.type) : NULL;
    for (uint32_t i = first; i <= trial->difference.record; i++)
        put_assertion(out, subject, &trial->records.at[i],
                      edited ? bytes_of_string(edited) : subject->binary);
    if (state.type) {
        put(out, "(assert_return (invoke \"" READER "\")");
        put_value(out, state);
        put(out, ")\n");
    }
    if (has_imports)
        put(out, "(assert_return (invoke $tape \"import calls differ\") (i32.const 0))\n");
    return out;
}
