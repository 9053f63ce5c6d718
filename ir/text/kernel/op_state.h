/* An op of a kernel on its way from text into the function, like MLIR's OperationState.
 *
 * All of it but the insides of its regions is read first, in either syntax, and then it is built.
 * Some are built as other ops: a named linalg op as a linalg.generic, tensor.pad as a generic and
 * an insert_slice, affine.parallel as nested loops.
 */
#pragma once

#include "ir/kernel/builder.h"
#include "ir/text/kernel/affine_text.h"

/* How one kind of op is read and built. */
typedef struct {
    const char *name;
    const char *format; /* see kernel_ops.h */
    /* Appends the op, up to its first region's arguments. Returns the op that has its results. */
    IrRef (*build)(OpState *state);
    IrRef (*finish)(OpState *state); /* the same after its last region; NULL if it can have none */
    const char *keys[2]; /* of the format's attributes, where they are not the usual ones */
    /* For an op without a format: reads its custom syntax, and then the attributes of either. */
    void (*read_custom)(OpState *state);
    void (*read_attributes)(OpState *state);
    IrCode code;
} OpForm;

/* Each `const char *` is a position in the text. */
struct OpState {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    OpForm form;
    bool is_generic;
    const char *start, *end;
    IrLocation location;

    Numbers operands;
    TypeList results;
    Attributes attributes;
    IrProperties properties;
    VEC(IrMap) maps;
    GPtrArray *result_names;

    const char *regions[2]; /* each just after its "{" */
    uint32_t region_count, regions_read;
    const char *payload; /* the one op that stands for the region, as in linalg.map */
    /* The op's own text may name the first region's arguments, in either of these ways. */
    const char *argument_list; /* just after its "(" */
    GPtrArray *argument_names;
    Numbers arguments; /* the values that the open region's arguments stand for */
};

/* build_op.c. Reads an op from after its name, and leaves its first region open. Returns false, and
 * reads nothing, unless only kernels have the op. `code` is 0 if the op table lacks the name. */
bool parse_kernel_op(CodeParser *parser, const char *name, IrCode code, bool is_generic,
                     GPtrArray *result_names, const char *start);
/* Goes on after a "}". */
void close_kernel_region(CodeParser *parser);
void state_free(OpState *state);
/* Appends form.code with the operands and the properties, and no results. */
IrRef state_append(OpState *state);
/* Lets the text name the `count` values from `first` on as the open region's arguments. */
void state_set_arguments(OpState *state, IrRef first, uint32_t count);
IrRef state_close_regions(OpState *state);
/* Ends a region that the text leaves out, and then the op. */
IrRef state_yield_and_close(OpState *state, IrRef value);

/* read_op.c */
void state_read(OpState *state);
void state_read_format(OpState *state, const char *format);
/* Reports the problem at the op. Returns false, which also stands for no op. */
bool state_fail(OpState *state, const char *problem);
/* Moves to the attribute's value, or fails. */
bool state_require(OpState *state, const char *key);
void state_add_map(OpState *state, IrMap map);

/* The ops that are read as others. The list ends with a NULL name. */
extern const OpForm tensor_forms[], parallel_form;
bool find_linalg_form(const char *name, OpForm *form);
