/* The part of the binary reader that takes instructions. wabt calls OnOpcode, and then a callback
 * for that kind of instruction, which validates it and reports it with its immediates. */
#pragma once

#include "frontend/wasm/wabt/reader.hh"

#include <array>

/* Most callbacks have one of these shapes, by their immediates. wabt's reader calls OnNameExpr,
 * and its validator has OnName. */
#define ON_INSTRUCTION(Name, parameters, condition) ACCEPT_IF(On##Name##Expr, parameters, condition)
#define NO_IMMEDIATE(Name) ON_INSTRUCTION(Name, (), emit(validator.On##Name(at)))
#define BY_OPCODE(Name) ON_INSTRUCTION(Name, (Opcode opcode), emit(validator.On##Name(at, opcode)))
#define WITH_INDEX(Name) \
    ON_INSTRUCTION(Name, (Index index), emit(validator.On##Name(at, var(index)), index))
#define WITH_TWO_INDICES(Name, index, other)          \
    ON_INSTRUCTION(Name, (Index first, Index second), \
                   emit(validator.On##Name(at, var(first), var(second)), index, other))
#define WITH_BLOCK_TYPE(Name) \
    ON_INSTRUCTION(Name, (Type type), take_block_type(type) && emit(validator.On##Name(at, type)))
#define THROUGH_TABLE(Name)                                            \
    ON_INSTRUCTION(Name, (Index type, Index table),                    \
                   is_function_table(table) && take_signature(type) && \
                       emit(validator.On##Name(at, var(type), var(table)), table))
/* Given a Var of only the index, the validator would take an operand of any type. */
#define THROUGH_REFERENCE(Name)                                \
    ON_INSTRUCTION(Name, (Type type),                          \
                   take_signature(type.GetReferenceIndex()) && \
                       emit(validator.On##Name(at, wabt::Var(type, at))))
#define NUMBER(Name, Bits) ON_INSTRUCTION(Name##Const, (Bits bits), emit_number(Type::Name, bits))
#define ACCESS(Name)                                                                        \
    ON_INSTRUCTION(Name, (Opcode opcode, Index memory, Address align_log2, Address offset), \
                   emit_access(&Validator::On##Name, opcode, memory, align_log2, offset))
#define LANE_ACCESS(Name)                                                                       \
    ON_INSTRUCTION(                                                                             \
        Name, (Opcode opcode, Index memory, Address align_log2, Address offset, uint64_t lane), \
        emit_access(&Validator::On##Name, opcode, memory, align_log2, offset, lane))

class CodeReader : public ValidatingReader
{
public:
    using ValidatingReader::ValidatingReader;

protected:
    enum class Code {
        Body,
        Constant,
        Element
    };

    bool begin_code(Code kind)
    {
        code = kind;
        blocks.assign(1, false);
        return true;
    }

    /* Older releases of wabt let code stop short of its last `end`. */
    bool end_code()
    {
        bool ok =
            require(blocks.empty(), "the code lacks its closing end") &&
            validated(code == Code::Body ? validator.EndFunctionBody(at) : validator.EndInitExpr());
        instruction_offset = 0;
        return ok;
    }

    WasmInstruction instruction{}; /* the latest */
    uint32_t element = 0;          /* the symbol that the latest element's expression names */

private:
    /* Maps wabt's opcodes to ours by name, since the values of its enum differ between releases. */
    WasmOpcode our_opcode(Opcode opcode)
    {
        WasmOpcode &ours = opcodes_seen[opcode];
        if (G_LIKELY(ours.build))
            return ours;
        prefixes_seen[opcode] = opcode.GetPrefix();
        g_autofree char *error =
            wasm_opcode_error(usable, opcode.GetPrefix(), opcode.GetCode(), nullptr);
        return ours = error ? WasmOpcode{} : wasm_opcode_named(opcode.GetName());
    }

    /* Starts an instruction. BinaryReaderNop would accept any, so this is the only gate. */
    Result OnOpcode(Opcode opcode) override
    {
        at.offset = state->offset - 1;
        instruction_offset = at.offset;
        instruction = WasmInstruction{};
        instruction.opcode = opcode.IsInvalid() ? WasmOpcode{} : our_opcode(opcode);
        has_result_types = opcode == Opcode::SelectT;
        if (G_UNLIKELY(!instruction.opcode.build))
            return result_of(reject_opcode(opcode));
        uint8_t prefix = prefixes_seen[opcode];
        instruction.offset = uint32_t(state->offset - (prefix ? opcode.GetLength() : 1));
        if (G_UNLIKELY(prefix == ATOMIC_PREFIX && has_memory_order(opcode)))
            return result_of(
                check(wasm_feature_error(usable, "a memory order", FEATURE_ACQUIRE_RELEASE)));
        if (!require(!blocks.empty(), "an instruction follows the function's closing end"))
            return Result::Error;
        if (instruction.opcode.nesting == WASM_OPENS)
            blocks.push_back(false);
        return result_of(code == Code::Body ||
                         check(wasm_constant_opcode_error(usable, opcode.GetName())));
    }

    /* clang-format off */
    NO_IMMEDIATE(Nop) NO_IMMEDIATE(Unreachable) NO_IMMEDIATE(Return) NO_IMMEDIATE(Else)
    NO_IMMEDIATE(Drop) NO_IMMEDIATE(RefIsNull)
    BY_OPCODE(Unary) BY_OPCODE(Binary) BY_OPCODE(Ternary) BY_OPCODE(Compare) BY_OPCODE(Convert)
    WITH_BLOCK_TYPE(Block) WITH_BLOCK_TYPE(Loop) WITH_BLOCK_TYPE(If) WITH_BLOCK_TYPE(Try)
    WITH_INDEX(Br) WITH_INDEX(BrIf) WITH_INDEX(Throw) WITH_INDEX(Rethrow)
    WITH_INDEX(Call) WITH_INDEX(ReturnCall) WITH_INDEX(RefFunc)
    THROUGH_TABLE(CallIndirect) THROUGH_TABLE(ReturnCallIndirect)
    WITH_INDEX(LocalGet) WITH_INDEX(LocalSet) WITH_INDEX(LocalTee)
    WITH_INDEX(GlobalGet) WITH_INDEX(GlobalSet)
    WITH_INDEX(MemorySize) WITH_INDEX(MemoryGrow) WITH_INDEX(MemoryFill) WITH_INDEX(DataDrop)
    WITH_INDEX(TableSize) WITH_INDEX(TableGrow) WITH_INDEX(TableFill) WITH_INDEX(ElemDrop)
    WITH_INDEX(TableGet) WITH_INDEX(TableSet)
    /* The builder takes the destination first. wabt passes it first to a copy, though 1.0.32 names
     * it the source there, and second to an init. */
    WITH_TWO_INDICES(MemoryCopy, first, second) WITH_TWO_INDICES(TableCopy, first, second)
    WITH_TWO_INDICES(MemoryInit, second, first) WITH_TWO_INDICES(TableInit, second, first)
    NUMBER(I32, uint32_t) NUMBER(I64, uint64_t) NUMBER(F32, uint32_t) NUMBER(F64, uint64_t)
    ACCESS(Load) ACCESS(Store) ACCESS(LoadSplat) ACCESS(LoadZero)
    LANE_ACCESS(SimdLoadLane) LANE_ACCESS(SimdStoreLane)
    ACCESS(AtomicLoad) ACCESS(AtomicStore) ACCESS(AtomicRmw) ACCESS(AtomicRmwCmpxchg)
    ACCESS(AtomicWait) ACCESS(AtomicNotify)
    ON_INSTRUCTION(AtomicFence, (uint32_t model), emit(validator.OnAtomicFence(at, model)))
    /* The validator closes the outermost level itself, in end_code. */
    ON_INSTRUCTION(End, (), !close_block() || emit(validator.OnEnd(at)))
    ON_INSTRUCTION(Delegate, (Index label),
        (close_block(), emit(validator.OnDelegate(at, var(label)), label)))
    ON_INSTRUCTION(Catch, (Index tag),
        next_clause(false) && emit(validator.OnCatch(at, var(tag), false), tag))
    ON_INSTRUCTION(CatchAll, (),
        next_clause(true) && emit(validator.OnCatch(at, wabt::Var(), true)))
    ON_INSTRUCTION(V128Const, (v128 bits),
        take_vector(bits) && emit(validator.OnConst(at, Type::V128)))
    ON_INSTRUCTION(SimdShuffleOp, (Opcode opcode, v128 lanes),
        take_vector(lanes) && emit(validator.OnSimdShuffleOp(at, opcode, lanes)))
#ifdef WABT_HAS_NULL_TYPE_VAR
    ON_INSTRUCTION(RefNull, (Type type),
        take_result(type) && emit(validator.OnRefNull(at, wabt::Var(type, at))))
#else
    ON_INSTRUCTION(RefNull, (Type type), take_result(type) && emit(validator.OnRefNull(at, type)))
#endif
#ifdef WABT_HAS_TYPED_REFERENCES
    NO_IMMEDIATE(RefAsNonNull) WITH_INDEX(BrOnNull) WITH_INDEX(BrOnNonNull)
    THROUGH_REFERENCE(CallRef) THROUGH_REFERENCE(ReturnCallRef)
#endif

    Result OnBrTableExpr(Index count, Index *labels, Index otherwise) override
    /* clang-format on */
    {
        instruction.targets = labels;
        instruction.count = count;
        bool ok = validated(validator.BeginBrTable(at));
        for (Index i = 0; ok && i <= count; i++)
            ok = validated(validator.OnBrTableTarget(at, var(i < count ? labels[i] : otherwise)));
        return result_of(ok && emit(validator.EndBrTable(at), otherwise));
    }

    Result OnSelectExpr(Index count, Type *results) override
    {
        bool ok = !has_result_types ||
                  (require(count == 1, "invalid result arity: select has one result") &&
                   is_supported(results[0]));
        return result_of(ok && emit(validator.OnSelect(at, count, results)));
    }

    Result OnSimdLaneOpExpr(Opcode opcode, uint64_t lane) override
    {
        instruction.lane = uint8_t(lane);
        return result_of(emit(validator.OnSimdLaneOp(at, opcode, lane)));
    }

#ifdef WABT_HAS_TRY_TABLE
    NO_IMMEDIATE(ThrowRef)

    Result OnTryTableExpr(Type type, const wabt::CatchClauseVector &catches) override
    {
        if (!take_block_type(type) || !validated(validator.BeginTryTable(at, type)))
            return Result::Error;
        std::vector<WasmClause> clauses;
        for (const wabt::CatchClause &clause : catches) {
            wabt::TableCatch checked(at);
            checked.kind = clause.kind;
            checked.tag = var(clause.tag);
            checked.target = var(clause.depth);
            if (!validated(validator.OnTryTableCatch(at, checked)))
                return Result::Error;
            clauses.push_back({clause.tag, clause.depth, checked.IsCatchAll(), checked.IsRef()});
        }
        instruction.clauses = clauses.data();
        instruction.count = uint32_t(clauses.size());
        return result_of(emit(validator.EndTryTable(at, type)));
    }
#endif

    bool emit(Result validation, Index index = 0, Index other = 0)
    {
        if (!validated(validation))
            return false;
        instruction.index = index;
        instruction.other = other;
        if (code != Code::Element)
            wasm_on_instruction(builder, &instruction);
        else if (instruction.opcode.code == IR_NULL_REF)
            element = 0;
        else
            element = builder_find_symbol(
                builder, instruction.opcode.code == IR_FUNCTION_REF ? IR_FUNCTION : IR_GLOBAL,
                index);
        return true;
    }

    bool emit_number(Type type, uint64_t bits)
    {
        instruction.bits = bits;
        return emit(validator.OnConst(at, type));
    }

    /* `validate` is a method of the validator. Some of those take a lane last. */
    template <typename Method, typename... Lane>
    bool emit_access(Method validate, Opcode opcode, Index memory, Address align_log2,
                     Address offset, Lane... lane)
    {
        if (!require(align_log2 < 32, "alignment must not be larger than natural") ||
            !require(offset <= UINT32_MAX || is_64_bit(IR_MEMORY, memory),
                     "the offset does not fit in 32 bits") ||
            !offset_fits(state->offset - sizeof...(lane)))
            return false;
        instruction.bits = offset;
        ((instruction.lane = uint8_t(lane)), ...);
        Index alignment = 1u << align_log2;
#ifdef WABT_HAS_ACCESS_OFFSET
        Result valid = (validator.*validate)(at, opcode, var(memory), alignment, offset, lane...);
#else
        Result valid = (validator.*validate)(at, opcode, var(memory), alignment, lane...);
#endif
        return emit(valid, memory, alignment);
    }

    /* Each of these puts an immediate in the instruction, and returns whether it is accepted. */
    bool take_vector(v128 bits)
    {
        for (int i = 0; i < int(sizeof instruction.vector); i++)
            instruction.vector[i] = bits.u8(i);
        return true;
    }

    /* An index that is no type's gives the empty signature. */
    bool take_signature(Index type)
    {
        instruction.signature = &module->signatures.at[types.signature(type)];
        return true;
    }

    bool take_result(Type type)
    {
        one_result.results = &TypeTable::in_ir(type);
        instruction.signature = &one_result;
        return is_supported(type);
    }

    bool take_block_type(Type type)
    {
        if (type == Type::Void)
            return take_signature(wabt::kInvalidIndex);
        return type.IsIndex() ? take_signature(type.GetIndex()) : take_result(type);
    }

    /* Returns whether any is still open. OnOpcode cannot do this, since wabt makes up an `end`
     * without an opcode for an element that is only a function's index. */
    bool close_block()
    {
        blocks.pop_back();
        return !blocks.empty();
    }

    /* The validator lets a clause follow catch_all. */
    bool next_clause(bool takes_all)
    {
        bool is_late = blocks.back();
        blocks.back() = takes_all;
        return require(!is_late, "no clause can follow catch_all");
    }

    /* wabt 1.0.32 does not look at the table's type. */
    bool is_function_table(Index table)
    {
        uint32_t id = builder_find_symbol(builder, IR_TABLE, table);
        return require(!id || ir_symbol(module, id)->type == IR_FUNCREF,
                       "type mismatch: an indirect call needs a table of funcref");
    }

    static constexpr uint8_t ATOMIC_PREFIX = 0xfe;

    bool reject_opcode(Opcode opcode)
    {
        uint8_t prefix = opcode.GetPrefix();
        /* An unknown opcode is kept negated, and GetCode gives only its low byte. */
        uint32_t number = opcode.IsInvalid()
                              ? -uint32_t(Opcode::Enum(opcode)) % (1u << MAX_OPCODE_BITS)
                              : opcode.GetCode();
        /* From this number up, wabt's names are those of its interpreter's private opcodes. */
        bool is_named =
            !opcode.IsInvalid() && (prefix || number < Opcode(Opcode::InterpAlloca).GetCode());
        instruction_offset = instruction.offset;
        return check(wasm_opcode_error(usable, prefix, number,
                                       is_named ? opcode.GetName() : nullptr)) &&
               check(prefix ? g_strdup_printf("illegal opcode 0x%02x 0x%02x", prefix, number)
                            : g_strdup_printf("illegal opcode 0x%02x", number));
    }

    /* The byte after an atomic opcode is a fence's order, or flags that say if an order follows. */
    bool has_memory_order(Opcode opcode) const
    {
        return state->offset < state->size &&
               state->data[state->offset] & (opcode == Opcode::AtomicFence ? 0x01 : 0x10);
    }

    /* wabt 1.0.32 drops the bits of an offset beyond the 64th. `end` is where the offset ends. */
    bool offset_fits(size_t end)
    {
        size_t length = 1;
        while (state->data[end - length - 1] & 0x80)
            length++;
        return require(length < 10 || state->data[end - 1] <= 1,
                       "the offset does not fit in 64 bits");
    }

    std::array<WasmOpcode, Opcode::Invalid> opcodes_seen{};
    uint8_t prefixes_seen[Opcode::Invalid]{}; /* wabt copies a whole row to tell a prefix */
    Code code = Code::Body;
    /* Those that are open, the code's own included: whether each has had its catch_all. */
    std::vector<bool> blocks;
    IrSignature one_result{0, 1, nullptr, nullptr, nullptr, 0};
    bool has_result_types = false; /* the two forms of select share a callback */
};
