/* Reads a symbol by its format in syntax.c, and enters it in the module. */
#include "ir/text/parser.h"
#include "ir/text/syntax.h"

typedef struct {
    Scanner *scanner;
    IrModule *module;
    CodeParser *code;
    const char *start;
    IrSymbol symbol;
    bool is_exported;
    bool is_defined;              /* it has a body, or an initial value */
    const char *initial_value;    /* where the generic form has it */
    GString *kept;                /* its attributes of other dialects */
    TypeList types;               /* of the parameters, then of the results */
    VEC(IrArgAttrs) arg_attrs[2]; /* likewise */
} SymbolParser;

static void set_name(SymbolParser *self, const char *name)
{
    if (!self->scanner->declaring)
        return;
    const char *owner = ir_symbol(self->module, self->scanner->owner)->name;
    g_autofree char *full = owner ? g_strconcat(owner, "::", name, NULL) : g_strdup(name);
    if (ir_find_symbol(self->module, full))
        scan_error(self->scanner, self->start, "@%s is defined twice", name);
    self->symbol.name = ir_keep_bytes(self->module, bytes_of(full)).data;
}

static void parse_visibility(SymbolParser *self)
{
    if (self->symbol.kind == IR_CLASS)
        scan_accept(self->scanner, "final");
    else if (scan_accept(self->scanner, "private") || scan_accept(self->scanner, "nested"))
        self->is_exported = false;
    else
        scan_accept(self->scanner, "public");
}

static void parse_qualifiers(SymbolParser *self)
{
    static const char *const words[] = {"const",  "constant", "private", "static",
                                        "nested", "public",   "extern",  NULL};
    while (scan_peek(self->scanner) != '@' && !scan_failed(self->scanner)) {
        const char *word = words[scan_word(self->scanner, words)];
        if (g_str_has_prefix(word, "const"))
            self->symbol.flags |= IR_FIXED;
        else if (strcmp(word, "public") != 0 && strcmp(word, "extern") != 0)
            self->is_exported = false;
    }
}

/* A wasm module's symbol has the wasm type that the stage's type stands for, unless laksa.type
 * says otherwise. */
static IrType symbol_type_for(SymbolParser *self, IrType spelled)
{
    static const IrType candidates[] = {IR_I32,  IR_I64,       IR_F32,    IR_F64,
                                        IR_I128, IR_EXTERNREF, IR_FUNCREF};
    if (self->module->is_kernel)
        return spelled;
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (ir_type_at(self->module->stage, candidates[i]) == ir_scalar(spelled))
            return candidates[i];
    scan_error(self->scanner, self->scanner->at,
               "a function or a global can only have the types of wasm: i32, i64, f32, f64, v128, "
               "references");
    return IR_I32;
}

static void parse_type(SymbolParser *self)
{
    self->symbol.type = symbol_type_for(self, scan_type(self->scanner));
}

static void parse_limits(SymbolParser *self)
{
    Scanner *scanner = self->scanner;
    scan_expect(scanner, self->symbol.kind == IR_MEMORY ? "!wasmssa<limit" : "!wasmssa<tabletype");
    if (self->symbol.kind == IR_TABLE)
        parse_type(self);
    scan_expect(scanner, "[");
    self->symbol.min = scan_u32(scanner);
    scan_expect(scanner, ":");
    if (scan_peek(scanner) != ']') {
        self->symbol.max = scan_u32(scanner);
        self->symbol.flags |= IR_HAS_MAX;
    }
    scan_expect(scanner, "]>");
}

/* A name that somebody chose is worth keeping for the C. */
static void keep_parameter_name(SymbolParser *self)
{
    const char *start = self->scanner->at;
    const char *name = scan_name(self->scanner, '%') + 1;
    if (g_ascii_isalpha(*name) && !g_str_has_prefix(name, "arg")) {
        while (self->symbol.parameters.count < self->types.count)
            vec_push(&self->symbol.parameters, 0);
        vec_push(&self->symbol.parameters, ir_intern_string(self->module, name));
    }
    scan_resume(self->scanner, start);
}

/* In emitc the results after the first are pointers that follow the parameters. Makes them results
 * again, and gives how many parameters are left. */
static uint32_t restore_results(TypeList *types, uint32_t count)
{
    if (types->count != count + 1)
        return count;
    for (; count && ir_wrapper(types->at[count - 1]) == IR_POINTER; count--) {
        IrType first = types->at[count];
        types->at[count] = ir_scalar(types->at[count - 1]);
        types->at[count - 1] = first;
    }
    return count;
}

static void parse_signature(SymbolParser *self, bool has_attributes)
{
    Scanner *scanner = self->scanner;
    TypeList *types = &self->types;
    types->count = 0;
    SCAN_EACH (i, scanner, "(", ")") {
        bool is_named = scan_peek(scanner) == '%';
        if (is_named && self->module->is_kernel)
            keep_parameter_name(self);
        IrType type = is_named ? code_parse_argument(self->code, 0) : scan_type(scanner);
        vec_push(types, symbol_type_for(self, type));
        if (has_attributes)
            vec_push(&self->arg_attrs[0], parse_arg_attributes(scanner));
        scan_skip_location(scanner);
    }
    uint32_t params = types->count;
    if (scan_accept(scanner, "->")) {
        bool is_list = scan_accept(scanner, "(");
        for (uint32_t i = 0; is_list ? scan_next_item(scanner, ")", i) : !i; i++) {
            vec_push(types, symbol_type_for(self, scan_type(scanner)));
            if (has_attributes && is_list)
                vec_push(&self->arg_attrs[1], parse_arg_attributes(scanner));
        }
    }
    params = restore_results(types, params);
    self->symbol.signature =
        ir_intern_signature(self->module, types->at, params, types->count - params);
}

/* First come those that upstream's generic form has in place of syntax. */
static void parse_attribute(SymbolParser *self, const char *key)
{
    Scanner *scanner = self->scanner;
    IrSymbolKind kind = self->symbol.kind;
    bool is_type = !strcmp(key, "type");
    if (!strcmp(key, "sym_name")) {
        set_name(self, scan_string(scanner).data);
    } else if (!strcmp(key, "sym_visibility")) {
        self->is_exported = bytes_are(scan_string(scanner), "public");
    } else if (kind == IR_FUNCTION && (is_type || !strcmp(key, "function_type"))) {
        const char *after = scan_enter_alias(scanner);
        parse_signature(self, false);
        scan_resume(scanner, after);
    } else if (kind == IR_FUNCTION && (!strcmp(key, "arg_attrs") || !strcmp(key, "res_attrs"))) {
        bool of_results = key[0] == 'r';
        SCAN_EACH (i, scanner, "[", "]")
            vec_push(&self->arg_attrs[of_results], parse_arg_attributes(scanner));
    } else if (kind == IR_GLOBAL && is_type) {
        parse_type(self);
    } else if (kind == IR_GLOBAL && !strcmp(key, "constant")) {
        self->symbol.flags |= IR_FIXED;
    } else if (kind == IR_GLOBAL && !strcmp(key, "initial_value")) {
        self->initial_value = scanner->at;
        scan_skip_value(scanner);
    } else if ((kind == IR_TABLE || kind == IR_MEMORY) && (is_type || !strcmp(key, "limits"))) {
        parse_limits(self);
    } else {
        parse_symbol_attribute(scanner, key, self->kept, &self->symbol);
    }
}

static void parse_attributes(SymbolParser *self)
{
    for (DictionaryEntry entry = {0}; scan_next_entry(self->scanner, &entry);)
        parse_attribute(self, entry.key);
}

static void parse_body(SymbolParser *self)
{
    self->is_defined = scan_expect(self->scanner, "{");
    if (self->scanner->declaring)
        scan_skip_to_closing(self->scanner);
    else
        code_parse_body(self->code);
}

/* A function always has a region, which may be empty. The others can have one only in wasmssa. */
static void parse_region(SymbolParser *self)
{
    Scanner *scanner = self->scanner;
    bool is_function = self->symbol.kind == IR_FUNCTION;
    if (is_function ? !scan_expect(scanner, "(")
                    : self->module->stage != IR_STAGE_WASMSSA || !scan_accept(scanner, "("))
        return;
    if (!is_function || !scan_accept(scanner, "{ }"))
        parse_body(self);
    scan_expect(scanner, ")");
}

static void parse_initial_value(SymbolParser *self)
{
    Scanner *scanner = self->scanner;
    IrSymbol *global = &self->symbol;
    self->is_defined = true;
    if (scan_accept(scanner, "uninitialized") || scan_accept(scanner, "unit") ||
        scan_peek(scanner) == ',' || scan_peek(scanner) == '}')
        return;
    if (ir_is_shaped(global->type) && !scanner->declaring) {
        scan_skip_attribute(scanner);
        return;
    }
    Constant constant = scan_constant(scanner, global->type);
    global->value = constant.number;
    global->dense = constant.data;
}

static void parse_by_format(SymbolParser *self, const char *format)
{
    Scanner *scanner = self->scanner;
    IrSymbol *symbol = &self->symbol;
    for (const char *at = format; *at; at++) {
        if (*at != '$') {
            scan_expect(scanner, at);
            at += strcspn(at, "$") - 1;
            continue;
        }
        /* clang-format off */
        switch (*++at) {
        case 'N': self->is_exported |= scan_accept(scanner, "exported");
                  set_name(self, scan_symbol_name(scanner)); break;
        case 'V': parse_visibility(self); break;
        case 'Q': parse_qualifiers(self); break;
        case 'S': parse_signature(self, true); break;
        case 'T': parse_type(self); symbol->space = scanner->space; break;
        case 'L': parse_limits(self); break;
        case 'm': symbol->module = ir_keep_bytes(self->module, scan_string(scanner)); break;
        case 'f': symbol->field = ir_keep_bytes(self->module, scan_string(scanner)); break;
        case 'M': symbol->flags |= scan_accept(scanner, "mutable") ? IR_MUTABLE : 0;
                  scan_accept(scanner, "nested"); break;
        case 'A': if (scan_accept(scanner, "attributes")) parse_attributes(self); break;
        case 'B': if (scan_peek(scanner) == '{') parse_body(self); break;
        case 'I': parse_body(self); break;
        case 'R': parse_region(self); break;
        case '=': if (scan_accept(scanner, "=")) parse_initial_value(self); break;
        default:  parse_attributes(self);
        }
        /* clang-format on */
    }
    /* The generic form may give the type after the value. */
    const char *end = scanner->at;
    if (self->initial_value && symbol->type && !self->is_defined) {
        scan_resume(scanner, self->initial_value);
        parse_initial_value(self);
        scan_resume(scanner, end);
    }
}

static void complete_kernel_symbol(SymbolParser *self)
{
    IrSymbol *symbol = &self->symbol;
    symbol->flags &= IR_FIXED | IR_NEVER_TRAPS | IR_CHECKS_STACK | IR_LARGE_FRAME |
                     IR_NEVER_INLINED | IR_IN_INSTANCE | IR_ARENA;
    if (symbol->kind == IR_GLOBAL) {
        self->is_exported &= !symbol->owner;
        symbol->flags |= symbol->flags & IR_FIXED ? 0 : IR_MUTABLE;
        if (!self->is_defined && !self->initial_value && self->module->stage != IR_STAGE_EMITC)
            scan_error(self->scanner, self->start, "a global needs a value, or = uninitialized");
    }
    if (!symbol->signature || !symbol->name)
        return;
    const IrSignature *signature = &self->module->signatures.at[symbol->signature];
    const uint32_t counts[] = {signature->param_count, signature->result_count};
    symbol->arg_attrs = arena_array(&self->module->arena, IrArgAttrs, counts[0] + counts[1]);
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < MIN(counts[side], self->arg_attrs[side].count); i++)
            symbol->arg_attrs[side * counts[0] + i] = self->arg_attrs[side].at[i];
    /* A function without a body is the host's to define. */
    if (!self->is_defined) {
        self->is_exported = false;
        symbol->module = bytes_of("env");
        symbol->field = bytes_of(symbol->name);
    }
}

static void declare(SymbolParser *self, uint32_t id)
{
    IrModule *module = self->module;
    IrSymbol *symbol = &self->symbol;
    if (module->is_kernel) {
        complete_kernel_symbol(self);
    } else {
        symbol->flags &= ~(uint32_t)IR_ARENA;
        self->is_exported &= symbol->kind != IR_GLOBAL || module->stage == IR_STAGE_WASMSSA;
    }
    symbol->flags |= symbol->module.data ? IR_IMPORTED : 0;
    symbol->attributes = ir_intern_string(module, self->kept->str);
    const char *name = g_steal_pointer(&symbol->name);
    *ir_symbol(module, id) = *symbol;
    if (!name || ((symbol->kind == IR_FUNCTION || symbol->kind == IR_TAG) && !symbol->signature)) {
        scan_error(self->scanner, self->start, "the symbol needs a name and a type");
        return;
    }
    ir_name_symbol(module, id, bytes_of(name));
    if (symbol->owner)
        vec_push(&ir_symbol(module, symbol->owner)->members, id);
    if (self->is_exported)
        ir_add_export(module, bytes_of(name), id);
}

/* The second pass adds the fields that name other symbols. */
static void resolve(IrSymbol *declared, IrSymbol *read)
{
    vec_free(&declared->items);
    vec_free(&read->parameters);
    declared->items = read->items;
    declared->target = read->target;
    declared->dispatch_table = read->dispatch_table;
}

/* Text that does not name its stage shows it by its first op, and is a kernel unless that op is
 * of wasmssa or is one of ours. */
static void check_stage(ModuleParser *parser, const SymbolOp *op, const char *start)
{
    IrModule *module = parser->module;
    if (!parser->knows_stage && op->stage != ANY_STAGE) {
        module->stage = op->stage;
        module->is_kernel = op->stage != IR_STAGE_WASMSSA && !parser->id;
        parser->knows_stage = true;
    }
    bool is_of_stage = op->stage == symbol_op_stage(module);
    bool fits = module->is_kernel ? is_of_stage && op->stage != IR_STAGE_WASMSSA
                                  : (is_of_stage || op->stage == ANY_STAGE) && op->kind != IR_CLASS;
    if (!fits || (op->kind == IR_CLASS && parser->scanner->owner))
        scan_error(parser->scanner, start, "%s does not belong to the stage %s", op->name,
                   ir_stage_names[module->stage]);
}

bool parse_symbol(ModuleParser *parser)
{
    Scanner *scanner = parser->scanner;
    const char *start = scan_position(scanner);
    const SymbolOp *op = symbol_ops;
    while (!scan_accept(scanner, op->name))
        if (!(++op)->name)
            return false;
    check_stage(parser, op, start);
    uint32_t id = scanner->declaring ? ir_add_symbol(parser->module, op->kind) : parser->id + 1;
    parser->id = id;
    code_begin(&parser->code, id, start);

    g_autoptr(GString) kept = g_string_new(NULL);
    SymbolParser self = {scanner, parser->module, &parser->code, start, .kept = kept};
    self.symbol = (IrSymbol){
        .kind = op->kind, .location = scan_location_of(scanner, start), .owner = scanner->owner};
    /* The functions and globals of upstream's other dialects are public unless they say not. */
    self.is_exported =
        op->stage != IR_STAGE_WASMSSA && (op->kind == IR_FUNCTION || op->kind == IR_GLOBAL);
    parse_by_format(&self, op->format);
    if (scanner->declaring) {
        vec_push(&parser->ends, scan_position(scanner));
        declare(&self, id);
    } else {
        resolve(ir_symbol(parser->module, id), &self.symbol);
    }
    /* The first pass skips a body by its brackets, and the second skips unreachable blocks by their
     * braces alone. Unless they end alike, they would go on to see different symbols. */
    if (scan_position(scanner) != parser->ends.at[id - 1])
        scan_error(scanner, start, "the brackets in the body do not match");
    vec_free(&self.types);
    vec_free(&self.arg_attrs[0]);
    vec_free(&self.arg_attrs[1]);
    return true;
}
