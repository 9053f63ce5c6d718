#include "tools/diff/wabt_machine.h"

#include "frontend/wasm/wabt/bridge.hh"

#include <unordered_map>
#include <wabt/binary-reader-nop.h>
#include <wabt/cast.h>
#include <wabt/interp/binary-reader-interp.h>

namespace interp = wabt::interp;
using interp::Ref;
using wabt::Type;

struct WabtMachine {
    explicit WabtMachine(const wabt::Features &features) : store(features)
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

uint64_t bits_of(WabtMachine *machine, Type type, interp::Value value)
{
    if (type.IsRef())
        return value.Get<Ref>() == Ref::Null ? 0 : machine->numbers[value.Get<Ref>().index];
    if (type == Type::I32 || type == Type::F32)
        return value.Get<uint32_t>();
    return value.Get<uint64_t>();
}

interp::Value value_of(WabtMachine *machine, Type type, uint64_t bits)
{
    if (type == Type::I32 || type == Type::F32)
        return interp::Value::Make(uint32_t(bits));
    if (!type.IsRef())
        return interp::Value::Make(bits);
    if (!bits)
        return interp::Value::Make(Ref::Null);
    /* Nothing is collected while an instance lives. */
    Ref reference = interp::Foreign::New(machine->store, nullptr).ref();
    machine->numbers[reference.index] = bits;
    return interp::Value::Make(reference);
}

wabt::Result go_on_if(bool wanted, WabtMachine *machine, interp::Trap::Ptr *trap)
{
    if (wanted)
        return wabt::Result::Ok;
    *trap = interp::Trap::New(machine->store, "ended by the host");
    return wabt::Result::Error;
}

Ref new_import(WabtMachine *machine, const WabtHost *host, const interp::FuncType &type,
               uint32_t function)
{
    auto answer = [=](interp::Thread &, const interp::Values &arguments, interp::Values &results,
                      interp::Trap::Ptr *trap) {
        std::vector<uint64_t> values(arguments.size() + type.results.size());
        for (size_t i = 0; i < arguments.size(); i++)
            values[i] = bits_of(machine, type.params[i], arguments[i]);
        bool goes_on = host->on_import(host->context, function, values.data());
        results.resize(type.results.size());
        for (size_t i = 0; goes_on && i < results.size(); i++)
            results[i] = value_of(machine, type.results[i], values[i]);
        return go_on_if(goes_on, machine, trap);
    };
    return interp::HostFunc::New(machine->store, type, answer).ref();
}

Ref new_hook(WabtMachine *machine, const WabtHost *host, uint32_t slot)
{
    auto pass_on = [=](interp::Thread &, const interp::Values &arguments, interp::Values &,
                       interp::Trap::Ptr *trap) {
        return go_on_if(host->on_hook(host->context, slot, arguments[0].Get<uint32_t>(),
                                      arguments[1].Get<uint32_t>()),
                        machine, trap);
    };
    interp::FuncType type({Type::I32, Type::I32}, {});
    return interp::HostFunc::New(machine->store, type, pass_on).ref();
}

template <typename Sized> Sized with_limits(const interp::ExternType *type, const Supply &supply)
{
    Sized sized = *wabt::cast<Sized>(type);
    sized.limits.initial = supply.size;
    if (supply.max != UINT64_MAX)
        sized.limits = wabt::Limits(supply.size, supply.max);
    return sized;
}

Ref new_object(WabtMachine *machine, const interp::ExternType *type, const Supply &supply)
{
    interp::Store &store = machine->store;
    if (auto *global = wabt::dyn_cast<interp::GlobalType>(type))
        return interp::Global::New(store, *global, value_of(machine, global->type, supply.bits))
            .ref();
    if (wabt::isa<interp::MemoryType>(type))
        return interp::Memory::New(store, with_limits<interp::MemoryType>(type, supply)).ref();
#ifdef WABT_HAS_TABLE_INITIALIZER
    return interp::Table::New(store, with_limits<interp::TableType>(type, supply), Ref::Null).ref();
#else
    return interp::Table::New(store, with_limits<interp::TableType>(type, supply)).ref();
#endif
}

interp::RefVec new_imports(WabtMachine *machine, const WabtHost *host)
{
    interp::RefVec imports;
    std::unordered_map<uint32_t, Ref> objects;
    uint32_t functions = 0;
    for (const interp::ImportType &import : machine->module->import_types()) {
        uint32_t supply = host->supply_of[imports.size()];
        auto *function = wabt::dyn_cast<interp::FuncType>(import.type.get());
        if (!function && !objects.count(supply))
            objects[supply] = new_object(machine, import.type.get(), host->supplies[supply]);
        imports.push_back(function ? new_import(machine, host, *function, functions++)
                                   : objects[supply]);
    }
    return imports;
}

const char *keep_words(WabtMachine *machine, const interp::Trap::Ptr &trap)
{
    machine->trap = trap->message();
    return machine->trap.c_str();
}

interp::Table::Ptr table_at(WabtMachine *machine, size_t index)
{
    return {machine->store, machine->instance->tables()[index]};
}

struct OpcodeReader : wabt::BinaryReaderNop {
    WabtOnOpcode visit = nullptr;
    void *context = nullptr;
    bool in_code = false;

    wabt::Result BeginSection(wabt::Index, wabt::BinarySection section, wabt::Offset) override
    {
        in_code = section == wabt::BinarySection::Code;
        return wabt::Result::Ok;
    }

    wabt::Result OnOpcode(wabt::Opcode opcode) override
    {
        if (in_code)
            visit(context, uint32_t(opcode.GetPrefix()) << 16 | opcode.GetCode(), state->offset);
        return wabt::Result::Ok;
    }
};

} // namespace

WabtMachine *wabt_machine_new(Bytes binary, WasmFeatures features, Diag *diag)
{
    wabt::Errors errors;
    interp::ModuleDesc description;
    if (Failed(interp::ReadBinaryInterp("", binary.data, binary.size, read_options(features),
                                        &errors, &description))) {
        diag_error(diag, "wabt's interpreter refuses the module: %s",
                   errors.empty() ? "malformed" : errors[0].message.c_str());
        return nullptr;
    }
    auto *machine = new WabtMachine(wabt_features(features));
    machine->module = interp::Module::New(machine->store, std::move(description));
    return machine;
}

void wabt_machine_free(WabtMachine *machine)
{
    delete machine;
}

const char *wabt_instantiate(WabtMachine *machine, const WabtHost *host)
{
    interp::Store &store = machine->store;
    machine->instance.reset();
    machine->memory.reset();
    machine->numbers.clear();
    store.Collect();

    interp::Trap::Ptr trap;
    machine->instance = interp::Instance::Instantiate(store, machine->module.ref(),
                                                      new_imports(machine, host), &trap);
    if (!machine->instance)
        return keep_words(machine, trap);
    if (!machine->instance->memories().empty())
        machine->memory = store.UnsafeGet<interp::Memory>(machine->instance->memories()[0]);
    uint64_t number = 0;
    for (Ref function : machine->instance->funcs())
        machine->numbers[function.index] = ++number;
    interp::Table::Ptr hooks = table_at(machine, machine->instance->tables().size() - 1);
    for (uint32_t slot = 0; slot < hooks->size(); slot++)
        (void)hooks->Set(store, slot, new_hook(machine, host, slot));
    return nullptr;
}

const char *wabt_call(WabtMachine *machine, uint32_t function, uint64_t *values)
{
    interp::Func::Ptr callee(machine->store, machine->instance->funcs()[function]);
    const interp::FuncType &type = callee->type();
    interp::Values arguments, results;
    for (Type parameter : type.params)
        arguments.push_back(value_of(machine, parameter, values[arguments.size()]));
    interp::Trap::Ptr trap;
    if (Failed(callee->Call(machine->store, arguments, results, &trap)))
        return keep_words(machine, trap);
    for (size_t i = 0; i < results.size(); i++)
        values[i] = bits_of(machine, type.results[i], results[i]);
    return nullptr;
}

uint64_t wabt_global(WabtMachine *machine, uint32_t index)
{
    interp::Global::Ptr global(machine->store, machine->instance->globals()[index]);
    return bits_of(machine, global->type().type, global->Get());
}

uint32_t wabt_table_size(WabtMachine *machine, uint32_t index)
{
    return machine->instance ? table_at(machine, index)->size() : 0;
}

uint64_t wabt_table_element(WabtMachine *machine, uint32_t index, uint32_t element)
{
    return bits_of(machine, Type::FuncRef,
                   interp::Value::Make(table_at(machine, index)->UnsafeGet(element)));
}

uint8_t *wabt_memory(WabtMachine *machine, uint32_t *size)
{
    *size = machine->memory ? uint32_t(machine->memory->ByteSize()) : 0;
    return machine->memory ? machine->memory->UnsafeData() : nullptr;
}

void wabt_each_opcode(Bytes binary, WasmFeatures features, WabtOnOpcode visit, void *context)
{
    OpcodeReader reader;
    reader.visit = visit;
    reader.context = context;
    (void)wabt::ReadBinary(binary.data, binary.size, &reader, read_options(features));
}
