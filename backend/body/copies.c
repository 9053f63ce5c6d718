/* Prints the assignments that give a block its arguments. They form a parallel copy: all take
 * effect at once. So no variable is written while another move has yet to read it, and a cycle of
 * moves is broken with a spare variable. */
#include "backend/body/body.h"

struct Copier {
    Body *body;
    uint32_t indent;
    uint32_t *source_of; /* by variable: index + 1 of the one that is yet to be moved into it */
    uint32_t *readers;   /* by variable: how many moves are yet to read it */
    uint32_t spare[IR_SCALAR_COUNT]; /* by type: index + 1 of its spare variable */
};

Copier *c_copier_new(Body *body)
{
    Arena *scratch = &body->fn->scratch;
    Copier *self = arena_array(scratch, Copier, 1);
    self->body = body;
    self->source_of = arena_array(scratch, uint32_t, body->variables.count);
    self->readers = arena_array(scratch, uint32_t, body->variables.count);
    return self;
}

static bool is_copied(const Body *body, IrRef value, IrRef arg)
{
    return body->users[arg].count &&
           (ir_is_constant(value) || body->variable_of[value] != body->variable_of[arg]);
}

bool c_has_copies(const Body *body, uint32_t edge)
{
    const IrFunc *fn = body->fn;
    IrList args = ir_edge_args(fn, edge);
    for (uint32_t i = 0; i < args.count; i++)
        if (is_copied(body, args.at[i], ir_arg(fn, ir_edge(fn, edge)->block, i)))
            return true;
    return false;
}

static void begin_assignment(const Copier *self, uint32_t target)
{
    c_indent(self->body, self->indent);
    c_put_variable(self->body, target);
    put(self->body->out, " = ");
}

static void put_move(const Copier *self, uint32_t target, uint32_t source)
{
    begin_assignment(self, target);
    c_put_variable(self->body, source);
    put(self->body->out, ";\n");
    self->body->variables.at[source].is_read = true;
}

/* Makes the move into `target` if nothing waits to read it, then the move that this frees, and so
 * on. The old value of the variable `saved` is read from `spare`. */
static void put_ready_moves(Copier *self, uint32_t target, uint32_t saved, uint32_t spare)
{
    while (self->source_of[target] && !self->readers[target]) {
        uint32_t source = self->source_of[target] - 1;
        self->source_of[target] = 0;
        put_move(self, target, source == saved ? spare : source);
        if (source == saved)
            return;
        self->readers[source]--;
        target = source;
    }
}

static void break_cycle(Copier *self, uint32_t variable)
{
    IrType type = self->body->variables.at[variable].type;
    uint32_t *spare = &self->spare[ir_scalar(type)];
    if (!*spare || ir_is_shaped(type)) {
        *spare = c_new_variable(self->body, type) + 1;
        vec_last(&self->body->variables).is_pointer = ir_is_shaped(type);
    }
    put_move(self, *spare - 1, variable);
    self->readers[variable] = 0;
    put_ready_moves(self, variable, variable, *spare - 1);
}

void c_put_copies(Copier *self, uint32_t edge, IrRef omitted, uint32_t indent)
{
    Body *body = self->body;
    IrList args = ir_edge_args(body->fn, edge);
    IrRef first = ir_arg(body->fn, ir_edge(body->fn, edge)->block, 0);
    const uint32_t *targets = &body->variable_of[first];
    self->indent = indent;
    for (uint32_t i = 0; i < args.count; i++) {
        if (!ir_is_constant(args.at[i]) && is_copied(body, args.at[i], first + i)) {
            self->source_of[targets[i]] = body->variable_of[args.at[i]] + 1;
            self->readers[body->variable_of[args.at[i]]]++;
        }
    }
    for (uint32_t i = 0; i < args.count; i++)
        put_ready_moves(self, targets[i], C_NO_VARIABLE, C_NO_VARIABLE);
    /* The moves that are left form cycles. */
    for (uint32_t i = 0; i < args.count; i++)
        if (self->source_of[targets[i]])
            break_cycle(self, targets[i]);
    for (uint32_t i = 0; i < args.count; i++) {
        if (ir_is_constant(args.at[i]) && body->users[first + i].count && first + i != omitted) {
            begin_assignment(self, targets[i]);
            c_put_value(body, args.at[i]);
            put(body->out, ";\n");
        }
    }
}
