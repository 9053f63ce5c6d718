#include "ir/module.h"

#include "ir/kernel/shape.h"
#include "support/put.h"

#include <stdarg.h>

enum {
    FIRST_CONSTANTS = 256,
    LONGEST_NAME = 1024
};

static GHashTable *new_index(void)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

static uint32_t look_up(GHashTable *index, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(index, key));
}

static const char *enter(IrModule *module, GHashTable *index, const char *key, uint32_t value)
{
    const char *kept = ir_keep_bytes(module, bytes_of(key)).data;
    g_hash_table_insert(index, (gpointer)kept, GUINT_TO_POINTER(value));
    return kept;
}

/* A slot holds a constant's index in the bits that pick a slot, and the rest of its hash above
 * them. So a search seldom reads another constant, which would miss the processor's cache. */
static uint32_t find_or_add_constant(IrModule *module, IrOp op)
{
    uint32_t mask = module->constant_slots.count - 1, hash = ir_hash_op(&op);
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &module->constant_slots.at[at & mask];
        if (!*slot) {
            module->constants.at[module->constants.count] = op;
            *slot = (hash & ~mask) | module->constants.count;
            return module->constants.count++;
        }
        if ((*slot ^ hash) <= mask && ir_ops_equal(&module->constants.at[*slot & mask], &op))
            return *slot & mask;
    }
}

/* The old array stays in the arena, so that a pointer to a constant never dies. */
static void grow_constants(IrModule *module, uint32_t capacity)
{
    const IrOp *old = module->constants.at;
    uint32_t count = module->constants.count;
    module->constants.at = g_new0(IrOp, capacity); /* unlike the arena, this touches no page */
    vec_push(&module->arena.chunks, module->constants.at);
    module->constants.count = 1;
    module->constants.capacity = capacity;

    vec_free(&module->constant_slots);
    module->constant_slots =
        (Numbers){g_new0(uint32_t, 2 * (size_t)capacity), 2 * capacity, 2 * capacity};
    for (uint32_t i = 1; i < count; i++)
        find_or_add_constant(module, old[i]);
}

void ir_module_init(IrModule *module)
{
    *module =
        (IrModule){.version = IR_TEXT_VERSION,
                   .symbol_names = new_index(),
                   .name_repeats = new_index(),
                   .signature_ids = new_index(),
                   .string_ids = new_index(),
                   .shape_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .dispatchers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    ir_add_symbol(module, IR_ANY_SYMBOL);
    vec_push(&module->signatures, (IrSignature){0});
    vec_push(&module->strings, "");
    grow_constants(module, FIRST_CONSTANTS);
}

void ir_module_free(IrModule *module)
{
    VEC_EACH (id, &module->symbols) {
        IrSymbol *symbol = ir_symbol(module, id);
        ir_drop_body(symbol);
        vec_free(&symbol->items);
        vec_free(&symbol->members);
        vec_free(&symbol->parameters);
    }
    vec_free(&module->symbols);
    vec_free(&module->kinds);
    vec_free(&module->exports);
    vec_free(&module->signatures);
    vec_free(&module->strings);
    vec_free(&module->shapes);
    vec_free(&module->properties);
    vec_free(&module->emitc_constants);
    vec_free(&module->constant_slots);
    g_hash_table_unref(module->shape_ids);
    g_hash_table_unref(module->symbol_names);
    g_hash_table_unref(module->name_repeats);
    g_hash_table_unref(module->signature_ids);
    g_hash_table_unref(module->string_ids);
    g_hash_table_unref(module->dispatchers);
    arena_free(&module->arena);
}

void ir_refuse(IrModule *module, IrLocation location, const char *format, ...)
{
    if (module->refusal)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    module->refusal = ir_keep_bytes(module, bytes_of(cause)).data;
    module->refusal_location = location;
}

Bytes ir_keep_bytes(IrModule *module, Bytes bytes)
{
    char *kept = arena_array(&module->arena, char, bytes.size + 1);
    if (bytes.size)
        memcpy(kept, bytes.data, bytes.size);
    return (Bytes){kept, bytes.size};
}

uint32_t ir_next_symbol(const IrModule *module, uint32_t after, IrSymbolKind kind)
{
    for (uint32_t id = after + 1; id < module->symbols.count; id++)
        if ((kind == IR_ANY_SYMBOL || module->kinds.at[id] == kind) &&
            !(ir_symbol(module, id)->flags & IR_REMOVED))
            return id;
    return 0;
}

bool ir_has_symbol(const IrModule *module, IrSymbolKind kind, uint32_t flags)
{
    IR_EACH_SYMBOL (id, module, kind)
        if (ir_symbol(module, id)->flags & flags)
            return true;
    return false;
}

uint32_t ir_add_symbol(IrModule *module, IrSymbolKind kind)
{
    vec_push(&module->symbols, (IrSymbol){.kind = kind});
    vec_push(&module->kinds, (uint8_t)kind);
    return module->symbols.count - 1;
}

uint32_t ir_add_function(IrModule *module, uint32_t signature, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    g_autofree char *name = g_strdup_vprintf(name_format, arguments);
    va_end(arguments);
    uint32_t id = ir_add_symbol(module, IR_FUNCTION);
    ir_name_symbol(module, id, bytes_of(name));
    ir_symbol(module, id)->signature = signature;
    return id;
}

uint32_t ir_find_symbol(const IrModule *module, const char *name)
{
    return look_up(module->symbol_names, name);
}

const char *ir_own_name(const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    return symbol->name + (symbol->owner ? strlen(ir_symbol(module, symbol->owner)->name) + 2 : 0);
}

void ir_name_symbol(IrModule *module, uint32_t id, Bytes name)
{
    IrSymbol *symbol = ir_symbol(module, id);
    if (symbol->name)
        g_hash_table_remove(module->symbol_names, symbol->name);

    /* Wasm spells a name once, but MLIR and the names of dispatchers repeat it. So it is cut,
     * unless the input is MLIR, which must find its symbols by their whole names. */
    size_t size = module->text ? name.size : MIN(name.size, LONGEST_NAME);
    g_autoptr(GString) unique = g_string_new_len(name.data, (gssize)size);
    for (size_t i = 0; i < unique->len; i++)
        if (!unique->str[i])
            unique->str[i] = '_';
    if (ir_find_symbol(module, unique->str)) {
        g_autofree char *wanted = g_strdup(unique->str);
        uint32_t repeat = look_up(module->name_repeats, wanted);
        do
            g_string_printf(unique, "%s_%u", wanted, ++repeat);
        while (ir_find_symbol(module, unique->str));
        enter(module, module->name_repeats, wanted, repeat);
    }
    symbol->name = enter(module, module->symbol_names, unique->str, id);
}

void ir_add_export(IrModule *module, Bytes name, uint32_t symbol)
{
    vec_push(&module->exports, ((IrExport){name, symbol}));
    ir_symbol(module, symbol)->flags |= IR_EXPORTED;
}

void ir_drop_body(IrSymbol *symbol)
{
    g_free(symbol->body.uses);
    symbol->body = (IrBody){0};
}

bool ir_is_open(const IrModule *module, const IrSymbol *symbol)
{
    /* The host writes an exported global through its pointer, linkable or not. */
    bool shared = module->settings.linkable || symbol->kind == IR_GLOBAL;
    return symbol->flags & IR_IMPORTED || (shared && symbol->flags & IR_EXPORTED);
}

bool ir_is_reactor_initializer(const IrModule *module, Bytes name, uint32_t symbol)
{
    return bytes_are(name, "_initialize") && !module->is_kernel &&
           ir_symbol(module, symbol)->kind == IR_FUNCTION &&
           !strcmp(ir_signature_of(module, symbol)->letters, ":");
}

bool ir_needs_entry(const IrModule *module, uint32_t function)
{
    return !(ir_symbol(module, function)->flags & IR_NEVER_TRAPS) ||
           ir_symbol(module, module->memory)->flags & IR_IMPORTED;
}

bool ir_may_be_stack_pointer(const IrModule *module, uint32_t global)
{
    const IrSymbol *symbol = ir_symbol(module, global);
    /* No memory reaches 4 GiB, so the runtime keeps only 32 bits. */
    bool is_address = symbol->type == IR_I32 ||
                      (symbol->type == IR_I64 &&
                       !(symbol->value && ir_constant(module, symbol->value)->number.high));
    return is_address && (symbol->flags & (IR_MUTABLE | IR_FIXED)) == IR_MUTABLE &&
           module->memory && !module->is_kernel;
}

uint32_t ir_stack_pointer(const IrModule *module)
{
    IR_EACH_SYMBOL (id, module, IR_GLOBAL)
        if (ir_symbol(module, id)->flags & IR_STACK_POINTER && ir_may_be_stack_pointer(module, id))
            return id;
    return 0;
}

void ir_choose_memory(IrModule *module)
{
    /* The bounds passes count on a size that is a multiple of the widest access. */
    uint32_t first = ir_next_symbol(module, 0, IR_MEMORY);
    module->memory = ir_symbol(module, first)->flags & IR_BYTE_PAGES ? 0 : first;
}

bool ir_has_secondary_memory(const IrModule *module)
{
    return ir_next_symbol(module, module->memory, IR_MEMORY);
}

static uint32_t bytes_in_pages(const IrSymbol *memory, uint32_t pages)
{
    return (uint32_t)MIN((uint64_t)pages * (memory->flags & IR_BYTE_PAGES ? 1 : IR_PAGE_SIZE),
                         (uint64_t)IR_MAX_PAGES * IR_PAGE_SIZE);
}

uint32_t ir_memory_least(const IrSymbol *memory)
{
    return bytes_in_pages(memory, memory->min);
}

uint32_t ir_memory_most(const IrSymbol *memory)
{
    if (memory->flags & IR_FIXED)
        return ir_memory_least(memory);
    return bytes_in_pages(memory, memory->flags & IR_HAS_MAX ? memory->max : UINT32_MAX);
}

IrMemoryMode ir_memory_mode(const IrModule *module)
{
    const IrSymbol *memory = ir_symbol(module, module->memory);
    if (!module->memory)
        return IR_NO_MEMORY;
    if (module->layout.pool_size)
        return IR_POOLED_MEMORY;
    bool is_static = (memory->flags & (IR_FIXED | IR_IMPORTED)) == IR_FIXED &&
                     memory->min <= IR_MAX_STATIC_PAGES;
    return is_static ? IR_STATIC_MEMORY : IR_HEAP_MEMORY;
}

uint32_t ir_static_table_size(const IrSymbol *table)
{
    enum {
        ROOM_TO_GROW = 16
    };
    uint32_t most = table->flags & IR_HAS_MAX ? table->max : UINT32_MAX;
    return table->min + MIN(most - table->min, ROOM_TO_GROW);
}

bool ir_holds_globals(const IrModule *module, const IrSymbol *segment)
{
    VEC_EACH (i, &segment->items)
        if (ir_symbol(module, segment->items.at[i])->kind == IR_GLOBAL)
            return true;
    return false;
}

uint32_t ir_intern_signature(IrModule *module, const IrType *types, uint32_t param_count,
                             uint32_t result_count)
{
    uint32_t count = param_count + result_count;
    g_autoptr(GString) key = g_string_sized_new(count + 1);
    for (uint32_t i = 0; i < count; i++)
        put_char(key, ir_letter_of(types[i]));
    g_string_insert_c(key, param_count, ':');
    for (uint32_t i = 0; module->is_kernel && i < count; i++)
        putf(key, " %u", types[i]);

    uint32_t id = look_up(module->signature_ids, key->str);
    if (id)
        return id;
    IrType *kept = arena_dup(&module->arena, types, count);
    id = module->signatures.count;
    enter(module, module->signature_ids, key->str, id);
    const char *letters = ir_keep_bytes(module, (Bytes){key->str, count + 1}).data;
    IrSignature signature = {param_count, result_count, kept, kept + param_count, letters, 0};
    vec_push(&module->signatures, signature);
    return id;
}

uint32_t ir_refine_signature(IrModule *module, uint32_t plain, uint32_t refinement)
{
    if (!refinement)
        return plain;
    IrSignature refined = module->signatures.at[plain];
    refined.refinement = refinement;
    g_autofree char *key = g_strdup_printf("%s %u", refined.letters, refinement);
    if (!look_up(module->signature_ids, key)) {
        enter(module, module->signature_ids, key, module->signatures.count);
        vec_push(&module->signatures, refined);
    }
    return look_up(module->signature_ids, key);
}

uint32_t ir_derive_signature(IrModule *module, IrSignature model, uint32_t kept, IrType last_param,
                             IrType first_result)
{
    uint32_t params = kept + !!last_param, results = !!first_result + model.result_count;
    g_autofree IrType *types = g_new(IrType, params + results + 1);
    memcpy(types, model.params, kept * sizeof *types);
    types[kept] = last_param;
    types[params] = first_result;
    memcpy(types + params + !!first_result, model.results, model.result_count * sizeof *types);
    return ir_intern_signature(module, types, params, results);
}

uint32_t ir_dispatched_signature(IrModule *module, uint32_t dispatcher)
{
    IrSignature own = *ir_signature_of(module, dispatcher);
    uint32_t plain = ir_derive_signature(module, own, own.param_count - 1, IR_NONE, IR_NONE);
    return ir_refine_signature(module, plain, own.refinement);
}

uint32_t ir_intern_string(IrModule *module, const char *text)
{
    uint32_t id = look_up(module->string_ids, text);
    if (id || !*text)
        return id;
    id = module->strings.count;
    const char *kept = enter(module, module->string_ids, text, id);
    vec_push(&module->strings, kept);
    return id;
}

IrRef ir_intern_constant(IrModule *module, IrOp op)
{
    if (module->constants.count == module->constants.capacity)
        grow_constants(module, 2 * module->constants.capacity);
    struct IrRecentConstant *recent =
        &module->recent_constants[ir_hash_op(&op) % IR_RECENT_CONSTANTS];
    if (!ir_ops_equal(&recent->op, &op))
        *recent = (struct IrRecentConstant){op, find_or_add_constant(module, op) | IR_CONSTANT_BIT};
    return recent->ref;
}

IrRef ir_number(IrModule *module, IrType type, uint64_t bits)
{
    bits &= ir_ones(type);
    return ir_intern_constant(
        module, ir_whole_op(IR_CONST, type, (uint32_t)bits, (uint32_t)(bits >> 32), 0));
}

IrRef ir_float(IrModule *module, IrType type, double value)
{
    float narrow = (float)value;
    uint32_t narrow_bits = 0;
    uint64_t bits = 0;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &value, sizeof value);
    return ir_number(module, type, type == IR_F32 ? narrow_bits : bits);
}

IrRef ir_symbol_constant(IrModule *module, IrStage stage, IrCode code, uint32_t symbol)
{
    const IrSymbol *named = ir_symbol(module, symbol);
    IrType type = 0;
    if (code == IR_HANDLE_OF)
        type = named->kind == IR_MEMORY && stage < IR_STAGE_EMITC ? IR_BYTES
                                                                  : ir_type_at(stage, IR_HANDLE);
    else if (code == IR_FUNCTION_REF)
        type = ir_type_at(stage, IR_FUNCREF);
    else if (ir_is_shaped(named->type))
        type = named->type;
    else
        type = ir_symbol_type_at(module, stage, named->type) |
               (code == IR_GET_GLOBAL ? IR_MEMREF : IR_LVALUE);
    return ir_intern_constant(module, ir_whole_op(code, type, symbol, 0, 0));
}

IrRef ir_zero(IrModule *module, IrType type)
{
    return ir_is_reference(type)
               ? ir_intern_constant(module, (IrOp){IR_NULL_REF, type, .slot = {0}})
               : ir_number(module, type, 0);
}

bool ir_has_values_of(const IrModule *module, IrType type)
{
    unsigned effect = type == IR_F32 ? FX_HAS_F32 : type == IR_F64 ? FX_HAS_F64 : FX_VECTOR;
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        if (ir_element_of(module, symbol->type) == type || symbol->body.effects & effect ||
            (symbol->signature &&
             strchr(ir_signature_of(module, id)->letters, ir_scalars[type].letter)))
            return true;
    }
    return false;
}
