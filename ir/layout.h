/* Which addresses of the memory have a home under --ram, and where. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t start, size;
} IrWindow;

/* Windows that would touch are merged into the main one, if that is among them. */
typedef enum {
    IR_WINDOW_MAIN, /* holds the start of the heap */
    IR_WINDOW_STACK,
    IR_WINDOW_DATA,
    IR_WINDOW_FLASH,
    IR_WINDOW_COUNT
} IrWindowId;

enum {
    IR_LINE_SIZE = 16,
    IR_LINE_COST = IR_LINE_SIZE + 4,
    IR_WIDEST_SPAN = 256
};

typedef struct {
    uint32_t line_count; /* 0 unless the memory is in windows */
    IrWindow windows[IR_WINDOW_COUNT];
    /* The parts of the windows that are meant for these; all 0 if the layout is unknown. */
    IrWindow stack, heap;
    uint32_t stack_need;       /* bytes, as given or as the deepest chain of calls pushes */
    uint32_t stack_is_bounded; /* the stack never needs more than that */
    uint32_t bookkeeping;      /* bytes of RAM that are not the memory's */
} IrLayout;

/* Imports from it bring state of the runtime's into the bookkeeping. */
#define IR_WASI_MODULE "wasi_snapshot_preview1"
