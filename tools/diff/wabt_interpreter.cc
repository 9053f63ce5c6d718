#include "tools/diff/wabt_interpreter.h"

#include "frontend/wasm/wabt/bridge.hh"
#include "support/leb128.h"
#include "tools/harness/target/diff_trace.h"

#include <unordered_map>
#include <wabt/binary-reader-nop.h>
#include <wabt/cast.h>
#include <wabt/interp/binary-reader-interp.h>

namespace interp = wabt::interp;
using interp::Ref;
using wabt::Type;

struct WabtInterpreter {
    explicit WabtInterpreter(const wabt::Features &features) : store(features)
    {
    }

    interp::Store store;
    interp::Module::Ptr module;
    interp::Instance::Ptr instance;
    interp::Memory::Ptr memory;
    std::unordered_map<size_t, uint64_t> numbers; /* of references, by their place in the store */
    std::string trap;
};

namespace
{

wabt::ReadBinaryOptions read_options(WasmFeatures features)
{
    return {wabt_features(features), nullptr, false, true, false};
}

uint64_t bits_of(WabtInterpreter *interpreter, Type type, interp::Value value)
{
    if (type.IsRef())
        return value.Get<Ref>() == Ref::Null ? 0 : interpreter->numbers[value.Get<Ref>().index];
    uint64_t bits =
        type == Type::I32 || type == Type::F32 ? value.Get<uint32_t>() : value.Get<uint64_t>();
    if (type == Type::F32 && (bits & INT32_MAX) == DIFF_OPEN_F32)
        return DIFF_OPEN_F32;
    return type == Type::F64 && (bits & INT64_MAX) == DIFF_OPEN_F64 ? DIFF_OPEN_F64 : bits;
}

interp::Value value_of(WabtInterpreter *interpreter, Type type, uint64_t bits)
{
    if (type == Type::I32 || type == Type::F32)
        return interp::Value::Make(uint32_t(bits));
    if (!type.IsRef())
        return interp::Value::Make(bits);
    if (!bits)
        return interp::Value::Make(Ref::Null);
    /* Nothing is collected while an instance lives. */
    Ref reference = interp::Foreign::New(interpreter->store, nullptr).ref();
    interpreter->numbers[reference.index] = bits;
    return interp::Value::Make(reference);
}

wabt::Result continue_if(bool wanted, WabtInterpreter *interpreter, interp::Trap::Ptr *trap)
{
    if (wanted)
        return wabt::Result::Ok;
    *trap = interp::Trap::New(interpreter->store, "ended by the host");
    return wabt::Result::Error;
}

Ref new_import(WabtInterpreter *interpreter, Reference *host, const interp::FuncType &type,
               uint32_t function)
{
    auto answer = [=](interp::Thread &, const interp::Values &arguments, interp::Values &results,
                      interp::Trap::Ptr *trap) {
        std::vector<uint64_t> values(arguments.size() + type.results.size());
        for (size_t i = 0; i < arguments.size(); i++)
            values[i] = bits_of(interpreter, type.params[i], arguments[i]);
        bool continues = reference_on_import(host, function, values.data());
        results.resize(type.results.size());
        for (size_t i = 0; continues && i < results.size(); i++)
            results[i] = value_of(interpreter, type.results[i], values[i]);
        return continue_if(continues, interpreter, trap);
    };
    return interp::HostFunc::New(interpreter->store, type, answer).ref();
}

Ref new_hook(WabtInterpreter *interpreter, Reference *host, uint32_t slot)
{
    auto pass_on = [=](interp::Thread &, const interp::Values &arguments, interp::Values &,
                       interp::Trap::Ptr *trap) {
        return continue_if(reference_on_hook(host, slot, arguments[0].Get<uint32_t>(),
                                             arguments[1].Get<uint32_t>()),
                           interpreter, trap);
    };
    interp::FuncType type({Type::I32, Type::I32}, {});
    return interp::HostFunc::New(interpreter->store, type, pass_on).ref();
}

template <typename Sized>
Sized with_limits(const interp::ExternType *type, const ImportValue &initial)
{
    Sized sized = *wabt::cast<Sized>(type);
    sized.limits.initial = initial.size;
    if (initial.max != UINT64_MAX)
        sized.limits = wabt::Limits(initial.size, initial.max);
    return sized;
}

Ref new_object(WabtInterpreter *interpreter, const interp::ExternType *type,
               const ImportValue &initial)
{
    interp::Store &store = interpreter->store;
    if (auto *global = wabt::dyn_cast<interp::GlobalType>(type))
        return interp::Global::New(store, *global,
                                   value_of(interpreter, global->type, initial.bits))
            .ref();
    if (wabt::isa<interp::MemoryType>(type))
        return interp::Memory::New(store, with_limits<interp::MemoryType>(type, initial)).ref();
#ifdef WABT_HAS_TABLE_INITIALIZER
    return interp::Table::New(store, with_limits<interp::TableType>(type, initial), Ref::Null)
        .ref();
#else
    return interp::Table::New(store, with_limits<interp::TableType>(type, initial)).ref();
#endif
}

interp::RefVec new_imports(WabtInterpreter *interpreter, Reference *host, const ImportValue *values,
                           const uint32_t *value_of_import)
{
    interp::RefVec imports;
    std::unordered_map<uint32_t, Ref> objects;
    uint32_t functions = 0;
    for (const interp::ImportType &import : interpreter->module->import_types()) {
        uint32_t index = value_of_import[imports.size()];
        auto *function = wabt::dyn_cast<interp::FuncType>(import.type.get());
        if (!function && !objects.count(index))
            objects[index] = new_object(interpreter, import.type.get(), values[index]);
        imports.push_back(function ? new_import(interpreter, host, *function, functions++)
                                   : objects[index]);
    }
    return imports;
}

const char *keep_message(WabtInterpreter *interpreter, const interp::Trap::Ptr &trap)
{
    interpreter->trap = trap->message();
    return interpreter->trap.c_str();
}

interp::Table::Ptr table_at(WabtInterpreter *interpreter, size_t index)
{
    return {interpreter->store, interpreter->instance->tables()[index]};
}

struct BodyReader : wabt::BinaryReaderNop {
    WabtOnBody visit = nullptr;
    void *context = nullptr;
    const uint8_t *binary = nullptr, *locals = nullptr;
    std::vector<Instruction> code;

    wabt::Result BeginFunctionBody(wabt::Index, wabt::Offset) override
    {
        locals = binary + state->offset;
        code.clear();
        return wabt::Result::Ok;
    }

    /* The number after a prefix may be padded, and may hold the prefix's own byte. */
    static bool begins_at(const uint8_t *start, wabt::Opcode opcode)
    {
        return *start++ == opcode.GetPrefix() && leb128_read(&start) == opcode.GetCode();
    }

    wabt::Result OnOpcode(wabt::Opcode opcode) override
    {
        const uint8_t *immediates = binary + state->offset, *start = immediates - 1;
        while (opcode.HasPrefix() && !begins_at(start, opcode))
            start--;
        uint32_t number = uint32_t(opcode.GetPrefix()) << 16 | opcode.GetCode();
        code.push_back({number, opcode.GetName(), start, immediates});
        return wabt::Result::Ok;
    }

    wabt::Result EndFunctionBody(wabt::Index function) override
    {
        visit(context, function, locals, code.data(), code.size());
        return wabt::Result::Ok;
    }
};

} // namespace

WabtInterpreter *wabt_interpreter_new(Bytes binary, WasmFeatures features, Diag *diag)
{
    wabt::Errors errors;
    interp::ModuleDesc description;
    if (Failed(interp::ReadBinaryInterp("", binary.data, binary.size, read_options(features),
                                        &errors, &description))) {
        diag_error(diag, "wabt's interpreter refuses the module: %s",
                   errors.empty() ? "malformed" : errors[0].message.c_str());
        return nullptr;
    }
    auto *interpreter = new WabtInterpreter(wabt_features(features));
    interpreter->module = interp::Module::New(interpreter->store, std::move(description));
    return interpreter;
}

void wabt_interpreter_free(WabtInterpreter *interpreter)
{
    delete interpreter;
}

const char *wabt_instantiate(WabtInterpreter *interpreter, Reference *host,
                             const ImportValue *values, const uint32_t *value_of_import)
{
    interp::Store &store = interpreter->store;
    interpreter->instance.reset();
    interpreter->memory.reset();
    interpreter->numbers.clear();
    store.Collect();

    interp::Trap::Ptr trap;
    interpreter->instance = interp::Instance::Instantiate(
        store, interpreter->module.ref(), new_imports(interpreter, host, values, value_of_import),
        &trap);
    if (!interpreter->instance)
        return keep_message(interpreter, trap);
    if (!interpreter->instance->memories().empty())
        interpreter->memory = store.UnsafeGet<interp::Memory>(interpreter->instance->memories()[0]);
    uint64_t number = 0;
    for (Ref function : interpreter->instance->funcs())
        interpreter->numbers[function.index] = ++number;
    interp::Table::Ptr hooks = table_at(interpreter, interpreter->instance->tables().size() - 1);
    for (uint32_t slot = 0; slot < hooks->size(); slot++)
        (void)hooks->Set(store, slot, new_hook(interpreter, host, slot));
    return nullptr;
}

const char *wabt_call(WabtInterpreter *interpreter, uint32_t function, uint64_t *values)
{
    interp::Func::Ptr callee(interpreter->store, interpreter->instance->funcs()[function]);
    const interp::FuncType &type = callee->type();
    interp::Values arguments, results;
    for (Type parameter : type.params)
        arguments.push_back(value_of(interpreter, parameter, values[arguments.size()]));
    interp::Trap::Ptr trap;
    if (Failed(callee->Call(interpreter->store, arguments, results, &trap)))
        return keep_message(interpreter, trap);
    for (size_t i = 0; i < results.size(); i++)
        values[i] = bits_of(interpreter, type.results[i], results[i]);
    return nullptr;
}

uint64_t wabt_global(WabtInterpreter *interpreter, uint32_t index)
{
    interp::Global::Ptr global(interpreter->store, interpreter->instance->globals()[index]);
    return bits_of(interpreter, global->type().type, global->Get());
}

uint32_t wabt_table_size(WabtInterpreter *interpreter, uint32_t index)
{
    return interpreter->instance ? table_at(interpreter, index)->size() : 0;
}

uint64_t wabt_table_element(WabtInterpreter *interpreter, uint32_t index, uint32_t element)
{
    return bits_of(interpreter, Type::FuncRef,
                   interp::Value::Make(table_at(interpreter, index)->UnsafeGet(element)));
}

Memory wabt_memory(WabtInterpreter *interpreter)
{
    const interp::Memory::Ptr &memory = interpreter->memory;
    return memory ? Memory{memory->UnsafeData(), uint32_t(memory->ByteSize())} : Memory{};
}

void wabt_each_body(Bytes binary, WasmFeatures features, WabtOnBody visit, void *context)
{
    BodyReader reader;
    reader.binary = reinterpret_cast<const uint8_t *>(binary.data);
    reader.visit = visit;
    reader.context = context;
    (void)wabt::ReadBinary(binary.data, binary.size, &reader, read_options(features));
}
