#include "frontend/refusal.h"

#include <inttypes.h>

char *refusal_of_count(WasmLimit limit, uint64_t count)
{
    static const struct {
        uint32_t most;
        const char *what;
    } limits[] = {
        [LIMIT_FILE_BYTES] = {1u << 30, "bytes in a file"},
        [LIMIT_TYPES] = {1000000, "types"},
        [LIMIT_PARAMETERS] = {1000, "parameters"},
        [LIMIT_RESULTS] = {1000, "results"},
        [LIMIT_IMPORTS] = {1000000, "imports"},
        [LIMIT_EXPORTS] = {1000000, "exports"},
        [LIMIT_FUNCTIONS] = {1000000, "functions"},
        [LIMIT_TABLES] = {100000, "tables"},
        [LIMIT_TABLE_SIZE] = {10000000, "elements in a table"},
        [LIMIT_MEMORIES] = {100, "memories"},
        [LIMIT_TAGS] = {1000000, "tags"},
        [LIMIT_GLOBALS] = {1000000, "globals"},
        [LIMIT_ELEMENT_SEGMENTS] = {10000000, "element segments"},
        [LIMIT_ELEMENTS] = {10000000, "elements in a segment"},
        [LIMIT_DATA_SEGMENTS] = {100000, "data segments"},
        [LIMIT_BODY_BYTES] = {7654321, "bytes in a function"},
        [LIMIT_LOCALS] = {50000, "locals in a function"},
        [LIMIT_TEXT_NESTING] = {250000, "levels of nesting in text"},
    };
    if (count <= limits[limit].most)
        return NULL;
    return g_strdup_printf("too many %s: %" PRIu64 ", and the limit is %" PRIu32,
                           limits[limit].what, count, limits[limit].most);
}

char *refusal_of_feature(const char *construct, WasmFeature feature)
{
    const char *obstacle = wasm_features_supported() & FEATURE_BIT(feature)
                               ? "--features leaves out"
                           : wasm_features_implemented() & FEATURE_BIT(feature)
                               ? "wasm2laksa has when it is built with wabt 1.0.40 or later"
                               : "wasm2laksa does not support";
    return g_strdup_printf("%s needs the feature %s, which %s", construct,
                           feature == FEATURE_EXNREF ? "exceptions with exnref"
                                                     : wasm_feature_name(feature),
                           obstacle);
}

static char *refusal_unless(WasmFeatures usable, const char *construct, WasmFeature feature)
{
    return usable & FEATURE_BIT(feature) ? NULL : refusal_of_feature(construct, feature);
}

bool refusal_names_feature(const Diag *diag, WasmFeatures features)
{
    for (WasmFeature feature = FEATURE_SIMD; feature < FEATURE_COUNT; feature++) {
        g_autofree char *ending = refusal_of_feature("", feature);
        if (features & FEATURE_BIT(feature) && g_str_has_suffix(diag->message, ending))
            return true;
    }
    return false;
}

char *refusal_of_header(Bytes binary)
{
    if (!binary.size)
        return g_strdup("the file is empty");
    if (memcmp(binary.data, "\0asm", MIN(binary.size, 4)) != 0)
        return g_strdup("not a WebAssembly binary: it does not start with \\0asm");
    if (binary.size < 8)
        return g_strdup("the file is truncated: it ends inside the header");
    if (!memcmp(binary.data + 6, "\1\0", 2))
        return g_strdup("this is a component, which wasm2laksa does not support; "
                        "translate the core modules inside it");
    return NULL;
}

/* By encoding, since an old wabt does not know the newer instructions. */
static const struct {
    uint8_t prefix;
    uint32_t first, last;
    WasmFeature feature;
} proposed_opcodes[] = {
    {0, 0x06, 0x09, FEATURE_EXCEPTIONS}, {0, 0x0a, 0x0a, FEATURE_EXNREF},
    {0, 0x12, 0x13, FEATURE_TAIL_CALL},  {0, 0x14, 0x15, FEATURE_FUNCTION_REFERENCES},
    {0, 0x18, 0x19, FEATURE_EXCEPTIONS}, {0, 0x1f, 0x1f, FEATURE_EXNREF},
    {0, 0xd3, 0xd3, FEATURE_GC},         {0, 0xd4, 0xd6, FEATURE_FUNCTION_REFERENCES},
    {0, 0xfb, 0xfb, FEATURE_GC},         {0xfc, 0x13, 0x16, FEATURE_WIDE_ARITHMETIC},
    {0xfe, 0x00, 0x4e, FEATURE_THREADS},
};

char *refusal_of_opcode(WasmFeatures usable, uint8_t prefix, uint32_t code, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(proposed_opcodes); i++) {
        if (prefix != proposed_opcodes[i].prefix || code < proposed_opcodes[i].first ||
            code > proposed_opcodes[i].last)
            continue;
        g_autofree char *number = prefix ? g_strdup_printf("opcode 0x%02x 0x%02x", prefix, code)
                                         : g_strdup_printf("opcode 0x%02x", code);
        return refusal_unless(usable, name ? name : number, proposed_opcodes[i].feature);
    }
    return NULL;
}

char *refusal_of_constant_opcode(WasmFeatures usable, uint8_t prefix, uint32_t code,
                                 const char *name)
{
    if (prefix == 0xfd && code == 0x0c) /* v128.const */
        return NULL;
    switch (prefix ? 0 : code) {
    case 0x0b: /* end */
    case 0x23: /* global.get */
    case 0x41:
    case 0x42:
    case 0x43:
    case 0x44: /* const */
    case 0xd0:
    case 0xd2: /* ref.null, ref.func */
        return NULL;
    case 0x6a:
    case 0x6b:
    case 0x6c:
    case 0x7c:
    case 0x7d:
    case 0x7e: { /* add, sub, mul */
        g_autofree char *construct = g_strdup_printf("%s in a constant expression", name);
        return refusal_unless(usable, construct, FEATURE_EXTENDED_CONST);
    }
    default:
        return g_strdup_printf("%s is not allowed in a constant expression", name);
    }
}

/* A word that ends in a dot stands for all that start so. Only types have a byte. */
static const struct {
    const char *word;
    WasmFeature feature;
    uint8_t byte;
} proposed_words[] = {
    {"exnref", FEATURE_EXNREF, 0x69},
    {"nullexnref", FEATURE_GC, 0x74},
    {"tag", FEATURE_EXCEPTIONS, 0},
    {"exn", FEATURE_EXNREF, 0},
    {"try_table", FEATURE_EXNREF, 0},
    {"throw_ref", FEATURE_EXNREF, 0},
    {"shared", FEATURE_THREADS, 0},
    {"pagesize", FEATURE_CUSTOM_PAGE_SIZES, 0},
    {"ref", FEATURE_FUNCTION_REFERENCES, 0x64},
    {"ref null", FEATURE_FUNCTION_REFERENCES, 0x63},
    {"ref.as_non_null", FEATURE_FUNCTION_REFERENCES, 0},
    {"br_on_null", FEATURE_FUNCTION_REFERENCES, 0},
    {"br_on_non_null", FEATURE_FUNCTION_REFERENCES, 0},
    {"return_call_ref", FEATURE_FUNCTION_REFERENCES, 0},
    {"i64.add128", FEATURE_WIDE_ARITHMETIC, 0},
    {"i64.sub128", FEATURE_WIDE_ARITHMETIC, 0},
    {"i64.mul_wide_s", FEATURE_WIDE_ARITHMETIC, 0},
    {"i64.mul_wide_u", FEATURE_WIDE_ARITHMETIC, 0},
    {"rec", FEATURE_GC, 0x4e},
    {"sub final", FEATURE_GC, 0x4f},
    {"sub", FEATURE_GC, 0x50},
    {"array", FEATURE_GC, 0x5e},
    {"struct", FEATURE_GC, 0x5f},
    {"arrayref", FEATURE_GC, 0x6a},
    {"structref", FEATURE_GC, 0x6b},
    {"i31ref", FEATURE_GC, 0x6c},
    {"eqref", FEATURE_GC, 0x6d},
    {"anyref", FEATURE_GC, 0x6e},
    {"nullref", FEATURE_GC, 0x71},
    {"nullexternref", FEATURE_GC, 0x72},
    {"nullfuncref", FEATURE_GC, 0x73},
    {"array.", FEATURE_GC, 0},
    {"struct.", FEATURE_GC, 0},
    {"i31.", FEATURE_GC, 0},
    {"any.", FEATURE_GC, 0},
    {"extern.", FEATURE_GC, 0},
    {"ref.i31", FEATURE_GC, 0},
    {"ref.eq", FEATURE_GC, 0},
    {"ref.test", FEATURE_GC, 0},
    {"ref.cast", FEATURE_GC, 0},
};

char *refusal_of_type(WasmFeatures usable, WasmType type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(proposed_words); i++) {
        /* A type's byte is a negative number of seven bits. */
        if (proposed_words[i].byte && proposed_words[i].byte - 0x80 == type) {
            g_autofree char *construct = g_strconcat("the type ", proposed_words[i].word, NULL);
            return refusal_unless(usable, construct, proposed_words[i].feature);
        }
    }
    return NULL;
}

char *refusal_of_keyword(WasmFeatures usable, Bytes word)
{
    if (!(wasm_features_supported() & FEATURE_BIT(FEATURE_EXNREF)) &&
        g_strstr_len(word.data, (gssize)word.size, ".relaxed_dot_i8x16_i7x16_"))
        return g_strdup_printf("for %.*s of relaxed-simd as text, build wasm2laksa with "
                               "wabt 1.0.40 or later",
                               (int)word.size, word.data);
    for (size_t i = 0; i < G_N_ELEMENTS(proposed_words); i++) {
        Bytes known = bytes_of(proposed_words[i].word);
        Bytes compared = word;
        if (known.data[known.size - 1] == '.')
            compared.size = MIN(word.size, known.size);
        if (bytes_equal(compared, known)) {
            g_autofree char *construct = g_strndup(word.data, word.size);
            return refusal_unless(usable, construct, proposed_words[i].feature);
        }
    }
    return NULL;
}

/* What wabt says, in one release or another, when a feature is switched off or unknown to it. */
static const struct {
    const char *pattern, *construct;
    WasmFeature feature;
} complaints[] = {
    {"only one memory block allowed", "a second memory", FEATURE_MULTI_MEMORY},
    {"memory count (*) must be 0 or 1", "a second memory", FEATURE_MULTI_MEMORY},
    {"*multi_memory not allowed*", "a memory index", FEATURE_MULTI_MEMORY},
    {"Specif*ing memory variable is not allowed", "a memory index", FEATURE_MULTI_MEMORY},
    {"memory64 not allowed", "a 64-bit address type", FEATURE_MEMORY64},
    {"tables may not be 64-bit", "a 64-bit table", FEATURE_MEMORY64},
    {"memor* may not be shared*", "a shared memory", FEATURE_THREADS},
    {"*custom page sizes not allowed*", "a page size", FEATURE_CUSTOM_PAGE_SIZES},
    {"malformed memory limits flag: 8", "a page size", FEATURE_CUSTOM_PAGE_SIZES},
    {"malformed memory limits flag: 9", "a page size", FEATURE_CUSTOM_PAGE_SIZES},
    {"*exceptions not allowed", "a tag", FEATURE_EXCEPTIONS},
    {"invalid section code: 13", "a tag", FEATURE_EXCEPTIONS},
    {"*function_references not allowed*", "a typed reference", FEATURE_FUNCTION_REFERENCES},
    {"*type (got -0x1c)", "the type ref", FEATURE_FUNCTION_REFERENCES},
    {"*type (got -0x1d)", "the type ref null", FEATURE_FUNCTION_REFERENCES},
    {"*type: 0xffffffe4", "the type ref", FEATURE_FUNCTION_REFERENCES},
    {"*type: 0xffffffe3", "the type ref null", FEATURE_FUNCTION_REFERENCES},
    {"unexpected opcode: 0xfd *", "this instruction", FEATURE_RELAXED_SIMD},
    {"opcode not allowed: *.relaxed_*", "this instruction", FEATURE_RELAXED_SIMD},
    {"*compact imports*", "a compact import", FEATURE_COMPACT_IMPORTS},
    {"annotations not enabled*", "an annotation", FEATURE_ANNOTATIONS},
    {"*initializer expression: i??.add", "arithmetic in a constant", FEATURE_EXTENDED_CONST},
    {"*initializer expression: i??.sub", "arithmetic in a constant", FEATURE_EXTENDED_CONST},
    {"*initializer expression: i??.mul", "arithmetic in a constant", FEATURE_EXTENDED_CONST},
};

/* These follow the byte of a type that the decoder does not take. */
static const char *const type_complaints[] = {
    "expected valid * type*",
    "invalid * type*",
    "unexpected type form*",
    "* must be a reference type",
};

char *refusal_of_complaint(WasmFeatures usable, const char *complaint, Bytes decoded)
{
    for (size_t i = 0; i < G_N_ELEMENTS(complaints); i++) {
        if (!(usable & FEATURE_BIT(complaints[i].feature)) &&
            g_pattern_match_simple(complaints[i].pattern, complaint))
            return refusal_of_feature(complaints[i].construct, complaints[i].feature);
    }
    for (size_t i = 0; decoded.size && i < G_N_ELEMENTS(type_complaints); i++) {
        if (!g_pattern_match_simple(type_complaints[i], complaint))
            continue;
        char *cause = refusal_of_type(usable, (uint8_t)decoded.data[decoded.size - 1] - 0x80);
        if (cause)
            return cause;
    }
    if (!(usable & FEATURE_BIT(FEATURE_FUNCTION_REFERENCES)) &&
        g_str_has_prefix(complaint, "table elem type") && decoded.size &&
        decoded.data[decoded.size - 1] == 0x40)
        return refusal_of_feature("a table's initial value", FEATURE_FUNCTION_REFERENCES);
    if (g_str_has_prefix(complaint, "tables may not be 64-bit"))
        return g_strdup("for a 64-bit table of the feature memory64, build wasm2laksa with wabt "
                        "1.0.40 or later");
    if (g_str_has_prefix(complaint, "expected ref.null or ref.func") ||
        g_str_has_prefix(complaint, "invalid elem expression"))
        return g_strdup("an element must be ref.null or ref.func; for global.get, build wasm2laksa "
                        "with wabt 1.0.34 or later");
    if (g_str_has_prefix(complaint, "invalid section size: extends past end"))
        return g_strdup("the file is truncated: a section extends past its end");
    return g_strdup(complaint);
}
