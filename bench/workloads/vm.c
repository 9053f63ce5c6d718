/* A stack machine that interprets bytecode. inputs.py assembles its program. */
#include "workload.h"

/* PUSH, GET, SET and the three jumps take a 16-bit operand. */
typedef enum {
    HALT,
    PUSH,
    GET,
    SET,
    JUMP,
    JUMP_IF_ZERO,
    CALL,
    RETURN,
    DUP,
    DROP,
    SWAP,
    ADD,
    SUB,
    MUL,
    DIV,
    AND,
    LESS,
    LOAD,
    STORE,
    PRINT
} Opcode;

typedef struct {
    const uint8_t *code;
    uint32_t pc, depth, call_depth, printed;
    int32_t stack[64], variables[16], array[4096];
    uint32_t returns[32];
} Machine;

STATIC_INPUT(1024)

static void push(Machine *vm, int32_t value)
{
    vm->stack[vm->depth++] = value;
}

static int32_t pop(Machine *vm)
{
    return vm->stack[--vm->depth];
}

static uint16_t operand(Machine *vm)
{
    vm->pc += 2;
    return (uint16_t)(vm->code[vm->pc - 2] | vm->code[vm->pc - 1] << 8);
}

void interpret(Machine *vm)
{
    for (;;) {
        int32_t a, b;
        uint32_t target;
        switch ((Opcode)vm->code[vm->pc++]) {
        case HALT:
            return;
        case PUSH:
            push(vm, operand(vm));
            break;
        case GET:
            push(vm, vm->variables[operand(vm)]);
            break;
        case SET:
            a = pop(vm);
            vm->variables[operand(vm)] = a;
            break;
        case JUMP:
            vm->pc = operand(vm);
            break;
        case JUMP_IF_ZERO:
            target = operand(vm);
            if (!pop(vm))
                vm->pc = target;
            break;
        case CALL:
            target = operand(vm);
            vm->returns[vm->call_depth++] = vm->pc;
            vm->pc = target;
            break;
        case RETURN:
            vm->pc = vm->returns[--vm->call_depth];
            break;
        case DUP:
            push(vm, vm->stack[vm->depth - 1]);
            break;
        case DROP:
            pop(vm);
            break;
        case SWAP:
            b = pop(vm);
            a = pop(vm);
            push(vm, b);
            push(vm, a);
            break;
        case ADD:
            b = pop(vm);
            push(vm, pop(vm) + b);
            break;
        case SUB:
            b = pop(vm);
            push(vm, pop(vm) - b);
            break;
        case MUL:
            b = pop(vm);
            push(vm, pop(vm) * b);
            break;
        case DIV:
            b = pop(vm);
            push(vm, pop(vm) / b);
            break;
        case AND:
            b = pop(vm);
            push(vm, pop(vm) & b);
            break;
        case LESS:
            b = pop(vm);
            push(vm, pop(vm) < b);
            break;
        case LOAD:
            push(vm, vm->array[pop(vm)]);
            break;
        case STORE:
            a = pop(vm);
            vm->array[a] = pop(vm);
            break;
        case PRINT:
            vm->printed = digest_word(vm->printed, (uint32_t)pop(vm));
            break;
        default:
            __builtin_trap();
        }
    }
}

uint32_t workload_run(const void *input, uint32_t size)
{
    Machine vm = {.code = input, .printed = size};
    interpret(&vm);
    return vm.printed;
}
