/* What -g knows of a module's source: the file and line of each location, and the names of locals.
 * It does not point into the module, so it can outlive it. */
#pragma once

#include "ir/module.h"

typedef struct {
    const char *file; /* equal names are the same pointer */
    uint32_t line;
    bool is_offset; /* no line is known, so `line` is an offset in the binary that `file` names */
} SourceLine;

typedef struct {
    uint32_t offset; /* the row holds from here to the next one */
    uint32_t line;   /* 0 where no line is known */
    const char *file;
} SourceRow;

typedef struct {
    const char *input;       /* the name of the file that is translated */
    VEC(SourceRow) rows;     /* in the order of their offsets */
    GHashTable *local_names; /* by the location of the op that declares the local */
    GStringChunk *strings;
} SourceMap;

SourceMap *source_map_new(const char *input);
void source_map_free(SourceMap *map);

/* Returns the map's own copy of the text. */
const char *source_map_intern(SourceMap *map, Bytes text);
/* For an input whose locations are offsets in `text`. */
void source_map_add_text(SourceMap *map, Bytes text);
/* The first name that a local is given stays. */
void source_map_name_local(SourceMap *map, IrLocation declaration, Bytes name);

/* `location` must not be 0. */
SourceLine source_map_line(const SourceMap *map, IrLocation location);
/* NULL if the local has no name. */
const char *source_map_local_name(const SourceMap *map, IrLocation declaration);
/* Spells a location as "parse.c:12", or as "app.wasm:0x1c4". To be freed. */
char *source_map_describe(const SourceMap *map, IrLocation location);

static inline bool source_lines_equal(SourceLine left, SourceLine right)
{
    return left.file == right.file && left.line == right.line;
}
