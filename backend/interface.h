/* What a translated module offers and needs, under the names that its header declares. */
#pragma once

#include "ir/module.h"

/* Imports from `module` come from the C functions with this `prefix`: those of a linkable module,
 * or those of a host API. */
typedef struct {
    Bytes module;
    const char *prefix;
} Link;

typedef struct {
    IrSymbolKind kind;
    Bytes module; /* imports only */
    Bytes name;
    const char *c_name; /* NULL for an import that --link supplies */
    /* For a function of a host API: its name for the linker, which spells its type. Else NULL. */
    const char *typed_name;
    /* In the letters of laksa.h: "iI:f" for a function, one letter for a global or a table. */
    const char *type;
    bool is_export;
    bool is_renamed; /* `c_name` is more than its names joined by '_' */
    bool is_mutable; /* globals */
    bool is_wasi;    /* an import that the runtime defines, unless the host does */
    uint32_t symbol;
} InterfaceItem;

/* How code that is appended to the module's first C file, as diff's is, can reach a symbol. */
typedef struct {
    /* The C for a global, table, memory, or function with a reference; NULL if there is none. */
    const char *object;
    uint32_t import; /* for an imported symbol, its index among the imports */
} InterfaceSymbol;

/* Owns all that it points to. A repeated import is listed once. */
typedef struct {
    const char *prefix;
    InterfaceItem *imports, *exports;
    InterfaceSymbol *symbols;
    uint32_t import_count, export_count;
    bool uses_wasi;
    GStringChunk *strings;
} Interface;

void interface_free(Interface *interface);
