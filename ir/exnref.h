/* An exnref has the type of an externref, so only a refinement tells them apart. */
#pragma once

#include "ir/module.h"

static inline bool ir_mentions_exnref(const IrModule *module, uint32_t refinement)
{
    return strstr(module->strings.at[refinement], "exn");
}

/* Whether it is a global, a table or a tag that exnrefs can be stored in. */
static inline bool ir_stores_exnrefs(const IrModule *module, const IrSymbol *symbol)
{
    if (symbol->kind == IR_TAG)
        return ir_mentions_exnref(module, module->signatures.at[symbol->signature].refinement);
    return symbol->type == IR_EXTERNREF && ir_mentions_exnref(module, symbol->refinement) &&
           !(symbol->kind == IR_TABLE && symbol->flags & IR_FIXED);
}

/* The same, where the host can read them too. */
static inline bool ir_exposes_exnrefs(const IrModule *module, const IrSymbol *symbol)
{
    return symbol->flags & (IR_IMPORTED | IR_EXPORTED) && ir_stores_exnrefs(module, symbol);
}
