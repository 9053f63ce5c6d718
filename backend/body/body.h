/* What the printers of one function's body share. */
#ifndef BACKEND_BODY_BODY_H
#define BACKEND_BODY_BODY_H

#include "backend/module/c_module.h"
#include "ir/analysis/cfg.h"

typedef struct {
    IrType type;
    bool is_read;
    bool is_pointer;  /* to an element, or to the first row of an array */
    const char *name; /* of a parameter; any other is "v" and its number */
} Variable;

typedef struct {
    CModule *c;
    IrFunc *fn;
    IrCfg cfg;
    GString *out;
    /* By op: the statement that prints it. That is the op itself unless it is part of an
     * expression, and 0 if it is not printed. */
    IrRef *statement;
    bool *is_used;         /* by op */
    uint32_t *variable_of; /* by op, for a value that is not part of an expression */
    VEC(Variable) variables;
    bool notes_name; /* under --trap-names, unless it never traps */
} Body;

static inline unsigned c_effects(const IrOp *op)
{
    return op->code == IR_C_CALL_OPAQUE ? op->c : ir_effects(op);
}

/* Whether the value is spelled out at each of its uses. */
static inline bool c_is_place(const IrOp *op)
{
    return op->code == IR_C_ADDRESS_OF || op->code == IR_C_DEREFERENCE;
}

/* At most 16 levels. */
static inline void c_indent(const Body *body, uint32_t levels)
{
    put_bytes(body->out, "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t", levels);
}

void c_form_expressions(Body *body);
void c_assign_variables(Body *body);
uint32_t c_new_variable(Body *body, IrType type);

void c_put_variable(const Body *body, uint32_t variable);
/* Where the context gives a number its type: an argument, or the right of an assignment. */
void c_put_value(Body *body, IrRef value);
void c_put_condition(Body *body, IrRef value, bool negated);
/* An op that is not a terminator, without indent or line break. */
void c_put_statement(Body *body, IrRef ref);
void c_put_trap(GString *out, IrTrap kind);

void c_print_declarations(const Body *body, GString *out);
void c_print_blocks(Body *body, GString *out);

#endif
