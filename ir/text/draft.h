/* An op of a kernel on its way from text into the function.
 *
 * All of it but the insides of its regions is read first, in either syntax, and then it is built.
 * Some are built as other ops: a named linalg op as a linalg.generic, tensor.pad as a generic and
 * an insert_slice, affine.parallel as nested loops.
 */
#ifndef IR_TEXT_DRAFT_H
#define IR_TEXT_DRAFT_H

#include "ir/text/affine_text.h"
#include "ir/text/kernel_scan.h"

struct DraftForm {
    const char *name;
    const char *format;                    /* see kernel_ops.h; or NULL, and then: */
    void (*read_custom)(Draft *draft);     /* may leave attributes for the next to read */
    void (*read_attributes)(Draft *draft); /* NULL: those that the format stands for */
    /* Appends it, or up to its first region's arguments. Gives the op that has its results. */
    IrRef (*build)(Draft *draft);
    IrRef (*finish)(Draft *draft); /* after its last region, likewise */
    IrCode code;
    const void *particulars;
};

struct Draft {
    CodeParser *parser;
    Scanner *scanner;
    IrFunc *fn;
    DraftForm form;
    bool is_generic;
    Numbers operands;
    VEC(IrType) results;
    Attributes attributes;
    IrDetail detail;
    VEC(IrMap) maps;
    const char *regions[2]; /* each just after its "{" */
    uint32_t region_count, regions_read;
    const char *argument_list; /* just after its "(", where it stands before the region */
    const char *payload;       /* the one op that stands for the region */
    const char *end;
    bool gives_operand; /* `build` gives a value, not an op with results */
    GPtrArray *result_names;
    GPtrArray *argument_names; /* of the first region, where the op's own text gives them */
    Numbers arguments;         /* the values that the open region's arguments stand for */
};

/* parse_kernel_op.c. `code` is that of the name in the op table, if it is there. */
bool find_kernel_form(IrModule *module, const char *name, IrCode code, bool is_generic,
                      DraftForm *form);
/* From after its name. An op with regions is left open. */
void parse_kernel_op(CodeParser *parser, const DraftForm *form, bool is_generic, GPtrArray *names,
                     const char *place);
/* After a "}". */
void close_kernel_region(CodeParser *parser);
void draft_free(Draft *draft);
/* As form.code, with the draft's operands and detail, and no results. */
IrRef draft_append(Draft *draft, IrType type);
/* Opens a region, whose arguments the text may name. */
void draft_open_region(Draft *draft, const IrType *types, uint32_t count);
IrRef draft_close_regions(Draft *draft);

/* read_draft.c. All of the op but the insides of its regions. */
void draft_read(Draft *draft);
/* Gives false, which is also no op. */
bool draft_fail(Draft *draft, const char *problem);
void draft_read_value(Draft *draft);
/* Values for as long as commas part them, perhaps none. */
void draft_read_values(Draft *draft);
/* The types of the operands from `first` on. */
void draft_expect_types(Draft *draft, uint32_t first);
/* "T" or "(T, U)". */
void draft_read_results(Draft *draft);
/* "(%d)[%s]" after a map. */
void draft_read_map_operands(Draft *draft, const IrMap *map);
void draft_read_format(Draft *draft, const char *format);
/* Moves to its value, or fails. */
bool draft_require(Draft *draft, const char *attribute);
/* Notes where the region at the next "{" is, and goes past it. */
void draft_skip_region(Draft *draft);

bool find_control_form(const char *name, DraftForm *form);
bool find_linalg_form(const char *name, DraftForm *form);
bool find_tensor_form(const char *name, DraftForm *form);

static inline bool find_form_in(const DraftForm *forms, const char *name, DraftForm *form)
{
    for (; forms->name && strcmp(forms->name, name) != 0; forms++)
        continue;
    *form = *forms;
    return forms->name;
}

/* parse_linalg.c. Opens a generic that gives each element of a new tensor from the same element of
 * each input, or from a scalar. Gives its first argument. */
IrRef open_elementwise(IrFunc *fn, IrType result, const IrRef *inputs, uint32_t count,
                       const char *place);

#endif
