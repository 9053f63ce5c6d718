/* Our attributes of a module, a symbol and a kernel's parameter. Each is one row of a table, which
 * says what field holds it and how its value is spelled. They print in the order of the rows. */
#include "ir/text/syntax.h"
#include "ir/text/text.h"

typedef enum {
    FLAG,    /* no value: a bit of a symbol's flags */
    SWITCH,  /* no value: a bool */
    NUMBER,  /* a uint32_t */
    GOAL,    /* an IrGoal, by its name */
    RETIRED, /* stored text may have it, but it no longer means anything */
    BYTES,   /* Bytes, as a string */
    SECTION, /* an interned string */
    SYMBOL,  /* a symbol's id */
    OFFSET,  /* an i32 constant */
    LETTERS, /* a symbol's wasm type */
    SYMBOLS, /* Numbers: the ids of symbols */
    STRINGS, /* Numbers: interned strings */
    KEPT     /* no key: the attributes of other dialects, as a string */
} Spelling;

/* An attribute is left out if its field is zero or empty or, where it has a flag, without that. */
typedef struct {
    const char *key;
    Spelling spelling;
    size_t offset;
    uint32_t flag;
    uint32_t only_on; /* a set of ON(kind) or, for a module, of ON(stage); 0 is no limit */
} Row;

#define ON(kind) (1u << (kind))
enum {
    /* The symbols of a kernel are of none of the kinds, as far as `only_on` goes. */
    ON_KERNEL_FUNCTION = ON(IR_ANY_SYMBOL),
    ON_SEGMENT = ON(IR_ELEMENTS) | ON(IR_DATA),
    ON_IMPORTABLE = ON(IR_FUNCTION) | ON(IR_TABLE) | ON(IR_MEMORY) | ON(IR_GLOBAL) | ON(IR_TAG),
    ON_WASM = ON_IMPORTABLE | ON_SEGMENT
};

#define IN_MODULE(field) .offset = offsetof(IrModule, field)
#define IN_SYMBOL(field) .offset = offsetof(IrSymbol, field)

/* clang-format off */
static const Row module_rows[] = {
    {"laksa.version",             NUMBER, IN_MODULE(version), .only_on = ON(IR_STAGE_OPTIMIZED) | ON(IR_STAGE_EMITC)},
    {"laksa.goal",                GOAL,   IN_MODULE(settings.goal)},
    {"laksa.stack",               NUMBER, IN_MODULE(settings.stack)},
    {"laksa.worst_frame",         NUMBER, IN_MODULE(worst_frame)},
    {"laksa.ram",                 NUMBER, IN_MODULE(settings.ram)},
    {"laksa.pool_budget",         NUMBER, IN_MODULE(layout.budget)},
    {"laksa.pool_state",          NUMBER, IN_MODULE(layout.state)},
    {"laksa.layout",              .spelling = RETIRED},
    {"laksa.ram_stack",           .spelling = RETIRED},
    {"laksa.ram_constants_end",   .spelling = RETIRED},
    {"laksa.ram_constants_given", .spelling = RETIRED},
    {"laksa.kernel",              SWITCH, IN_MODULE(is_kernel)},
    {"laksa.classes",             SWITCH, IN_MODULE(settings.classes)},
    {"laksa.linkable",            SWITCH, IN_MODULE(settings.linkable)},
    {"laksa.unchecked",           SWITCH, IN_MODULE(settings.unchecked)},
    {"laksa.assert_removed",      SWITCH, IN_MODULE(settings.assert_removed)},
    {"laksa.fuel",                SWITCH, IN_MODULE(settings.fuel)},
    {"laksa.profiles",            SWITCH, IN_MODULE(settings.profiles)},
    {"laksa.instances",           SWITCH, IN_MODULE(settings.instances)},
    {"laksa.float_math",          SWITCH, IN_MODULE(float_math)},
    {"laksa.unwinds",             SWITCH, IN_MODULE(unwinds)},
    {"laksa.holds_exceptions",    SWITCH, IN_MODULE(holds_exceptions)},
    {"laksa.atomics",             SWITCH, IN_MODULE(atomics)},
    {"laksa.bulk_memory",         SWITCH, IN_MODULE(bulk_memory)},
    {"laksa.reserves",            SWITCH, IN_MODULE(reserves)},
    {"laksa.bit_counts",          SWITCH, IN_MODULE(bit_counts)},
    {"laksa.vectors",             SWITCH, IN_MODULE(vectors)},
    {"",                          KEPT,   IN_MODULE(attributes)},
    {NULL},
};

static const Row symbol_rows[] = {
    {"",                    KEPT,    IN_SYMBOL(attributes)},
    {"laksa.module",        BYTES,   IN_SYMBOL(module), IR_IMPORTED, ON_IMPORTABLE},
    {"laksa.field",         BYTES,   IN_SYMBOL(field), IR_IMPORTED, ON_IMPORTABLE},
    {"laksa.type",          LETTERS, .only_on = ON_WASM},
    {"laksa.min",           NUMBER,  IN_SYMBOL(min)},
    {"laksa.space",         NUMBER,  IN_SYMBOL(space)},
    {"laksa.frame",         NUMBER,  IN_SYMBOL(frame)},
    {"laksa.alignment",     NUMBER,  IN_SYMBOL(alignment)},
    {"laksa.section",       SECTION, IN_SYMBOL(section)},
    {"laksa.max",           NUMBER,  IN_SYMBOL(max), IR_HAS_MAX, ON_WASM},
    {"laksa.mutable",       FLAG,    .flag = IR_MUTABLE},
    {"laksa.declared",      FLAG,    .flag = IR_DECLARED},
    {"laksa.initializer",   FLAG,    .flag = IR_INITIALIZER},
    {"laksa.placed",        FLAG,    .flag = IR_PLACED, .only_on = ON(IR_DATA)},
    {"laksa.fixed",         FLAG,    .flag = IR_FIXED},
    {"laksa.referenced",    FLAG,    .flag = IR_REFERENCED},
    {"laksa.indirect",      FLAG,    .flag = IR_INDIRECT},
    {"laksa.never_grows",   FLAG,    .flag = IR_NEVER_GROWS},
    {"laksa.never_traps",   FLAG,    .flag = IR_NEVER_TRAPS},
    {"laksa.checks_stack",  FLAG,    .flag = IR_CHECKS_STACK},
    {"laksa.large_frame",   FLAG,    .flag = IR_LARGE_FRAME},
    {"laksa.never_inlined", FLAG,    .flag = IR_NEVER_INLINED},
    {"laksa.stack_pointer", FLAG,    .flag = IR_STACK_POINTER},
    {"laksa.never_called",  FLAG,    .flag = IR_NEVER_CALLED},
    {"laksa.in_instance",   FLAG,    .flag = IR_IN_INSTANCE},
    {"laksa.byte_pages",    FLAG,    .flag = IR_BYTE_PAGES},
    {"laksa.arena",         FLAG,    .flag = IR_ARENA},
    {"laksa.target",        SYMBOL,  IN_SYMBOL(target), .only_on = ON_SEGMENT},
    {"laksa.target",        SYMBOL,  IN_SYMBOL(dispatch_table), .only_on = ON(IR_FUNCTION)},
    {"laksa.offset",        OFFSET,  IN_SYMBOL(offset), .only_on = ON_SEGMENT},
    {"laksa.bytes",         BYTES,   IN_SYMBOL(bytes), .only_on = ON(IR_DATA)},
    {"laksa.items",         SYMBOLS, IN_SYMBOL(items), .only_on = ON(IR_ELEMENTS) | ON(IR_TABLE)},
    {"laksa.parameters",    STRINGS, IN_SYMBOL(parameters), .only_on = ON(IR_FUNCTION) | ON_KERNEL_FUNCTION},
    {NULL},
};

static const Row arg_rows[] = {
    {"",                KEPT,   .offset = offsetof(IrArgAttrs, attributes)},
    {"laksa.result",    NUMBER, .offset = offsetof(IrArgAttrs, result)},
    {"laksa.read_only", SWITCH, .offset = offsetof(IrArgAttrs, is_read_only)},
    {NULL},
};
/* clang-format on */

static const char *const goal_names[] = {"default", "none", "speed", "size", NULL};

static uint32_t kind_of(const IrModule *module, const IrSymbol *symbol)
{
    if (module->is_kernel)
        return symbol->kind == IR_FUNCTION ? ON_KERNEL_FUNCTION : 0;
    return ON(symbol->kind);
}

static bool applies(const Row *row, uint32_t kind)
{
    return !row->only_on || row->only_on & kind;
}

/* The letters of the symbol's wasm type, or NULL if the stage's own types say as much. */
static const char *lost_letters(const IrModule *module, const IrSymbol *symbol)
{
    const IrSignature *signature = &module->signatures.at[symbol->signature];
    const char *letters = symbol->signature              ? signature->letters
                          : symbol->type == IR_FUNCREF   ? "r"
                          : symbol->type == IR_EXTERNREF ? "e"
                                                         : "";
    bool is_lost =
        strpbrk(letters, "re") || (module->stage == IR_STAGE_EMITC && signature->result_count > 1);
    bool has_wasm_types = module->stage == IR_STAGE_WASMSSA && !is_beyond_wasmssa(symbol);
    return symbol->kind == IR_TAG || (is_lost && !has_wasm_types) ? letters : NULL;
}

static bool is_present(const IrModule *module, const Row *row, const void *field)
{
    /* clang-format off */
    switch (row->spelling) {
    case SWITCH:  return *(const bool *)field;
    case RETIRED: return false;
    case BYTES:   return true;
    case LETTERS: return lost_letters(module, field);
    case SYMBOLS:
    case STRINGS: return ((const Numbers *)field)->count;
    default:      return *(const uint32_t *)field;
    }
    /* clang-format on */
}

static void put_list(GString *out, const IrModule *module, const Numbers *list, Spelling spelling)
{
    VEC_EACH (i, list) {
        put(out, i ? ", " : "[");
        if (spelling == STRINGS)
            ir_put_string(out, bytes_of(module->strings.at[list->at[i]]));
        else if (list->at[i])
            ir_put_symbol_name(out, module, list->at[i]);
        else
            put(out, "unit");
    }
    put_char(out, ']');
}

static void put_value(GString *out, const IrModule *module, const Row *row, const void *field)
{
    const uint32_t *number = field;
    /* clang-format off */
    switch (row->spelling) {
    case KEPT:    ir_put_kept(out, module, *number); break;
    case NUMBER:  put_unsigned(out, *number); break;
    case GOAL:    ir_put_string(out, bytes_of(goal_names[*number])); break;
    case BYTES:   ir_put_string(out, *(const Bytes *)field); break;
    case SECTION: ir_put_string(out, bytes_of(module->strings.at[*number])); break;
    case SYMBOL:  ir_put_symbol_name(out, module, *number); break;
    case OFFSET:  put_unsigned(out, ir_constant(module, *number)->number.low); break;
    case LETTERS: ir_put_string(out, bytes_of(lost_letters(module, field))); break;
    default:      put_list(out, module, field, row->spelling);
    }
    /* clang-format on */
}

static void put_rows(Dictionary *dictionary, const IrModule *module, const Row *rows,
                     const void *owner, uint32_t kind)
{
    for (const Row *row = rows; row->key; row++) {
        const void *field = (const char *)owner + row->offset;
        bool has_value = row->spelling != FLAG && row->spelling != SWITCH;
        if (!applies(row, kind) || (row->flag ? !(((const IrSymbol *)owner)->flags & row->flag)
                                              : !is_present(module, row, field)))
            continue;
        dictionary_add(dictionary, row->key, has_value && *row->key);
        if (has_value)
            put_value(dictionary->out, module, row, field);
    }
}

void ir_print_opening(GString *out, const IrModule *module)
{
    Dictionary dictionary = {out, "module attributes {"};
    putf(dictionary_add(&dictionary, "laksa.stage", true), "\"%s\"", ir_stage_names[module->stage]);
    put_rows(&dictionary, module, module_rows, module, ON(module->stage));
    put(out, "} {\n");
}

void print_symbol_attributes(GString *out, const char *opening, const IrModule *module,
                             IrSymbol symbol, bool with_name)
{
    Dictionary dictionary = {out, opening};
    if (with_name)
        ir_put_string(dictionary_add(&dictionary, "sym_name", true), bytes_of(symbol.name));
    /* A kernel's symbols show these by their visibility and their qualifiers. */
    if (module->is_kernel)
        symbol.flags &= ~(uint32_t)(IR_MUTABLE | IR_INDIRECT | (symbol.owner ? 0 : IR_FIXED));
    put_rows(&dictionary, module, symbol_rows, &symbol, kind_of(module, &symbol));
    dictionary_close(&dictionary);
}

void print_parameter_names(GString *out, const IrModule *module, const IrSymbol *function)
{
    if (!function->parameters.count)
        return;
    put(out, ", laksa.parameters = ");
    put_list(out, module, &function->parameters, STRINGS);
}

void print_arg_attributes(GString *out, const IrModule *module, const IrArgAttrs *attrs)
{
    Dictionary dictionary = {out, " {"};
    put_rows(&dictionary, module, arg_rows, attrs, 0);
    dictionary_close(&dictionary);
}

static uint32_t parse_section(Scanner *scanner)
{
    const char *start = scan_position(scanner);
    const char *name = scan_string(scanner).data;
    if (!ir_is_section_name(name))
        scan_error(scanner, start, "'%s' is not the name of a section", name);
    return ir_intern_string(scanner->module, name);
}

static void parse_letters(Scanner *scanner, IrSymbol *symbol)
{
    const char *start = scan_position(scanner);
    const char *letters = scan_string(scanner).data;
    g_autofree IrType *types = g_new(IrType, strlen(letters) + 1);
    uint32_t count = 0;
    for (const char *at = letters; *at; at++)
        for (IrType type = 0; type < IR_SCALAR_COUNT; type++)
            if (ir_scalars[type].letter == *at)
                types[count++] = type;

    uint32_t params = (uint32_t)strcspn(letters, ":");
    bool is_signature = symbol->kind == IR_FUNCTION || symbol->kind == IR_TAG;
    if (count + is_signature != strlen(letters) || (is_signature ? !letters[params] : count != 1))
        scan_error(scanner, start, "'%s' does not spell a type", letters);
    else if (is_signature)
        symbol->signature = ir_intern_signature(scanner->module, types, params, count - params);
    else
        symbol->type = types[0];
}

static void parse_list(Scanner *scanner, Numbers *list, Spelling spelling)
{
    list->count = 0;
    SCAN_EACH (i, scanner, "[", "]") {
        if (spelling == SYMBOLS)
            vec_push(list, scan_accept(scanner, "unit") ? 0 : scan_symbol(scanner, false));
        else
            vec_push(list, ir_intern_string(scanner->module, scan_string(scanner).data));
    }
}

static void parse_row(Scanner *scanner, const Row *row, void *owner)
{
    void *field = (char *)owner + row->offset;
    uint32_t *number = field;
    /* A symbol is an import only if it names its module, which the caller sees to. */
    if (row->flag && row->flag != IR_IMPORTED)
        ((IrSymbol *)owner)->flags |= row->flag;
    /* clang-format off */
    switch (row->spelling) {
    case FLAG:    break;
    case SWITCH:  *(bool *)field = true; scan_skip_value(scanner); break;
    case NUMBER:  *number = scan_u32_attribute(scanner); break;
    case GOAL:    *number = scan_word(scanner, goal_names); break;
    case RETIRED: scan_skip_value(scanner); break;
    case BYTES:   *(Bytes *)field = ir_keep_bytes(scanner->module, scan_string(scanner)); break;
    case SECTION: *number = parse_section(scanner); break;
    case SYMBOL:  *number = scan_symbol(scanner, false); break;
    case OFFSET:  *number = ir_number(scanner->module, IR_I32, scan_u32_attribute(scanner)); break;
    case LETTERS: parse_letters(scanner, owner); break;
    default:      parse_list(scanner, field, row->spelling);
    }
    /* clang-format on */
}

static void parse_entry(Scanner *scanner, const char *key, GString *kept, const Row *row,
                        void *owner, uint32_t kind)
{
    while (row->key && !(*key && applies(row, kind) && !strcmp(row->key, key)))
        row++;
    if (row->key && (row->spelling != BYTES || scanner->declaring)) /* Data is read only once. */
        parse_row(scanner, row, owner);
    else if (scanner->module->is_kernel && !g_str_has_prefix(key, "laksa."))
        scan_keep_attribute(scanner, key, kept);
    else
        scan_skip_value(scanner);
}

bool parse_module_attributes(Scanner *scanner)
{
    IrModule *module = scanner->module;
    g_autoptr(GString) kept = g_string_new(NULL);
    bool names_stage = false;
    module->version = 0; /* The first version had no number. */
    for (DictionaryEntry entry = {0}; scan_next_entry(scanner, &entry);) {
        bool is_stage = !strcmp(entry.key, "laksa.stage");
        names_stage |= is_stage;
        if (is_stage)
            module->stage = scan_word(scanner, ir_stage_names);
        else /* The stage may be given later, so every row applies. */
            parse_entry(scanner, entry.key, kept, module_rows, module, UINT32_MAX);
    }
    if (!names_stage || module->stage <= IR_STAGE_RAISED)
        module->version = IR_TEXT_VERSION;
    module->attributes = ir_intern_string(module, kept->str);
    return names_stage;
}

void parse_symbol_attribute(Scanner *scanner, const char *key, GString *kept, IrSymbol *symbol)
{
    parse_entry(scanner, key, kept, symbol_rows, symbol, kind_of(scanner->module, symbol));
}

IrArgAttrs parse_arg_attributes(Scanner *scanner)
{
    IrArgAttrs attrs = {0};
    g_autoptr(GString) kept = g_string_new(NULL);
    for (DictionaryEntry entry = {0}; scan_next_entry(scanner, &entry);) {
        if (!strcmp(entry.key, "bufferization.writable"))
            attrs.is_read_only = !scan_bits(scanner, IR_I1);
        else
            parse_entry(scanner, entry.key, kept, arg_rows, &attrs, 0);
    }
    attrs.attributes = ir_intern_string(scanner->module, kept->str);
    return attrs;
}
