#include "tools/diff/reference.h"

enum {
    /* The interpreter clears all that it allocates, and aborts if it cannot. */
    MOST_FIRST_PAGES = 16384,
    MOST_ADDED_PAGES = 1024,
    MOST_ELEMENTS = 1 << 20,
    PAGES_OF_32_BITS = 65536,

    WIDEST_STORE = 16,
    STEPS_OF_A_STORE = 8,
    STEPS_OF_AN_IMPORT = 200,
    BYTES_IN_A_STEP = 16
};

static bool give_up(Reference *self, Outcome outcome)
{
    self->record.outcome = outcome;
    return false;
}

static bool spend(Reference *self, uint64_t steps)
{
    self->record.steps += steps;
    return self->record.steps <= self->record.call.step_limit || give_up(self, OUTCOME_TOO_LONG);
}

/* Growth past `max` fails on both sides. Growth past `most` is too costly, and ends the call. */
static bool on_growth(Reference *self, uint64_t size, uint64_t max, uint64_t most, uint64_t steps)
{
    if (size > max)
        return true;
    self->record.grows = true;
    return size <= most ? spend(self, steps) : give_up(self, OUTCOME_GROWTH);
}

static bool on_memory_grow(Reference *self, uint64_t added)
{
    ImportValue limits = module_limits(self->module, self->module->ir.memory);
    return on_growth(self, wabt_memory(self->interpreter).size / IR_PAGE_SIZE + added,
                     MIN(limits.max, PAGES_OF_32_BITS), (uint64_t)limits.size + MOST_ADDED_PAGES,
                     added * IR_PAGE_SIZE / BYTES_IN_A_STEP);
}

static bool on_table_grow(Reference *self, uint64_t added, uint32_t table)
{
    uint64_t max = module_limits(self->module, self->module->spaces[IR_TABLE].at[table]).max;
    self->changes_tables = true;
    return on_growth(self, wabt_table_size(self->interpreter, table) + added, MIN(max, UINT32_MAX),
                     MOST_ELEMENTS, added);
}

/* Returns whether the flag was clear. The vector grows as needed. */
static bool set_flag(Flags *flags, uint32_t index)
{
    while (flags->count <= index)
        vec_push(flags, false);
    bool was_clear = !flags->at[index];
    flags->at[index] = true;
    return was_clear;
}

/* Saves each block as it is before its first write. What lies outside the memory is ignored. */
static void note_write(Reference *self, uint64_t address, uint64_t size)
{
    Memory memory = wabt_memory(self->interpreter);
    uint64_t end = MIN(address + size, memory.size);
    for (uint64_t block = address / BLOCK_SIZE; block * BLOCK_SIZE < end; block++) {
        if (set_flag(&self->is_dirty, (uint32_t)block)) {
            vec_push(&self->dirty, (DirtyBlock){.index = (uint32_t)block});
            memcpy(vec_last(&self->dirty).before, memory.bytes + block * BLOCK_SIZE, BLOCK_SIZE);
        }
    }
}

static bool on_bulk_write(Reference *self, uint64_t address, uint64_t size)
{
    if (address + size > wabt_memory(self->interpreter).size)
        return true;
    note_write(self, address, size);
    return spend(self, STEPS_OF_A_STORE + size / BYTES_IN_A_STEP);
}

bool reference_on_hook(Reference *self, uint32_t slot, uint32_t first, uint32_t second)
{
    switch ((Hook)slot) {
    case HOOK_ENTER:
        if (set_flag(&self->is_reached, second))
            vec_push(&self->record.reached, second);
        return spend(self, first);
    case HOOK_STEPS:
        return second ? give_up(self, OUTCOME_ENDLESS) : spend(self, first);
    case HOOK_STORE:
        note_write(self, (uint64_t)first + second, WIDEST_STORE);
        return spend(self, STEPS_OF_A_STORE);
    case HOOK_WRITE:
        return on_bulk_write(self, first, second);
    case HOOK_MEMORY_GROW:
        return on_memory_grow(self, first);
    case HOOK_TABLE_WRITE:
        self->changes_tables = true;
        return first > MOST_ELEMENTS || spend(self, first);
    case HOOK_TABLE_GROW:
        return on_table_grow(self, first, second);
    default:
        return give_up(self, OUTCOME_OPEN_NAN);
    }
}

bool reference_on_import(Reference *self, uint32_t function, uint64_t *values)
{
    uint32_t id = self->module->spaces[IR_FUNCTION].at[function];
    const IrSignature *signature = ir_signature_of(&self->module->ir, id);
    Words *imports = &self->record.imports;
    vec_push(imports, module_import(self->module, id)->symbol);
    for (uint32_t i = 0; i < signature->param_count; i++)
        vec_push(imports, values[i]);
    for (uint32_t i = 0; i < signature->result_count; i++) {
        values[i] = generate_import_result(self->generator, &self->random, signature->results[i],
                                           wabt_memory(self->interpreter).size);
        vec_push(imports, values[i]);
    }
    return spend(self, STEPS_OF_AN_IMPORT + strlen(signature->letters) * STEPS_OF_A_STORE);
}

static void note_trap(Record *record, const char *message)
{
    static const struct {
        const char *message;
        laksa_status status;
    } wabt_messages[] = {{"undefined table index", LAKSA_UNDEFINED_ELEMENT},
                         {"uninitialized table element", LAKSA_UNINITIALIZED_ELEMENT},
                         {"indirect call signature mismatch", LAKSA_CALL_TYPE_MISMATCH}};
    for (size_t i = 0; i < G_N_ELEMENTS(wabt_messages); i++)
        if (!strcmp(message, wabt_messages[i].message))
            record->status = wabt_messages[i].status;
    for (laksa_status status = LAKSA_UNREACHABLE; status <= LAKSA_STACK_EXHAUSTED; status++)
        if (g_str_has_prefix(message, laksa_status_text(status)))
            record->status = status;
    record->outcome = record->status == LAKSA_STACK_EXHAUSTED ? OUTCOME_STACK
                      : record->status                        ? OUTCOME_TRAPPED
                                                              : OUTCOME_INTERPRETER;
}

static bool is_too_large(const Reference *self)
{
    uint64_t elements = 0;
    IR_EACH_SYMBOL (id, &self->module->ir, IR_TABLE)
        elements += module_limits(self->module, id).size;
    return elements > MOST_ELEMENTS ||
           module_limits(self->module, self->module->ir.memory).size > MOST_FIRST_PAGES;
}

static const char *instantiate(Reference *self)
{
    if (is_too_large(self)) {
        self->record.outcome = OUTCOME_RAM;
        return NULL;
    }
    const TestModule *module = self->module;
    const char *trap = wabt_instantiate(self->interpreter, self, module->import_values,
                                        module->declared_imports.at);
    for (uint32_t i = 0; !trap && i < module->starts.count; i++)
        trap = wabt_call(self->interpreter, module->index_of[module->starts.at[i]], NULL);
    return trap;
}

static const char *call_export(Reference *self, const Call *call)
{
    const InterfaceItem *item = module_callable(self->module, call->callable);
    if (ir_is_reactor_initializer(&self->module->ir, item->name, item->symbol))
        return NULL;
    vec_reserve(&self->values, strlen(item->type));
    VEC_EACH (i, &call->arguments)
        self->values.at[i] = call->arguments.at[i];
    const char *trap =
        wabt_call(self->interpreter, self->module->index_of[item->symbol], self->values.at);
    for (size_t i = 0; !trap && item_results(item)[i]; i++)
        vec_push(&self->record.results, self->values.at[i]);
    return trap;
}

void reference_run(Reference *self, Call call)
{
    Record *record = &self->record;
    VEC_EACH (i, &record->reached)
        self->is_reached.at[record->reached.at[i]] = false;
    VEC_EACH (i, &self->dirty)
        self->is_dirty.at[self->dirty.at[i].index] = false;
    record->results.count = record->imports.count = record->reached.count = self->dirty.count = 0;
    bool instantiates = call.callable == CALL_INSTANTIATE;
    *record = (Record){call, instantiates ? 0 : record->history + 1, .results = record->results,
                       .imports = record->imports, .reached = record->reached};
    self->memory_size_before = instantiates ? 0 : wabt_memory(self->interpreter).size;
    self->changes_tables = false;
    self->random = call.seed;

    const char *trap = instantiates ? instantiate(self) : call_export(self, &call);
    if (trap && record->outcome == OUTCOME_RETURNED)
        note_trap(record, trap);
    record->memory_size = wabt_memory(self->interpreter).size;
}
