/* The part of the binary reader that takes the instructions which only SIMD has a form for. */
#ifndef FRONTEND_WASM_WABT_SIMD_READER_HH
#define FRONTEND_WASM_WABT_SIMD_READER_HH

#include "frontend/wasm/wabt/code_reader.hh"

class SimdReader : public CodeReader
{
protected:
    using CodeReader::CodeReader;
    using Validator = wabt::SharedValidator;

    Result OnTernaryExpr(Opcode opcode) override
    {
        return emit(validator.OnTernary(at, opcode));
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

    Result OnLoadSplatExpr(Opcode opcode, Index memory, Address align_log2, Address offset) override
    {
        return emit_access(&Validator::OnLoadSplat, opcode, memory, align_log2, offset);
    }

    Result OnLoadZeroExpr(Opcode opcode, Index memory, Address align_log2, Address offset) override
    {
        return emit_access(&Validator::OnLoadZero, opcode, memory, align_log2, offset);
    }

    Result OnSimdLoadLaneExpr(Opcode opcode, Index memory, Address align_log2, Address offset,
                              uint64_t lane) override
    {
        instruction.lane = uint8_t(lane);
        return emit_access(&Validator::OnSimdLoadLane, opcode, memory, align_log2, offset, lane);
    }

    Result OnSimdStoreLaneExpr(Opcode opcode, Index memory, Address align_log2, Address offset,
                               uint64_t lane) override
    {
        instruction.lane = uint8_t(lane);
        return emit_access(&Validator::OnSimdStoreLane, opcode, memory, align_log2, offset, lane);
    }

private:
    void take_bytes(v128 bits)
    {
        for (int i = 0; i < int(sizeof instruction.vector); i++)
            instruction.vector[i] = bits.u8(i);
    }
};

#endif
