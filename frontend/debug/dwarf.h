/* Reads line tables, and which variables live in wasm locals, from DWARF 2 to 5. An address is an
 * offset into the contents of the code section. */
#pragma once

#include "support/bytes.h"
#include "support/diag.h"
#include "support/vec.h"

typedef struct {
    const char *name;
    Bytes contents;
} DwarfSection;

typedef struct {
    VEC(DwarfSection) sections;
    size_t size; /* of those sections together */
    size_t code_size;
    bool is_64_bit;
} DwarfInput;

typedef enum {
    DWARF_FILE,     /* `text` names the file of the lines that follow */
    DWARF_LINE,     /* the code from `address` on is of line `number` */
    DWARF_VARIABLE, /* in the function at `address`, local `number` holds the variable `text` */
    DWARF_ERROR     /* `text` says what is wrong; the visitor never gets one */
} DwarfRecordKind;

typedef struct {
    DwarfRecordKind kind;
    uint32_t address, number;
    Bytes text;
} DwarfRecord;

typedef void (*DwarfVisitor)(void *context, const DwarfRecord *record);

bool dwarf_read(const DwarfInput *input, DwarfVisitor visit, void *context, Diag *diag);

/* line_program.c */
typedef struct {
    uint64_t address, file, line;
    bool is_end; /* of a sequence */
} LineRow;

typedef struct {
    Bytes code, operand_counts;
    uint8_t line_range, opcode_base;
    int8_t line_base;
    LineRow row;
} LineProgram;

/* A damaged table gives wrong rows, but nothing worse. */
LineProgram line_program_open(Bytes section, uint64_t offset);
/* Runs until `row` is the next row. Returns false if there is none. */
bool line_program_next(LineProgram *self);
