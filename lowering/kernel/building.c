#include "lowering/kernel/building.h"

void open_nest(IrFunc *fn, const int64_t *extents, uint32_t count, IrRef *counters)
{
    for (uint32_t i = 0; i < count; i++) {
        IrBounds bounds = {ir_index(fn, 0), ir_index(fn, extents[i]), ir_index(fn, 1)};
        counters[i] = extents[i] == 1 ? bounds.from : ir_open_for(fn, bounds, NULL, 0);
    }
}

void close_nest(IrFunc *fn, const int64_t *extents, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (extents[i] != 1)
            ir_close_for(fn, NULL, 0);
}

IrRef add_scaled(IrFunc *fn, IrRef sum, IrRef index, IrRef stride)
{
    return ir_binary(fn, IR_ADDI, sum, ir_binary(fn, IR_MULI, index, stride));
}

void finish_rewrite(IrFunc *fn)
{
    ir_func_finish(fn);
    ir_erase_unused(fn);
}

void rewrite_ops(IrFunc *fn, bool (*replace)(const IrRewrite *rewrite, IrRef old))
{
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    IR_EACH_OP (ref, rewrite.from)
        if (!rewrite.map[ref] && !replace(&rewrite, ref))
            ir_copy(&rewrite, ref);
    finish_rewrite(fn);
}

IrRef allocate(IrFunc *fn, IrType type, const IrDetail *origin)
{
    return ir_append_detailed(fn, IR_M_ALLOC, ir_buffer_type(fn->module, type), NULL, 0,
                              (IrDetail){origin->place, .name = origin->name});
}

void copy_memref(IrFunc *fn, IrRef from, IrRef to, const char *place)
{
    ir_append_detailed(fn, IR_M_COPY, IR_NONE, (IrRef[]){from, to}, 2, (IrDetail){.place = place});
}
