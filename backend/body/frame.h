/* How a function tests the native stack. lowering/limits/limit_stack.c picks the functions. */
#pragma once

#include "backend/body/body.h"

typedef struct {
    uint64_t variable_bytes;
    /* What is tested before the frame is made, in optimised and in unoptimised C. */
    uint32_t needed, needed_unoptimized;
    bool packs_arguments; /* they arrive in a struct */
    bool has_stub;        /* which takes the function's name, and calls its body */
} Frame;

/* Once the variables are assigned and named. */
Frame c_plan_frame(const Body *body);
/* From the storage class to the closing parenthesis. */
void c_put_function_head(const Body *body, const Frame *frame, GString *out,
                         char *const *parameters);
void c_print_stack_test(const Body *body, const Frame *frame, GString *out);
void c_print_stub(const Body *body, const Frame *frame, GString *out, char *const *parameters);
