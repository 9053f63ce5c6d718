/* C names. Nothing of a module's own names gets into an identifier but letters, digits and '_'. */
#include "backend/module/c_module.h"
#include "support/diag.h"

enum {
    LONGEST_INTERNAL_NAME = 60,
    LONGEST_PARAMETER_NAME = 24
};

typedef struct {
    GHashTable *taken; /* name -> how many suffixes have been tried on it */
    GStringChunk *strings;
    GString *name;   /* the one that is wanted next */
    bool may_rename; /* false in a first round, which takes the names that can stay as they are */
} Namer;

static bool is_word(Bytes text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!g_ascii_isalnum(text.data[i]) && text.data[i] != '_')
            return false;
    return text.size != 0;
}

bool c_is_identifier(Bytes text)
{
    return is_word(text) && !g_ascii_isdigit(text.data[0]);
}

/* An #include has no escapes, and compilers warn of bad UTF-8 and of marks that reorder text. */
bool c_can_include(const char *path)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    put_escaped(shown, bytes_of(path));
    return !strpbrk(shown->str, "\"\\?");
}

/* Punctuation becomes '_', and a character outside ASCII its code point. */
static void put_spelled(GString *out, Bytes text)
{
    if (!text.size)
        put(out, "unnamed");
    bool after_punctuation = false;
    for (size_t i = 0; i < text.size; i++) {
        gunichar character = g_utf8_get_char_validated(text.data + i, (gssize)(text.size - i));
        bool plain = g_ascii_isalnum(text.data[i]) || text.data[i] == '_';
        bool foreign = character >= 0x80 && character <= 0x10ffff;
        if (plain)
            put_char(out, text.data[i]);
        else if (foreign)
            putf(out, "u%04x", character);
        else if (!after_punctuation)
            put_char(out, '_');
        after_punctuation = !plain && !foreign;
        i += foreign ? (size_t)g_unichar_to_utf8(character, NULL) - 1 : 0;
    }
}

const char *c_prefix_of(const Link *links, uint32_t count, Bytes module)
{
    for (uint32_t i = 0; i < count; i++)
        if (bytes_equal(links[i].module, module))
            return links[i].prefix;
    return NULL;
}

char *c_prefix_for(const char *name)
{
    GString *prefix = g_string_new(g_ascii_isdigit(*name) ? "wasm_" : "");
    put_spelled(prefix, bytes_of(name));
    return g_string_free(prefix, FALSE);
}

/* `words` has a space before and after each word. */
static bool is_among(const char *words, const char *name)
{
    for (const char *at = words; *name && (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

/* Whether C, C++ or a header that we include may claim this name, which has an underscore in it. */
static bool is_reserved(const char *name)
{
    static const char words[] =
        " and_eq or_eq xor_eq not_eq static_assert thread_local typeof_unqual static_cast "
        "const_cast dynamic_cast reinterpret_cast co_await co_return co_yield jmp_buf "
        "aligned_alloc quick_exit at_quick_exit posix_memalign math_errhandling size_t ssize_t "
        "wchar_t ptrdiff_t max_align_t float_t double_t div_t ldiv_t lldiv_t time_t clock_t "
        "timer_t key_t id_t mode_t dev_t off_t pid_t locale_t register_t fd_set ";
    static const char *const beginnings[] = {"INT",   "UINT",   "SIZE_", "FLT_",  "DBL_",
                                             "LDBL_", "FP_",    "HUGE_", "EXIT_", "CHAR_",
                                             "LONG_", "LAKSA_", "__",    NULL};
    size_t size = strlen(name);
    bool is_like_macro =
        size > 1 && !g_ascii_isdigit(name[size - 1]) && !strpbrk(name + 2, G_CSET_a_2_z);
    for (const char *const *beginning = beginnings; is_like_macro && *beginning; beginning++)
        if (g_str_has_prefix(name, *beginning))
            return true;
    bool integer_type = !strncmp(name + (*name == 'u'), "int", 3) && g_str_has_suffix(name, "_t");
    return integer_type || is_among(words, name);
}

static bool is_free(const Namer *namer)
{
    return !g_hash_table_contains(namer->taken, namer->name->str) && !is_reserved(namer->name->str);
}

/* Takes namer->name, with a number after it if need be. */
static const char *take(const Namer *namer)
{
    if (!is_free(namer)) {
        char *wanted = g_string_chunk_insert(namer->strings, namer->name->str);
        unsigned tried = GPOINTER_TO_UINT(g_hash_table_lookup(namer->taken, wanted));
        do
            g_string_printf(namer->name, "%s_%u", wanted, ++tried + 1);
        while (!is_free(namer));
        g_hash_table_insert(namer->taken, wanted, GUINT_TO_POINTER(tried));
    }
    char *name = g_string_chunk_insert(namer->strings, namer->name->str);
    g_hash_table_insert(namer->taken, name, NULL);
    return name;
}

/* Modules that disagree on the type of a shared function then fail to link. */
static const char *take_typed_name(const Namer *namer, const char *plain, const char *type)
{
    g_string_printf(namer->name, "%s_as_%s", plain, type);
    g_strdelimit(namer->name->str, ":", '2'); /* "ii2f" reads as "ii to f" */
    g_strdelimit(namer->name->str, "?", 'x');
    return take(namer);
}

/* All modules must agree on this name, so it depends on nothing but the import's own. */
static void name_shared_import(const CModule *c, const Namer *namer, InterfaceItem *item)
{
    const COptions *options = &c->options;
    g_string_printf(namer->name, "%s_",
                    c_prefix_of(options->host_apis, options->host_api_count, item->module));
    for (size_t i = 0; i < item->name.size; i++) {
        bool is_plain = is_word((Bytes){item->name.data + i, 1});
        putf(namer->name, is_plain ? "%c" : "_%02x_", (uint8_t)item->name.data[i]);
    }
    g_autofree char *plain = g_strdup(namer->name->str);
    item->is_renamed = !is_word(item->name) || !is_free(namer);
    item->c_name = take(namer);
    item->typed_name = take_typed_name(namer, plain, item->type);
}

static void name_item(const CModule *c, const Namer *namer, InterfaceItem *item)
{
    uint32_t flags = item->is_export ? 0 : ir_symbol(c->module, item->symbol)->flags;
    if (flags & IR_IN_HOST_API && !item->c_name)
        name_shared_import(c, namer, item);
    if (item->c_name || flags & IR_LINKED)
        return;
    put_char(g_string_assign(namer->name, c->options.prefix), '_');
    if (!item->is_export) {
        put_spelled(namer->name, item->module);
        put_char(namer->name, '_');
    }
    put_spelled(namer->name, item->name);
    item->is_renamed =
        !is_word(item->name) || !(item->is_export || is_word(item->module)) || !is_free(namer);
    if (namer->may_rename || !item->is_renamed)
        item->c_name = take(namer);
}

static void name_interface(CModule *c, Namer *namer)
{
    static const char *const own[] = {"instantiate",  "release",    "trap",     "memory_read",
                                      "memory_write", "linkage",    "instance", "set_fuel",
                                      "fuel_left",    "ram_report", "wasi",     "throw",
                                      "thrown",       "trapped_in"};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        g_string_printf(namer->name, "%s_%s", c->options.prefix, own[i]);
        take(namer);
    }
    for (int round = 0; round < 2; round++) {
        namer->may_rename = round;
        for (uint32_t i = 0; i < c->interface.export_count; i++)
            name_item(c, namer, &c->interface.exports[i]);
        for (uint32_t i = 0; i < c->interface.import_count; i++)
            name_item(c, namer, &c->interface.imports[i]);
    }
    /* These give way to an export or an import of their name. */
    static const char *const yielding[] = {
        "set_stack_limit", "interrupt",     "on_fuel",    "recover",      "abandon",
        "memory_at",       "memory_string", "memory_map", "trap_address", "caller"};
    for (size_t i = 0; i < G_N_ELEMENTS(yielding); i++) {
        g_string_printf(namer->name, "%s_%s", c->options.prefix, yielding[i]);
        runtime_rename(&c->runtime, yielding[i], take(namer));
    }
}

/* "func_12", which only says where it stood, becomes "f12". */
static bool put_numbered(GString *out, const IrSymbol *symbol)
{
    static const char *const nouns[] = {
        [IR_FUNCTION] = "func_", [IR_TABLE] = "table_",   [IR_MEMORY] = "memory_",
        [IR_GLOBAL] = "global_", [IR_TAG] = "exception_", [IR_ELEMENTS] = "elem_",
        [IR_DATA] = "data_"};
    if (!g_str_has_prefix(symbol->name, nouns[symbol->kind]))
        return false;
    const char *number = symbol->name + strlen(nouns[symbol->kind]);
    if (!*number || number[strspn(number, G_CSET_DIGITS)])
        return false;
    put_char(out, symbol->name[symbol->kind == IR_TAG]);
    put(out, number);
    return true;
}

static void name_symbol(CModule *c, const Namer *namer, uint32_t id, const char *marker)
{
    const IrSymbol *symbol = ir_symbol(c->module, id);
    g_string_truncate(namer->name, 0);
    if (id == c->memory) {
        put(namer->name, "mem");
    } else if (!put_numbered(namer->name, symbol)) {
        put(namer->name, marker);
        const char *name = symbol->name + strspn(symbol->name, "_");
        put_spelled(namer->name, bytes_of(*name ? name : symbol->name));
        g_string_truncate(namer->name, LONGEST_INTERNAL_NAME);
    }
    c->names[id] = take(namer);
}

bool c_is_free_member_name(const char *name)
{
    /* The keywords of C++20, lower-case macros of C's headers, and what every class has. */
    static const char words[] =
        " alignas alignof and asm auto bitand bitor bool break case catch char char8_t char16_t "
        "char32_t class compl concept const consteval constexpr constinit continue decltype "
        "default delete do double else enum explicit export extern false float for friend goto if "
        "inline int long mutable namespace new noexcept not nullptr operator or private protected "
        "public register requires return short signed sizeof static struct switch template this "
        "throw true try typedef typeid typename typeof union unsigned using virtual void volatile "
        "while xor assert errno i386 linux offsetof setjmp stderr stdin stdout unix user status "
        "self wasi mem instantiate memory_read memory_write trap checkstack receive arguments "
        "reuse spend trip keepframe isabsent takegate releasegate isrefusal refusal callout "
        "comeback thiscaller "
        "trapstatus element isnull issame r0 u8 u16 "
        "u32 u64 s8 s16 s32 s64 ";
    bool may_be_macro = name[0] == '_' || (name[0] && name[1] && !strpbrk(name, G_CSET_a_2_z));
    bool may_be_ours =
        strstr(name, "w_") || strstr(name, "m_") == name || g_str_has_prefix(name, "laksa");
    return c_is_identifier(bytes_of(name)) && !may_be_macro && !may_be_ours && !is_reserved(name) &&
           !is_among(words, name);
}

/* Gives NULL if the name must wait for the second round. */
static const char *take_member(const Namer *namer, Bytes name)
{
    put_spelled(g_string_truncate(namer->name, 0), name);
    bool is_allowed = c_is_free_member_name(namer->name->str);
    if (!namer->may_rename && !(is_word(name) && is_allowed && is_free(namer)))
        return NULL;
    if (!is_allowed)
        put_char(g_string_prepend(namer->name, g_ascii_isalpha(*namer->name->str) ? "" : "the"),
                 '_');
    return take(namer);
}

/* Names a class and its members. `id` is 0 for that of a wasm module, whose members are exports. */
static void name_class(CModule *c, const Namer *outer, uint32_t id)
{
    const IrModule *module = c->module;
    g_autofree char *own = id ? g_strdup(ir_symbol(module, id)->name)
                              : class_name_for(&module->settings, c->options.prefix);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    c->member_names[id] = take_member(outer, bytes_of(own));
    g_hash_table_insert(taken, (gpointer)c->member_names[id], NULL);
    const Numbers *members = &ir_symbol(module, id)->members;
    for (int round = 0; round < 2; round++) {
        Namer namer = {taken, outer->strings, outer->name, .may_rename = round};
        for (uint32_t i = 0; i < (id ? members->count : module->exports.count); i++) {
            const char **name = &c->member_names[id ? members->at[i] : module->symbols.count + i];
            if (!*name)
                *name = take_member(&namer, id ? bytes_of(ir_own_name(module, members->at[i]))
                                               : module->exports.at[i].name);
        }
    }
}

void c_name_symbols(CModule *c)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) name = g_string_new(NULL);
    Namer namer = {taken, c->interface.strings, .name = name};
    name_interface(c, &namer);

    /* The marker keeps every internal name, even after a role, from beginning with the prefix. */
    size_t first_word = strcspn(c->options.prefix, "_");
    const char *marker = first_word && c->options.prefix[first_word - 1] == 'w' ? "m_" : "w_";
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(c->module, id);
        if (symbol->kind == IR_CLASS)
            name_class(c, &namer, id);
        else if (symbol->shim.kind != IR_SHIM_WRAPPER &&
                 (!(symbol->flags & IR_PLACED) || symbol->flags & IR_REFERENCED))
            name_symbol(c, &namer, id, marker);
    }
    if (c->module->settings.classes && !c->module->is_kernel)
        name_class(c, &namer, 0);
}

/* A name whose only underscore is at its end cannot be a keyword, a macro or a name of ours. */
void c_put_parameter_name(GString *name, const char *text)
{
    for (const char *at = text; *at && name->len < LONGEST_PARAMETER_NAME; at++)
        if (name->len ? g_ascii_isalnum(*at) : g_ascii_isalpha(*at))
            put_char(name, name->len && !g_ascii_isalnum(at[-1]) ? g_ascii_toupper(*at) : *at);
    put_char(name, '_');
}

/* A parameter whose name is missing or taken is numbered. */
static char *name_parameter(const CModule *c, const IrSymbol *function, uint32_t index,
                            GHashTable *taken)
{
    uint32_t given = index < function->parameters.count ? function->parameters.at[index] : 0;
    uint32_t result = function->arg_attrs ? function->arg_attrs[index].result : 0;
    GString *name = g_string_new(NULL);
    if (result)
        putf(name, result > 1 ? "result%u" : "result", result - 1);
    c_put_parameter_name(name, c->module->strings.at[given]);
    if (name->len == 1 || g_hash_table_contains(taken, name->str))
        put_unsigned(g_string_assign(name, "p"), index);
    else
        g_hash_table_add(taken, name->str);
    return g_string_free(name, FALSE);
}

char **c_parameter_names(const CModule *c, uint32_t function, bool is_export)
{
    const IrShim *shim = &ir_symbol(c->module, function)->shim;
    if (shim->kind == IR_SHIM_WRAPPER)
        return c_parameter_names(c, c->module->exports.at[shim->export_index].symbol, true);
    const IrSignature *signature = ir_signature_of(c->module, function);
    char **names = g_new0(char *, signature->param_count + signature->result_count + 1);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < signature->param_count; i++)
        names[i] = name_parameter(c, ir_symbol(c->module, function), i, taken);
    for (uint32_t i = !is_export; i < signature->result_count; i++)
        names[signature->param_count + i - !is_export] = g_strdup_printf("r%u", i);
    return names;
}
