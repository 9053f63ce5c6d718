/* What the printers of a module's C share. */
#ifndef BACKEND_MODULE_C_MODULE_H
#define BACKEND_MODULE_C_MODULE_H

#include "backend/backend.h"
#include "backend/module/runtime.h"
#include "support/put.h"

struct CModule {
    IrModule *module;
    COptions options;
    Interface interface;
    Runtime runtime;
    uint32_t memory;
    const char **names;        /* by symbol: inside the C file */
    const char **import_names; /* by symbol: the function that the host defines, unless linked */
    /* In C++: by symbol, a class or a member; then by export. The first is a wasm module's class.
     */
    const char **member_names;
    GHashTable *constants;          /* a constant array's data -> its name, once it is printed */
    const char *marker;             /* begins the names that come from the module's own */
    const char *storage;            /* "static ", unless the module is split */
    GString *out, *shared;          /* while state is printed */
    bool *has_type;                 /* by signature, once it is printed */
    bool *section_has_state;        /* by string: whether a global that changes lies there */
    bool has_arena;                 /* which a kernel's buffers share */
    GString *fields, *array_fields; /* of the instance, under --instances */
    GString *body;                  /* working space */
};

/* names.c. Something that belongs to a symbol is named by its role and the symbol's name, as in
 * "ref" "f12": no symbol's name begins with a role, and without an underscore up front neither
 * can be a public name. */
void c_name_symbols(CModule *c);
/* A name for each parameter, then NULL: the one that the module gives it, made safe, or "p0". */
char **c_parameter_names(const CModule *c, uint32_t function);
/* Appends a safe spelling of `text`, which is "_" if it has no letter. */
void c_put_parameter_name(GString *name, const char *text);
const char *c_link_prefix(const CModule *c, const IrSymbol *import);

/* spell.c */
/* Formats C that is written as the runtime is: with the prefix `app_`, and with `self`. */
void c_emit(const CModule *c, GString *out, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Inside the C file, where an i32 is a u32. */
const char *c_type(IrType type);
/* As the emitc stage has it, with a space after it. */
void c_put_value_type(const CModule *c, GString *out, IrType type);
void c_put_result_type(const CModule *c, GString *out, const IrSignature *signature);
/* Any other float is made from its bits, which is no constant expression. */
bool c_has_literal(double value);
/* `typed`: where the context does not give an integer its type. */
void c_put_number(GString *out, IrType type, uint64_t bits, bool typed);
void c_put_string(GString *out, Bytes bytes);
/* As text that cannot leave a comment. */
/* "u32 name(u32 p0, u64 *r1)". */
void c_put_prototype(const CModule *c, GString *out, const IrSignature *signature, const char *name,
                     char *const *parameters);
/* The same with the host's types. */
void c_put_import_prototype(const CModule *c, GString *out, uint32_t import, const char *name,
                            char *const *parameters);
/* As the host has it. `name` may be "", and `port` NULL. */
void c_put_parameter(const CModule *c, GString *out, IrType type, const IrPort *port,
                     const char *name);
void c_put_max(GString *out, const IrSymbol *symbol);

/* state.c. Defines something at file scope, and declares it for the other files if there are any.
 */
void c_define(CModule *c, const char *type, const char *role, const char *name,
              const char *dimension);

/* A variable, or an array if `length` is not 0, of the symbol `owner`: a field under --instances.
 */
void c_define_state(CModule *c, uint32_t owner, const char *type, const char *role,
                    const char *name, uint32_t length);
void c_define_array_state(CModule *c, uint32_t owner, const char *type, const char *role,
                          const char *name, const char *dimensions);
void c_define_import(CModule *c, uint32_t id, const char *type);
void c_put_section(const CModule *c, GString *out, const IrSymbol *symbol);

/* arrays.c */
const char *c_element_type(IrType element, bool public);
/* "s8 name[2][3]", and "s8 (*name)[3]". */
void c_put_array(GString *out, const IrShape *shape, const char *name, bool public);
void c_put_row_pointer(GString *out, const IrShape *shape, const char *name);
/* Only the host sees an array as const. This puts a cast before each parameter that is. */
void c_cast_arrays(const CModule *c, uint32_t function, char **parameters, bool to_host);
void c_print_array(CModule *c, uint32_t id);
void c_print_array_reset(const CModule *c, GString *out, uint32_t id);

/* classes.c */
void c_declare_classes(const CModule *c, GString *out);
/* How the code reaches a member. */
void c_print_field(CModule *c, uint32_t id);
void c_define_classes(const CModule *c, GString *out);

/* memory.c */
void c_print_imported_memory(CModule *c);
void c_print_memory(CModule *c);
void c_print_memory_initializers(CModule *c, GString *out);
void c_print_memory_release(const CModule *c, GString *out);

/* calls.c */
void c_print_references(CModule *c);
void c_print_imports_and_dispatchers(CModule *c);
/* An integer changes its sign between the module and the host. */
typedef enum {
    SIDE_SAME,
    SIDE_HOST,
    SIDE_MODULE
} Side;
void c_put_conversion(GString *out, IrType type, Side to, const char *pointer);
/* A vector's conversion is a call. This closes that of the first result, before the last ";". */
void c_end_result_conversion(GString *out, const IrSignature *signature);
/* The arguments of a call that passes on all of its own function's parameters, and the ";". */
void c_put_forwarding(const CModule *c, GString *out, const IrSignature *signature,
                      char *const *parameters, Side to);

/* entry_points.c. Whether the export's wrapper needs a setjmp. */
bool c_export_catches(const CModule *c, uint32_t function);
/* The statements that give a symbol its initial value. */
void c_print_reset(const CModule *c, GString *out, uint32_t id);

/* data.c */
void c_print_segments(CModule *c);
/* The placed data: what is in the flash window, and the rest. */
void c_print_constants(CModule *c);
void c_print_image(CModule *c);
uint32_t c_image_end(const CModule *c);
void c_put_elements(const CModule *c, GString *out, const Numbers *items);

/* header.c. What the host gets a pointer to: for an array, its first element. */
const char *c_global_type(const CModule *c, const IrSymbol *global);
void c_put_item_prototype(const CModule *c, GString *out, const InterfaceItem *item,
                          bool is_export);

/* link.c */
bool c_needs_linking(const CModule *c);
void c_print_import_resolution(CModule *c, GString *out);
/* A type as the runtime compares it, in quotes. */
void c_put_type_text(const CModule *c, GString *out, const char *plain, uint32_t refinement);
void c_print_linkage(CModule *c, GString *out);

#endif
