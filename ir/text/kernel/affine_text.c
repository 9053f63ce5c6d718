/* Affine maps and integer sets as text, in and out. */
#include "ir/text/parser.h"
#include "ir/text/printer.h"

enum {
    MAX_DEPTH = 200
};

static const char *const operators[] = {[IR_TERM_ADD] = "+",
                                        [IR_TERM_MULTIPLY] = "*",
                                        [IR_TERM_MOD] = "mod",
                                        [IR_TERM_FLOORDIV] = "floordiv",
                                        [IR_TERM_CEILDIV] = "ceildiv"};

typedef struct {
    Scanner *scanner;
    OpState *state; /* of the op that has the map */
    IrTerms terms;
    GPtrArray *names; /* in a map: the dimensions, then the symbols */
    uint32_t dimension_count;
    Numbers values[2]; /* in subscripts: the dimensions, and the symbols */
    uint32_t depth;
} Reader;

static void push(Reader *self, IrTermKind kind, int64_t number)
{
    if (self->terms.count == IR_MAX_TERMS)
        scan_error(self->scanner, self->state->start, "an affine map has at most %d terms",
                   IR_MAX_TERMS);
    vec_push(&self->terms, ((IrTerm){kind, number}));
}

static void push_operator(Reader *self, IrTermKind kind)
{
    if (scan_failed(self->scanner))
        return;
    IrTerm *right = &vec_last(&self->terms);
    if (kind >= IR_TERM_MOD && right->kind == IR_TERM_NUMBER && right->number <= 0)
        scan_error(self->scanner, self->state->start,
                   "the divisor of %s must be positive, and is %" G_GINT64_FORMAT, operators[kind],
                   right->number);
    if (kind >= IR_TERM_MOD || right->kind != IR_TERM_NUMBER || right[-1].kind != IR_TERM_NUMBER) {
        push(self, kind, 0);
        return;
    }
    uint64_t a = (uint64_t)right[-1].number;
    uint64_t b = (uint64_t)right->number;
    right[-1].number = (int64_t)(kind == IR_TERM_ADD ? a + b : a * b);
    self->terms.count--;
}

static void negate(Reader *self)
{
    push(self, IR_TERM_NUMBER, -1);
    push_operator(self, IR_TERM_MULTIPLY);
}

static void read_operand(Reader *self)
{
    Scanner *scanner = self->scanner;
    const char *place = scanner->at;
    if (!self->names) {
        bool is_symbol = scan_accept(scanner, "symbol(");
        IrRef value = code_parse_value(self->state->parser);
        push(self, IR_TERM_DIMENSION + is_symbol, self->values[is_symbol].count);
        vec_push(&self->values[is_symbol], value);
        if (is_symbol)
            scan_expect(scanner, ")");
        return;
    }
    const char *name = scan_identifier(scanner);
    guint index = 0;
    if (!g_ptr_array_find_with_equal_func(self->names, name, g_str_equal, &index))
        scan_error(scanner, place, "'%s' is no dimension or symbol of this map", name);
    bool is_symbol = index >= self->dimension_count;
    push(self, IR_TERM_DIMENSION + is_symbol, is_symbol ? index - self->dimension_count : index);
}

static void read_sum(Reader *self);

static void read_factor(Reader *self)
{
    Scanner *scanner = self->scanner;
    if (++self->depth > MAX_DEPTH) {
        scan_error(scanner, scanner->at, "an affine expression nests at most %d deep", MAX_DEPTH);
    } else if (scan_accept(scanner, "-")) {
        read_factor(self);
        negate(self);
    } else if (scan_accept(scanner, "(")) {
        read_sum(self);
        scan_expect(scanner, ")");
    } else if (g_ascii_isdigit(scan_peek(scanner))) {
        push(self, IR_TERM_NUMBER, scan_i64(scanner));
    } else {
        read_operand(self);
    }
    self->depth--;
}

static void read_product(Reader *self)
{
    read_factor(self);
    for (IrTermKind kind = IR_TERM_MULTIPLY; kind <= IR_TERM_CEILDIV; kind++) {
        if (scan_accept(self->scanner, operators[kind])) {
            read_factor(self);
            push_operator(self, kind);
            kind = IR_TERM_ADD; /* The next operator may be any of them again. */
        }
    }
}

static void read_sum(Reader *self)
{
    read_product(self);
    for (char sign; (sign = scan_peek(self->scanner)) == '+' || sign == '-';) {
        self->scanner->at++;
        read_product(self);
        if (sign == '-')
            negate(self);
        push_operator(self, IR_TERM_ADD);
    }
}

static void read_constraint(Reader *self)
{
    read_sum(self);
    bool is_equality = scan_accept(self->scanner, "==");
    if (!is_equality && scan_accept(self->scanner, "<=")) {
        negate(self);
        read_sum(self);
    } else {
        if (!is_equality)
            scan_expect(self->scanner, ">=");
        read_sum(self);
        negate(self);
    }
    if (!scan_failed(self->scanner) && vec_last(&self->terms).kind == IR_TERM_NUMBER &&
        !vec_last(&self->terms).number)
        self->terms.count--;
    else
        push_operator(self, IR_TERM_ADD);
    push(self, is_equality ? IR_TERM_ZERO_RESULT : IR_TERM_RESULT, 0);
}

static void read_names(Reader *self, const char *opening, const char *closing)
{
    SCAN_EACH (i, self->scanner, opening, closing) {
        g_ptr_array_add(self->names, g_strdup(scan_identifier(self->scanner)));
        if (i == IR_MAX_TERMS)
            scan_error(self->scanner, self->state->start, "the affine map has too many operands");
    }
}

static IrMap keep(Reader *self, uint32_t dimension_count, uint32_t symbol_count)
{
    self->terms.count *= !scan_failed(self->scanner);
    return ir_keep_map(self->scanner->module, dimension_count, symbol_count, &self->terms);
}

IrMap read_bare_map(OpState *state, bool is_set)
{
    Scanner *scanner = state->scanner;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Reader self = {scanner, state, .names = names};
    read_names(&self, "(", ")");
    self.dimension_count = names->len;
    if (scan_peek(scanner) == '[')
        read_names(&self, "[", "]");
    SCAN_EACH (i, scanner, is_set ? ": (" : "-> (", ")") {
        (is_set ? read_constraint : read_sum)(&self);
        if (!is_set)
            push(&self, IR_TERM_RESULT, 0);
    }
    return keep(&self, self.dimension_count, names->len - self.dimension_count);
}

IrMap read_map(OpState *state, bool is_set)
{
    Scanner *scanner = state->scanner;
    const char *after = scan_enter_alias(scanner);
    scan_expect(scanner, is_set ? "affine_set<" : "affine_map<");
    IrMap map = read_bare_map(state, is_set);
    scan_expect(scanner, ">");
    scan_resume(scanner, after);
    return map;
}

IrMap read_subscripts(OpState *state, bool only_one)
{
    Reader self = {.scanner = state->scanner, .state = state};
    for (bool goes_on = scan_peek(self.scanner) != ']'; goes_on;
         goes_on = !only_one && scan_accept(self.scanner, ",")) {
        read_sum(&self);
        push(&self, IR_TERM_RESULT, 0);
    }
    for (size_t kind = 0; kind < 2; kind++) {
        VEC_EACH (i, &self.values[kind])
            vec_push(&state->operands, self.values[kind].at[i]);
        vec_free(&self.values[kind]);
    }
    return keep(&self, self.values[0].count, self.values[1].count);
}

typedef struct {
    char *text;
    IrTermKind kind; /* of its outermost term */
} Printed;

static char *spell_operand(const IrMap *map, const IrTerm *term, char *const *names)
{
    bool is_symbol = term->kind == IR_TERM_SYMBOL;
    if (term->kind == IR_TERM_NUMBER)
        return g_strdup_printf("%" G_GINT64_FORMAT, term->number);
    if (!names)
        return g_strdup_printf("%c%" G_GINT64_FORMAT, is_symbol ? 's' : 'd', term->number);
    return is_symbol ? g_strdup_printf("symbol(%s)", names[map->dimension_count + term->number])
                     : g_strdup(names[term->number]);
}

static char *spell_operation(Printed left, IrTermKind kind, Printed right)
{
    g_autofree char *first = left.text;
    g_autofree char *second = right.text;
    bool wraps_left = kind != IR_TERM_ADD && left.kind == IR_TERM_ADD;
    bool wraps_right = right.kind >= IR_TERM_ADD && (kind != IR_TERM_ADD || right.kind == kind);
    return g_strconcat(wraps_left ? "(" : "", first, wraps_left ? ") " : " ", operators[kind],
                       wraps_right ? " (" : " ", second, wraps_right ? ")" : "", NULL);
}

void ir_put_map_results(GString *out, const IrMap *map, char *const *names, bool is_set)
{
    g_autofree Printed *stack = g_new(Printed, map->term_count + 1);
    Printed *top = stack;
    const char *separator = "";
    for (const IrTerm *term = map->terms; term < map->terms + map->term_count; term++) {
        if (term->kind < IR_TERM_ADD) {
            *++top = (Printed){spell_operand(map, term, names), term->kind};
        } else if (term->kind < IR_TERM_RESULT) {
            top--;
            *top = (Printed){spell_operation(top[0], term->kind, top[1]), term->kind};
        } else {
            g_autofree char *result = top--->text;
            putf(out, "%s%s%s", separator, result,
                 term->kind == IR_TERM_ZERO_RESULT ? " == 0"
                 : is_set                          ? " >= 0"
                                                   : "");
            separator = ", ";
        }
    }
}

void ir_put_bare_map(GString *out, const IrMap *map, bool is_set)
{
    put_char(out, '(');
    for (uint32_t i = 0; i < map->dimension_count; i++)
        putf(out, "%sd%u", i ? ", " : "", i);
    put_char(out, ')');
    for (uint32_t i = 0; i < map->symbol_count; i++)
        putf(out, "%ss%u%s", i ? ", " : "[", i, i + 1 == map->symbol_count ? "]" : "");
    put(out, is_set ? " : (" : " -> (");
    ir_put_map_results(out, map, NULL, is_set);
    put_char(out, ')');
}

void ir_put_map(GString *out, const IrMap *map, bool is_set)
{
    put(out, is_set ? "affine_set<" : "affine_map<");
    ir_put_bare_map(out, map, is_set);
    put_char(out, '>');
}
