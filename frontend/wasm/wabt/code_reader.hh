/* The part of the binary reader that takes instructions. wabt calls OnOpcode, and then a callback
 * for that kind of instruction, which validates it and reports it with its immediates. */
#pragma once

#include "frontend/wasm/wabt/reader.hh"

#include <array>

/* Most callbacks have one of these shapes, by their immediates. wabt's reader calls OnNameExpr,
 * and its validator has OnName. */
#define ON_INSTRUCTION(Name, parameters, result) \
    Result On##Name##Expr parameters override    \
    {                                            \
        return result;                           \
    }
#define NO_IMMEDIATE(Name) ON_INSTRUCTION(Name, (), emit(validator.On##Name(at)))
#define BY_OPCODE(Name) ON_INSTRUCTION(Name, (Opcode opcode), emit(validator.On##Name(at, opcode)))
#define WITH_INDEX(Name) \
    ON_INSTRUCTION(Name, (Index index), emit(validator.On##Name(at, var(index)), index))
#define WITH_TWO_INDICES(Name, index, other)          \
    ON_INSTRUCTION(Name, (Index first, Index second), \
                   emit(validator.On##Name(at, var(first), var(second)), index, other))
#define WITH_BLOCK_TYPE(Name)         \
    ON_INSTRUCTION(Name, (Type type), \
                   open_block(type) ? emit(validator.On##Name(at, type)) : result_of(false))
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
        depth = 1;
        caught_all.assign(1, false);
        return true;
    }

    bool end_code()
    {
        instruction_offset = 0;
        return true;
    }

    /* Older releases of wabt let code stop short of its last `end`. */
    bool code_is_closed()
    {
        return require(depth == 0, "the code lacks its closing end");
    }

    /* Maps wabt's opcodes to ours by name, since the values of its enum differ between releases. */
    WasmOpcode our_opcode(Opcode opcode)
    {
        WasmOpcode &ours = opcodes_seen[opcode];
        if (G_LIKELY(ours.form))
            return ours;
        g_autofree char *error =
            wasm_opcode_error(usable, opcode.GetPrefix(), opcode.GetCode(), nullptr);
        return ours = error ? WasmOpcode{} : wasm_opcode_named(opcode.GetName());
    }

    std::vector<bool> memory_is_64_bit; /* by memory */
    std::vector<WasmType> table_types;  /* by table */
    WasmInstruction element{};          /* the instruction of the latest element's expression */

private:
    /* Starts an instruction. BinaryReaderNop would accept any, so this is the only gate. */
    Result OnOpcode(Opcode opcode) override
    {
        at.offset = state->offset - 1;
        instruction_offset = at.offset;
        instruction = WasmInstruction{};
        uint8_t prefix = opcode.GetPrefix();
        instruction.offset = uint32_t(state->offset - (prefix ? opcode.GetLength() : 1));
        instruction.opcode = opcode.IsInvalid() ? WasmOpcode{} : our_opcode(opcode);
        has_result_types = opcode == Opcode::SelectT;
        if (G_UNLIKELY(!instruction.opcode.form))
            return result_of(reject_opcode(opcode));
        if (G_UNLIKELY(prefix == ATOMIC_PREFIX && has_memory_order(opcode)))
            return result_of(check(wasm_feature_error("a memory order", FEATURE_ACQUIRE_RELEASE)));
        return result_of(
            require(depth > 0, "an instruction follows the function's closing end") &&
            (code == Code::Body || check(wasm_constant_opcode_error(usable, opcode.GetName()))));
    }

    /* clang-format off */
    NO_IMMEDIATE(Nop) NO_IMMEDIATE(Unreachable) NO_IMMEDIATE(Return) NO_IMMEDIATE(Else)
    NO_IMMEDIATE(Drop) NO_IMMEDIATE(RefIsNull)
    BY_OPCODE(Unary) BY_OPCODE(Binary) BY_OPCODE(Ternary) BY_OPCODE(Compare) BY_OPCODE(Convert)
    WITH_BLOCK_TYPE(Block) WITH_BLOCK_TYPE(Loop) WITH_BLOCK_TYPE(If) WITH_BLOCK_TYPE(Try)
    WITH_INDEX(Br) WITH_INDEX(BrIf) WITH_INDEX(Throw) WITH_INDEX(Rethrow)
    WITH_INDEX(Call) WITH_INDEX(ReturnCall) WITH_INDEX(RefFunc)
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
#ifdef WABT_HAS_TYPED_REFERENCES
    NO_IMMEDIATE(RefAsNonNull) WITH_INDEX(BrOnNull) WITH_INDEX(BrOnNonNull)
    /* Given a Var of only the index, the validator would take an operand of any type. */
    ON_INSTRUCTION(CallRef, (Type type),
        emit(validator.OnCallRef(at, wabt::Var(type, at)), 0, type.GetReferenceIndex()))
    ON_INSTRUCTION(ReturnCallRef, (Type type),
        emit(validator.OnReturnCallRef(at, wabt::Var(type, at)), 0, type.GetReferenceIndex()))
#endif
        /* clang-format on */

        /* The validator closes the outermost level itself, in EndFunctionBody or EndInitExpr. */
        Result OnEndExpr() override
    {
        return --depth ? emit(validator.OnEnd(at)) : Result(Result::Ok);
    }

    Result OnBrTableExpr(Index count, Index *labels, Index otherwise) override
    {
        bool ok = validated(validator.BeginBrTable(at));
        for (Index i = 0; ok && i < count; i++)
            ok = validated(validator.OnBrTableTarget(at, var(labels[i])));
        if (!ok || !validated(validator.OnBrTableTarget(at, var(otherwise))))
            return Result::Error;
        instruction.targets = labels;
        instruction.target_count = count;
        return emit(validator.EndBrTable(at), otherwise);
    }

    Result OnCallIndirectExpr(Index signature, Index table) override
    {
        if (!is_function_table(table))
            return Result::Error;
        return emit(validator.OnCallIndirect(at, var(signature), var(table)), table, signature);
    }

    Result OnReturnCallIndirectExpr(Index signature, Index table) override
    {
        if (!is_function_table(table))
            return Result::Error;
        return emit(validator.OnReturnCallIndirect(at, var(signature), var(table)), table,
                    signature);
    }

    Result OnSelectExpr(Index count, Type *results) override
    {
        if (has_result_types &&
            !(require(count == 1, "invalid result arity: select has one result") &&
              is_supported(results[0])))
            return Result::Error;
        return emit(validator.OnSelect(at, count, results));
    }

    Result OnRefNullExpr(Type type) override
    {
        if (!is_supported(type))
            return Result::Error;
        instruction.type = TypeTable::erased(type);
#ifdef WABT_HAS_NULL_TYPE_VAR
        return emit(validator.OnRefNull(at, wabt::Var(type, at)));
#else
        return emit(validator.OnRefNull(at, type));
#endif
    }

    Result OnV128ConstExpr(v128 bits) override
    {
        take_bytes(bits);
        return emit(validator.OnConst(at, Type::V128));
    }

    Result OnSimdShuffleOpExpr(Opcode opcode, v128 lanes) override
    {
        take_bytes(lanes);
        return emit(validator.OnSimdShuffleOp(at, opcode, lanes));
    }

    Result OnSimdLaneOpExpr(Opcode opcode, uint64_t lane) override
    {
        instruction.lane = uint8_t(lane);
        return emit(validator.OnSimdLaneOp(at, opcode, lane));
    }

    Result OnCatchExpr(Index tag) override
    {
        return next_clause(false) ? emit(validator.OnCatch(at, var(tag), false), tag)
                                  : result_of(false);
    }

    Result OnCatchAllExpr() override
    {
        return next_clause(true) ? emit(validator.OnCatch(at, wabt::Var(), true))
                                 : result_of(false);
    }

    Result OnDelegateExpr(Index label) override
    {
        depth--;
        return emit(validator.OnDelegate(at, var(label)), label);
    }

#ifdef WABT_HAS_TRY_TABLE
    NO_IMMEDIATE(ThrowRef)

    Result OnTryTableExpr(Type type, const wabt::CatchClauseVector &catches) override
    {
        using wabt::CatchKind;
        if (!open_block(type) || !validated(validator.BeginTryTable(at, type)))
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
        instruction.clause_count = uint32_t(clauses.size());
        return emit(validator.EndTryTable(at, type));
    }
#endif

    Result emit(Result validation, Index index = 0, Index other = 0)
    {
        if (!validated(validation))
            return Result::Error;
        instruction.index = index;
        instruction.other = other;
        if (code == Code::Element)
            element = instruction;
        else
            report(wasm_on_instruction, &instruction);
        return Result::Ok;
    }

    Result emit_number(Type type, uint64_t bits)
    {
        instruction.bits = bits;
        return emit(validator.OnConst(at, type));
    }

    /* `validate` is a method of the validator. Some of those take a lane last. */
    template <typename Method, typename... Lane>
    Result emit_access(Method validate, Opcode opcode, Index memory, Address align_log2,
                       Address offset, Lane... lane)
    {
        bool is_64_bit = memory < memory_is_64_bit.size() && memory_is_64_bit[memory];
        if (!require(align_log2 < 32, "alignment must not be larger than natural") ||
            !require(offset <= UINT32_MAX || is_64_bit, "the offset does not fit in 32 bits") ||
            !offset_fits(state->offset - sizeof...(lane)))
            return Result::Error;
        instruction.bits = offset;
        ((instruction.lane = uint8_t(lane)), ...);
        Index alignment = 1u << align_log2;
#ifdef WABT_HAS_ACCESS_OFFSET
        Result validation =
            (validator.*validate)(at, opcode, var(memory), alignment, offset, lane...);
#else
        Result validation = (validator.*validate)(at, opcode, var(memory), alignment, lane...);
#endif
        return emit(validation, memory, alignment);
    }

    void take_bytes(v128 bits)
    {
        for (int i = 0; i < int(sizeof instruction.vector); i++)
            instruction.vector[i] = bits.u8(i);
    }

    bool open_block(Type type)
    {
        caught_all.resize(depth++);
        caught_all.push_back(false);
        instruction.type = TypeTable::erased(type);
        return instruction.type >= 0 || instruction.type == WASM_NO_RESULT || is_supported(type);
    }

    /* The validator lets a clause follow catch_all. */
    bool next_clause(bool takes_all)
    {
        bool is_late = caught_all[depth - 1];
        caught_all[depth - 1] = takes_all;
        return require(!is_late, "no clause can follow catch_all");
    }

    /* wabt 1.0.32 does not look at the table's type. */
    bool is_function_table(Index table)
    {
        return require(table >= table_types.size() || table_types[table] == WASM_FUNCREF,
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
    Code code = Code::Body;
    WasmInstruction instruction{};
    uint32_t depth = 0;            /* open blocks, the code's own included */
    std::vector<bool> caught_all;  /* by depth: whether that block has had its catch_all */
    bool has_result_types = false; /* the two forms of select share a callback */
};
