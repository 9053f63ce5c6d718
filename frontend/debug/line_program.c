/* Runs the program of a DWARF line table, which yields its rows (DWARF 5, section 6.2).
 *
 * libdwarf can do this too, but in DWARF 5 it begins each sequence in file 0, where the standard
 * says 1. It then takes the lines of a unit's first header for lines of its main file.
 */
#include "frontend/debug/dwarf.h"

#include <libdwarf/dwarf.h>

static Bytes take_bytes(Bytes *rest, uint64_t size)
{
    Bytes taken = {rest->data, MIN(size, rest->size)};
    *rest = (Bytes){rest->data + taken.size, rest->size - taken.size};
    return taken;
}

/* What is cut off reads as zeros. */
static uint64_t take_number(Bytes *rest, size_t size)
{
    uint64_t number = 0;
    Bytes taken = take_bytes(rest, MIN(size, sizeof number));
    memcpy(&number, taken.data, taken.size);
    return GUINT64_FROM_LE(number);
}

static uint64_t take_leb128(Bytes *rest, bool is_signed)
{
    uint64_t number = 0, byte = 0x80, weight = 1;
    for (; byte & 0x80; weight <<= 7) {
        byte = take_number(rest, 1);
        number += (byte & 0x7f) * weight;
    }
    return is_signed && byte & 0x40 ? number - weight : number;
}

LineProgram line_program_open(Bytes section, uint64_t offset)
{
    take_bytes(&section, offset);
    uint64_t size = take_number(&section, 4);
    bool is_dwarf64 = size == UINT32_MAX;
    LineProgram self = {take_bytes(&section, is_dwarf64 ? take_number(&section, 8) : size),
                        .row.is_end = true};
    uint64_t version = take_number(&self.code, 2);
    take_bytes(&self.code, version < 5 ? 0 : 2); /* the sizes of an address and a segment */
    Bytes header = take_bytes(&self.code, take_number(&self.code, is_dwarf64 ? 8 : 4));
    take_bytes(&header, version < 4 ? 2 : 3); /* the unit of code, a byte in wasm, and is_stmt */
    self.line_base = (int8_t)take_number(&header, 1);
    self.line_range = (uint8_t)take_number(&header, 1);
    self.opcode_base = (uint8_t)take_number(&header, 1);
    self.operand_counts = header;
    return self;
}

/* Each of these returns whether the instruction completes a row. */
static bool run_extended(LineRow *row, Bytes instruction)
{
    uint64_t opcode = take_number(&instruction, 1);
    if (opcode == DW_LNE_set_address)
        row->address = take_number(&instruction, instruction.size);
    return row->is_end = opcode == DW_LNE_end_sequence;
}

static bool run_instruction(LineProgram *self, uint8_t opcode)
{
    Bytes *code = &self->code;
    LineRow *row = &self->row;
    if (opcode >= self->opcode_base) {
        uint64_t advance = (uint64_t)opcode - self->opcode_base;
        row->address += advance / self->line_range;
        row->line += (uint64_t)self->line_base + advance % self->line_range;
        return true;
    }
    if (!opcode)
        return run_extended(row, take_bytes(code, take_leb128(code, false)));
    if (opcode == DW_LNS_advance_pc)
        row->address += take_leb128(code, false);
    else if (opcode == DW_LNS_const_add_pc)
        row->address += (255U - self->opcode_base) / self->line_range;
    else if (opcode == DW_LNS_fixed_advance_pc)
        row->address += take_number(code, 2);
    else if (opcode == DW_LNS_advance_line)
        row->line += take_leb128(code, true);
    else if (opcode == DW_LNS_set_file)
        row->file = take_leb128(code, false);
    else if (opcode <= self->operand_counts.size)
        for (uint8_t count = (uint8_t)self->operand_counts.data[opcode - 1]; count; count--)
            take_leb128(code, false);
    return opcode == DW_LNS_copy;
}

bool line_program_next(LineProgram *self)
{
    if (self->row.is_end)
        self->row = (LineRow){.file = 1, .line = 1};
    while (self->code.size && self->line_range)
        if (run_instruction(self, (uint8_t)take_number(&self->code, 1)))
            return true;
    return false;
}
