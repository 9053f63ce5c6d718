#include "ir/source_map.h"

SourceMap *source_map_new(const char *input)
{
    SourceMap *map = g_new0(SourceMap, 1);
    map->strings = g_string_chunk_new(4096);
    map->local_names = g_hash_table_new(NULL, NULL);
    map->input = source_map_intern(map, bytes_of(input));
    return map;
}

void source_map_free(SourceMap *map)
{
    vec_free(&map->rows);
    g_hash_table_unref(map->local_names);
    g_string_chunk_free(map->strings);
    g_free(map);
}

const char *source_map_intern(SourceMap *map, Bytes text)
{
    g_autofree char *terminated = g_strndup(text.data, text.size);
    return g_string_chunk_insert_const(map->strings, terminated);
}

void source_map_add_text(SourceMap *map, Bytes text)
{
    uint32_t line = 0;
    for (uint32_t offset = 0; offset < text.size; offset++)
        if (!offset || text.data[offset - 1] == '\n')
            vec_push(&map->rows, ((SourceRow){offset, ++line, map->input}));
}

void source_map_name_local(SourceMap *map, IrLocation declaration, Bytes name)
{
    if (!source_map_local_name(map, declaration))
        g_hash_table_insert(map->local_names, GUINT_TO_POINTER(declaration),
                            (gpointer)source_map_intern(map, name));
}

SourceLine source_map_line(const SourceMap *map, IrLocation location)
{
    uint32_t offset = location - 1, after = 0;
    for (uint32_t end = map->rows.count; after < end;) {
        uint32_t middle = (after + end) / 2;
        if (map->rows.at[middle].offset <= offset)
            after = middle + 1;
        else
            end = middle;
    }
    if (!after || !map->rows.at[after - 1].line)
        return (SourceLine){map->input, offset, true};
    return (SourceLine){map->rows.at[after - 1].file, map->rows.at[after - 1].line, false};
}

const char *source_map_local_name(const SourceMap *map, IrLocation declaration)
{
    return g_hash_table_lookup(map->local_names, GUINT_TO_POINTER(declaration));
}

char *source_map_describe(const SourceMap *map, IrLocation location)
{
    SourceLine line = source_map_line(map, location);
    return g_strdup_printf(line.is_offset ? "%s:0x%x" : "%s:%u", line.file, line.line);
}
