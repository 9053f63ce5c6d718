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
               ? (uint8_t)provenance_of_number(fn->module, ir_low_word(fn, value))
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
        return ir_symbol(fn->module, ir_accessed_global(fn, op, IR_LOAD))->flags & IR_STACK_POINTER
                   ? IR_WINDOW_STACK
                   : IR_WINDOW_MAIN;
    case IR_ADDI:
        return either(guess_of(fn, guesses, op->lhs), guess_of(fn, guesses, op->rhs));
    case IR_SUBI:
        return guess_of(fn, guesses, op->rhs) == IR_WINDOW_MAIN ? guess_of(fn, guesses, op->lhs)
                                                                : IR_WINDOW_MAIN;
    case IR_ORI:
        return guess_of(fn, guesses, op->lhs);
    case IR_ANDI:
        return ir_is_constant(op->rhs) && ir_low_word(fn, op->rhs) > INT32_MAX
                   ? guess_of(fn, guesses, op->lhs)
                   : IR_WINDOW_MAIN;
    case IR_SELECT:
        return either(guess_of(fn, guesses, op->select.if_true),
                      guess_of(fn, guesses, op->select.if_false));
    default:
        return IR_WINDOW_MAIN;
    }
}

static void vote(const IrFunc *fn, const uint8_t *guesses, const IrOp *call)
{
    IrProvenanceVotes **votes = &fn->module->provenance_votes[call->call.callee];
    IrList args = ir_list(fn, call->call.args);
    if (!*votes)
        *votes = arena_array(&fn->module->arena, IrProvenanceVotes, args.count);
    for (uint32_t i = 0; i < args.count; i++)
        (*votes)[i].for_window[guess_of(fn, guesses, args.at[i])]++;
}

/* In `object->methods->draw()`, the middle pointer is most often to constants. */
static void note_methods(const IrFunc *fn, uint8_t *guesses, const IrOp *call)
{
    IrList args = ir_list(fn, call->call.args);
    if (!ir_symbol(fn->module, call->call.callee)->dispatch_table)
        return;
    const IrOp *method = ir_op(fn, args.at[args.count - 1]);
    IrRef methods = ir_storage_of(fn, method) == IR_IN_MEMORY ? ir_access(fn, method).pointer : 0;
    if (ir_storage_of(fn, ir_op(fn, methods)) == IR_IN_MEMORY)
        guesses[methods] = IR_WINDOW_FLASH;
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
