/* Prints blocks in their order, with if, else and for wrapped round the runs that have that shape.
 *
 * Every variable is declared at the top, so a goto may enter or leave any braces: they change how
 * the code reads, never what it does. What does not fit the braces that are open stays a goto.
 */
#include "backend/body/copies.h"

enum {
    DEEPEST_NESTING = 10,
    LONGEST_IF = 24, /* in blocks; a longer skip reads better as a goto */
    NOWHERE = 0      /* nothing branches to the entry */
};

typedef struct {
    uint32_t end;      /* the block before which it closes */
    uint32_t falls_to; /* the block that running off its end gets to */
    uint32_t else_end; /* 0 without an else */
    /* Of the innermost loop, this one included: */
    uint32_t continues_to, breaks_to;
} Braces;

typedef struct {
    Body *body;
    GString *out;
    Braces open[DEEPEST_NESTING + 2];
    uint32_t depth;
    size_t *label_places; /* by block, in `out` */
    bool *is_jumped_to;
    Copier copier;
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

/* Where control gets to from just before block `end`. */
static uint32_t after(Printer *self, uint32_t end)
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
    c_put_copies(&self->copier, edge, indent_of(self));
    if (target != falls_to) {
        begin_line(self);
        put_jump(self, target);
    }
}

/* After "if (...)" or a case label. */
static void take_edge_nested(Printer *self, uint32_t edge, bool braced)
{
    if (!c_has_copies(self->body, edge)) {
        put_char(self->out, ' ');
        put_jump(self, ir_edge(self->body->fn, edge)->block);
        return;
    }
    put(self->out, braced ? " {\n" : "\n");
    self->extra_indent++;
    take_edge(self, edge, NOWHERE);
    self->extra_indent--;
    if (braced)
        put_line(self, "}");
}

static void open_braces(Printer *self, uint32_t end, uint32_t falls_to, uint32_t else_end)
{
    Braces braces = {end, falls_to, else_end, top(self)->continues_to, top(self)->breaks_to};
    self->open[++self->depth] = braces;
}

/* Where braces that begin after `block` must end for running off them to reach `target`. */
static uint32_t end_for(Printer *self, uint32_t block, uint32_t target)
{
    uint32_t end = target == top(self)->falls_to ? top(self)->end
                   : target < top(self)->end     ? target
                                                 : 0;
    return end > block + 1 && end - block <= LONGEST_IF ? end : 0;
}

static bool open_if(Printer *self, uint32_t block, uint32_t target)
{
    const IrFunc *fn = self->body->fn;
    uint32_t end = self->depth < DEEPEST_NESTING ? end_for(self, block, target) : 0;
    if (!end)
        return false;
    const IrOp *last = ir_op(fn, ir_terminator(fn, end - 1));
    bool may_have_else = end == target && end != top(self)->end && last->code == IR_BR &&
                         ir_predecessor_count(&self->body->cfg, target) == 1;
    uint32_t join = may_have_else ? ir_edge(fn, last->b)->block : NOWHERE;
    uint32_t else_end = join ? end_for(self, end - 1, join) : 0;
    open_braces(self, end, else_end ? join : target, else_end);
    return true;
}

static void print_cond_br(Printer *self, uint32_t block, const IrOp *op)
{
    const IrFunc *fn = self->body->fn;
    uint32_t falls_to = after(self, block + 1);
    bool swapped = ir_edge(fn, op->b)->block == falls_to;
    uint32_t away = op->b + swapped;
    uint32_t onward = op->b + !swapped;

    begin_line(self);
    put(self->out, "if (");
    bool nests = ir_edge(fn, onward)->block == block + 1 && !c_has_copies(self->body, away) &&
                 open_if(self, block, ir_edge(fn, away)->block);
    c_put_condition(self->body, op->a, swapped != nests);
    put(self->out, nests ? ") {\n" : ")");
    if (!nests)
        take_edge_nested(self, away, true);
    take_edge(self, onward, after(self, block + 1));
}

static void print_switch(Printer *self, uint32_t block, const IrOp *op)
{
    IrFunc *fn = self->body->fn;
    uint32_t case_count = ir_case_count(fn, op);
    uint32_t *first = arena_array(&fn->scratch, uint32_t, ir_edge_count(fn, op)); /* plus 1 */
    uint32_t *next = arena_array(&fn->scratch, uint32_t, case_count);
    for (uint32_t i = case_count; i--;) {
        next[i] = first[ir_case(fn, op, i).edge];
        first[ir_case(fn, op, i).edge] = i + 1;
    }

    begin_line(self);
    put(self->out, "switch (");
    c_put_value(self->body, op->a);
    put(self->out, ") {\n");
    self->in_switch = true;
    for (uint32_t edge = 1; edge < ir_edge_count(fn, op); edge++) {
        uint32_t printed = 0;
        for (uint32_t i = first[edge]; i; i = next[i - 1], printed++) {
            put(self->out, printed % 8 ? " " : printed ? "\n" : "");
            if (printed % 8 == 0)
                begin_line(self);
            put(self->out, "case ");
            c_put_number(self->out, ir_type_of(fn, op->a), ir_case(fn, op, i - 1).value, false);
            put_char(self->out, ':');
        }
        take_edge_nested(self, op->b + edge, false);
    }
    self->in_switch = false;
    put_line(self, "}");
    take_edge(self, op->b, after(self, block + 1));
}

/* The result comes first, since working it out may trap. */
static void print_noted_return(Printer *self, const IrOp *op)
{
    const IrFunc *fn = self->body->fn;
    begin_line(self);
    if (!op->a) {
        put(self->out, "LAKSA_LEAVE();\n");
        put_line(self, "return;");
        return;
    }
    self->returns_value = true;
    put(self->out, "{ ");
    c_put_value_type(self->body->c, self->out, ir_signature_of(fn->module, fn->symbol)->results[0]);
    put(self->out, "r0 = ");
    c_put_value(self->body, ir_list(fn, op->a).at[0]);
    put(self->out, "; LAKSA_LEAVE(); return r0; }\n");
}

static void print_terminator(Printer *self, uint32_t block)
{
    const IrFunc *fn = self->body->fn;
    const IrOp *op = ir_op(fn, ir_terminator(fn, block));
    if (op->code == IR_BR) {
        take_edge(self, op->b, after(self, block + 1));
    } else if (op->code == IR_COND_BR) {
        print_cond_br(self, block, op);
    } else if (op->code == IR_SWITCH) {
        print_switch(self, block, op);
    } else if (op->code == IR_TRAP) {
        begin_line(self);
        c_put_trap(self->out, op->a);
        put_char(self->out, '\n');
    } else if (self->body->notes_name) {
        print_noted_return(self, op);
    } else if (op->a) {
        begin_line(self);
        self->returns_value = true;
        put(self->out, "return ");
        c_put_value(self->body, ir_list(fn, op->a).at[0]);
        put(self->out, ";\n");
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
    self->label_places[block] = self->out->len;

    uint32_t end = body->cfg.loop_end[block] + 1;
    if (end > 1 && end <= top(self)->end && self->depth < DEEPEST_NESTING) {
        put_line(self, "for (;;) {");
        Braces loop = {end, block, 0, block, after(self, end)};
        self->open[++self->depth] = loop;
    }
    for (IrRef ref = ir_label(body->fn, block); ref < ir_terminator(body->fn, block); ref++) {
        const IrOp *op = &body->fn->code.ops.at[ref];
        if (body->statement[ref] != ref || ir_effects(op) & (FX_MARKER | FX_PINNED) ||
            c_is_place(op))
            continue;
        begin_line(self);
        c_put_statement(body, ref);
        put_char(self->out, '\n');
    }
    print_terminator(self, block);
}

/* Variables and labels are known only at the end, so the statements go to a buffer first. */
void c_print_blocks(Body *body, GString *out)
{
    IrFunc *fn = body->fn;
    uint32_t count = ir_block_count(fn);
    Printer self = {body, g_string_truncate(body->c->body, 0),
                    .label_places = ir_per_block(fn, size_t),
                    .is_jumped_to = ir_per_block(fn, bool), .copier = c_copier(body)};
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
        put_bytes(out, self.out->str + copied, self.label_places[block] - copied);
        copied = self.label_places[block];
        put_char(out, 'L');
        put_unsigned(out, block);
        put(out, ":;\n");
    }
    put_bytes(out, self.out->str + copied, self.out->len - copied);
    c_copier_free(&self.copier);
}
