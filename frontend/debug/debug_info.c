#include "frontend/debug/debug_info.h"

#include "frontend/debug/dwarf.h"
#include "frontend/wasm/builder.h"

#include <stdlib.h>

enum {
    MOST_SECTIONS = 256 /* DWARF has about twenty kinds, and libdwarf counts them in 16 bits */
};

typedef struct {
    uint32_t index;
    uint32_t start, end; /* of its body */
} Function;

struct DebugInfo {
    SourceMap *map;
    Bytes binary;
    const GArray *text_lines;
    uint32_t next_text_line;
    VEC(Function) functions;
    GHashTable *declarations; /* from local_key to a location */
    DwarfInput dwarf;
};

DebugInfo *debug_info_new(SourceMap *map, Bytes binary, const GArray *text_lines)
{
    DebugInfo *self = g_new(DebugInfo, 1);
    *self =
        (DebugInfo){map, binary, text_lines,
                    .declarations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return self;
}

void debug_info_free(DebugInfo *self)
{
    vec_free(&self->functions);
    vec_free(&self->dwarf.sections);
    g_hash_table_unref(self->declarations);
    g_free(self);
}

void debug_note_section(DebugInfo *self, Bytes name, Bytes contents)
{
    const char *text = source_map_intern(self->map, name);
    if (!g_str_has_prefix(text, ".debug_") || self->dwarf.sections.count == MOST_SECTIONS)
        return;
    vec_push(&self->dwarf.sections, ((DwarfSection){text, contents}));
    self->dwarf.size += contents.size;
}

void debug_note_instruction(DebugInfo *self, uint32_t offset)
{
    if (!self->text_lines || self->next_text_line == self->text_lines->len)
        return;
    uint32_t line = g_array_index(self->text_lines, uint32_t, self->next_text_line++);
    vec_push(&self->map->rows, ((SourceRow){offset, line, self->map->input}));
}

IrLocation debug_note_function(DebugInfo *self, uint32_t function, Bytes body)
{
    uint32_t start = (uint32_t)(body.data - self->binary.data);
    vec_push(&self->functions, ((Function){function, start, start + (uint32_t)body.size}));
    debug_note_instruction(self, start);
    return start + 1;
}

static char *local_key(uint32_t function, uint32_t local)
{
    return g_strdup_printf("%u %u", function, local);
}

void debug_note_local(DebugInfo *self, uint32_t local, IrLocation declaration)
{
    g_hash_table_insert(self->declarations, local_key(vec_last(&self->functions).index, local),
                        GUINT_TO_POINTER(declaration));
}

void debug_name_local(DebugInfo *self, uint32_t function, uint32_t local, Bytes name)
{
    g_autofree char *key = local_key(function, local);
    IrLocation declaration = GPOINTER_TO_UINT(g_hash_table_lookup(self->declarations, key));
    if (declaration)
        source_map_name_local(self->map, declaration, name);
}

typedef struct {
    DebugInfo *info;
    WasmBuilder *builder;
    const char *file;
    GArray *rows; /* of SourceRow, in the order of DWARF's tables */
} Collector;

static int compare_with_function(const void *offset, const void *function)
{
    uint32_t wanted = *(const uint32_t *)offset;
    const Function *candidate = function;
    return wanted < candidate->start ? -1 : wanted >= candidate->end;
}

static void collect(void *context, const DwarfRecord *record)
{
    Collector *self = context;
    const DebugInfo *info = self->info;
    if (record->kind == DWARF_FILE) {
        self->file = source_map_intern(info->map, record->text);
        return;
    }
    uint32_t offset =
        (uint32_t)(self->builder->code_section.data - info->binary.data) + record->address;
    const Function *function = bsearch(&offset, info->functions.at, info->functions.count,
                                       sizeof(Function), compare_with_function);
    if (function && record->kind == DWARF_LINE)
        g_array_append_vals(self->rows, &(SourceRow){offset, record->number, self->file}, 1);
    else if (function)
        builder_name_local(self->builder, function->index, record->number, record->text);
}

static int compare_rows(const void *left, const void *right)
{
    return (int)((const SourceRow *)left)->offset - (int)((const SourceRow *)right)->offset;
}

/* A line never reaches past its function: each function begins with the line of its first row, or
 * with none. The sort is stable, so the last row for an offset wins, as DWARF has it. */
static void add_rows(DebugInfo *self, GArray *rows)
{
    g_array_sort(rows, compare_rows);
    uint32_t next = 0;
    VEC_EACH (i, &self->functions) {
        const Function *function = &self->functions.at[i];
        uint32_t first = self->map->rows.count;
        vec_push(&self->map->rows, (SourceRow){0});
        while (next < rows->len && g_array_index(rows, SourceRow, next).offset < function->end)
            vec_push(&self->map->rows, g_array_index(rows, SourceRow, next++));
        self->map->rows.at[first] = self->map->rows.at[MIN(first + 1, self->map->rows.count - 1)];
        self->map->rows.at[first].offset = function->start;
    }
}

bool debug_read_dwarf(DebugInfo *self, WasmBuilder *builder, Diag *diag)
{
    if (self->text_lines || !self->dwarf.sections.count || !self->functions.count)
        return true;
    self->dwarf.is_64_bit = builder_has_trait(builder, builder->module->memory, WASM_64_BIT);
    self->dwarf.code_size = builder->code_section.size;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(SourceRow));
    if (!dwarf_read(&self->dwarf, collect, &(Collector){self, builder, .rows = rows}, diag))
        return false;
    add_rows(self, rows);
    return true;
}
