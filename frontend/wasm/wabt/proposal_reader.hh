/* The part of the binary reader that takes the instructions of the proposals. */
#ifndef FRONTEND_WASM_WABT_PROPOSAL_READER_HH
#define FRONTEND_WASM_WABT_PROPOSAL_READER_HH

#include "frontend/wasm/wabt/simd_reader.hh"

class ProposalReader : public SimdReader
{
protected:
    using SimdReader::SimdReader;

    Result OnReturnCallExpr(Index function) override
    {
        return emit(validator.OnReturnCall(at, var(function)), function);
    }

    Result OnReturnCallIndirectExpr(Index signature, Index table) override
    {
        if (!holds_functions(table))
            return Result::Error;
        return emit(validator.OnReturnCallIndirect(at, var(signature), var(table)), table,
                    signature);
    }

    Result OnTryExpr(Type type) override
    {
        return open_block(type) ? emit(validator.OnTry(at, type)) : outcome(false);
    }

    Result OnCatchExpr(Index tag) override
    {
        return next_clause(false) ? emit(validator.OnCatch(at, var(tag), false), tag)
                                  : outcome(false);
    }

    Result OnCatchAllExpr() override
    {
        return next_clause(true) ? emit(validator.OnCatch(at, wabt::Var(), true)) : outcome(false);
    }

    Result OnDelegateExpr(Index label) override
    {
        depth--;
        return emit(validator.OnDelegate(at, var(label)), label);
    }

    Result OnThrowExpr(Index tag) override
    {
        return emit(validator.OnThrow(at, var(tag)), tag);
    }

    Result OnRethrowExpr(Index label) override
    {
        return emit(validator.OnRethrow(at, var(label)), label);
    }

    Result OnAtomicFenceExpr(uint32_t model) override
    {
        return emit(validator.OnAtomicFence(at, model));
    }

#define ATOMIC_ACCESS(name)                                                                     \
    Result name##Expr(Opcode opcode, Index memory, Address align_log2, Address offset) override \
    {                                                                                           \
        return emit_access(&Validator::name, opcode, memory, align_log2, offset);               \
    }
    ATOMIC_ACCESS(OnAtomicLoad)
    ATOMIC_ACCESS(OnAtomicStore)
    ATOMIC_ACCESS(OnAtomicRmw)
    ATOMIC_ACCESS(OnAtomicRmwCmpxchg)
    ATOMIC_ACCESS(OnAtomicWait)
    ATOMIC_ACCESS(OnAtomicNotify)
#undef ATOMIC_ACCESS

#ifdef WABT_HAS_TRY_TABLE
    Result OnThrowRefExpr() override
    {
        return emit(validator.OnThrowRef(at));
    }

    Result OnTryTableExpr(Type type, const wabt::CatchClauseVector &catches) override
    {
        using wabt::CatchKind;
        if (!open_block(type) || !valid(validator.BeginTryTable(at, type)))
            return Result::Error;
        std::vector<WasmClause> clauses;
        for (const wabt::CatchClause &clause : catches) {
            wabt::TableCatch checked(at);
            checked.kind = clause.kind;
            checked.tag = var(clause.tag);
            checked.target = var(clause.depth);
            if (!valid(validator.OnTryTableCatch(at, checked)))
                return Result::Error;
            clauses.push_back({clause.tag, clause.depth, checked.IsCatchAll(), checked.IsRef()});
        }
        instruction.clauses = clauses.data();
        instruction.clause_count = uint32_t(clauses.size());
        return emit(validator.EndTryTable(at, type));
    }
#endif

#ifdef WABT_HAS_TYPED_REFERENCES
    /* Given a Var of only the index, the validator takes an operand of any type. */
    Result OnCallRefExpr(Type type) override
    {
        Index signature = type.GetReferenceIndex();
        return emit(validator.OnCallRef(at, wabt::Var(type, at)), 0, signature);
    }

    Result OnReturnCallRefExpr(Type type) override
    {
        Index signature = type.GetReferenceIndex();
        return emit(validator.OnReturnCallRef(at, wabt::Var(type, at)), 0, signature);
    }

    Result OnRefAsNonNullExpr() override
    {
        return emit(validator.OnRefAsNonNull(at));
    }

    Result OnBrOnNullExpr(Index label) override
    {
        return emit(validator.OnBrOnNull(at, var(label)), label);
    }

    Result OnBrOnNonNullExpr(Index label) override
    {
        return emit(validator.OnBrOnNonNull(at, var(label)), label);
    }
#endif

private:
    /* The validator lets a clause follow catch_all. */
    bool next_clause(bool takes_all)
    {
        bool is_late = caught_all[depth - 1];
        caught_all[depth - 1] = takes_all;
        return require(!is_late, "no clause can follow catch_all");
    }
};

#endif
