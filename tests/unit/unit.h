/* cmocka, after the headers that it needs, and a function to build code in. */
#pragma once

#include "ir/func.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static inline int create_function(void **state)
{
    IrModule *module = g_new(IrModule, 1);
    ir_module_init(module);
    IrFunc *fn = *state = ir_func_new(module);
    ir_func_begin(fn, ir_add_symbol(module, IR_FUNCTION), IR_STAGE_RAISED);
    ir_begin_block(fn, ir_new_block(fn));
    return 0;
}

static inline int destroy_function(void **state)
{
    IrFunc *fn = *state;
    IrModule *module = fn->module;
    ir_func_free(fn);
    ir_module_free(module);
    g_free(module);
    return 0;
}

/* The test's state is an IrFunc of the raised stage, with its entry block begun. */
#define FUNCTION_TEST(test) cmocka_unit_test_setup_teardown(test, create_function, destroy_function)
