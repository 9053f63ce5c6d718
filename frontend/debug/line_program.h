/* Runs the program of a DWARF line table, which yields its rows (DWARF 5, section 6.2).
 *
 * libdwarf can do this too, but in DWARF 5 it begins each sequence in file 0, where the standard
 * says 1. It then takes the lines of a unit's first header for lines of its main file.
 */
#pragma once

#include "support/bytes.h"

#include <stdint.h>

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
