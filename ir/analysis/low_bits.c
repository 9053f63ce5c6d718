/* Optimistic: a loop's argument starts as what enters the loop, and loses bits until its back
 * edges agree. A function that is still losing after a few sweeps gives up on its loops. */
#include "ir/analysis/low_bits.h"

#include "ir/access.h"

enum {
    MOST_SWEEPS = 4
};

static LowBits keep(unsigned sure, unsigned bits)
{
    uint8_t mask = (uint8_t)(sure & ~(sure + 1));
    return (LowBits){mask, (uint8_t)(bits & mask)};
}

LowBits low_bits_meet(LowBits a, LowBits b)
{
    return keep(a.mask & b.mask & ~(unsigned)(a.bits ^ b.bits), a.bits);
}

static LowBits product(LowBits a, LowBits b)
{
    unsigned by_a = (a.mask + 1u) * low_bits_alignment(b, 0);
    unsigned by_b = (b.mask + 1u) * low_bits_alignment(a, 0);
    return keep(MIN(by_a, by_b) - 1, (unsigned)a.bits * b.bits);
}

static LowBits of_op(const IrFunc *fn, const LowBits *known, const IrOp *op)
{
    if (op->code == IR_LOAD && !op->load.indices)
        return keep(
            MAX(ir_symbol(fn->module, ir_accessed_global(fn, op, IR_LOAD))->alignment, 1) - 1, 0);
    if (op->code == IR_SELECT)
        return low_bits_meet(low_bits_of(fn, known, op->select.if_true),
                             low_bits_of(fn, known, op->select.if_false));
    if (!(ir_effects(op) & FX_BINARY))
        return (LowBits){0};
    LowBits a = low_bits_of(fn, known, op->lhs);
    LowBits b = low_bits_of(fn, known, op->rhs);
    unsigned both = a.mask & b.mask;

    /* clang-format off */
    switch (op->code) {
    case IR_ADDI: return keep(both, (unsigned)a.bits + b.bits);
    case IR_SUBI: return keep(both, (unsigned)a.bits - b.bits);
    case IR_XORI: return keep(both, (unsigned)a.bits ^ b.bits);
    case IR_ORI:  return keep(both | a.bits | b.bits, (unsigned)a.bits | b.bits);
    case IR_ANDI: return keep(both | (unsigned)(a.mask ^ a.bits) | (unsigned)(b.mask ^ b.bits), (unsigned)a.bits & b.bits);
    case IR_MULI: return product(a, b);
    case IR_SHLI: return product(a, ir_is_constant(op->rhs) ? keep(UINT8_MAX, 1u << (b.bits & 31)) : (LowBits){0});
    default:      return (LowBits){0};
    }
    /* clang-format on */
}

/* Whether the block lost something. */
static bool pass_arguments(const IrFunc *fn, LowBits *known, bool *reached, uint32_t edge)
{
    uint32_t block = ir_edge(fn, edge)->block;
    IrList args = ir_edge_args(fn, edge);
    LowBits *arg = &known[ir_arg(fn, block, 0)];
    bool is_reached = reached[block];
    bool lost = false;
    for (uint32_t i = 0; i < args.count; i++, arg++) {
        if (is_reached && !arg->mask)
            continue;
        LowBits input = low_bits_of(fn, known, args.at[i]);
        LowBits met = is_reached ? low_bits_meet(*arg, input) : input;
        lost |= met.mask != arg->mask;
        *arg = met;
    }
    reached[block] = true;
    return lost;
}

/* Goes over the blocks from `first`. Gives the earliest that lost something after it was passed, or
 * 0: nothing before that one can change. */
static uint32_t sweep(const IrFunc *fn, LowBits *known, bool *reached, uint32_t first)
{
    uint32_t again = 0;
    for (uint32_t block = first; block < ir_block_count(fn); block++) {
        const IrOp *ops = fn->code.ops.at;
        IrRef last = ir_terminator(fn, block);
        for (IrRef ref = ir_arg(fn, block, ir_arg_count(fn, block)); ref < last; ref++)
            if (ops[ref].type == IR_I32)
                known[ref] = of_op(fn, known, &ops[ref]);
        IR_EACH_EDGE (edge, fn, &ops[last]) {
            uint32_t target = ir_edge(fn, edge)->block;
            if (pass_arguments(fn, known, reached, edge) && target <= block)
                again = again ? MIN(again, target) : target;
        }
    }
    return again;
}

const LowBits *ir_low_bits_given(IrFunc *fn, const LowBits *parameters)
{
    LowBits *known = ir_per_op(fn, LowBits);
    bool *reached = ir_per_block(fn, bool);
    for (uint32_t i = 0; parameters && i < ir_arg_count(fn, 0); i++)
        known[ir_arg(fn, 0, i)] = parameters[i];
    uint32_t first = 0;
    for (int sweeps = 1; (first = sweep(fn, known, reached, first)); sweeps++) {
        if (sweeps != MOST_SWEEPS)
            continue;
        for (IrRef ref = ir_label(fn, 1); ref < ir_op_count(fn); ref++)
            known[ref] = (LowBits){0};
        first = 0;
    }
    return known;
}

const LowBits *ir_low_bits(IrFunc *fn)
{
    const LowBits **cached = &fn->analyses.of_values.low_bits;
    return *cached ? *cached : (*cached = ir_low_bits_given(fn, NULL));
}
