/* What the parts of one-shot-bufferize share. */
#pragma once

#include "ir/analysis/liveness.h"
#include "ir/analysis/loops.h"
#include "ir/kernel/builder.h"
#include "ir/rewrite.h"

/* Tensors whose buffers may overlap. The sets form a union-find forest, of which only the roots
 * are up to date. */
typedef struct AliasSet {
    struct AliasSet *parent;
    struct Member *members; /* the tensors that may still be needed */
    uint32_t weight;        /* how many sets and members have ever joined it */
    uint32_t operand_count; /* how many operands of the current op are in it */
    bool is_read_only, is_written;
    bool is_owned; /* the function allocated it, and has not yet returned it */
} AliasSet;

/* Where a tensor is. */
typedef struct {
    IrRef memref;
    AliasSet *set;
    IrRef slice;       /* the extract_slice that it is part of, or 0 */
    bool is_undefined; /* nothing has written it, so there is nothing to copy */
} Buffer;

/* What callers may rely on. Until a function is done, they assume that it writes each argument
 * that it may, and that each result is a new buffer. */
typedef struct {
    bool is_done, was_assumed;
    bool *writes;      /* by parameter */
    uint32_t *aliases; /* by result: 1 + the parameter that it is, or 0 */
} Callee;

typedef struct {
    IrFunc *fn;
    Callee *callees;       /* by symbol */
    GHashTable *constants; /* the type and digest of a constant -> its global */

    const IrFunc *old;
    IrRewrite rewrite;
    IrRegions regions;
    const IrLoopForest *loops;
    const IrLink *const *users;
    Buffer *buffers;            /* by tensor */
    const IrLink *else_regions; /* of each `if` whose first region is open, innermost first */
    uint32_t *copying_blocks;   /* by edge that passes tensors: the new block that copies them */
} Bufferizer;

static inline bool is_old_tensor(const Bufferizer *self, IrRef old)
{
    return ir_is_tensor(self->old->module, ir_type_of(self->old, old));
}

/* in_place.c */
AliasSet *new_alias_set(const Bufferizer *self, AliasSet set);
/* NULL stays NULL. */
AliasSet *root_of(AliasSet *set);
AliasSet *merge_alias_sets(AliasSet *left, AliasSet *right);
/* Maps the tensor to the buffer's memref, and adds it to the alias set. */
void assign_buffer(const Bufferizer *self, IrRef tensor, Buffer buffer);
Buffer new_buffer(const Bufferizer *self, IrType type);
void copy_into(const Bufferizer *self, Buffer from, IrRef memref);
Buffer copy_of(const Bufferizer *self, Buffer buffer);
/* The buffer itself, or a copy if it is strided. */
Buffer with_identity_layout(const Bufferizer *self, Buffer buffer);
/* The buffer of each operand of the current op, or of an edge. Any value but a tensor gets its new
 * value as `memref`, and no set. */
Buffer *buffers_of(const Bufferizer *self, IrList values);
/* Appends the current op as `code`, with the buffers as its operands. */
IrRef append_on_buffers(const Bufferizer *self, IrCode code, IrType type, const Buffer *operands);
/* Whether an insert_slice writes just the part that an extract_slice read. */
bool puts_slice_back(const IrFunc *fn, IrRef insert, IrRef extract);
/* Whether the current op may overwrite the tensor, as far as later ops are concerned. */
bool may_overwrite(const Bufferizer *self, IrRef tensor);
/* Gives an operand of the current op a new buffer. */
void move_operand(const Bufferizer *self, Buffer *operand, bool keeps_contents);
/* Gives it a buffer that the op may write. `harmless` other operands may share that buffer. */
void make_writable(const Bufferizer *self, Buffer *operands, uint32_t index, bool keeps_contents,
                   uint32_t harmless);

/* bufferize_control.c. Returns false, and does nothing, unless the current op is control flow. */
bool bufferize_control(Bufferizer *self);
IrEdge edge_without_tensors(void *bufferizer, uint32_t edge);
