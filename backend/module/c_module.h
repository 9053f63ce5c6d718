/* What the printers of a module's C share. The files are listed from the bottom up: each calls only
 * those before it. c_module.c, state.c, header.c, entry_points.c and stubs.c are on top. */
#pragma once

#include "backend/backend.h"
#include "backend/module/runtime.h"
#include "support/put.h"

/* The C that stands before and after the pointer to the instance, to reach one of its fields. */
typedef struct {
    const char *opening, *closing;
} CMember;

struct CModule {
    IrModule *module;
    COptions options;
    Interface interface;
    Runtime runtime;
    uint32_t memory;
    const char **names;   /* by symbol: its name inside the C file */
    const char **objects; /* by symbol: its lvalue, such as "g0" or "self->g0" */
    CMember *members;     /* by symbol, if it lies in the instance */
    /* The names in C++: by symbol, then by export. The first is that of a wasm module's class. */
    const char **member_names;
    GHashTable *constants;          /* a constant array's data -> its name, once it is printed */
    const char *storage;            /* "static ", unless the module is split */
    GString *out, *shared;          /* the first C file, and the text that all the C files see */
    bool *section_has_state;        /* by string: whether a global that changes lies there */
    GString *fields, *array_fields; /* of the instance, under --instances */
    GString *body;                  /* working space */
};

/* Whether the C defines an object for it. That of a function is the record for its reference. */
static inline bool c_has_object(const IrSymbol *symbol)
{
    bool is_optional = symbol->kind == IR_FUNCTION || ir_is_segment(symbol) ||
                       (symbol->kind == IR_TABLE && symbol->flags & IR_FIXED);
    return !is_optional || symbol->flags & IR_REFERENCED;
}

/* The function that the host defines for an import; NULL if --link supplies it. */
static inline const char *c_import_name(const CModule *c, uint32_t import)
{
    return c->interface.imports[c->interface.symbols[import].import].c_name;
}

static inline const IrSignature *c_callee_of(const CModule *c, uint32_t shim)
{
    return &c->module->signatures.at[ir_symbol(c->module, shim)->shim.callee_signature];
}

/* NULL if there is none of this name. */
static inline const InterfaceItem *c_find_export(const CModule *c, const char *name)
{
    for (uint32_t i = 0; i < c->interface.export_count; i++)
        if (bytes_are(c->interface.exports[i].name, name))
            return &c->interface.exports[i];
    return NULL;
}

/* names.c. An object that belongs to a symbol is named by its role and the symbol's name, as in
 * "ref" "f12". No symbol's name begins with a role, and neither can be a public name. */
void c_name_symbols(CModule *c);
/* A name for each parameter of the C function, then NULL: the module's own, made safe, or "p0", and
 * "r1" for a pointer to a result. As an export, the function has one for the first result too. */
char **c_parameter_names(const CModule *c, uint32_t function, bool is_export);
/* Appends a safe spelling of `text`, which is "_" if it has no letter. */
void c_put_parameter_name(GString *name, const char *text);

/* spell.c. Formats C that is written as the runtime is: with the prefix `app_`, and with `self`. */
void c_emit(const CModule *c, GString *out, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Formats a string that lasts as long as the interface. */
const char *c_format(const CModule *c, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The type's name inside the C file, such as "u32". */
const char *c_type(IrType type);
/* `public` asks for the name that the header uses, such as "uint8_t". */
const char *c_element_type(IrType element, bool public);
/* Such as "[2][3]", from the dimension `first` on. */
const char *c_dimensions(const CModule *c, IrType array, uint32_t first);
/* These print "u32 name", "u32 *name" or "s8 name[2][3]"; and "s8 (*name)[3]". `name` may be "". */
void c_put_declaration(const CModule *c, GString *out, IrType type, const char *name, bool public);
void c_put_row_pointer(const CModule *c, GString *out, IrType array, const char *name);
/* A float without a literal is made from its bits, which is not a constant expression. */
bool c_has_literal(IrType type, uint64_t bits);
/* `typed` adds a cast, for a context that does not give an integer its type. */
void c_put_number(GString *out, IrType type, uint64_t bits, bool typed);
void c_put_string(GString *out, Bytes bytes);
/* The maximum size of a table or a memory. */
const char *c_max(const CModule *c, const IrSymbol *symbol);
void c_put_section(const CModule *c, GString *out, const IrSymbol *symbol);
/* A type as the string literal that the runtime compares. */
const char *c_type_text(const CModule *c, const char *plain, uint32_t refinement);
/* Prints the name of an import or an export, in quotes, for a comment. */
void c_put_item_name(GString *out, const InterfaceItem *item);

/* prototypes.c */
const char *c_host_result_type(const IrSignature *signature);
/* Prints the module's own type for the first result, and a space. */
void c_put_result_type(const CModule *c, GString *out, const IrSignature *signature);
/* Prints "u32 name(u32 p0, u64 *r1)". `parameters` may be NULL. */
void c_put_prototype(const CModule *c, GString *out, const IrSignature *signature, const char *name,
                     char *const *parameters);
/* The same for a function of the header, which has the host's types. */
void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item,
                          char *const *parameters);
/* The storage class of a function that is not a wrapper, with a space after it unless it is "". */
const char *c_function_storage(const CModule *c, const IrSymbol *function);
/* Prints a definition from its storage class to the closing parenthesis. */
void c_put_definition_head(const CModule *c, GString *out, uint32_t id, char *const *parameters);
/* The type that the host gets a pointer to. For an array, that of an element. */
const char *c_object_type(const CModule *c, const IrSymbol *symbol);

/* define.c. Under --split, gives the name the module's prefix, since the linker then sees it. */
void c_share(CModule *c, const char *role, const char *name);
/* Begins a definition at file scope, and declares it for the other files of a split. */
void c_define(CModule *c, const char *type, const char *role, const char *name,
              const char *dimension);
/* Defines a variable, or an array if `length` is not 0: under --instances, as a field. It belongs
 * to the symbol `owner`, or to the runtime if that is 0. */
void c_define_state(CModule *c, uint32_t owner, const char *type, const char *role,
                    const char *name, uint32_t length);
void c_define_array_state(CModule *c, uint32_t owner, const char *type, const char *role,
                          const char *name, const char *dimensions);
/* Makes the symbol's name stand for `opening`, then the variable of this role, then ")". */
void c_define_cast(CModule *c, uint32_t id, const char *opening, const char *role);
void c_define_import(CModule *c, uint32_t id, const char *type);
/* Sets `objects` and `members` for a symbol whose object is the variable of its name. */
void c_locate_object(CModule *c, uint32_t id);

/* arrays.c */
void c_print_array(CModule *c, uint32_t id);
void c_print_array_reset(const CModule *c, GString *out, uint32_t id);

/* data.c */
void c_print_elements(const CModule *c, const char *role, uint32_t id);
void c_print_segment_items(CModule *c, uint32_t id);
/* The memory's initial data: to be copied in, or for a pool to read where it lies. */
void c_print_image(CModule *c);
void c_print_pooled_image(CModule *c);
void c_require_array(const CModule *c, uint32_t size, const char *what);
uint32_t c_image_end(const CModule *c);

/* memory.c */
void c_print_imported_memory(CModule *c);
void c_print_memory(CModule *c);
void c_print_memory_initializers(CModule *c, GString *out);
void c_print_memory_release(const CModule *c, GString *out);

/* tables.c */
const char *c_part(const CModule *c, uint32_t id, IrPart part);
void c_print_references(CModule *c);
void c_print_table_items(CModule *c, uint32_t id);

/* collector.c. This must follow the globals, tables and tags. */
void c_print_exception_roots(const CModule *c);

/* link.c */
bool c_needs_linking(const CModule *c);
void c_print_import_resolution(CModule *c, GString *out);
void c_print_linkage(CModule *c, GString *out);

/* wasi.c. Once the imports are named, marks those that the runtime can supply. */
void c_find_wasi_calls(CModule *c);
void c_print_wasi_calls(CModule *c, GString *out);

/* reset.c */
bool c_is_own_secondary_memory(const CModule *c, uint32_t id);
void c_print_reset(const CModule *c, GString *out, uint32_t id);

/* classes.c */
void c_declare_classes(const CModule *c, GString *out);
void c_define_classes(const CModule *c, GString *out);
