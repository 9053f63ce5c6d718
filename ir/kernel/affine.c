#include "ir/kernel/affine.h"

#include "ir/kernel/builder.h"

IrMap ir_keep_map(IrModule *module, uint32_t dimension_count, uint32_t symbol_count, IrTerms *terms)
{
    IrTerm *kept = arena_dup(&module->arena, terms->at, terms->count);
    uint32_t *picks = arena_array(&module->arena, uint32_t, terms->count / 2);
    IrMap map = {dimension_count, symbol_count, 0, terms->count, kept, picks, 0, true};
    VEC_EACH (i, terms) {
        if (kept[i].kind == IR_TERM_DIMENSION && kept[i].number < 32)
            map.used_dimensions |= 1u << kept[i].number;
        if (kept[i].kind < IR_TERM_RESULT)
            continue;
        bool is_dimension = kept[i - 1].kind == IR_TERM_DIMENSION;
        picks[map.result_count++] = is_dimension ? (uint32_t)kept[i - 1].number : UINT32_MAX;
        map.is_projection &= is_dimension;
    }
    map.is_projection &= (uint32_t)__builtin_popcount(map.used_dimensions) == map.result_count;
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

static void require_positive(IrFunc *fn, IrRef divisor)
{
    static const char rule[] = "the divisor of mod, floordiv or ceildiv must be positive";
    IrRef is_positive = ir_compare_number(fn, IR_SGT, divisor, 0);
    if (!ir_is_constant(is_positive))
        ir_append_with(fn, IR_ASSERT, IR_NONE, &is_positive, 1, (IrProperties){.name = rule});
    else if (!ir_number_of(fn, is_positive))
        ir_refuse(fn->module, fn->location, "%s", rule);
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

IrRef *ir_apply_map(IrFunc *fn, const IrMap *map, const IrRef *operands)
{
    /* Each result stays on the stack, below the next. */
    IrRef *stack = arena_array(&fn->scratch, IrRef, map->term_count + 1);
    IrRef *top = stack;
    for (const IrTerm *term = map->terms; term < map->terms + map->term_count; term++) {
        if (term->kind == IR_TERM_NUMBER) {
            *++top = ir_index(fn, term->number);
        } else if (term->kind <= IR_TERM_SYMBOL) {
            *++top =
                operands[term->number + (term->kind == IR_TERM_SYMBOL ? map->dimension_count : 0)];
        } else if (term->kind <= IR_TERM_MULTIPLY) {
            top--;
            *top = ir_binary(fn, term->kind == IR_TERM_ADD ? IR_ADDI : IR_MULI, top[0], top[1]);
        } else if (term->kind < IR_TERM_RESULT) {
            require_positive(fn, *top--);
            *top = divide(fn, term->kind, top[0], top[1]);
        }
    }
    return stack + 1;
}
