#include "tools/diff/reference.h"

#include "tools/diff/instrument.h"
#include "tools/harness/target/diff_script.h"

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

MemoryView reference_memory(const Reference *reference)
{
    MemoryView memory;
    memory.bytes = wabt_memory(reference->machine, &memory.size);
    return memory;
}

uint64_t reference_normalize(char type, uint64_t bits)
{
    if (type == 'f' && (bits & INT32_MAX) == DIFF_OPEN_F32)
        return DIFF_OPEN_F32;
    return type == 'F' && (bits & INT64_MAX) == DIFF_OPEN_F64 ? DIFF_OPEN_F64 : bits;
}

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

/* The size and the maximum of a table or a memory, as it is declared or supplied. */
static Supply limits_of(const Subject *subject, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(&subject->module, id);
    if (symbol->flags & IR_IMPORTED)
        return subject->supplies[subject->import_of[id]];
    return (Supply){symbol->min, symbol->flags & IR_HAS_MAX ? symbol->max : LAKSA_NO_MAX, 0};
}

/* Growth past `max` fails everywhere. Any other may be refused, and we refuse it past `most`. */
static bool on_growth(Reference *self, uint64_t size, uint64_t max, uint64_t most, uint64_t steps)
{
    if (size > max)
        return true;
    self->record.grows = true;
    return size <= most ? spend(self, steps) : give_up(self, OUTCOME_GROWTH);
}

static bool on_memory_grow(Reference *self, uint64_t added)
{
    uint64_t max = limits_of(self->subject, self->subject->module.memory).max;
    return on_growth(self, reference_memory(self).size / IR_PAGE_SIZE + added,
                     MIN(max, PAGES_OF_32_BITS), self->first_pages + MOST_ADDED_PAGES,
                     added * IR_PAGE_SIZE / BYTES_IN_A_STEP);
}

static bool on_table_grow(Reference *self, uint64_t added, uint32_t table)
{
    uint64_t max = limits_of(self->subject, self->subject->spaces[IR_TABLE].at[table]).max;
    self->changes_tables = true;
    return on_growth(self, wabt_table_size(self->machine, table) + added, MIN(max, UINT32_MAX),
                     MOST_ELEMENTS, added);
}

static bool on_bulk_write(Reference *self, uint64_t address, uint64_t size)
{
    MemoryView memory = reference_memory(self);
    if (address + size > memory.size)
        return true;
    memory_log_write(&self->log, memory, address, size);
    return spend(self, STEPS_OF_A_STORE + size / BYTES_IN_A_STEP);
}

static bool on_hook(void *context, uint32_t slot, uint32_t first, uint32_t second)
{
    Reference *self = context;
    switch ((Hook)slot) {
    case HOOK_ENTER:
        if (!self->is_reached[second])
            vec_push(&self->record.reached, second);
        self->is_reached[second] = true;
        return spend(self, first);
    case HOOK_STEPS:
        return second ? give_up(self, OUTCOME_ENDLESS) : spend(self, first);
    case HOOK_STORE:
        memory_log_write(&self->log, reference_memory(self), (uint64_t)first + second,
                         WIDEST_STORE);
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

static bool on_import(void *context, uint32_t function, uint64_t *values)
{
    Reference *self = context;
    uint32_t id = self->subject->spaces[IR_FUNCTION].at[function];
    const IrSignature *signature = ir_signature_of(&self->subject->module, id);
    Words *imports = &self->record.imports;
    vec_push(imports, self->subject->import_of[id] + 1);
    for (uint32_t i = 0; i < signature->param_count; i++)
        vec_push(imports, reference_normalize(signature->letters[i], values[i]));
    for (uint32_t i = 0; i < signature->result_count; i++) {
        values[i] = chooser_import_result(self->chooser, &self->random, signature->results[i],
                                          reference_memory(self).size);
        vec_push(imports, values[i]);
    }
    return spend(self, STEPS_OF_AN_IMPORT + strlen(signature->letters) * STEPS_OF_A_STORE);
}

void reference_init(Reference *reference, const Chooser *chooser, WabtMachine *machine)
{
    const Subject *subject = chooser->subject;
    *reference = (Reference){
        subject,
        chooser,
        machine,
        {reference, on_import, on_hook, subject->supplies, subject->declared_imports.at},
        .is_reached = g_new0(bool, subject->spaces[IR_FUNCTION].count),
        .first_pages = limits_of(subject, subject->module.memory).size};
}

void reference_free(Reference *reference)
{
    vec_free(&reference->record.results);
    vec_free(&reference->record.imports);
    vec_free(&reference->record.reached);
    vec_free(&reference->values);
    memory_log_free(&reference->log);
    g_free(reference->is_reached);
}

static void note_trap(Record *record, const char *words)
{
    static const struct {
        const char *words;
        laksa_status status;
    } own_words[] = {{"undefined table index", LAKSA_UNDEFINED_ELEMENT},
                     {"uninitialized table element", LAKSA_UNINITIALIZED_ELEMENT},
                     {"indirect call signature mismatch", LAKSA_CALL_TYPE_MISMATCH}};
    for (size_t i = 0; i < G_N_ELEMENTS(own_words); i++)
        if (!strcmp(words, own_words[i].words))
            record->status = own_words[i].status;
    for (laksa_status status = LAKSA_UNREACHABLE; status <= LAKSA_STACK_EXHAUSTED; status++)
        if (g_str_has_prefix(words, laksa_status_text(status)))
            record->status = status;
    record->outcome = record->status == LAKSA_STACK_EXHAUSTED ? OUTCOME_STACK
                      : record->status                        ? OUTCOME_TRAPPED
                                                              : OUTCOME_INTERPRETER;
}

static bool is_too_large(const Reference *self)
{
    uint64_t elements = 0;
    IR_EACH_SYMBOL (id, &self->subject->module, IR_TABLE)
        elements += limits_of(self->subject, id).size;
    return elements > MOST_ELEMENTS || self->first_pages > MOST_FIRST_PAGES;
}

static const char *instantiate(Reference *self)
{
    if (is_too_large(self)) {
        self->record.outcome = OUTCOME_RAM;
        return NULL;
    }
    const Subject *subject = self->subject;
    const char *trap = wabt_instantiate(self->machine, &self->host);
    for (uint32_t i = 0; !trap && i < subject->starts.count; i++)
        trap = wabt_call(self->machine, subject->index_of[subject->starts.at[i]], NULL);
    return trap;
}

static const char *call_export(Reference *self, const Call *call)
{
    const InterfaceItem *item = subject_callable(self->subject, call->callable);
    if (ir_is_reactor_initializer(&self->subject->module, item->name, item->symbol))
        return NULL;
    vec_reserve(&self->values, strlen(item->type));
    for (size_t i = 0, count = export_parameter_count(item); i < count; i++)
        self->values.at[i] = call->arguments[i];
    const char *trap =
        wabt_call(self->machine, self->subject->index_of[item->symbol], self->values.at);
    const char *types = export_results(item);
    for (size_t i = 0; !trap && types[i]; i++)
        vec_push(&self->record.results, reference_normalize(types[i], self->values.at[i]));
    return trap;
}

void reference_run(Reference *reference, Call call)
{
    Record *record = &reference->record;
    VEC_EACH (i, &record->reached)
        reference->is_reached[record->reached.at[i]] = false;
    record->results.count = record->imports.count = record->reached.count = 0;
    *record = (Record){call, .results = record->results, .imports = record->imports,
                       .reached = record->reached};
    reference->changes_tables = false;
    reference->random = call.seed;
    bool instantiates = call.callable == CALL_INSTANTIATE;
    memory_log_begin(&reference->log, instantiates ? 0 : reference_memory(reference).size);

    const char *trap = instantiates ? instantiate(reference) : call_export(reference, &call);
    if (trap && record->outcome == OUTCOME_RETURNED)
        note_trap(record, trap);
    record->memory_size = reference_memory(reference).size;
}
