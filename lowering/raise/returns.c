#include "lowering/raise/returns.h"

void raise_return(IrFunc *fn, IrRef first, IrRef call)
{
    const IrSignature *own = ir_signature_of(fn->module, fn->symbol);
    uint32_t list = ir_reserve_list(fn, own->result_count);
    uint32_t given = call ? ir_result_count(fn, call) : 0;
    for (uint32_t i = 0; i < own->result_count; i++)
        ir_list(fn, list).at[i] = first && !i ? first
                                  : call
                                      ? ir_result(fn, call, given + i - own->result_count)
                                      : ir_zero(fn->module, ir_type_at(fn->stage, own->results[i]));
    ir_append(fn, IR_RETURN, IR_NONE, list, 0, 0);
}
