/* The half of the binary reader that takes instructions. */
#ifndef FRONTEND_WASM_WABT_CODE_READER_HH
#define FRONTEND_WASM_WABT_CODE_READER_HH

#include "frontend/wasm/wabt/reader.hh"

#include <array>

class CodeReader : public ValidatingReader
{
protected:
    using Address = wabt::Address;
    using Index = wabt::Index;
    using Opcode = wabt::Opcode;
    using Result = wabt::Result;
    using Type = wabt::Type;

    enum class Code {
        Body,
        Constant,
        Element
    };

    using ValidatingReader::ValidatingReader;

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

    /* Older releases let code stop short of its last `end`. */
    bool code_is_closed()
    {
        return require(depth == 0, "the code lacks its closing end");
    }

    /* Starts an instruction. BinaryReaderNop would accept any, so this is the only gate. */
    Result OnOpcode(Opcode opcode) override
    {
        at.offset = state->offset - 1;
        instruction_offset = at.offset;
        instruction = WasmInstruction{};
        instruction.opcode = opcode.IsInvalid() ? -1 : ours[opcode];
        has_result_types = opcode == Opcode::SelectT;
        if (G_UNLIKELY(instruction.opcode < 0))
            return outcome(refuse(opcode));
        if (G_UNLIKELY(has_memory_order(opcode)))
            return outcome(unless(wasm_feature_error("a memory order", FEATURE_ACQUIRE_RELEASE)));
        return outcome(require(depth > 0, "an instruction follows the function's closing end") &&
                       (code == Code::Body ||
                        unless(wasm_constant_opcode_error(usable, opcode.GetPrefix(),
                                                          opcode.GetCode(), opcode.GetName()))));
    }

    /* The validator closes the outermost level itself, in EndFunctionBody or EndInitExpr. */
    Result OnEndExpr() override
    {
        return --depth ? emit(validator.OnEnd(at)) : Result(Result::Ok);
    }

    Result OnBlockExpr(Type type) override
    {
        return open_block(type) ? emit(validator.OnBlock(at, type)) : outcome(false);
    }

    Result OnLoopExpr(Type type) override
    {
        return open_block(type) ? emit(validator.OnLoop(at, type)) : outcome(false);
    }

    Result OnIfExpr(Type type) override
    {
        return open_block(type) ? emit(validator.OnIf(at, type)) : outcome(false);
    }

    Result OnElseExpr() override
    {
        return emit(validator.OnElse(at));
    }

    Result OnNopExpr() override
    {
        return emit(validator.OnNop(at));
    }

    Result OnUnreachableExpr() override
    {
        return emit(validator.OnUnreachable(at));
    }

    Result OnReturnExpr() override
    {
        return emit(validator.OnReturn(at));
    }

    Result OnDropExpr() override
    {
        return emit(validator.OnDrop(at));
    }

    Result OnRefIsNullExpr() override
    {
        return emit(validator.OnRefIsNull(at));
    }

    Result OnUnaryExpr(Opcode opcode) override
    {
        return emit(validator.OnUnary(at, opcode));
    }

    Result OnBinaryExpr(Opcode opcode) override
    {
        return emit(validator.OnBinary(at, opcode));
    }

    Result OnCompareExpr(Opcode opcode) override
    {
        return emit(validator.OnCompare(at, opcode));
    }

    Result OnConvertExpr(Opcode opcode) override
    {
        return emit(validator.OnConvert(at, opcode));
    }

    Result OnBrExpr(Index label) override
    {
        return emit(validator.OnBr(at, var(label)), label);
    }

    Result OnBrIfExpr(Index label) override
    {
        return emit(validator.OnBrIf(at, var(label)), label);
    }

    Result OnCallExpr(Index function) override
    {
        return emit(validator.OnCall(at, var(function)), function);
    }

    Result OnRefFuncExpr(Index function) override
    {
        return emit(validator.OnRefFunc(at, var(function)), function);
    }

    Result OnLocalGetExpr(Index local) override
    {
        return emit(validator.OnLocalGet(at, var(local)), local);
    }

    Result OnLocalSetExpr(Index local) override
    {
        return emit(validator.OnLocalSet(at, var(local)), local);
    }

    Result OnLocalTeeExpr(Index local) override
    {
        return emit(validator.OnLocalTee(at, var(local)), local);
    }

    Result OnGlobalGetExpr(Index global) override
    {
        return emit(validator.OnGlobalGet(at, var(global)), global);
    }

    Result OnGlobalSetExpr(Index global) override
    {
        return emit(validator.OnGlobalSet(at, var(global)), global);
    }

    Result OnMemorySizeExpr(Index memory) override
    {
        return emit(validator.OnMemorySize(at, var(memory)), memory);
    }

    Result OnMemoryGrowExpr(Index memory) override
    {
        return emit(validator.OnMemoryGrow(at, var(memory)), memory);
    }

    Result OnMemoryFillExpr(Index memory) override
    {
        return emit(validator.OnMemoryFill(at, var(memory)), memory);
    }

    Result OnTableGetExpr(Index table) override
    {
        return emit(validator.OnTableGet(at, var(table)), table);
    }

    Result OnTableSetExpr(Index table) override
    {
        return emit(validator.OnTableSet(at, var(table)), table);
    }

    Result OnTableSizeExpr(Index table) override
    {
        return emit(validator.OnTableSize(at, var(table)), table);
    }

    Result OnTableGrowExpr(Index table) override
    {
        return emit(validator.OnTableGrow(at, var(table)), table);
    }

    Result OnTableFillExpr(Index table) override
    {
        return emit(validator.OnTableFill(at, var(table)), table);
    }

    Result OnDataDropExpr(Index segment) override
    {
        return emit(validator.OnDataDrop(at, var(segment)), segment);
    }

    Result OnElemDropExpr(Index segment) override
    {
        return emit(validator.OnElemDrop(at, var(segment)), segment);
    }

    /* 1.0.32 names these two the other way round, but passes the destination first too. */
    Result OnMemoryCopyExpr(Index destination, Index source) override
    {
        return emit(validator.OnMemoryCopy(at, var(destination), var(source)), destination, source);
    }

    Result OnTableCopyExpr(Index destination, Index source) override
    {
        return emit(validator.OnTableCopy(at, var(destination), var(source)), destination, source);
    }

    Result OnMemoryInitExpr(Index segment, Index memory) override
    {
        return emit(validator.OnMemoryInit(at, var(segment), var(memory)), memory, segment);
    }

    Result OnTableInitExpr(Index segment, Index table) override
    {
        return emit(validator.OnTableInit(at, var(segment), var(table)), table, segment);
    }

    Result OnI32ConstExpr(uint32_t bits) override
    {
        instruction.bits = bits;
        return emit(validator.OnConst(at, Type::I32));
    }

    Result OnI64ConstExpr(uint64_t bits) override
    {
        instruction.bits = bits;
        return emit(validator.OnConst(at, Type::I64));
    }

    Result OnF32ConstExpr(uint32_t bits) override
    {
        instruction.bits = bits;
        return emit(validator.OnConst(at, Type::F32));
    }

    Result OnF64ConstExpr(uint64_t bits) override
    {
        instruction.bits = bits;
        return emit(validator.OnConst(at, Type::F64));
    }

    Result OnLoadExpr(Opcode opcode, Index memory, Address align_log2, Address offset) override
    {
        return emit_access(&wabt::SharedValidator::OnLoad, opcode, memory, align_log2, offset);
    }

    Result OnStoreExpr(Opcode opcode, Index memory, Address align_log2, Address offset) override
    {
        return emit_access(&wabt::SharedValidator::OnStore, opcode, memory, align_log2, offset);
    }

    Result OnBrTableExpr(Index count, Index *labels, Index otherwise) override
    {
        bool ok = valid(validator.BeginBrTable(at));
        for (Index i = 0; ok && i < count; i++)
            ok = valid(validator.OnBrTableTarget(at, var(labels[i])));
        if (!ok || !valid(validator.OnBrTableTarget(at, var(otherwise))))
            return Result::Error;
        instruction.targets = labels;
        instruction.target_count = count;
        return emit(validator.EndBrTable(at), otherwise);
    }

    Result OnCallIndirectExpr(Index signature, Index table) override
    {
        if (!holds_functions(table))
            return Result::Error;
        return emit(validator.OnCallIndirect(at, var(signature), var(table)), table, signature);
    }

    /* 1.0.32 does not look at the table's type. */
    bool holds_functions(Index table)
    {
        return require(table >= table_types.size() || table_types[table] == WASM_FUNCREF,
                       "type mismatch: an indirect call needs a table of funcref");
    }

    Result OnSelectExpr(Index count, Type *results) override
    {
        if (has_result_types &&
            !(require(count == 1, "invalid result arity: select has one result") &&
              supported(results[0])))
            return Result::Error;
        return emit(validator.OnSelect(at, count, results));
    }

    Result OnRefNullExpr(Type type) override
    {
        if (!supported(type))
            return Result::Error;
        instruction.type = TypeTable::erased(type);
#ifdef WABT_HAS_NULL_TYPE_VAR
        return emit(validator.OnRefNull(at, wabt::Var(type, at)));
#else
        return emit(validator.OnRefNull(at, type));
#endif
    }

    Result emit(Result validation, Index index = 0, Index other = 0)
    {
        if (!valid(validation))
            return Result::Error;
        instruction.index = index;
        instruction.other = other;
        if (code == Code::Element)
            element = instruction;
        else
            report(wasm_on_instruction, &instruction);
        return Result::Ok;
    }

    /* `check` is the validator's; some take a lane last. */
    template <typename Check, typename... Lane>
    Result emit_access(Check check, Opcode opcode, Index memory, Address align_log2, Address offset,
                       Lane... lane)
    {
        if (!access(memory, align_log2, offset) || !offset_fits(state->offset - sizeof...(lane)))
            return Result::Error;
        Index alignment = 1u << align_log2;
#ifdef WABT_HAS_ACCESS_OFFSET
        Result validation = (validator.*check)(at, opcode, var(memory), alignment, offset, lane...);
#else
        Result validation = (validator.*check)(at, opcode, var(memory), alignment, lane...);
#endif
        return emit(validation, memory, alignment);
    }

    bool open_block(Type type)
    {
        caught_all.resize(depth++);
        caught_all.push_back(false);
        instruction.type = TypeTable::erased(type);
        return instruction.type >= 0 || instruction.type == WASM_NO_RESULT || supported(type);
    }

    uint32_t depth = 0;           /* open blocks, the code's own included */
    std::vector<bool> caught_all; /* by depth */
    std::vector<bool> memory_is_wide;
    WasmInstruction instruction{};
    WasmInstruction element{}; /* the instruction of the last element's expression */
    std::vector<WasmType> table_types;

private:
    using OpcodeMap = std::array<int, Opcode::Invalid>;

    /* By name: the values of wabt's enum move between releases. */
    OpcodeMap map_opcodes() const
    {
        OpcodeMap map;
        for (uint32_t i = 0; i < map.size(); i++) {
            Opcode opcode(static_cast<Opcode::Enum>(i));
            g_autofree char *refusal =
                wasm_opcode_error(usable, opcode.GetPrefix(), opcode.GetCode(), nullptr);
            map[i] = refusal ? -1 : wasm_opcode_named(opcode.GetName());
        }
        return map;
    }

    bool refuse(Opcode opcode)
    {
        uint8_t prefix = opcode.GetPrefix();
        /* An unknown opcode is kept negated, and GetCode gives only its low byte. */
        uint32_t number = opcode.IsInvalid()
                              ? -uint32_t(Opcode::Enum(opcode)) % (1u << MAX_OPCODE_BITS)
                              : opcode.GetCode();
        /* From this number up, wabt's names are those of its interpreter's private opcodes. */
        bool is_named =
            !opcode.IsInvalid() && (prefix || number < Opcode(Opcode::InterpAlloca).GetCode());
        instruction_offset = state->offset - opcode.GetLength();
        return unless(wasm_opcode_error(usable, prefix, number,
                                        is_named ? opcode.GetName() : nullptr)) &&
               unless(prefix ? g_strdup_printf("illegal opcode 0x%02x 0x%02x", prefix, number)
                             : g_strdup_printf("illegal opcode 0x%02x", number));
    }

    /* The byte after an atomic opcode is a fence's order, or flags that say if an order follows. */
    bool has_memory_order(Opcode opcode) const
    {
        return opcode.GetPrefix() == 0xfe && state->offset < state->size &&
               state->data[state->offset] & (opcode == Opcode::AtomicFence ? 0x01 : 0x10);
    }

    /* 1.0.32 drops the bits of an offset beyond the 64th. */
    bool offset_fits(size_t end)
    {
        size_t length = 1;
        while (state->data[end - length - 1] & 0x80)
            length++;
        return require(length < 10 || state->data[end - 1] <= 1,
                       "the offset does not fit in 64 bits");
    }

    bool access(Index memory, Address align_log2, Address offset)
    {
        instruction.bits = offset;
        return require(align_log2 < 32, "alignment must not be larger than natural") &&
               require(offset <= UINT32_MAX ||
                           (memory < memory_is_wide.size() && memory_is_wide[memory]),
                       "the offset does not fit in 32 bits");
    }

    const OpcodeMap ours = map_opcodes();
    Code code = Code::Body;
    bool has_result_types = false; /* the two forms of select share a callback */
};

#endif
