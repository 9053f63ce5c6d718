#include "ir/text/spelling.h"

const IrFlagSpelling ir_symbol_flags[] = {
    {"laksa.mutable", IR_MUTABLE},
    {"laksa.declared", IR_DECLARED},
    {"laksa.initializer", IR_INITIALIZER},
    {"laksa.placed", IR_PLACED},
    {"laksa.fixed", IR_FIXED},
    {"laksa.referenced", IR_REFERENCED},
    {"laksa.indirect", IR_INDIRECT},
    {"laksa.never_grows", IR_NEVER_GROWS},
    {"laksa.never_traps", IR_NEVER_TRAPS},
    {"laksa.checks_stack", IR_CHECKS_STACK},
    {"laksa.large_frame", IR_LARGE_FRAME},
    {"laksa.never_inlined", IR_NEVER_INLINED},
    {"laksa.never_called", IR_NEVER_CALLED},
    {"laksa.stack_pointer", IR_STACK_POINTER},
    {"laksa.in_instance", IR_IN_INSTANCE},
    {"laksa.byte_pages", IR_BYTE_PAGES},
    {"laksa.arena", IR_ARENA},
    {NULL, 0},
};

const IrFieldSpelling ir_symbol_numbers[] = {
    {"laksa.min", offsetof(IrSymbol, min)},
    {"laksa.space", offsetof(IrSymbol, space)},
    {"laksa.frame", offsetof(IrSymbol, frame)},
    {"laksa.alignment", offsetof(IrSymbol, alignment)},
    {NULL, 0},
};

const IrFieldSpelling ir_module_switches[] = {
    {"laksa.kernel", offsetof(IrModule, is_kernel)},
    {"laksa.classes", offsetof(IrModule, settings.classes)},
    {"laksa.linkable", offsetof(IrModule, settings.linkable)},
    {"laksa.unchecked", offsetof(IrModule, settings.unchecked)},
    {"laksa.assert_removed", offsetof(IrModule, settings.assert_removed)},
    {"laksa.fuel", offsetof(IrModule, settings.fuel)},
    {"laksa.instances", offsetof(IrModule, settings.instances)},
    {"laksa.ram_constants_given", offsetof(IrModule, settings.ram_constants_given)},
    {"laksa.float_math", offsetof(IrModule, float_math)},
    {"laksa.unwinds", offsetof(IrModule, unwinds)},
    {"laksa.holds_exceptions", offsetof(IrModule, holds_exceptions)},
    {"laksa.atomics", offsetof(IrModule, atomics)},
    {"laksa.bulk_memory", offsetof(IrModule, bulk_memory)},
    {"laksa.bit_counts", offsetof(IrModule, bit_counts)},
    {"laksa.vectors", offsetof(IrModule, vectors)},
    {NULL, 0},
};

const IrFieldSpelling ir_module_numbers[] = {
    {"laksa.stack", offsetof(IrModule, settings.stack)},
    {"laksa.worst_frame", offsetof(IrModule, worst_frame)},
    {"laksa.ram", offsetof(IrModule, settings.ram)},
    {"laksa.ram_stack", offsetof(IrModule, settings.ram_stack)},
    {"laksa.ram_constants_end", offsetof(IrModule, settings.ram_constants_end)},
    {NULL, 0},
};

const char *const ir_goal_names[] = {"default", "none", "speed", "size", NULL};

const char *const ir_symbol_ops[IR_DATA + 1] = {[IR_TABLE] = "laksa.table",
                                                [IR_MEMORY] = "laksa.memory",
                                                [IR_TAG] = "laksa.tag",
                                                [IR_ELEMENTS] = "laksa.elements",
                                                [IR_DATA] = "laksa.data"};

const char *const ir_function_ops[] = {"wasmssa.func", "func.func", "func.func", "emitc.func"};
const char *const ir_constant_ops[] = {"wasmssa.const", "arith.constant", "arith.constant",
                                       "emitc.constant"};
