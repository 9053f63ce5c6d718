/* Under -g, ties each line of a function's C to a line of the source.
 *
 * The printers only leave marks: a line that holds "@" and a location. Afterwards the marks become
 * #line directives. A C compiler counts on from a directive, so one is repeated for as long as the
 * source line stays the same.
 */
#include "backend/body/body.h"

#include <stdlib.h>

enum {
    MARK = '@' /* begins no line of C, and a module's own text never holds a raw line break */
};

bool c_share_line(const Body *body, IrRef left, IrRef right)
{
    IrLocation one = ir_location(body->fn, left), other = ir_location(body->fn, right);
    const SourceMap *map = body->c->options.source_map;
    return one && other &&
           source_lines_equal(source_map_line(map, one), source_map_line(map, other));
}

static void put_mark(const Body *body, IrLocation location)
{
    if (location)
        putf(body->out, "%c%u\n", MARK, location);
}

void c_mark_function(const Body *body)
{
    IrLocation location = 0;
    for (IrRef ref = 1; body->c->options.source_map && !location && ref < ir_op_count(body->fn);
         ref++)
        location = ir_location(body->fn, ref);
    put_mark(body, location);
}

void c_mark_op(const Body *body, IrRef ref)
{
    /* A local is located where it is first used, but it gets its first value on entry. */
    if (body->c->options.source_map && !c_initializes_variable(body, ref))
        put_mark(body, ir_location(body->fn, ref));
}

/* A label of C can make code, so it takes the line of the first statement after it. */
void c_mark_block(const Body *body, uint32_t block)
{
    if (!body->c->options.source_map)
        return;
    IrRef first = ir_label(body->fn, block);
    while (!c_is_statement(body, first))
        first++;
    c_mark_op(body, first);
}

void c_mark_statement(const Body *body, IrRef ref)
{
    c_mark_op(body, ref);
    IrLocation location = body->c->options.trap_location ? ir_location(body->fn, ref) : 0;
    if (location && body->expressions[ref].effects & FX_TRAPS) {
        c_begin_line(body);
        putf(body->out, "%s = %u;\n", body->c->options.trap_location, location);
    }
}

void c_expand_marks(const CModule *c, GString *out, size_t start)
{
    g_autofree char *text = g_strdup(out->str + start);
    g_string_truncate(out, start);
    if (c->options.trap_location)
        putf(out, "extern u32 %s;\n", c->options.trap_location);
    SourceLine wanted = {0}, counted = {0};
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (*line == MARK) {
            wanted =
                source_map_line(c->options.source_map, (IrLocation)strtoul(line + 1, NULL, 10));
            continue;
        }
        /* A long string goes on over several lines, and may be the argument of a macro. */
        bool continues_string = line[0] == '\t' && line[1] == '"';
        if (wanted.file && !source_lines_equal(wanted, counted) && !continues_string) {
            c_put_line_directive(out, wanted.line,
                                 wanted.file == counted.file ? NULL : wanted.file);
            counted = wanted;
        }
        put_bytes(out, line, (size_t)(end + 1 - line));
        counted.line++;
    }
}
