/* From the raised stage to emitc, and from there to C. */
#pragma once

#include "backend/interface.h"
#include "ir/func.h"
#include "ir/source_map.h"

void convert_to_emitc(IrFunc *fn);
void wrap_in_classes(IrModule *module, IrFunc *fn);
/* The name of the class for a function or a module of this name. The caller frees it. */
char *class_name_for(const IrSettings *settings, const char *name);

/* The longest runs of zeros that stay in a memory's initial data. */
enum {
    C_LONGEST_GAP = 16,        /* a new piece costs about this much flash */
    C_LONGEST_POOLED_GAP = 256 /* an access that goes from piece to piece misses its window */
};

typedef struct {
    const char *prefix;        /* a C identifier */
    const char *header;        /* the header's file name, as the C includes it */
    const char *shared_header; /* NULL unless the functions are spread over several files */
    const Link *links;
    uint32_t link_count;
    const Link *host_apis;
    uint32_t host_api_count;
    bool main, trap_names;
    char *const *environment;    /* what main gives the module; ends with NULL */
    const SourceMap *source_map; /* NULL without -g */
    /* NULL, or a uint32_t of the host's that gets the location of each op that can trap. */
    const char *trap_location;
    bool watches_pool; /* for `run --report`: see runtime/memory/pool_watch.h */
} COptions;

typedef struct CModule CModule;

/* Sets IR_LINKED and IR_IN_HOST_API on the imports, before the shims are built. */
void c_mark_imports(IrModule *module, const COptions *options);
/* The module must have its summary and its shims. Its other functions need not be emitc yet. */
CModule *c_module_new(IrModule *module, const COptions *options);
/* Frees `c`, and hands over its interface. */
Interface c_module_finish(CModule *c);

/* The first line of every file that we write. */
extern const char c_banner[];

/* Prints what must precede the functions, into `out` and, if the module is split, `shared`. */
void c_print_state(CModule *c, GString *out, GString *shared);
/* This must follow c_print_state, which collects the fields of an instance. */
void c_print_header(CModule *c, GString *out);
/* Gives the bytes that the function's variables take. */
uint64_t c_print_function(CModule *c, GString *out, IrFunc *fn);
/* Prints the initial data, and the functions of the header that are not built as IR. */
void c_print_entry_points(CModule *c, GString *out);
/* This comes last. It gives false if the module is not a command. */
bool c_print_main(const CModule *c, GString *out);
/* Defines each import. `folder` leads to the header, and is "" or a path that ends with "/". */
void c_print_stubs(const CModule *c, GString *out, const char *folder);

/* Says that the next line is `line` of `file`, or of the same file if that is NULL. */
void c_put_line_directive(GString *out, uint32_t line, const char *file);
/* Defines `name` as a copy of `strings`, which ends with NULL. */
void c_put_string_list(GString *out, const char *name, char *const *strings);
/* Prints a string as wasm's text format would, in a way that is also safe in a comment of C. */
void c_put_quoted(GString *out, Bytes bytes);
/* The prefix that one of the `links` gives to imports from `module`, or NULL. */
const char *c_prefix_of(const Link *links, uint32_t count, Bytes module);
bool c_is_identifier(Bytes text);
/* Whether a class can have a member of just this name. */
bool c_is_free_member_name(const char *name);
bool c_can_include(const char *path);
/* The prefix for a module in a file of this base name. The caller frees it. */
char *c_prefix_for(const char *name);
