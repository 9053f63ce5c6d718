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
    const char **names;        /* by symbol: its name inside the C file */
    const char **objects;      /* by symbol: its lvalue, such as "g0" or "self->g0" */
    CMember *members;          /* by symbol, if it lies in the instance */
    const char **import_names; /* by symbol: the function that the host defines, unless linked */
    /* The names in C++: by symbol, then by export. The first is that of a wasm module's class. */
    const char **member_names;
    GHashTable *constants;          /* a constant array's data -> its name, once it is printed */
    const char *marker;             /* begins each name that comes from one of the module's own */
    const char *storage;            /* "static ", unless the module is split */
    GString *out, *shared;          /* the first C file, and the text that all the C files see */
    bool *section_has_state;        /* by string: whether a global that changes lies there */
    GString *fields, *array_fields; /* of the instance, under --instances */
    GString *body;                  /* working space */
};

static inline bool c_is_segment(const IrSymbol *symbol)
{
    return symbol->kind == IR_ELEMENTS || symbol->kind == IR_DATA;
}

/* names.c. An object that belongs to a symbol is named by its role and the symbol's name, as in
 * "ref" "f12". No symbol's name begins with a role, and neither can be a public name. */
void c_name_symbols(CModule *c);
/* A name for each parameter, then NULL: the one that the module gives it, made safe, or "p0". */
char **c_parameter_names(const CModule *c, uint32_t function);
/* Appends a safe spelling of `text`, which is "_" if it has no letter. */
void c_put_parameter_name(GString *name, const char *text);
/* The prefix of the module that --link takes the import from; NULL if the host supplies it. */
const char *c_link_prefix(const COptions *options, const IrSymbol *import);

/* spell.c. Formats C that is written as the runtime is: with the prefix `app_`, and with `self`. */
void c_emit(const CModule *c, GString *out, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The type's name inside the C file, such as "u32". */
const char *c_type(IrType type);
/* `public` asks for the name that the header uses, such as "uint8_t". */
const char *c_element_type(IrType element, bool public);
/* These print "[2][3]", "s8 name[2][3]" and "s8 (*name)[3]". */
void c_put_dimensions(GString *out, const IrShape *shape, uint32_t first);
void c_put_array(GString *out, const IrShape *shape, const char *name, bool public);
void c_put_row_pointer(GString *out, const IrShape *shape, const char *name);
/* These print a symbol's type as the emitc stage has it, and a space. */
void c_put_value_type(const CModule *c, GString *out, IrType type);
void c_put_result_type(const CModule *c, GString *out, const IrSignature *signature);
const char *c_host_result_type(const IrSignature *signature);
/* A float without a literal is made from its bits, which is not a constant expression. */
bool c_has_literal(double value);
/* `typed` adds a cast, for a context that does not give an integer its type. */
void c_put_number(GString *out, IrType type, uint64_t bits, bool typed);
void c_put_string(GString *out, Bytes bytes);
/* Prints the maximum size of a table or a memory. */
void c_put_max(GString *out, const IrSymbol *symbol);
void c_put_section(const CModule *c, GString *out, const IrSymbol *symbol);
/* Prints a type as the string that the runtime compares. */
void c_put_type_text(const CModule *c, GString *out, const char *plain, uint32_t refinement);
/* Prints the start of a conversion to `type`, and gives the text that must follow the operand. */
const char *c_put_conversion(const CModule *c, GString *out, IrType type, bool to_host);

/* prototypes.c. Prints "u32 name(u32 p0, u64 *r1)". `parameters` may be NULL. */
void c_put_prototype(const CModule *c, GString *out, const IrSignature *signature, const char *name,
                     char *const *parameters);
/* The same with the host's types. */
void c_put_import_prototype(const CModule *c, GString *out, uint32_t import, const char *name,
                            char *const *parameters);
void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item,
                          bool is_export);
/* The storage class of a function that is not a wrapper, with a space after it unless it is "". */
const char *c_function_storage(const CModule *c, const IrSymbol *function);
/* Prints a definition from its storage class to the closing parenthesis. */
void c_put_definition_head(const CModule *c, GString *out, uint32_t id, char *const *parameters);
void c_put_callee_pointer_type(const CModule *c, GString *out, uint32_t shim);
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
/* Says how C reaches a symbol's object, where `opening` and the variable of this role need a ")".
 */
void c_define_cast(CModule *c, uint32_t id, const char *opening, const char *role);
void c_define_import(CModule *c, uint32_t id, const char *type);
/* Sets `objects` and `members` for a symbol whose object is the variable of its name. */
void c_locate_object(CModule *c, uint32_t id);

/* arrays.c */
void c_print_array(CModule *c, uint32_t id);
void c_print_array_reset(const CModule *c, GString *out, uint32_t id);

/* data.c */
void c_put_elements(const CModule *c, GString *out, const Numbers *items);
void c_print_segments(CModule *c);
/* These print the memory's initial data: the part in the flash window of --ram, and the rest. */
void c_print_constants(CModule *c);
void c_print_image(CModule *c);
uint32_t c_image_end(const CModule *c);

/* memory.c */
void c_print_imported_memory(CModule *c);
void c_print_memory(CModule *c);
void c_print_memory_initializers(CModule *c, GString *out);
void c_print_memory_release(const CModule *c, GString *out);

/* tables.c */
void c_put_part(const CModule *c, GString *out, uint32_t id, IrPart part);
void c_print_references(CModule *c);
void c_print_table(CModule *c, uint32_t id);

/* collector.c. This must follow the globals, tables and tags. */
void c_print_exception_roots(const CModule *c);

/* link.c */
bool c_needs_linking(const CModule *c);
void c_print_import_resolution(CModule *c, GString *out);
void c_print_linkage(CModule *c, GString *out);

/* wasi.c. Once the imports are named, marks those that the runtime can supply. */
void c_find_wasi_calls(Interface *interface);
void c_print_wasi_calls(CModule *c, GString *out);

/* reset.c */
bool c_is_own_secondary_memory(const CModule *c, uint32_t id);
void c_print_reset(const CModule *c, GString *out, uint32_t id);

/* classes.c */
void c_declare_classes(const CModule *c, GString *out);
void c_define_classes(const CModule *c, GString *out);
