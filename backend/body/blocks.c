/* Prints blocks in their order, with if, else and for wrapped round the runs that have that shape.
 *
 * Every variable is declared at the top, so a goto may enter or leave any braces: they change how
 * the code reads, never what it does. What does not fit the braces that are open stays a goto.
 */
#include "backend/body/body.h"

enum {
    DEEPEST_NESTING = 10,
    LONGEST_IF = 24, /* in blocks; a longer skip reads better as a goto */
    CASES_PER_LINE = 8,
    NO_BLOCK = 0 /* nothing branches to the entry block */
};

/* A pair of braces that is open. Each field is a block. */
typedef struct {
    uint32_t end;      /* the block before which it closes */
    uint32_t falls_to; /* where control goes when it runs off the end */
    uint32_t else_end; /* the end of the `else` that follows; NO_BLOCK if there is none */
    uint32_t continues_to, breaks_to; /* in the innermost loop, which may be this one */
} Braces;

typedef struct {
    Body *body;
    GString *out;
    Braces open[DEEPEST_NESTING + 2];
    uint32_t depth;
    size_t *label_offsets; /* by block: where its text begins in `out` */
    bool *is_jumped_to;    /* by block */
    Copier *copier;
    uint32_t extra_indent;
    bool in_switch, returns_value;
} Printer;

static uint32_t indent_of(const Printer *self)
{
    return self->depth + 1 + self->extra_indent;
}

static void begin_line(const Printer *self)
{
    c_indent(self->body, indent_of(self));
}

static void put_line(const Printer *self, const char *text)
{
    begin_line(self);
    put(self->out, text);
    put_char(self->out, '\n');
}

static Braces *top(Printer *self)
{
    return &self->open[self->depth];
}

/* The block that control reaches when it runs off the end of block `end - 1`. */
static uint32_t successor_at(Printer *self, uint32_t end)
{
    return end == top(self)->end ? top(self)->falls_to : end;
}

static void put_jump(Printer *self, uint32_t target)
{
    if (target == top(self)->continues_to) {
        put(self->out, "continue;\n");
    } else if (target == top(self)->breaks_to && !self->in_switch) {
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
    c_put_copies(self->copier, edge, indent_of(self));
    if (target != falls_to) {
        begin_line(self);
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
    self->extra_indent++;
    take_edge(self, edge, NO_BLOCK);
    self->extra_indent--;
    if (braced)
        put_line(self, "}");
}

static void open_braces(Printer *self, uint32_t end, uint32_t falls_to, uint32_t else_end)
{
    Braces braces = {end, falls_to, else_end, top(self)->continues_to, top(self)->breaks_to};
    self->open[++self->depth] = braces;
}

/* Where braces that open after `block` must close, so that running off them reaches `target`.
 * NO_BLOCK if no braces can do that. */
static uint32_t end_of_braces(Printer *self, uint32_t block, uint32_t target)
{
    uint32_t end = target == top(self)->falls_to ? top(self)->end
                   : target < top(self)->end     ? target
                                                 : NO_BLOCK;
    return end > block + 1 && end - block <= LONGEST_IF ? end : NO_BLOCK;
}

/* Tries to put the blocks between `block` and `target` in braces, in place of a goto past them. */
static bool open_if(Printer *self, uint32_t block, uint32_t target)
{
    const IrFunc *fn = self->body->fn;
    uint32_t end = self->depth < DEEPEST_NESTING ? end_of_braces(self, block, target) : 0;
    if (!end)
        return false;
    const IrOp *last = ir_op(fn, ir_terminator(fn, end - 1));
    bool may_have_else = end == target && end != top(self)->end && last->code == IR_BR &&
                         ir_predecessor_count(&self->body->cfg, target) == 1;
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

    begin_line(self);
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
    uint32_t case_count = ir_case_count(fn, op);
    /* The cases of each edge form a list, whose links are a case's index + 1. */
    uint32_t *first = arena_array(&fn->scratch, uint32_t, ir_edge_count(fn, op));
    uint32_t *next = arena_array(&fn->scratch, uint32_t, case_count);
    for (uint32_t i = case_count; i--;) {
        next[i] = first[ir_case(fn, op, i).edge];
        first[ir_case(fn, op, i).edge] = i + 1;
    }

    begin_line(self);
    put(self->out, "switch (");
    c_put_value(self->body, op->branch.selector);
    put(self->out, ") {\n");
    self->in_switch = true;
    for (uint32_t edge = 1; edge < ir_edge_count(fn, op); edge++) {
        uint32_t printed = 0;
        for (uint32_t i = first[edge]; i; i = next[i - 1], printed++) {
            put(self->out, printed % CASES_PER_LINE ? " " : printed ? "\n" : "");
            if (printed % CASES_PER_LINE == 0)
                begin_line(self);
            put(self->out, "case ");
            c_put_number(self->out, ir_type_of(fn, op->branch.selector),
                         ir_case(fn, op, i - 1).value, false);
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
    begin_line(self);
    c_put_statement(self->body, ref);
    put(self->out, ";\n");
}

/* Under --trap-names the result is computed before the function is left, since that may trap. */
static void print_return_of(Printer *self, IrRef result)
{
    Body *body = self->body;
    self->returns_value = true;
    begin_line(self);
    put(self->out, body->notes_name ? "{ " : "return ");
    if (body->notes_name) {
        c_put_value_type(body->c, self->out,
                         ir_signature_of(body->fn->module, body->fn->symbol)->results[0]);
        put(self->out, "r0 = ");
    }
    c_put_value(body, result);
    put(self->out, body->notes_name ? "; LAKSA_LEAVE(); return r0; }\n" : ";\n");
}

static void print_terminator(Printer *self, uint32_t block)
{
    const IrFunc *fn = self->body->fn;
    const IrOp *op = ir_op(fn, ir_terminator(fn, block));
    if (op->code == IR_BR) {
        take_edge(self, op->branch.first_edge, successor_at(self, block + 1));
    } else if (op->code == IR_COND_BR) {
        print_cond_br(self, block, op);
    } else if (op->code == IR_SWITCH) {
        print_switch(self, block, op);
    } else if (op->code == IR_TRAP) {
        print_statement(self, ir_terminator(fn, block));
    } else if (ir_operand_count(fn, op)) {
        print_return_of(self, *ir_operand(fn, op, 0));
    } else if (self->body->notes_name) {
        put_line(self, "LAKSA_LEAVE();");
        put_line(self, "return;");
    } else if (self->depth || block + 1 < ir_block_count(fn)) {
        put_line(self, "return;");
    }
}

static void close_braces(Printer *self, uint32_t block)
{
    while (self->depth && top(self)->end == block) {
        Braces closed = self->open[self->depth--];
        put_line(self, closed.else_end ? "} else {" : "}");
        if (closed.else_end)
            open_braces(self, closed.else_end, closed.falls_to, 0);
    }
}

static void print_block(Printer *self, uint32_t block)
{
    Body *body = self->body;
    close_braces(self, block);
    self->label_offsets[block] = self->out->len;

    uint32_t end = body->cfg.loop_end[block] + 1;
    if (end > 1 && end <= top(self)->end && self->depth < DEEPEST_NESTING) {
        put_line(self, "for (;;) {");
        Braces loop = {end, block, 0, block, successor_at(self, end)};
        self->open[++self->depth] = loop;
    }
    for (IrRef ref = ir_label(body->fn, block); ref < ir_terminator(body->fn, block); ref++)
        if (c_is_statement(body, ref))
            print_statement(self, ref);
    print_terminator(self, block);
}

/* Variables and labels are known only at the end, so the statements go to a buffer first. */
void c_print_blocks(Body *body, GString *out)
{
    IrFunc *fn = body->fn;
    uint32_t count = ir_block_count(fn);
    Printer self = {body, g_string_truncate(body->c->body, 0),
                    .label_offsets = ir_per_block(fn, size_t),
                    .is_jumped_to = ir_per_block(fn, bool), .copier = c_copier_new(body)};
    self.open[0].end = count;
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
    c_print_declarations(body, out);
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
