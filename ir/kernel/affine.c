#include "ir/kernel/affine.h"

#include "ir/fold.h"
#include "ir/kernel/kernel.h"

IrMap ir_keep_map(IrModule *module, uint32_t dimension_count, uint32_t symbol_count, IrTerms *terms)
{
    IrTerm *kept = arena_array(&module->arena, IrTerm, terms->count);
    IrMap map = {dimension_count, symbol_count, 0, terms->count, kept};
    VEC_EACH (i, terms) {
        kept[i] = terms->at[i];
        map.result_count += kept[i].kind >= IR_TERM_RESULT;
    }
    vec_free(terms);
    return map;
}

IrMap ir_projection(IrModule *module, uint32_t dimension_count, const uint32_t *picks,
                    uint32_t result_count)
{
    IrTerms terms = {0};
    for (uint32_t i = 0; i < result_count; i++) {
        vec_push(&terms, ((IrTerm){IR_TERM_DIMENSION, picks ? picks[i] : i}));
        vec_push(&terms, ((IrTerm){IR_TERM_RESULT, 0}));
    }
    return ir_keep_map(module, dimension_count, 0, &terms);
}

bool ir_map_picks(const IrMap *map, uint32_t *picks)
{
    bool is_plain = true;
    uint32_t count = 0;
    for (const IrTerm *term = map->terms; term < map->terms + map->term_count; term++) {
        if (term->kind < IR_TERM_RESULT)
            continue;
        picks[count] = term[-1].kind == IR_TERM_DIMENSION ? (uint32_t)term[-1].number : UINT32_MAX;
        is_plain &= picks[count] != UINT32_MAX;
        for (uint32_t earlier = 0; earlier < count; earlier++)
            is_plain &= picks[earlier] != picks[count];
        count++;
    }
    return is_plain;
}

uint32_t ir_map_dimensions(const IrMap *map)
{
    uint32_t dimensions = 0;
    for (const IrTerm *term = map->terms; term < map->terms + map->term_count; term++)
        if (term->kind == IR_TERM_DIMENSION && term->number < 32)
            dimensions |= 1u << term->number;
    return dimensions;
}

bool ir_same_map(const IrMap *left, const IrMap *right)
{
    bool same = left->term_count == right->term_count;
    for (uint32_t i = 0; same && i < left->term_count; i++)
        same = left->terms[i].kind == right->terms[i].kind &&
               left->terms[i].number == right->terms[i].number;
    return same;
}

static void require_positive(IrFunc *fn, IrRef divisor, const char *place)
{
    static const char rule[] = "the divisor of mod, floordiv or ceildiv must be positive";
    IrRef is_positive = ir_compare_number(fn, IR_SGT, divisor, 0);
    if (!ir_is_constant(is_positive))
        ir_append_detailed(fn, IR_ASSERT, IR_NONE, &is_positive, 1,
                           (IrDetail){.place = place, .name = rule});
    else if (!ir_number_of(fn, is_positive))
        ir_refuse(fn->module, place, "%s", rule);
}

/* The divisor is positive, so the remainder has the sign of the dividend. */
static IrRef divide(IrFunc *fn, IrTermKind kind, IrRef dividend, IrRef divisor)
{
    IrRef remainder = ir_binary(fn, IR_REMSI, dividend, divisor);
    IrRef is_off = ir_compare_number(fn, kind == IR_TERM_CEILDIV ? IR_SGT : IR_SLT, remainder, 0);
    if (kind == IR_TERM_MOD)
        return ir_select(fn, is_off, ir_binary(fn, IR_ADDI, remainder, divisor), remainder);
    IrRef quotient = ir_binary(fn, IR_DIVSI, dividend, divisor);
    IrRef moved = ir_binary_number(fn, IR_ADDI, quotient, kind == IR_TERM_CEILDIV ? 1 : UINT64_MAX);
    return ir_select(fn, is_off, moved, quotient);
}

void ir_apply_map(IrFunc *fn, const IrMap *map, const IrRef *operands, IrRef *results,
                  const char *place)
{
    IrRef *top = arena_array(&fn->scratch, IrRef, map->term_count + 1);
    for (const IrTerm *term = map->terms; term < map->terms + map->term_count; term++) {
        if (term->kind == IR_TERM_NUMBER) {
            *++top = ir_index(fn, term->number);
        } else if (term->kind <= IR_TERM_SYMBOL) {
            *++top =
                operands[term->number + (term->kind == IR_TERM_SYMBOL ? map->dimension_count : 0)];
        } else if (term->kind >= IR_TERM_RESULT) {
            *results++ = *top--;
        } else if (term->kind <= IR_TERM_MULTIPLY) {
            top--;
            *top = ir_binary(fn, term->kind == IR_TERM_ADD ? IR_ADDI : IR_MULI, top[0], top[1]);
        } else {
            require_positive(fn, *top--, place);
            *top = divide(fn, term->kind, top[0], top[1]);
        }
    }
}
