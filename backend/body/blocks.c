/* Prints blocks in their order, with if, else and for wrapped round the runs that have that shape.
 *
 * Every variable is declared at the top, so a goto may enter or leave any braces: they change how
 * the code reads, never what it does. What does not fit the braces that are open stays a goto.
 */
#include "backend/body/body.h"
#include "ir/analysis/liveness.h"

enum {
    DEEPEST_NESTING = 10,
    LONGEST_IF = 24, /* in blocks; a longer skip reads better as a goto */
    CASES_PER_LINE = 8,
    NO_BLOCK = 0 /* nothing branches to the entry block */
};

/* A pair of braces that is open. Its numbers are blocks. */
typedef struct {
    uint32_t end;      /* the block before which it closes */
    uint32_t falls_to; /* where control goes when it runs off the end */
    uint32_t else_end; /* the end of the `else` that follows; NO_BLOCK if there is none */
    uint32_t continues_to, breaks_to; /* in the innermost loop, which may be this one */
    CountedLoop loop;                 /* if these are the braces of one */
} Braces;

typedef struct {
    Body *body;
    GString *out;
    Braces *top;           /* the innermost of a stack, whose first are the function's own */
    size_t *label_offsets; /* by block: where its text begins in `out` */
    bool *is_jumped_to;    /* by block */
    CountedLoop next_loop; /* a loop whose `for` takes its start from the block before it */
    bool in_switch, returns_value;
} Printer;

static void put_line(const Printer *self, const char *text)
{
    c_begin_line(self->body);
    put(self->out, text);
    put_char(self->out, '\n');
}

/* The block that control reaches when it runs off the end of block `end - 1`. */
static uint32_t successor_at(Printer *self, uint32_t end)
{
    return end == self->top->end ? self->top->falls_to : end;
}

static void put_jump(Printer *self, uint32_t target)
{
    if (target == self->top->continues_to) {
        put(self->out, "continue;\n");
    } else if (target == self->top->breaks_to && !self->in_switch) {
        put(self->out, "break;\n");
    } else {
        self->is_jumped_to[target] = true;
        put(self->out, "goto L");
        put_unsigned(self->out, target);
        put(self->out, ";\n");
    }
}

static void take_edge(Printer *self, uint32_t edge, uint32_t falls_to)
{
    uint32_t target = ir_edge(self->body->fn, edge)->block;
    c_put_copies(self->body, edge, 0);
    if (target != falls_to) {
        c_begin_line(self->body);
        put_jump(self, target);
    }
}

/* Prints the edge as the body of an "if (...)" or of a case label. */
static void take_edge_nested(Printer *self, uint32_t edge, bool braced)
{
    if (!c_has_copies(self->body, edge)) {
        put_char(self->out, ' ');
        put_jump(self, ir_edge(self->body->fn, edge)->block);
        return;
    }
    put(self->out, braced ? " {\n" : "\n");
    self->body->indent++;
    take_edge(self, edge, NO_BLOCK);
    self->body->indent--;
    if (braced)
        put_line(self, "}");
}

static void open_braces(Printer *self, uint32_t end, uint32_t falls_to, uint32_t else_end)
{
    const Braces *outer = self->top++;
    *self->top =
        (Braces){end, falls_to, else_end, outer->continues_to, .breaks_to = outer->breaks_to};
    self->body->indent++;
}

/* Where braces that open after `block` must close, so that running off them reaches `target`.
 * NO_BLOCK if no braces can do that. */
static uint32_t end_of_braces(Printer *self, uint32_t block, uint32_t target)
{
    uint32_t end = target == self->top->falls_to ? self->top->end
                   : target < self->top->end     ? target
                                                 : NO_BLOCK;
    return end > block + 1 && end - block <= LONGEST_IF ? end : NO_BLOCK;
}

/* Tries to put the blocks between `block` and `target` in braces, in place of a goto past them. */
static bool open_if(Printer *self, uint32_t block, uint32_t target)
{
    const IrFunc *fn = self->body->fn;
    uint32_t end = end_of_braces(self, block, target);
    if (!end || self->body->indent > DEEPEST_NESTING)
        return false;
    const IrOp *last = ir_op(fn, ir_terminator(fn, end - 1));
    bool may_have_else = end == target && end != self->top->end && last->code == IR_BR &&
                         ir_predecessor_count(self->body->cfg, target) == 1;
    uint32_t join = may_have_else ? ir_edge(fn, last->branch.first_edge)->block : NO_BLOCK;
    uint32_t else_end = join ? end_of_braces(self, end - 1, join) : 0;
    open_braces(self, end, else_end ? join : target, else_end);
    return true;
}

static void print_cond_br(Printer *self, uint32_t block, const IrOp *op)
{
    const IrFunc *fn = self->body->fn;
    uint32_t falls_to = successor_at(self, block + 1);
    bool swapped = ir_edge(fn, op->branch.first_edge)->block == falls_to;
    uint32_t taken = op->branch.first_edge + swapped;
    uint32_t other = op->branch.first_edge + !swapped;

    c_begin_line(self->body);
    put(self->out, "if (");
    bool nests = ir_edge(fn, other)->block == block + 1 && !c_has_copies(self->body, taken) &&
                 open_if(self, block, ir_edge(fn, taken)->block);
    c_put_condition(self->body, op->branch.selector, swapped != nests);
    put(self->out, nests ? ") {\n" : ")");
    if (!nests)
        take_edge_nested(self, taken, true);
    take_edge(self, other, successor_at(self, block + 1));
}

static void print_switch(Printer *self, uint32_t block, const IrOp *op)
{
    IrFunc *fn = self->body->fn;
    const IrLink **values = arena_array(&fn->scratch, const IrLink *, ir_edge_count(fn, op));
    for (uint32_t i = ir_case_count(fn, op); i--;)
        ir_prepend(fn, &values[ir_case(fn, op, i).edge], ir_case(fn, op, i).value);

    c_begin_line(self->body);
    put(self->out, "switch (");
    c_put_value(self->body, op->branch.selector);
    put(self->out, ") {\n");
    self->in_switch = true;
    for (uint32_t edge = 1; edge < ir_edge_count(fn, op); edge++) {
        uint32_t printed = 0;
        for (const IrLink *value = values[edge]; value; value = value->next, printed++) {
            put(self->out, printed % CASES_PER_LINE ? " " : printed ? "\n" : "");
            if (printed % CASES_PER_LINE == 0)
                c_begin_line(self->body);
            put(self->out, "case ");
            c_put_number(self->out, ir_type_of(fn, op->branch.selector), value->item, false);
            put_char(self->out, ':');
        }
        take_edge_nested(self, op->branch.first_edge + edge, false);
    }
    self->in_switch = false;
    put_line(self, "}");
    take_edge(self, op->branch.first_edge, successor_at(self, block + 1));
}

static void print_statement(Printer *self, IrRef ref)
{
    c_mark_statement(self->body, ref);
    c_begin_line(self->body);
    c_put_statement(self->body, ref);
    put(self->out, ";\n");
}

/* Under --trap-names the result is computed before the function is left, since that may trap. */
static void print_return(Printer *self, uint32_t block, const IrOp *op)
{
    Body *body = self->body;
    if (!ir_operand_count(body->fn, op)) {
        if (body->notes_name)
            put_line(self, "LAKSA_LEAVE();");
        if (body->notes_name || body->indent > 1 || block + 1 < ir_block_count(body->fn))
            put_line(self, "return;");
        return;
    }
    IrRef result = *ir_operand(body->fn, op, 0);
    self->returns_value = true;
    c_begin_line(body);
    if (body->notes_name)
        putf(self->out, "{ %s r0 = ", c_type(ir_type_of(body->fn, result)));
    else
        put(self->out, "return ");
    c_put_value(body, result);
    put(self->out, body->notes_name ? "; LAKSA_LEAVE(); return r0; }\n" : ";\n");
}

static void print_terminator(Printer *self, uint32_t block)
{
    IrRef ref = ir_terminator(self->body->fn, block);
    const IrOp *op = ir_op(self->body->fn, ref);
    if (op->code != IR_TRAP)
        c_mark_statement(self->body, ref);
    if (op->code == IR_BR)
        take_edge(self, op->branch.first_edge, successor_at(self, block + 1));
    else if (op->code == IR_COND_BR)
        print_cond_br(self, block, op);
    else if (op->code == IR_SWITCH)
        print_switch(self, block, op);
    else if (op->code == IR_TRAP)
        print_statement(self, ref);
    else
        print_return(self, block, op);
}

static void close_braces(Printer *self, uint32_t block)
{
    while (self->body->indent > 1 && self->top->end == block) {
        Braces closed = *self->top--;
        self->body->indent--;
        put_line(self, closed.else_end ? "} else {" : "}");
        if (closed.else_end)
            open_braces(self, closed.else_end, closed.falls_to, 0);
    }
}

/* Whether the block is the header of a loop that can have braces inside those that are open. */
static bool opens_loop(Printer *self, uint32_t block)
{
    uint32_t last = self->body->cfg->loop_end[block];
    return last && last < self->top->end && self->body->indent <= DEEPEST_NESTING;
}

static CountedLoop match_loop(Printer *self, uint32_t header)
{
    uint32_t exit = successor_at(self, self->body->cfg->loop_end[header] + 1);
    return c_match_counted_loop(self->body, header, exit);
}

static IrRef first_clause(const CountedLoop *loop)
{
    return loop->start && !loop->initial ? loop->start : loop->test;
}

/* Under -g, a clause from another source line gets a line of its own. */
static void begin_clause(const Printer *self, IrRef previous, IrRef ref)
{
    if (self->body->c->options.source_map && ir_location(self->body->fn, ref) &&
        !c_share_line(self->body, previous, ref)) {
        put_char(self->out, '\n');
        c_mark_op(self->body, ref);
        c_begin_line(self->body);
        put_char(self->out, '\t');
    } else {
        put_char(self->out, ' ');
    }
}

static void put_loop_clauses(const Printer *self, const CountedLoop *loop)
{
    Body *body = self->body;
    if (loop->initial) {
        c_put_variable(body, body->variable_of[loop->start]);
        put(self->out, " = ");
        c_put_value(body, loop->initial);
    } else if (loop->start) {
        c_put_statement(body, loop->start);
    }
    put_char(self->out, ';');
    begin_clause(self, first_clause(loop), loop->test);
    c_put_condition(body, ir_op(body->fn, loop->test)->branch.selector, loop->exits_if_true);
    IrRef previous = loop->test;
    for (IrRef ref = loop->step; ref < ir_terminator(body->fn, body->cfg->loop_end[loop->header]);
         ref++) {
        if (c_is_statement(body, ref)) {
            put_char(self->out, ref == loop->step ? ';' : ',');
            begin_clause(self, previous, ref);
            previous = ref;
            c_put_statement(body, ref);
        }
    }
}

static void open_loop(Printer *self, uint32_t header)
{
    CountedLoop loop = self->next_loop;
    if (!loop.header) {
        loop = match_loop(self, header);
        loop.start = loop.initial = 0;
    }
    if (loop.header)
        c_mark_op(self->body, first_clause(&loop));
    c_begin_line(self->body);
    put(self->out, "for (");
    if (loop.header)
        put_loop_clauses(self, &loop);
    put(self->out, loop.header ? ") {\n" : ";;) {\n");
    uint32_t end = self->body->cfg->loop_end[header] + 1;
    self->top[1] = (Braces){end, header, NO_BLOCK, header, successor_at(self, end), loop};
    self->top++;
    self->body->indent++;
}

static void print_statements(Printer *self, uint32_t block, IrRef end)
{
    for (IrRef ref = ir_label(self->body->fn, block); ref < end; ref++)
        if (c_is_statement(self->body, ref))
            print_statement(self, ref);
}

/* What a `for` holds in its parentheses is left out of the blocks that it came from. */
static void print_block(Printer *self, uint32_t block)
{
    const IrFunc *fn = self->body->fn;
    close_braces(self, block);
    c_mark_block(self->body, block);
    self->label_offsets[block] = self->out->len;
    if (opens_loop(self, block))
        open_loop(self, block);

    IrRef terminator = ir_terminator(fn, block);
    const IrOp *branch = ir_op(fn, terminator);
    bool enters_loop = branch->code == IR_BR &&
                       ir_edge(fn, branch->branch.first_edge)->block == block + 1 &&
                       opens_loop(self, block + 1);
    self->next_loop = enters_loop ? match_loop(self, block + 1) : (CountedLoop){0};
    const CountedLoop *loop = &self->top->loop;
    if (loop->header && block + 1 == self->top->end) {
        print_statements(self, block, loop->step);
    } else if (self->next_loop.start) {
        print_statements(self, block, self->next_loop.initial ? terminator : self->next_loop.start);
        c_put_copies(self->body, branch->branch.first_edge, self->next_loop.start);
    } else if (loop->test != terminator) {
        print_statements(self, block, terminator);
        print_terminator(self, block);
    }
}

/* Variables and labels are known only at the end, so the statements go to a buffer first. */
void c_print_blocks(Body *body)
{
    GString *out = body->out;
    IrFunc *fn = body->fn;
    uint32_t count = ir_block_count(fn);
    Braces open[DEEPEST_NESTING + 1] = {{.end = count}};
    Printer self = {body, g_string_truncate(body->c->body, 0), open, ir_per_block(fn, size_t),
                    .is_jumped_to = ir_per_block(fn, bool)};
    body->out = self.out;
    for (uint32_t block = 0; block < count; block++)
        print_block(&self, block);
    close_braces(&self, count);
    const IrSignature *signature = ir_signature_of(fn->module, fn->symbol);
    if (!self.returns_value && signature->result_count)
        put_line(&self, signature->results[0] == IR_I128
                            ? "return laksa_no_lanes(); /* not reached */"
                            : "return 0; /* not reached */");

    body->out = out;
    c_print_declarations(body);
    size_t copied = 0;
    for (uint32_t block = 1; block < count; block++) {
        if (!self.is_jumped_to[block])
            continue;
        put_bytes(out, self.out->str + copied, self.label_offsets[block] - copied);
        copied = self.label_offsets[block];
        put_char(out, 'L');
        put_unsigned(out, block);
        put(out, ":;\n");
    }
    put_bytes(out, self.out->str + copied, self.out->len - copied);
}
