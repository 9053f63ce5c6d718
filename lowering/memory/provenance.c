#include "lowering/memory/provenance.h"

#include "ir/access.h"

enum {
    /* Toolchains put no data below this, and smaller numbers are common. */
    LOWEST_ADDRESS = 1024
};

struct IrProvenanceVotes {
    uint32_t for_window[IR_WINDOW_COUNT];
};

IrWindowId provenance_of_number(const IrModule *module, uint32_t number)
{
    for (IrWindowId id = IR_WINDOW_DATA; id < IR_WINDOW_COUNT; id++)
        if (number - module->layout.windows[id].start < module->layout.windows[id].size &&
            number >= LOWEST_ADDRESS)
            return id;
    return IR_WINDOW_MAIN;
}

static uint8_t guess_of(const IrFunc *fn, const uint8_t *guesses, IrRef value)
{
    if (!ir_is_constant(value))
        return guesses[value];
    return ir_type_of(fn, value) == IR_I32
               ? (uint8_t)provenance_of_number(fn->module, ir_op(fn, value)->a)
               : IR_WINDOW_MAIN;
}

static uint8_t either(uint8_t first, uint8_t second)
{
    return first != IR_WINDOW_MAIN ? first : second;
}

static uint8_t guess_for_op(const IrFunc *fn, const uint8_t *guesses, const IrOp *op)
{
    switch (op->code) {
    case IR_LOAD:
        return ir_op(fn, op->a)->code == IR_GET_GLOBAL &&
                       ir_symbol_at(fn, op->a)->flags & IR_STACK_POINTER
                   ? IR_WINDOW_STACK
                   : IR_WINDOW_MAIN;
    case IR_ADDI:
        return either(guess_of(fn, guesses, op->a), guess_of(fn, guesses, op->b));
    case IR_SUBI:
        return guess_of(fn, guesses, op->b) == IR_WINDOW_MAIN ? guess_of(fn, guesses, op->a)
                                                              : IR_WINDOW_MAIN;
    case IR_ORI:
        return guess_of(fn, guesses, op->a);
    case IR_ANDI:
        return ir_is_constant(op->b) && ir_op(fn, op->b)->a > INT32_MAX
                   ? guess_of(fn, guesses, op->a)
                   : IR_WINDOW_MAIN;
    case IR_SELECT:
        return either(guess_of(fn, guesses, op->b), guess_of(fn, guesses, op->c));
    default:
        return IR_WINDOW_MAIN;
    }
}

static void vote(const IrFunc *fn, const uint8_t *guesses, const IrOp *call)
{
    IrProvenanceVotes **votes = &fn->module->provenance_votes[call->b];
    IrList args = ir_list(fn, call->a);
    if (!*votes)
        *votes = arena_array(&fn->module->arena, IrProvenanceVotes, args.count);
    for (uint32_t i = 0; i < args.count; i++)
        (*votes)[i].for_window[guess_of(fn, guesses, args.at[i])]++;
}

/* In `object->methods->draw()`, the middle pointer is most often to constants. */
static void note_methods(const IrFunc *fn, uint8_t *guesses, const IrOp *call)
{
    IrList args = ir_list(fn, call->a);
    if (!ir_symbol(fn->module, call->b)->target)
        return;
    const IrOp *address = ir_access(fn, ir_op(fn, args.at[args.count - 1])).address;
    if (address && ir_access(fn, ir_op(fn, address->a)).address)
        guesses[address->a] = IR_WINDOW_FLASH;
}

static uint8_t winner(const IrProvenanceVotes *votes)
{
    uint8_t best = IR_WINDOW_MAIN;
    for (uint8_t id = IR_WINDOW_COUNT; --id;)
        if (votes->for_window[id] >= votes->for_window[best])
            best = id;
    return best;
}

uint8_t *guess_provenance(IrFunc *fn)
{
    IrModule *module = fn->module;
    uint8_t *guesses = ir_per_op(fn, uint8_t);
    if (!module->provenance_votes)
        module->provenance_votes =
            arena_array(&module->arena, IrProvenanceVotes *, module->symbols.count);
    const IrProvenanceVotes *votes = module->provenance_votes[fn->symbol];
    for (uint32_t i = 0; votes && i < ir_arg_count(fn, 0); i++)
        guesses[ir_arg(fn, 0, i)] = winner(&votes[i]);

    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (op->code == IR_CALL) {
            note_methods(fn, guesses, op);
            vote(fn, guesses, op);
        }
        if (op->type == IR_I32 && op->code != IR_ARG)
            guesses[ref] = guess_for_op(fn, guesses, op);
        IR_EACH_EDGE (edge, fn, op) {
            IrList args = ir_edge_args(fn, edge);
            uint8_t *target = &guesses[ir_arg(fn, ir_edge(fn, edge)->block, 0)];
            for (uint32_t i = 0; i < args.count; i++)
                target[i] = either(target[i], guess_of(fn, guesses, args.at[i]));
        }
    }
    return guesses;
}
