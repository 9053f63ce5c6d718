/* Verifies what a symbol says of itself and of the symbols that it names. */
#include "ir/verify/checks.h"

static const char *check_function(const IrModule *module, uint32_t id)
{
    const IrSymbol *function = ir_symbol(module, id);
    const IrSignature *signature = ir_signature_of(module, id);
    int definitions = ir_has_body(function) + (function->dispatch_table != 0) +
                      !!(function->flags & (IR_IMPORTED | IR_NEVER_CALLED));
    if (definitions != 1)
        return "a function needs a body, or laksa.module and laksa.field to import it from";
    const IrSymbol *table = ir_symbol(module, function->dispatch_table);
    if (function->dispatch_table &&
        (table->kind != IR_TABLE || table->type != IR_FUNCREF || !strstr(signature->letters, "i:")))
        return "a dispatcher needs a table of functions, and an i32 as its last parameter";
    if ((function->flags & IR_INITIALIZER || module->start == id) &&
        (signature->param_count || signature->result_count))
        return "an initializer or start function takes and gives nothing";
    return NULL;
}

static const char *check_segment(const IrModule *module, const IrSymbol *segment)
{
    bool is_data = segment->kind == IR_DATA;
    const IrSymbol *target = ir_symbol(module, segment->target);
    if (segment->target && target->kind != (is_data ? IR_MEMORY : IR_TABLE))
        return "the segment's target is of the wrong kind";
    if (!is_data &&
        (!ir_is_reference(segment->type) || (segment->target && target->type != segment->type)))
        return "the segment needs the reference type of its table";
    bool waits_for_raising = module->stage == IR_STAGE_WASMSSA && segment->target;
    if (waits_for_raising && !segment->offset && !ir_has_body(segment))
        return "an active segment needs an offset";
    bool fits = is_data && segment->target && segment->target == module->memory &&
                segment->offset &&
                ir_constant(module, segment->offset)->number.low + segment->bytes.size <=
                    ir_memory_least(target);
    return segment->flags & IR_PLACED && !fits ? "placed data must lie within its memory" : NULL;
}

static bool items_fit(const IrModule *module, const IrSymbol *owner)
{
    VEC_EACH (i, &owner->items) {
        const IrSymbol *item = ir_symbol(module, owner->items.at[i]);
        bool is_global = item->kind == IR_GLOBAL && owner->kind == IR_ELEMENTS;
        if (owner->items.at[i] && !(item->kind == IR_FUNCTION && owner->type == IR_FUNCREF) &&
            !(is_global && item->type == owner->type))
            return false;
    }
    return owner->kind != IR_TABLE ||
           owner->items.count == (owner->flags & IR_FIXED ? owner->min : 0);
}

bool ir_is_refinement(const IrModule *module, uint32_t string, bool of_value)
{
    const char *text = module->strings.at[string];
    text += of_value && *text == '!';
    return !text[strspn(text, G_CSET_a_2_z G_CSET_DIGITS)];
}

static bool is_plain(IrType type)
{
    return ir_is_shaped(type) || ir_is_integer(type) || ir_is_float(type);
}

static const char *check_class(const IrModule *module, const IrSymbol *owner)
{
    uint32_t methods = 0;
    bool fits = true;
    VEC_EACH (i, &owner->members) {
        const IrSymbol *member = ir_symbol(module, owner->members.at[i]);
        bool is_method = member->kind == IR_FUNCTION && member->flags & IR_EXPORTED;
        const IrSignature *signature = ir_signature_of(module, owner->members.at[i]);
        methods += is_method;
        fits &= !(member->flags & IR_IMPORTED) &&
                (!is_method || (!signature->param_count && signature->result_count <= 1));
    }
    return fits && methods == 1 ? NULL : "a class needs one public function, without parameters";
}

static const char *check_in_kernel(const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    const IrSignature *signature = ir_signature_of(module, id);
    bool is_emitc = module->stage == IR_STAGE_EMITC;
    if (symbol->kind == IR_CLASS)
        return check_class(module, symbol);
    for (uint32_t i = 0; i < signature->param_count + signature->result_count; i++)
        if (!is_plain(signature->params[i]) ||
            (is_emitc && i >= signature->param_count && ir_is_shaped(signature->params[i])))
            return "a function takes numbers and arrays, and gives numbers";
    if (symbol->kind == IR_FUNCTION)
        return check_function(module, id);
    const IrShape *shape =
        ir_is_memref(module, symbol->type) ? ir_shape(module, symbol->type) : NULL;
    if (shape ? shape->is_strided : !is_emitc || !is_plain(symbol->type))
        return "a global needs a memref type without a layout";
    if (symbol->flags & IR_ARENA &&
        (!shape || shape->rank != 1 || shape->element != IR_I8 || symbol->dense.size ||
         symbol->flags & (IR_FIXED | IR_EXPORTED)))
        return "an arena is a private row of bytes, without a value";
    return NULL;
}

const char *ir_verify_symbol(const IrModule *module, uint32_t id)
{
    const IrSymbol *symbol = ir_symbol(module, id);
    if (module->is_kernel)
        return check_in_kernel(module, id);
    if (symbol->flags & IR_HAS_MAX && symbol->max < symbol->min)
        return "the maximum is below the minimum";
    if (!ir_is_refinement(module, symbol->refinement, true) ||
        !ir_is_refinement(module, ir_signature_of(module, id)->refinement, false))
        return "a refinement is of small letters and digits";
    if (!items_fit(module, symbol))
        return "the elements do not fit the type or the size";
    switch (symbol->kind) {
    case IR_FUNCTION:
        return check_function(module, id);
    case IR_TABLE:
        if (module->stage == IR_STAGE_WASMSSA && symbol->flags & IR_FIXED)
            return "a table is not fixed before it is raised";
        return ir_is_reference(symbol->type) ? NULL : "a table needs a reference type";
    case IR_GLOBAL:
        if (symbol->value && ir_constant(module, symbol->value)->type != symbol->type)
            return "the initial value is not of the global's type";
        return ir_scalars[symbol->type].letter ? NULL : "a global needs a wasm value type";
    case IR_MEMORY:
        return NULL;
    case IR_TAG:
        return ir_signature_of(module, id)->result_count ? "a tag has no results" : NULL;
    default:
        return check_segment(module, symbol);
    }
}
