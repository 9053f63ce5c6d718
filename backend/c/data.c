/* Segments, and the memory's initial contents. */
#include "backend/c/c_module.h"

enum {
    LONGEST_PIECE = 4000,
    /* A new piece costs about this much flash, so a shorter run of zeros stays in. */
    LONGEST_GAP = 16,
    BYTES_A_LINE = 32,
    ELEMENTS_A_LINE = 4
};

void c_put_elements(const CModule *c, GString *out, const Numbers *items)
{
    put(out, items->count ? "{" : "{NULL");
    VEC_EACH (i, items) {
        put(out, i % ELEMENTS_A_LINE ? " " : "\n\t");
        if (ir_symbol(c->module, items->at[i])->kind == IR_FUNCTION)
            putf(out, "(laksa_ref)&ref%s,", c->names[items->at[i]]);
        else
            put(out, "NULL,");
    }
    put(out, "};\n");
}

static bool holds_globals(const CModule *c, const IrSymbol *segment)
{
    VEC_EACH (i, &segment->items)
        if (ir_symbol(c->module, segment->items.at[i])->kind == IR_GLOBAL)
            return true;
    return false;
}

static void print_segment(CModule *c, uint32_t id)
{
    const IrSymbol *segment = ir_symbol(c->module, id);
    GString *out = c->out;
    if (segment->items.count) {
        putf(out, "static %slaksa_ref items%s[] = ", holds_globals(c, segment) ? "" : "const ",
             c->names[id]);
        c_put_elements(c, out, &segment->items);
    } else if (segment->contents.size && !(segment->flags & IR_PLACED)) {
        putf(out, "static const u8 items%s[] = {", c->names[id]);
        for (size_t i = 0; i < segment->contents.size; i++) {
            put(out, i % BYTES_A_LINE ? "" : "\n\t");
            put_unsigned(out, (unsigned char)segment->contents.data[i]);
            put_char(out, ',');
        }
        put(out, "};\n");
    }
    c_define(c, "laksa_segment ", "", c->names[id], "");
    put(out, ";\n");
}

void c_print_segments(CModule *c)
{
    IR_EACH_SYMBOL (id, c->module, IR_ANY_SYMBOL)
        if (ir_symbol(c->module, id)->kind >= IR_ELEMENTS &&
            ir_symbol(c->module, id)->flags & IR_REFERENCED)
            print_segment(c, id);
}

typedef struct {
    GString *out;
    uint32_t address;
    size_t size;
    char bytes[LONGEST_PIECE];
} Piece;

static void flush(Piece *piece)
{
    if (!piece->size)
        return;
    put(piece->out, "\t{");
    put_unsigned(piece->out, piece->address);
    put(piece->out, ", ");
    put_unsigned(piece->out, piece->size);
    put(piece->out, ", ");
    c_put_string(piece->out, (Bytes){piece->bytes, piece->size});
    put(piece->out, "},\n");
    piece->size = 0;
}

static void add_byte(Piece *piece, uint32_t address, char byte)
{
    size_t place = address - piece->address;
    if (!piece->size || place > piece->size + LONGEST_GAP || place >= LONGEST_PIECE) {
        flush(piece);
        piece->address = address;
        place = 0;
    }
    while (piece->size < place)
        piece->bytes[piece->size++] = '\0';
    piece->bytes[piece->size++] = byte;
}

void c_print_image(CModule *c, GString *out)
{
    /* From here up the memory is still zero, so zeros need not be written. */
    uint64_t untouched = ir_symbol(c->module, c->memory)->flags & IR_IMPORTED ? UINT64_MAX : 0;
    Piece piece = {.out = out};

    put(out, "\nstatic const laksa_piece laksa_image[] = {\n");
    IR_EACH_SYMBOL (id, c->module, IR_DATA) {
        const IrSymbol *segment = ir_symbol(c->module, id);
        if (!(segment->flags & IR_PLACED))
            continue;
        uint32_t start = ir_constant(c->module, segment->value)->a;
        bool overwrites = start < untouched;
        if (overwrites)
            flush(&piece);
        for (uint32_t i = 0; i < segment->contents.size; i++)
            if (overwrites || segment->contents.data[i])
                add_byte(&piece, start + i, segment->contents.data[i]);
        if (overwrites)
            flush(&piece);
        untouched = MAX(untouched, start + segment->contents.size);
    }
    flush(&piece);
    put(out, "\t{0, 0, NULL}\n};\n");
}
