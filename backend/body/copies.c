#include "backend/body/copies.h"

#include "ir/kernel/shape.h"

Copier c_copier(Body *body)
{
    Arena *scratch = &body->fn->scratch;
    return (Copier){body, .readers = arena_array(scratch, uint32_t, body->variables.count),
                    .move_into = arena_array(scratch, uint32_t, body->variables.count)};
}

void c_copier_free(Copier *self)
{
    vec_free(&self->moves);
}

static bool is_copied(const Body *body, IrRef value, IrRef arg)
{
    return body->is_used[arg] &&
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

static void put_move(const Copier *self, uint32_t target, uint32_t source)
{
    c_indent(self->body, self->indent);
    c_put_variable(self->body, target);
    put(self->body->out, " = ");
    c_put_variable(self->body, source);
    put(self->body->out, ";\n");
    self->body->variables.at[source].is_read = true;
}

/* Makes the move into `target` once nothing waits to read it, then the move that this frees. */
static void unwind_moves(Copier *self, uint32_t target, uint32_t saved, uint32_t spare)
{
    while (self->move_into[target] && !self->readers[target]) {
        uint32_t source = self->moves.at[self->move_into[target] - 1].source;
        self->move_into[target] = 0;
        put_move(self, target, source == saved ? spare : source);
        if (source == saved)
            return;
        self->readers[source]--;
        target = source;
    }
}

static uint32_t spare_like(Copier *self, uint32_t variable)
{
    IrType type = self->body->variables.at[variable].type;
    uint32_t *spare = &self->spare[ir_scalar(type)];
    if (!*spare || ir_is_shaped(type)) {
        *spare = c_new_variable(self->body, type) + 1;
        vec_last(&self->body->variables).is_pointer = ir_is_shaped(type);
    }
    return *spare - 1;
}

void c_put_copies(Copier *self, uint32_t edge, uint32_t indent)
{
    Body *body = self->body;
    IrList args = ir_edge_args(body->fn, edge);
    IrRef first = ir_arg(body->fn, ir_edge(body->fn, edge)->block, 0);
    self->indent = indent;
    self->moves.count = 0;
    for (uint32_t i = 0; i < args.count; i++) {
        if (ir_is_constant(args.at[i]) || !is_copied(body, args.at[i], first + i))
            continue;
        Move move = {body->variable_of[first + i], body->variable_of[args.at[i]]};
        vec_push(&self->moves, move);
        self->move_into[move.target] = self->moves.count;
        self->readers[move.source]++;
    }
    VEC_EACH (i, &self->moves)
        unwind_moves(self, self->moves.at[i].target, UINT32_MAX, 0);
    VEC_EACH (i, &self->moves) {
        uint32_t target = self->moves.at[i].target;
        if (!self->move_into[target])
            continue;
        uint32_t spare = spare_like(self, target);
        put_move(self, spare, target);
        self->readers[target] = 0;
        unwind_moves(self, target, target, spare);
    }
    for (uint32_t i = 0; i < args.count; i++) {
        if (!ir_is_constant(args.at[i]) || !body->is_used[first + i])
            continue;
        c_indent(self->body, self->indent);
        c_put_variable(body, body->variable_of[first + i]);
        put(self->body->out, " = ");
        c_put_value(body, args.at[i]);
        put(self->body->out, ";\n");
    }
}
