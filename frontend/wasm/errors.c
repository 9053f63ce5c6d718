#include "frontend/wasm/errors.h"

#include <inttypes.h>

#define WITH_RECENT_WABT \
    "has only with wabt 1.0.40: rebuild it with `make`, with micromamba on the PATH"

char *wasm_limit_error(WasmLimit limit, uint64_t count)
{
    static const struct {
        uint32_t most;
        const char *what;
    } limits[] = {
#define X(id, most, what) {most, what},
        WASM_LIMITS(X)
#undef X
    };
    if (count <= limits[limit].most)
        return NULL;
    return g_strdup_printf("too many %s: %" PRIu64 ", and the limit is %" PRIu32,
                           limits[limit].what, count, limits[limit].most);
}

char *wasm_feature_error(WasmFeatures usable, const char *construct, WasmFeature feature)
{
    if (usable & FEATURE_BIT(feature))
        return NULL;
    const char *obstacle =
        wasm_features_supported() & FEATURE_BIT(feature)     ? "--features leaves out"
        : wasm_features_implemented() & FEATURE_BIT(feature) ? "wasm2laksa " WITH_RECENT_WABT
                                                             : "wasm2laksa does not support";
    return g_strdup_printf("%s needs the feature %s, which %s", construct,
                           feature == FEATURE_EXNREF ? "exceptions with exnref"
                                                     : wasm_feature_names[feature],
                           obstacle);
}

char *wasm_construct_error(WasmFeatures usable, const char *construct, WasmFeature feature,
                           WabtSupport support)
{
    bool is_recent = wasm_features_supported() == wasm_features_implemented();
    if (!(usable & FEATURE_BIT(feature)))
        return wasm_feature_error(usable, construct, feature);
    if (support == READ_BY_ANY_WABT || (support == READ_BY_RECENT_WABT && is_recent))
        return NULL;
    return g_strdup_printf("%s needs a part of the feature %s that wasm2laksa %s", construct,
                           wasm_feature_names[feature],
                           support == READ_BY_RECENT_WABT ? WITH_RECENT_WABT
                                                          : "lacks, since wabt does not read it");
}

bool wasm_is_feature_error(const Diag *diag, WasmFeatures features)
{
    for (WasmFeature feature = FEATURE_SIMD; feature < FEATURE_COUNT; feature++) {
        g_autofree char *ending = wasm_feature_error(0, "", feature);
        if (features & FEATURE_BIT(feature) && g_str_has_suffix(diag->message, ending))
            return true;
    }
    return false;
}

char *wasm_header_error(Bytes binary)
{
    if (memcmp(binary.data, "\0asm", MIN(binary.size, 4)) != 0)
        return g_strdup("not a WebAssembly binary: it does not start with \\0asm");
    if (binary.size < 8)
        return g_strdup("the file is truncated: it ends inside the header");
    if (!memcmp(binary.data + 6, "\1\0", 2))
        return g_strdup("this is a component, which wasm2laksa does not support; "
                        "translate the core modules inside it");
    return NULL;
}

/* These are listed by their encoding, since an old wabt does not know the newer instructions. */
static const struct {
    uint8_t prefix;
    uint32_t first, last;
    WasmFeature feature;
} proposed_opcodes[] = {
    {0, 0x06, 0x09, FEATURE_EXCEPTIONS},
    {0, 0x0a, 0x0a, FEATURE_EXNREF},
    {0, 0x12, 0x13, FEATURE_TAIL_CALL},
    {0, 0x14, 0x15, FEATURE_FUNCTION_REFERENCES},
    {0, 0x18, 0x19, FEATURE_EXCEPTIONS},
    {0, 0x1f, 0x1f, FEATURE_EXNREF},
    {0, 0xd3, 0xd3, FEATURE_GC},
    {0, 0xd4, 0xd6, FEATURE_FUNCTION_REFERENCES},
    {0, 0xe0, 0xe6, FEATURE_STACK_SWITCHING},
    {0, 0xfb, 0xfb, FEATURE_GC},
    {0xfc, 0x13, 0x16, FEATURE_WIDE_ARITHMETIC},
    {0xfc, 0x30, 0x31, FEATURE_FP16},
    {0xfd, 0x120, 0x14f, FEATURE_FP16},
    {0xfe, 0x00, 0x03, FEATURE_THREADS},
    {0xfe, 0x04, 0x04, FEATURE_ACQUIRE_RELEASE},
    {0xfe, 0x10, 0x4e, FEATURE_THREADS},
    {0xfe, 0x4f, 0x72, FEATURE_SHARED_EVERYTHING},
};

char *wasm_opcode_error(WasmFeatures usable, uint8_t prefix, uint32_t code, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(proposed_opcodes); i++) {
        if (prefix != proposed_opcodes[i].prefix || code < proposed_opcodes[i].first ||
            code > proposed_opcodes[i].last)
            continue;
        g_autofree char *number = prefix ? g_strdup_printf("opcode 0x%02x 0x%02x", prefix, code)
                                         : g_strdup_printf("opcode 0x%02x", code);
        return wasm_feature_error(usable, name ? name : number, proposed_opcodes[i].feature);
    }
    return NULL;
}

/* Whether `word` is in a list that spaces separate. An item that ends in a star is a prefix. */
static bool is_listed(const char *word, const char *list)
{
    for (size_t size; (size = strcspn(list, " ")); list += size + (list[size] == ' ')) {
        bool is_prefix = list[size - 1] == '*';
        if (!strncmp(word, list, size - is_prefix) && (is_prefix || !word[size]))
            return true;
    }
    return false;
}

char *wasm_constant_opcode_error(WasmFeatures usable, const char *name)
{
    if (g_str_has_suffix(name, ".const") || is_listed(name, "end global.get ref.null ref.func"))
        return NULL;
    if (!is_listed(name, "i32.add i32.sub i32.mul i64.add i64.sub i64.mul"))
        return g_strdup_printf("%s is not allowed in a constant expression", name);
    g_autofree char *construct = g_strdup_printf("%s in a constant expression", name);
    return wasm_feature_error(usable, construct, FEATURE_EXTENDED_CONST);
}

static const struct {
    const char *name;
    WasmFeature feature;
    uint8_t byte;
} proposed_types[] = {
    {"exnref", FEATURE_EXNREF, 0x69},
    {"nullexnref", FEATURE_GC, 0x74},
    {"ref", FEATURE_FUNCTION_REFERENCES, 0x64},
    {"ref null", FEATURE_FUNCTION_REFERENCES, 0x63},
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
    {"cont", FEATURE_STACK_SWITCHING, 0x5d},
    {"contref", FEATURE_STACK_SWITCHING, 0x68},
    {"nullcontref", FEATURE_STACK_SWITCHING, 0x75},
    {"shared", FEATURE_SHARED_EVERYTHING, 0x65},
    {"exact", FEATURE_CUSTOM_DESCRIPTORS, 0x62},
    {"descriptor", FEATURE_CUSTOM_DESCRIPTORS, 0x4d},
    {"describes", FEATURE_CUSTOM_DESCRIPTORS, 0x4c},
};

char *wasm_type_error(WasmFeatures usable, WasmType type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(proposed_types); i++) {
        /* A type's byte is a negative number of seven bits. */
        if (proposed_types[i].byte - 0x80 == type) {
            g_autofree char *construct = g_strconcat("the type ", proposed_types[i].name, NULL);
            return wasm_feature_error(usable, construct, proposed_types[i].feature);
        }
    }
    return NULL;
}

/* The keywords of each proposal, beside the names of its types. */
static const char *const proposed_keywords[FEATURE_COUNT] = {
    [FEATURE_EXNREF] = "exn try_table throw_ref",
    [FEATURE_GC] = ("array.* struct.* i31.* any.* extern.* ref.i31 ref.eq ref.test ref.cast "
                    "br_on_cast* any eq i31 none nofunc noextern noexn"),
    [FEATURE_EXCEPTIONS] = "tag",
    [FEATURE_CUSTOM_PAGE_SIZES] = "pagesize",
    [FEATURE_FUNCTION_REFERENCES] = "ref.as_non_null br_on_null br_on_non_null return_call_ref",
    [FEATURE_WIDE_ARITHMETIC] = "i64.add128 i64.sub128 i64.mul_wide_s i64.mul_wide_u",
    [FEATURE_STACK_SWITCHING] = "nocont cont.* suspend resume* switch",
    [FEATURE_SHARED_EVERYTHING] = "global.atomic.* table.atomic.* ref.i31_shared",
    [FEATURE_ACQUIRE_RELEASE] = "pause acqrel seqcst",
    [FEATURE_FP16] =
        "f16x8.* f32.load_f16 f32.store_f16 f32x4.promote_low_f16x8 i16x8.trunc_sat_f16x8_*",
    [FEATURE_ANNOTATIONS] = "$\"*",
};

char *wasm_keyword_error(WasmFeatures usable, const char *keyword)
{
    if (strstr(keyword, ".relaxed_dot_i8x16_i7x16_"))
        return wasm_construct_error(usable, keyword, FEATURE_RELAXED_SIMD, READ_BY_RECENT_WABT);
    for (size_t i = 0; i < G_N_ELEMENTS(proposed_types); i++)
        if (!strcmp(keyword, proposed_types[i].name))
            return wasm_feature_error(usable, keyword, proposed_types[i].feature);
    for (WasmFeature feature = 0; feature < FEATURE_COUNT; feature++)
        if (proposed_keywords[feature] && is_listed(keyword, proposed_keywords[feature]))
            return wasm_feature_error(usable, keyword, feature);
    return NULL;
}

/* What wabt says, in one release or another, when a feature is switched off or unknown to it. Each
 * pattern is a regular expression for the start of the message. */
static const struct {
    const char *pattern, *construct;
    WasmFeature feature;
    WabtSupport support;
    uint8_t first, last; /* unless `last` is 0, the range of the last byte that was decoded */
} complaints[] = {
    {"only one memory block allowed|memory count .* must be 0 or 1", "a second memory",
     .feature = FEATURE_MULTI_MEMORY},
    {".*multi_memory not allowed|Specifi?ying memory variable is not allowed", "a memory index",
     .feature = FEATURE_MULTI_MEMORY},
    {"memory64 not allowed", "a 64-bit address type", .feature = FEATURE_MEMORY64},
    {"tables may not be 64-bit", "a 64-bit table", FEATURE_MEMORY64,
     .support = READ_BY_RECENT_WABT},
    {"offset must be less than or equal to 0xffffffff$", "an offset above 32 bits in text",
     FEATURE_MEMORY64, .support = READ_BY_RECENT_WABT},
    {"max elems .* must be <= .4294967295.$|.*u32 leb128: table max elem count",
     "a table limit above 32 bits", FEATURE_MEMORY64, .support = READ_BY_NO_WABT},
    {"memor(y|ies) may not be shared", "a shared memory", .feature = FEATURE_THREADS},
    {".*custom page sizes not allowed", "a page size", .feature = FEATURE_CUSTOM_PAGE_SIZES},
    {"malformed memory limits flag", "a page size", FEATURE_CUSTOM_PAGE_SIZES, .first = 8,
     .last = 15},
    {".*exceptions not allowed$|invalid section code: 13$", "a tag", .feature = FEATURE_EXCEPTIONS},
    {".*function_references not allowed", "a typed reference",
     .feature = FEATURE_FUNCTION_REFERENCES},
    {".*type( .got -0x1c.|: 0xffffffe4)$", "the type ref", .feature = FEATURE_FUNCTION_REFERENCES},
    {".*type( .got -0x1d.|: 0xffffffe3)$", "the type ref null",
     .feature = FEATURE_FUNCTION_REFERENCES},
    {".*ref.null type must be", "a typed null", FEATURE_FUNCTION_REFERENCES, .last = 0x3f},
    {"table elem type", "a table's initial value", FEATURE_FUNCTION_REFERENCES, .first = 0x40,
     .last = 0x40},
    {"reference 4294967295 is out of range$", "a type's name in select",
     FEATURE_FUNCTION_REFERENCES, .support = READ_BY_NO_WABT},
    {"Reference type is limited", "(ref exn)", FEATURE_EXCEPTIONS, READ_BY_NO_WABT, 0x69, 0x69},
    {"unexpected token \"exn\", expected a numeric", "(ref exn)", FEATURE_EXCEPTIONS,
     .support = READ_BY_NO_WABT},
    {"unexpected opcode: 0xfd |opcode not allowed: .*[.]relaxed_", "this instruction",
     .feature = FEATURE_RELAXED_SIMD},
    {".*compact imports", "a compact import", .feature = FEATURE_COMPACT_IMPORTS},
    {"malformed import kind", "a compact import", FEATURE_COMPACT_IMPORTS, .first = 0x7e,
     .last = 0x7f},
    {".*import.*kind: 32$", "an exact import", .feature = FEATURE_CUSTOM_DESCRIPTORS},
    {"Tag signature must have 0 results", "a tag with results", .feature = FEATURE_STACK_SWITCHING},
    {"global mutability must be", "a shared global", FEATURE_SHARED_EVERYTHING, .first = 2,
     .last = 3},
    {".*can only reference an imported global$",
     "a constant expression that reads one of the module's own globals", .feature = FEATURE_GC},
    {".*initializer expression: i..[.](add|sub|mul)$", "arithmetic in a constant",
     .feature = FEATURE_EXTENDED_CONST},
};

/* wabt says these just after it has read the byte of a type that it does not know. */
static const char type_complaints[] = "(expected valid|invalid) .* type|unexpected type form|"
                                      ".* must be a reference type$|Reference type is limited";

static bool begins_like(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_ANCHORED | G_REGEX_RAW, 0);
}

char *wasm_reword_error(WasmFeatures usable, const char *complaint, Bytes decoded)
{
    int byte = decoded.size ? (uint8_t)decoded.data[decoded.size - 1] : -1;
    char *cause = NULL;
    for (size_t i = 0; !cause && i < G_N_ELEMENTS(complaints); i++)
        if (begins_like(complaint, complaints[i].pattern) &&
            (!complaints[i].last || (byte >= complaints[i].first && byte <= complaints[i].last)))
            cause = wasm_construct_error(usable, complaints[i].construct, complaints[i].feature,
                                         complaints[i].support);
    if (!cause && begins_like(complaint, type_complaints))
        cause = wasm_type_error(usable, byte - 0x80);
    if (cause)
        return cause;
    if (begins_like(complaint, "expected ref.null or ref.func|invalid elem expression"))
        return g_strdup(
            "an element must be ref.null or ref.func; global.get needs a part of the feature "
            "reference-types that wasm2laksa " WITH_RECENT_WABT);
    if (g_str_has_prefix(complaint, "invalid section size: extends past end"))
        return g_strdup("the file is truncated: a section extends past its end");
    return g_strdup(complaint);
}
