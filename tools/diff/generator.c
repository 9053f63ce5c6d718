#include "tools/diff/generator.h"

#include <math.h>

enum {
    /* An export that takes more than this on average is called less often. */
    AFFORDABLE_STEPS = 100000,
    LEAST_STEP_LIMIT = 20000,
    MOST_DRAWS = 16
};

/* SplitMix64. A GRand takes longer to seed than a call takes to compare. */
uint64_t random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static uint64_t below(uint64_t *random, uint64_t limit)
{
    return random_next(random) % MAX(limit, 1);
}

#define ONE_OF(random, array) ((array)[below(random, G_N_ELEMENTS(array))])

void generator_init(Generator *generator, const TestModule *module, uint64_t most_steps,
                    uint64_t step_budget, Arena *arena)
{
    const IrModule *ir = &module->ir;
    *generator = (Generator){module,
                             arena_array(arena, ExportHistory, module->callables.count),
                             arena_array(arena, uint32_t, 2 * (size_t)ir->symbols.count + 1),
                             .landmark_count = 1, /* the address 0 */

                             .most_steps = most_steps,
                             .step_limit = most_steps,
                             .step_budget = step_budget};
    IR_EACH_SYMBOL (id, ir, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(ir, id);
        IrRef number = symbol->kind == IR_DATA  ? symbol->offset
                       : symbol->type == IR_I32 ? symbol->value
                                                : 0;
        if (!ir_is_constant(number))
            continue;
        uint32_t address = ir_constant(ir, number)->number.low;
        generator->landmarks[generator->landmark_count++] = address;
        generator->landmarks[generator->landmark_count++] = address + (uint32_t)symbol->bytes.size;
    }
}

/* A number within 1 of a power of two, or its negative. */
static uint64_t boundary(uint64_t *random, unsigned bits)
{
    static const unsigned widths[] = {0, 7, 8, 15, 16, 31, 31, 31, 32, 63, 63};
    unsigned power = below(random, 3) ? ONE_OF(random, widths) : (unsigned)below(random, 64);
    uint64_t number = (UINT64_C(1) << power % bits) + below(random, 3) - 1;
    return below(random, 4) ? number : 0 - number;
}

static uint64_t choose_i32(const Generator *generator, uint64_t *random, uint32_t memory_size)
{
    static const uint64_t reaches[] = {1, 9, 17, 65, 1025};
    uint64_t near = below(random, ONE_OF(random, reaches));
    uint32_t landmark = generator->landmarks[below(random, generator->landmark_count)];
    /* clang-format off */
    switch (below(random, 16)) {
    case 0: case 1: case 2: return boundary(random, 32);
    case 3:                 return 0 - near - 1;
    case 4:                 return random_next(random);
    case 5:                 return below(random, memory_size) & (below(random, 2) ? ~0u : ~7u);
    case 6: case 7:         return memory_size - near + below(random, 2);
    case 8: case 9:         return landmark + near;
    case 10:                return landmark - near;
    case 11:                return below(random, 300);
    default:                return below(random, 10);
    }
    /* clang-format on */
}

static uint64_t choose_float(uint64_t *random, IrType type)
{
    static const double edges[] = {0,      0.5,      1,         1.5,      2.5,    0x1p23,
                                   0x1p24, 0x1p31,   0x1p32,    0x1p52,   0x1p53, 0x1p63,
                                   0x1p64, 0x1p-126, 0x1p-1022, INFINITY, NAN};
    char letter = ir_scalars[type].letter;
    uint64_t sign = below(random, 3) ? 0 : ir_sign_bit(type);
    uint64_t edge = float_to_bits(letter, ONE_OF(random, edges));
    /* clang-format off */
    switch (below(random, 8)) {
    case 0:         return random_next(random);
    case 1: case 2: return sign | edge;
    case 3:         return sign ^ (below(random, 2) ? edge + 1 : edge - 1);
    case 4: case 5: return sign | float_to_bits(letter, (double)below(random, 10));
    default:        return sign | float_to_bits(letter, (double)below(random, 100000) / 100);
    }
    /* clang-format on */
}

static uint64_t choose_value(const Generator *generator, uint64_t *random, IrType type,
                             uint32_t memory_size)
{
    if (type == IR_FUNCREF || type == IR_EXTERNREF)
        return type == IR_EXTERNREF ? below(random, 4) : 0;
    if (type == IR_F32 || type == IR_F64)
        return choose_float(random, type) & ir_ones(type);
    if (type == IR_I64 && below(random, 2))
        return below(random, 3) ? boundary(random, 64) : random_next(random);
    return (uint64_t)(int32_t)choose_i32(generator, random, memory_size) & ir_ones(type);
}

/* Zero is how most hosts say that all went well. A saved script cannot make an externref. */
uint64_t generate_import_result(const Generator *generator, uint64_t *random, IrType type,
                                uint32_t memory_size)
{
    return type == IR_EXTERNREF || !below(random, 3)
               ? 0
               : choose_value(generator, random, type, memory_size);
}

static uint64_t choose_argument(const Generator *generator, uint64_t *random, IrType type,
                                uint32_t memory_size)
{
    uint64_t count = generator->result_counts[type];
    if (!count || below(random, 6))
        return choose_value(generator, random, type, memory_size);
    uint64_t age = below(random, 2) ? 0 : below(random, MIN(count, REMEMBERED_RESULTS));
    return generator->results[type][(count - 1 - age) % REMEMBERED_RESULTS];
}

/* Calls every export once, and then prefers those whose calls are short and can be compared. */
static uint32_t choose_callable(const Generator *generator, uint64_t *random)
{
    uint32_t count = generator->module->callables.count, callable = generator->untried;
    for (int draw = 0; generator->untried == count && draw < MOST_DRAWS; draw++) {
        callable = (uint32_t)below(random, count);
        const ExportHistory *history = &generator->history[callable];
        if (below(random, history->calls + 1) <= history->compared &&
            below(random, history->steps / history->calls) < AFFORDABLE_STEPS)
            break;
    }
    return callable;
}

static const IrSignature *signature_of(const Generator *generator, const Call *call)
{
    const TestModule *module = generator->module;
    return ir_signature_of(&module->ir, module_callable(module, call->callable)->symbol);
}

void generate_call(const Generator *generator, Call *call, uint32_t memory_size, Arena *arena)
{
    uint64_t random = ~call->seed;
    call->callable = choose_callable(generator, &random);
    const ExportHistory *history = &generator->history[call->callable];
    uint64_t deserved = history->calls ? 2 * history->longest : generator->most_steps / 16;
    call->step_limit = MIN(MAX(generator->step_limit, deserved), generator->most_steps);

    const IrSignature *signature = signature_of(generator, call);
    call->arguments = (Words){arena_array(arena, uint64_t, signature->param_count),
                              .count = signature->param_count};
    VEC_EACH (i, &call->arguments)
        call->arguments.at[i] =
            choose_argument(generator, &random, signature->params[i], memory_size);
}

void generator_learn(Generator *generator, const Record *record)
{
    ExportHistory *history = &generator->history[record->call.callable];
    history->calls++;
    history->steps += record->steps;
    generator->steps_spent += record->steps;
    generator->untried += record->call.callable == generator->untried;
    if (outcome_is_compared(record->outcome)) {
        history->compared++;
        history->longest = MAX(history->longest, record->steps);
    } else if (record->outcome == OUTCOME_TOO_LONG) {
        /* This way, all the calls that never end cost little more than the first of them. */
        generator->step_limit = MAX(generator->step_limit / 4, LEAST_STEP_LIMIT);
        history->longest /= 2;
    }

    const IrSignature *signature = signature_of(generator, &record->call);
    VEC_EACH (i, &record->results) {
        IrType type = signature->results[i];
        uint64_t bits = record->results.at[i];
        if (type != IR_FUNCREF && bits != DIFF_OPEN_F32 && bits != DIFF_OPEN_F64)
            generator->results[type][generator->result_counts[type]++ % REMEMBERED_RESULTS] = bits;
    }
}

bool generator_is_spent(const Generator *generator)
{
    return generator->steps_spent > generator->step_budget &&
           generator->untried == generator->module->callables.count;
}
