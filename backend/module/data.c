/* Segments, and the memory's initial contents. */
#include "backend/module/c_module.h"

#include <stdlib.h>

enum {
    LONGEST_PIECE = 4000,

    BYTES_A_LINE = 32,
    ELEMENTS_A_LINE = 4
};

void c_print_elements(const CModule *c, const char *role, uint32_t id)
{
    const Numbers *items = &ir_symbol(c->module, id)->items;
    GString *out = c->out;
    putf(out, "static const laksa_ref %s%s[] = {%s", role, c->names[id],
         items->count ? "" : "NULL");
    VEC_EACH (i, items) {
        put(out, i % ELEMENTS_A_LINE ? " " : "\n\t");
        if (ir_symbol(c->module, items->at[i])->kind == IR_FUNCTION)
            putf(out, "(laksa_ref)&ref%s,", c->names[items->at[i]]);
        else
            put(out, "NULL,");
    }
    put(out, "};\n");
}

static void put_byte_list(GString *out, Bytes bytes)
{
    put(out, bytes.size ? " = {" : " = {0");
    for (size_t i = 0; i < bytes.size; i++) {
        put(out, i % BYTES_A_LINE ? "" : "\n\t");
        put_unsigned(out, (unsigned char)bytes.data[i]);
        put_char(out, ',');
    }
    put(out, "};\n");
}

void c_print_segment_items(CModule *c, uint32_t id)
{
    const IrSymbol *segment = ir_symbol(c->module, id);
    bool holds_globals = ir_holds_globals(c->module, segment);
    if (segment->items.count) {
        c_print_elements(c, holds_globals ? "known" : "items", id);
    } else if (segment->bytes.size && !(segment->flags & IR_PLACED)) {
        putf(c->out, "static const u8 items%s[]", c->names[id]);
        c_put_section(c, c->out, segment);
        put_byte_list(c->out, segment->bytes);
    }
    if (holds_globals)
        c_define_state(c, id, "laksa_ref ", "items", c->names[id], segment->items.count);
}

#define EACH_PLACED(id, c)                    \
    IR_EACH_SYMBOL (id, (c)->module, IR_DATA) \
        if (ir_symbol((c)->module, id)->flags & IR_PLACED)

static uint32_t start_of(const CModule *c, uint32_t segment)
{
    return ir_constant(c->module, ir_symbol(c->module, segment)->offset)->number.low;
}

static int by_address(const void *left, const void *right)
{
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

/* The blocks that hold a byte which is not zero, in order. */
static Numbers find_blocks(const CModule *c)
{
    Numbers blocks = {0};
    EACH_PLACED (id, c) {
        Bytes contents = ir_symbol(c->module, id)->bytes;
        for (uint32_t i = 0; i < contents.size; i++) {
            uint32_t block = (start_of(c, id) + i) / IR_BLOCK * IR_BLOCK;
            if (contents.data[i] && (!blocks.count || vec_last(&blocks) != block))
                vec_push(&blocks, block);
        }
    }
    if (blocks.count)
        qsort(blocks.at, blocks.count, sizeof *blocks.at, by_address);
    return blocks;
}

/* As the runtime's laksa_image_piece. */
typedef struct {
    uint32_t address, offset;
} ImagePiece;

void c_require_array(const CModule *c, uint32_t size, const char *what)
{
    if (size > INT16_MAX)
        putf(c->shared,
             "#if PTRDIFF_MAX < %u\n#error \"this target has no array as large as the module's "
             "%s\"\n#endif\n",
             size, what);
}

void c_print_pooled_image(CModule *c)
{
    VEC(ImagePiece) pieces = {0};
    vec_push(&pieces, (ImagePiece){0});
    uint32_t end = 0, size = 0;
    Numbers blocks = find_blocks(c);
    VEC_EACH (i, &blocks) {
        if (blocks.at[i] > (uint64_t)end + (size ? C_LONGEST_POOLED_GAP : 0))
            vec_push(&pieces, ((ImagePiece){end = blocks.at[i], size}));
        size += blocks.at[i] + IR_BLOCK - end;
        end = blocks.at[i] + IR_BLOCK;
    }
    vec_push(&pieces, ((ImagePiece){UINT32_MAX, size}));
    vec_free(&blocks);

    g_autofree char *bytes = g_malloc0((size_t)size + 1);
    EACH_PLACED (id, c) {
        Bytes contents = ir_symbol(c->module, id)->bytes;
        const ImagePiece *piece = pieces.at;
        for (uint32_t count = pieces.count; count > 1; count -= count / 2)
            piece += piece[count / 2].address <= start_of(c, id) ? count / 2 : 0;
        for (uint32_t i = 0, address = start_of(c, id); i < contents.size; i++, address++) {
            piece += address == piece[1].address;
            if (address - piece->address < piece[1].offset - piece->offset)
                bytes[piece->offset + (address - piece->address)] = contents.data[i];
        }
    }
    c_require_array(c, size + IR_ZEROS_SIZE, "initial data");
    g_autofree char *length = g_strdup_printf("[%uul + LAKSA_ZEROS_SIZE]", size);
    c_define(c, "LAKSA_ALIGNED const u8 ", "", "laksa_image", length);
    c_put_section(c, c->out, ir_symbol(c->module, ir_next_symbol(c->module, 0, IR_DATA)));
    put_byte_list(c->out, (Bytes){bytes, size});
    g_autofree char *count = g_strdup_printf("[%u]", pieces.count);
    c_define(c, "const laksa_image_piece ", "", "laksa_pieces", count);
    put(c->out, " = {\n");
    VEC_EACH (i, &pieces)
        putf(c->out, "\t{%#xul, %u},\n", pieces.at[i].address, pieces.at[i].offset);
    put(c->out, "};\n");
    vec_free(&pieces);
}

typedef struct {
    CModule *c;
    GString *rows;
    const IrSymbol *segment;
    uint32_t address, count;
    size_t size;
    char bytes[LONGEST_PIECE]; /* zero from `size` on */
} Piece;

static void flush(Piece *piece)
{
    if (!piece->size)
        return;
    GString *rows = piece->rows;
    put(rows, "\t{");
    put_unsigned(rows, piece->address);
    put(rows, ", ");
    put_unsigned(rows, piece->size);
    put(rows, ", ");
    /* A string literal cannot be given a section, so there the piece becomes an array. */
    GString *out = piece->segment->section ? piece->c->out : rows;
    if (out != rows) {
        putf(rows, "laksa_piece%u", piece->count);
        putf(out, "static const char laksa_piece%u[]", piece->count++);
        c_put_section(piece->c, out, piece->segment);
        put(out, " = ");
    }
    c_put_string(out, (Bytes){piece->bytes, piece->size});
    put(out, out != rows ? ";\n" : "");
    put(rows, "},\n");
    memset(piece->bytes, 0, piece->size);
    piece->size = 0;
}

static void add_byte(Piece *piece, uint32_t address, char byte)
{
    size_t place = address - piece->address;
    if (!piece->size || place > piece->size + C_LONGEST_GAP || place >= LONGEST_PIECE) {
        flush(piece);
        piece->address = address;
        place = 0;
    }
    piece->bytes[place] = byte;
    piece->size = place + 1;
}

void c_print_image(CModule *c)
{
    /* From here up the memory is still zero, so zeros need not be written. */
    uint64_t untouched = ir_symbol(c->module, c->memory)->flags & IR_IMPORTED ? UINT64_MAX : 0;
    g_autoptr(GString) rows = g_string_new(NULL);
    Piece piece = {c, .rows = rows};

    put_char(c->out, '\n');
    EACH_PLACED (id, c) {
        const IrSymbol *segment = piece.segment = ir_symbol(c->module, id);
        uint32_t start = start_of(c, id);
        bool overwrites = start < untouched;
        if (overwrites)
            flush(&piece);
        for (uint32_t i = 0; i < segment->bytes.size; i++)
            if (overwrites || segment->bytes.data[i])
                add_byte(&piece, start + i, segment->bytes.data[i]);
        if (overwrites)
            flush(&piece);
        untouched = MAX(untouched, start + segment->bytes.size);
    }
    flush(&piece);
    put(c->out, "static const laksa_piece laksa_image[] = {\n");
    put_bytes(c->out, rows->str, rows->len);
    put(c->out, "\t{0, 0, NULL}\n};\n");
}
