/* Prints the assignments that give a block its arguments. They form a parallel copy: all take
 * effect at once. So no variable is written while another move has yet to read it, and a cycle of
 * moves is broken with a spare variable. */
#include "backend/body/body.h"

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

static void begin_assignment(const Body *body, uint32_t target)
{
    c_begin_line(body);
    c_put_variable(body, target);
    put(body->out, " = ");
}

static void put_move(Body *body, uint32_t target, uint32_t source)
{
    begin_assignment(body, target);
    c_put_variable(body, source);
    put(body->out, ";\n");
    body->variables.at[source].is_read = true;
}

/* Makes the move into `target` if nothing waits to read it, then the move that this frees, and so
 * on. */
static void put_ready_moves(Body *body, uint32_t target)
{
    Variable *variables = body->variables.at;
    while (variables[target].source && !variables[target].readers) {
        uint32_t source = variables[target].source - 1;
        variables[target].source = 0;
        variables[source].readers--;
        put_move(body, target, source);
        target = source;
    }
}

/* Saves a variable of a cycle in a spare one, which its one reader then reads instead. */
static void break_cycle(Body *body, uint32_t saved)
{
    IrType type = body->variables.at[saved].type;
    uint32_t *spare = &body->spares[ir_scalar(type)];
    if (!*spare || ir_is_shaped(type)) {
        *spare = c_new_variable(body, type) + 1;
        vec_last(&body->variables).is_pointer = ir_is_shaped(type);
    }
    Variable *variables = body->variables.at;
    uint32_t reader = saved;
    while (variables[reader].source != saved + 1)
        reader = variables[reader].source - 1;
    put_move(body, *spare - 1, saved);
    variables[reader].source = *spare;
    variables[saved].readers = 0;
    variables[*spare - 1].readers = 1;
    put_ready_moves(body, saved);
}

void c_put_copies(Body *body, uint32_t edge, IrRef omitted)
{
    IrList args = ir_edge_args(body->fn, edge);
    IrRef first = ir_arg(body->fn, ir_edge(body->fn, edge)->block, 0);
    const uint32_t *targets = &body->variable_of[first];
    for (uint32_t i = 0; i < args.count; i++) {
        if (!ir_is_constant(args.at[i]) && is_copied(body, args.at[i], first + i)) {
            body->variables.at[targets[i]].source = body->variable_of[args.at[i]] + 1;
            body->variables.at[body->variable_of[args.at[i]]].readers++;
        }
    }
    for (uint32_t i = 0; i < args.count; i++)
        put_ready_moves(body, targets[i]);
    /* The moves that are left form cycles. */
    for (uint32_t i = 0; i < args.count; i++)
        if (body->variables.at[targets[i]].source)
            break_cycle(body, targets[i]);
    for (uint32_t i = 0; i < args.count; i++) {
        if (ir_is_constant(args.at[i]) && body->users[first + i].count && first + i != omitted) {
            begin_assignment(body, targets[i]);
            c_put_value(body, args.at[i]);
            put(body->out, ";\n");
        }
    }
}
