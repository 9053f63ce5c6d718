/* The types that ops and signatures call for, by the `types` column of the op table. */
#include "ir/simd.h"
#include "ir/span.h"
#include "ir/verify/checks.h"

bool ir_is_value_type(const IrFunc *fn, IrType type)
{
    IrStage stage = fn->stage;
    /* A shim also holds the host's types and the runtime's. */
    if (ir_symbol(fn->module, fn->symbol)->shim.kind)
        return type != IR_NONE;
    if (fn->module->is_kernel)
        return ir_is_shaped(type) || ir_is_float(type) || ir_is_integer(type);
    if (type == IR_INDEX || type == IR_C_SIZE)
        return false;
    if (type == IR_BYTES || type == IR_C_VIEW)
        return stage != IR_STAGE_WASMSSA && type == ir_type_at(stage, IR_BYTES);
    if (ir_is_reference(type))
        return stage == IR_STAGE_WASMSSA ? ir_scalars[type].letter
                                         : type == ir_type_at(stage, type);
    if (ir_is_vector(type))
        return ir_has_lanes(ir_type_at(stage, IR_I128)) ? ir_has_lanes(type)
                                                        : type == ir_type_at(stage, IR_I128);
    if (stage == IR_STAGE_WASMSSA)
        return type == IR_I32 || type == IR_I64 || ir_is_float(type);
    return ir_is_float(type) ||
           (ir_is_integer(type) && (stage == IR_STAGE_EMITC || !ir_is_unsigned(type)));
}

static bool is_handle(const IrFunc *fn, IrRef value, IrSymbolKind kind)
{
    return ir_op(fn, value)->code == IR_HANDLE_OF && ir_symbol_at(fn, value)->kind == kind;
}

static IrType wrapper_of_letter(char letter)
{
    static const char letters[] = "LMVP";
    const char *found = strchr(letters, letter);
    return found ? ir_wrappers[found - letters].wrapper : 0;
}

/* `value` is 0 for the result. `shared` is the op's one type, once a letter has set it. */
static bool fits(const IrFunc *fn, char letter, IrRef value, IrType type, IrType *shared)
{
    if (ir_is_shaped(type) ? letter != 'T' : ir_wrapper(type) != wrapper_of_letter(letter))
        return false;
    type = ir_is_shaped(type) ? type : ir_scalar(type);
    if (strchr("TZNWRLMVP", letter)) {
        if (*shared && *shared != type)
            return false;
        *shared = type;
    }
    bool is_value = ir_is_value_type(fn, type);

    /* clang-format off */
    switch (letter) {
    case 'N': case 'n': return is_value && (fn->stage == IR_STAGE_EMITC ? ir_is_integer(type) : ir_is_signless(type));
    case 'W': case 'w': return is_value && ir_is_signless(type) && (ir_bits(type) >= 32 || fn->module->is_kernel);
    case 'R': case 'r': return ir_is_float(type);
    case 'Z': return is_value && (ir_is_integer(type) || ir_is_float(type));
    case 's': return is_value && !ir_is_reference(type);
    case 'p': return is_value && ir_is_reference(type);
    case '1': return type == IR_I1;
    case 'x': return type == IR_INDEX;
    case 'b': return type == IR_BYTES && (!ir_is_constant(value) || ir_op(fn, value)->symbol == fn->module->memory);
    case 'm': return is_handle(fn, value, IR_MEMORY);
    case 't': return is_handle(fn, value, IR_TABLE);
    case 'g': return is_handle(fn, value, IR_TAG);
    case 'd': return is_handle(fn, value, IR_DATA);
    case 'e': return is_handle(fn, value, IR_ELEMENTS);
    case 'i': case 'I': case 'f': case 'F': return ir_scalars[type].letter == letter;
    default: return is_value;
    }
    /* clang-format on */
}

/* The rules that the letters cannot express. */
static bool meets_own_rules(const IrFunc *fn, const IrOp *op)
{
    IrType from = ir_ops[op->code].arity ? ir_type_of(fn, op->operand) : IR_NONE;
    IrType to = op->type;
    switch (op->code) {
    case IR_INDEX_CAST:
    case IR_INDEX_CASTUI:
        return (to == IR_INDEX) != (from == IR_INDEX);
    case IR_CMPF:
        return op->predicate <= IR_C_GE || fn->module->is_kernel;
    case IR_C_CMP:
        return !ir_is_shaped(from);
    case IR_SELECT:
        return !ir_is_tensor(fn->module, to);
    case IR_EXTSI:
    case IR_EXTUI:
        return ir_bits(from) < ir_bits(to);
    case IR_TRUNCI:
        return ir_bits(from) > ir_bits(to);
    case IR_BITCAST:
    case IR_W_REINTERPRET:
        return from != IR_INDEX && to != IR_INDEX && ir_bits(to) && ir_bits(from) == ir_bits(to) &&
               from != to && !ir_is_vector(to) && !ir_is_unsigned(from) && !ir_is_unsigned(to);
    case IR_W_EXTEND: {
        uint32_t bits = op->slot[1];
        return (bits == 8 || bits == 16 || bits == 32) && bits < ir_bits(to);
    }
    case IR_PAYLOAD:
    case IR_SET_PAYLOAD:
        return ir_is_number(fn, op->rhs) &&
               ir_number_of(fn, op->rhs) <
                   ir_signature_of(fn->module, ir_op(fn, op->lhs)->symbol)->param_count;
    case IR_READ_SPAN:
    case IR_WRITE_SPAN:
    case IR_SNAPSHOT:
        return ir_is_valid_span(fn, op);
    case IR_READ_RUN:
    case IR_WRITE_RUN:
        return ir_span_figure(fn, op, IR_RUN_WINDOW) < fn->module->layout.window_count;
    case IR_TEXT_VIEW:
        return ir_bits(to) >= 8 && ir_op(fn, op->rhs)->code == IR_TEXT_ADDRESS;
    case IR_CHECK:
    case IR_FITS:
        return op->check.reach != 0;
    case IR_CURRENT:
        return ir_op(fn, op->operand)->symbol == fn->module->memory;
    default:
        return true;
    }
}

bool ir_types_fit(const IrFunc *fn, const IrOp *op)
{
    if (op->type && (ir_effects(op) & FX_ENDS || op->code == IR_YIELD || op->code == IR_CONDITION))
        return false;
    if (ir_effects(op) & FX_VECTOR)
        return ir_simd_types_fit(fn, op);
    if (op->code == IR_C_VARIABLE && ir_is_shaped(op->type))
        return true;
    const char *letters = ir_ops[op->code].types;
    uint32_t count = ir_operand_count(fn, op);
    IrType shared = IR_NONE;
    uint32_t index = 0;

    for (; *letters != ':'; letters++, index++) {
        if (*letters == '*')
            return true;
        if (index == count)
            return false;
        IrRef value = *ir_operand(fn, op, index);
        if (!fits(fn, *letters, value, ir_type_of(fn, value), &shared))
            return false;
    }
    bool result_fits = letters[1] ? fits(fn, letters[1], 0, op->type, &shared) : !op->type;
    return index == count && result_fits && meets_own_rules(fn, op);
}

IrType ir_implied_type(IrCode code, IrType first)
{
    const char *colon = strchr(ir_ops[code].types, ':');
    if (!colon || !colon[1] || !first)
        return IR_NONE;
    return colon[1] == '1' ? IR_I1 : ir_scalar(first) | wrapper_of_letter(colon[1]);
}

bool ir_types_match(const IrFunc *fn, IrList values, IrRef first, uint32_t count)
{
    bool fits = values.count == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = ir_type_of(fn, values.at[i]) == ir_type_of(fn, first + i);
    return fits;
}

IrSignature ir_spell_signature(IrFunc *fn, const IrSignature *signature)
{
    uint32_t params = signature->param_count, results = signature->result_count;
    uint32_t pointers = fn->stage == IR_STAGE_EMITC && results ? results - 1 : 0;
    IrType *types = arena_array(&fn->scratch, IrType, params + results);
    for (uint32_t i = 0; i < params; i++)
        types[i] = ir_symbol_type_at(fn->module, fn->stage, signature->params[i]);
    for (uint32_t i = 0; i < results; i++) {
        IrType type = ir_symbol_type_at(fn->module, fn->stage, signature->results[i]);
        if (pointers && i)
            types[params + i - 1] = type | IR_POINTER;
        else
            types[params + pointers + i] = type;
    }
    return (IrSignature){params + pointers, results - pointers, types,
                         .results = types + params + pointers};
}
