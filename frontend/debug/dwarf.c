/* Nothing has validated these sections, and libdwarf can crash or loop on damaged ones. So it runs
 * in a subprocess, which sends back a list of records. */
#include "frontend/debug/dwarf.h"

#include "support/leb128.h"
#include "support/subprocess.h"

#include <libdwarf/dwarf.h>
#include <libdwarf/libdwarf.h>
#include <setjmp.h>
#include <unistd.h>

enum {
    LONGEST_TEXT = 4095, /* the longest string literal that C99 promises */
    /* Units can share a line table, and variables a list, so damaged DWARF can give records in
     * the square of its size. This is the most bytes of them for a byte of DWARF. */
    MOST_EXPANSION = 256,
    WASM_LOCAL = 0 /* the first operand of DW_OP_WASM_location, when the second is a local */
};

typedef struct {
    const DwarfInput *input;
    FILE *pipe;
    size_t sent;
    Dwarf_Debug dwarf;
    jmp_buf on_error;
    bool has_all_lines;      /* from then on an error only costs names, and is not reported */
    Bytes loclists;          /* that section */
    Dwarf_Half version;      /* of the current unit */
    Dwarf_Off loclists_base; /* where the current unit's part of `loclists` begins */
} Reader;

typedef struct {
    const char *name;
    uint32_t function; /* its address */
} Variable;

/* A record travels as its struct, followed by its text. */
static void send(Reader *self, DwarfRecord record, const char *text)
{
    record.text.size = strnlen(text, LONGEST_TEXT);
    self->sent += sizeof record + record.text.size;
    if (self->sent / MOST_EXPANSION > self->input->size)
        _exit(EXIT_FAILURE);
    (void)fwrite(&record, sizeof record, 1, self->pipe);
    (void)fwrite(text, 1, record.text.size, self->pipe);
}

/* libdwarf calls this on any error, so a call that returns has succeeded or found nothing. */
static void fail(Dwarf_Error error, Dwarf_Ptr reader)
{
    Reader *self = reader;
    if (!self->has_all_lines)
        send(self, (DwarfRecord){.kind = DWARF_ERROR}, dwarf_errmsg(error));
    longjmp(self->on_error, 1);
}

static Bytes section_named(const DwarfInput *input, const char *name)
{
    VEC_EACH (i, &input->sections)
        if (!strcmp(input->sections.at[i].name, name))
            return input->sections.at[i].contents;
    return bytes_of("");
}

/* These show libdwarf the sections. As in ELF, section 0 is empty. */
static DwarfSection section_at(const DwarfInput *input, size_t index)
{
    return index ? input->sections.at[index - 1] : (DwarfSection){.name = ""};
}

static int describe_section(void *input, Dwarf_Half index, Dwarf_Obj_Access_Section *description,
                            G_GNUC_UNUSED int *error)
{
    DwarfSection section = section_at(input, index);
    *description = (Dwarf_Obj_Access_Section){.name = section.name, .size = section.contents.size};
    return DW_DLV_OK;
}

static int load_section(void *input, Dwarf_Half index, Dwarf_Small **data, G_GNUC_UNUSED int *error)
{
    *data = (Dwarf_Small *)section_at(input, index).contents.data;
    return DW_DLV_OK;
}

static Dwarf_Unsigned count_sections(void *input)
{
    return ((const DwarfInput *)input)->sections.count + 1;
}

static Dwarf_Endianness byte_order(G_GNUC_UNUSED void *input)
{
    return DW_OBJECT_LSB;
}

static Dwarf_Small offset_size(G_GNUC_UNUSED void *input)
{
    return sizeof(uint32_t);
}

static Dwarf_Small address_size(void *input)
{
    return ((const DwarfInput *)input)->is_64_bit ? sizeof(uint64_t) : sizeof(uint32_t);
}

/* The linker and wasm-opt keep the DWARF of code that they remove, at address 0 or near -1. */
static bool is_live(const Reader *self, Dwarf_Addr address)
{
    return address && address < self->input->code_size;
}

/* Reads an attribute that points into a section. */
static bool find_offset(Dwarf_Die entry, Dwarf_Half name, Dwarf_Off *offset)
{
    Dwarf_Attribute attribute;
    return dwarf_attr(entry, name, &attribute, NULL) == DW_DLV_OK &&
           dwarf_global_formref(attribute, offset, NULL) == DW_DLV_OK;
}

/* The module may have been built on Windows. */
static bool is_absolute(const char *path)
{
    return *path == '/' || (g_ascii_isalpha(*path) && path[1] == ':');
}

/* Folder 0 is the one that the compiler ran in, and the others may be relative to it. */
static void send_file(Reader *self, Dwarf_Line_Context table, Dwarf_Signed file)
{
    const char *base = NULL, *folder = "", *name;
    Dwarf_Unsigned index;
    Dwarf_Error error;
    if (dwarf_srclines_files_data_b(table, file, &name, &index, NULL, NULL, NULL, &error) ||
        (index && dwarf_srclines_include_dir_data(table, (Dwarf_Signed)index, &folder, &error)))
        fail(error, self);
    dwarf_srclines_comp_dir(table, &base, NULL);
    g_autofree char *path =
        g_build_filename(base && !is_absolute(folder) ? base : "", folder, name, NULL);
    send(self, (DwarfRecord){.kind = DWARF_FILE}, is_absolute(name) ? name : path);
}

static void read_lines(Reader *self, Dwarf_Die unit)
{
    Dwarf_Unsigned version, latest_file = UINT64_MAX;
    Dwarf_Small table_count;
    Dwarf_Line_Context table;
    Dwarf_Off offset;
    if (!find_offset(unit, DW_AT_stmt_list, &offset) ||
        dwarf_srclines_b(unit, &version, &table_count, &table, NULL) != DW_DLV_OK)
        return;
    LineProgram program = line_program_open(section_named(self->input, ".debug_line"), offset);
    const LineRow *row = &program.row;
    for (bool begins = true, is_kept = false; line_program_next(&program); begins = row->is_end) {
        is_kept = begins ? is_live(self, row->address) : is_kept;
        /* Line 0 marks code that belongs to no one line. It stays with the line before it. */
        if (row->is_end || !is_kept || !is_live(self, row->address) || !row->line ||
            row->line > INT32_MAX)
            continue;
        if (row->file != latest_file)
            send_file(self, table, (Dwarf_Signed)row->file);
        latest_file = row->file;
        send(self, (DwarfRecord){DWARF_LINE, (uint32_t)row->address, .number = (uint32_t)row->line},
             "");
    }
    dwarf_srclines_dealloc_b(table);
}

/* The variables of a function that was also inlined have their names in its abstract entry. */
static const char *name_of(const Reader *self, Dwarf_Die variable)
{
    char *name = NULL;
    Dwarf_Off origin;
    if (find_offset(variable, DW_AT_abstract_origin, &origin))
        dwarf_offdie_b(self->dwarf, origin, true, &variable, NULL);
    dwarf_diename(variable, &name, NULL);
    return name;
}

/* libdwarf cannot decode DW_OP_WASM_location, so expressions and their lists are taken as bytes.
 * The one expression that we look for says that the variable's value is in a local. */
static void read_expression(Reader *self, const Variable *variable, const void *data, size_t size)
{
    static const char opening[] = {(char)DW_OP_WASM_location, WASM_LOCAL};
    if (size < sizeof opening || memcmp(data, opening, sizeof opening) != 0)
        return;
    Bytes rest = {(const char *)data + sizeof opening, size - sizeof opening};
    uint32_t local;
    if (leb128_take(&rest, &local) && rest.size == 1 && (uint8_t)*rest.data == DW_OP_stack_value)
        send(self, (DwarfRecord){DWARF_VARIABLE, variable->function, .number = local},
             variable->name);
}

static void read_dwarf4_list(Reader *self, const Variable *variable, Dwarf_Off offset)
{
    Dwarf_Addr low, high;
    Dwarf_Ptr expression;
    Dwarf_Unsigned size;
    while (dwarf_get_loclist_entry(self->dwarf, offset, &high, &low, &expression, &size, &offset,
                                   NULL) == DW_DLV_OK &&
           (low || high))
        read_expression(self, variable, expression, size);
}

static void read_dwarf5_list(Reader *self, const Variable *variable, Dwarf_Off offset)
{
    unsigned entry_size, kind;
    Dwarf_Unsigned low, high, size, expression_offset;
    Dwarf_Small *expression;
    for (; offset < self->loclists.size &&
           dwarf_get_loclist_lle(self->dwarf, 0, offset, self->loclists.size, &entry_size, &kind,
                                 &low, &high, &size, &expression_offset, &expression,
                                 NULL) == DW_DLV_OK &&
           kind != DW_LLE_end_of_list;
         offset += entry_size)
        read_expression(self, variable, expression, size);
}

/* A unit's location lists begin with a table of their offsets. */
static Dwarf_Off offset_of_list(const Reader *self, Dwarf_Unsigned index)
{
    uint32_t offset;
    Dwarf_Off at = self->loclists_base + index * sizeof offset;
    if (at > self->loclists.size || self->loclists.size - at < sizeof offset)
        return self->loclists.size;
    memcpy(&offset, self->loclists.data + at, sizeof offset);
    return self->loclists_base + GUINT32_FROM_LE(offset);
}

static void read_variable(Reader *self, Dwarf_Die entry, uint32_t function)
{
    Variable variable = {name_of(self, entry), function};
    Dwarf_Attribute location;
    if (!variable.name || dwarf_attr(entry, DW_AT_location, &location, NULL) != DW_DLV_OK)
        return;
    Dwarf_Half form = 0;
    Dwarf_Unsigned number;
    Dwarf_Ptr expression;
    dwarf_whatform(location, &form, NULL);
    if (form == DW_FORM_exprloc &&
        dwarf_formexprloc(location, &number, &expression, NULL) == DW_DLV_OK)
        read_expression(self, &variable, expression, number);
    if (form == DW_FORM_loclistx && dwarf_formudata(location, &number, NULL) == DW_DLV_OK)
        read_dwarf5_list(self, &variable, offset_of_list(self, number));
    if (form == DW_FORM_sec_offset && find_offset(entry, DW_AT_location, &number))
        (self->version < 5 ? read_dwarf4_list : read_dwarf5_list)(self, &variable, number);
    dwarf_dealloc_attribute(location);
}

/* `function` is the address of the function that `parent` lies in, or 0. The variables of inlined
 * calls are left out. */
static void read_variables(Reader *self, Dwarf_Die parent, uint32_t function)
{
    Dwarf_Die entry, next;
    for (int found = dwarf_child(parent, &entry, NULL); found == DW_DLV_OK; entry = next) {
        Dwarf_Half tag = 0;
        Dwarf_Addr address;
        dwarf_tag(entry, &tag, NULL);
        if (tag == DW_TAG_subprogram) {
            if (dwarf_lowpc(entry, &address, NULL) == DW_DLV_OK && is_live(self, address))
                read_variables(self, entry, (uint32_t)address);
        } else if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
            if (function)
                read_variable(self, entry, function);
        } else if (tag != DW_TAG_inlined_subroutine) {
            read_variables(self, entry, function);
        }
        found = dwarf_siblingof_b(self->dwarf, entry, true, &next, NULL);
        dwarf_dealloc_die(entry);
    }
}

/* After the last unit, this begins again with the first. */
static bool next_unit(Reader *self, Dwarf_Die *unit)
{
    Dwarf_Unsigned next;
    return dwarf_next_cu_header_d(self->dwarf, true, NULL, &self->version, NULL, NULL, NULL, NULL,
                                  NULL, NULL, &next, NULL, NULL) == DW_DLV_OK &&
           dwarf_siblingof_b(self->dwarf, NULL, true, unit, NULL) == DW_DLV_OK;
}

static void read_units(Reader *self)
{
    static const Dwarf_Obj_Access_Methods methods = {
        describe_section, byte_order,   offset_size, address_size,
        count_sections,   load_section, NULL};
    Dwarf_Obj_Access_Interface object = {(void *)self->input, &methods};
    Dwarf_Error error;
    int opened = dwarf_object_init_b(&object, fail, self, DW_GROUPNUMBER_ANY, &self->dwarf, &error);
    if (opened == DW_DLV_ERROR)
        fail(error, self);
    if (opened == DW_DLV_NO_ENTRY)
        return;
    Dwarf_Die unit;
    while (next_unit(self, &unit))
        read_lines(self, unit);
    self->has_all_lines = true;

    self->loclists = section_named(self->input, ".debug_loclists");
    Dwarf_Unsigned table_count;
    dwarf_load_loclists(self->dwarf, &table_count, NULL);
    while (next_unit(self, &unit)) {
        find_offset(unit, DW_AT_loclists_base, &self->loclists_base);
        read_variables(self, unit, 0);
    }
}

/* The subprocess ends after this, which frees all that libdwarf holds. */
static void write_records(const void *input, FILE *pipe)
{
    Reader self = {input, .pipe = pipe};
    if (!setjmp(self.on_error))
        read_units(&self);
}

static bool fail_with(Diag *diag, Bytes cause)
{
    return diag_error(diag,
                      "-g cannot read the module's DWARF (%.*s); build the module again, or strip "
                      "its .debug sections",
                      (int)cause.size, cause.data);
}

bool dwarf_read(const DwarfInput *input, DwarfVisitor visit, void *context, Diag *diag)
{
    g_autoptr(GString) records = g_string_new(NULL);
    if (subprocess_parse(input->size, write_records, input, records))
        return fail_with(diag, bytes_of("libdwarf gives up on it"));
    DwarfRecord record;
    for (size_t at = 0; at < records->len; at += sizeof record + record.text.size) {
        memcpy(&record, records->str + at, sizeof record);
        record.text.data = records->str + at + sizeof record;
        if (record.kind == DWARF_ERROR)
            return fail_with(diag, record.text);
        visit(context, &record);
    }
    return true;
}
