/* What the printers of one function's body share. The files are listed from the bottom up: each
 * calls only those before it, and function.c is on top. */
#pragma once

#include "backend/module/c_module.h"
#include "ir/analysis/cfg.h"
#include "ir/analysis/users.h"

enum {
    C_NO_VARIABLE = INT32_MAX
};

typedef struct {
    IrType type;
    bool is_read;
    bool is_pointer;  /* to an element, or to the first row of an array */
    const char *name; /* NULL for a variable that is called "v" and its number */
    /* While an edge's copies are printed: index + 1 of the variable that is yet to be moved into
     * this one, and how many moves are yet to read this one. */
    uint32_t source, readers;
} Variable;

/* A value, together with the operands that are printed inside it. */
typedef struct {
    uint8_t depth, effects;
} Expression;

typedef struct {
    CModule *c;
    IrFunc *fn;
    const IrCfg *cfg;
    GString *out;
    uint32_t indent;      /* of the lines that are printed next; at most 16 */
    const IrUsers *users; /* by op */
    /* By op: the statement that prints it. That is the op itself unless it is part of an
     * expression, and 0 for a label or an erased op. */
    IrRef *statement;
    Expression *expressions; /* by op */
    uint32_t *variable_of;   /* by op, for a value that is not part of an expression */
    VEC(Variable) variables;
    uint32_t spares[IR_SCALAR_COUNT]; /* by type: index + 1 of the variable that breaks cycles */
    bool notes_name;                  /* under --trap-names, unless it never traps */
} Body;

/* `&x`, `*p` and a name never get a variable: they are spelled out at each use. */
static inline bool c_is_always_inline(const IrOp *op)
{
    return op->code == IR_C_ADDRESS_OF || op->code == IR_C_DEREFERENCE || op->code == IR_C_INSTANCE;
}

/* Whether the value is printed inside the expression that uses it. */
static inline bool c_is_inline(const Body *body, IrRef value)
{
    return !ir_is_constant(value) &&
           (body->statement[value] != value || c_is_always_inline(ir_op(body->fn, value)));
}

/* Whether the op gets a line of its own. */
static inline bool c_is_statement(const Body *body, IrRef ref)
{
    const IrOp *op = &body->fn->code.ops.at[ref];
    return body->statement[ref] == ref && !(ir_effects(op) & (FX_MARKER | FX_PINNED)) &&
           !c_is_always_inline(op);
}

/* Whether the op gives its first value to the variable that the op before it declares. */
static inline bool c_initializes_variable(const Body *body, IrRef ref)
{
    const IrOp *op = ir_op(body->fn, ref);
    return op->code == IR_C_ASSIGN && op->store.memref == ref - 1 &&
           ir_op(body->fn, ref - 1)->code == IR_C_VARIABLE;
}

static inline void c_begin_line(const Body *body)
{
    put_bytes(body->out, "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t", body->indent);
}

static inline uint32_t c_new_variable(Body *body, IrType type)
{
    vec_push(&body->variables, (Variable){.type = type});
    return body->variables.count - 1;
}

/* lines.c. A mark says which source line the C after it belongs to. Without -g none is made. */
bool c_share_line(const Body *body, IrRef left, IrRef right);
void c_mark_function(const Body *body);
void c_mark_block(const Body *body, uint32_t block);
void c_mark_op(const Body *body, IrRef ref);
/* For `run -g`, this also records the location of a statement that can trap. */
void c_mark_statement(const Body *body, IrRef ref);
/* Replaces the marks in `out`, from `start` on. */
void c_expand_marks(const CModule *c, GString *out, size_t start);

/* expressions.c erases dead code, and fills in `users`, `statement` and `expressions`. */
void c_form_expressions(Body *body);

/* variables.c fills in `variable_of` and `variables`. */
void c_assign_variables(Body *body);

/* local_names.c, once the parameters have their names. */
void c_name_locals(Body *body);

/* statement.c */
void c_put_variable(const Body *body, uint32_t variable);
/* For a context that gives a number its type: an argument, or the right of an assignment. */
void c_put_value(Body *body, IrRef value);
void c_put_condition(Body *body, IrRef value, bool negated);
/* Prints an op that is neither a branch nor a return, without indentation or semicolon. */
void c_put_statement(Body *body, IrRef ref);

/* declarations.c */
void c_declare_variable(const Body *body, uint32_t index);
void c_print_declarations(const Body *body);

/* copies.c */
bool c_has_copies(const Body *body, uint32_t edge);
/* Leaves out the copy of a constant into the block argument `omitted`, unless that is 0. */
void c_put_copies(Body *body, uint32_t edge, IrRef omitted);

/* counted_loops.c */
typedef struct {
    uint32_t header; /* 0 if the loop is not counted */
    /* What sets the counter: the last statement before the loop, or an argument of the header that
     * gets the constant `initial`. 0 if it is neither. */
    IrRef start, initial;
    IrRef test; /* the branch that leaves the loop */
    bool exits_if_true;
    IrRef step; /* the statements of the loop's last block from this one on */
} CountedLoop;
/* `exit` is the block that control reaches from the end of the loop's braces. */
CountedLoop c_match_counted_loop(const Body *body, uint32_t header, uint32_t exit);

/* blocks.c */
void c_print_blocks(Body *body);
