/* Under -g, gives the variables that stand for wasm locals the names of those locals. It is -O0
 * that keeps such variables. A name must not hide anything that the function's C refers to, so one
 * that might is spelled as a parameter's is. */
#include "backend/body/body.h"

enum {
    LONGEST_NAME = 48
};

/* Whether the name is like those that we make up, or those that the runtime's macros expand to. */
static bool may_be_ours(const CModule *c, const char *name)
{
    static const char *const words[] = {
        "abort",    "admitted", "atomic_thread_fence",  "fits",   "fitsfar",
        "membytes", "memmove",  "memory_order_seq_cst", "memset", "memsize",
        NULL};
    size_t prefix_size = strlen(c->options.prefix);
    bool is_public = !strncmp(name, c->options.prefix, prefix_size) && name[prefix_size] == '_';
    bool is_numbered = g_ascii_isdigit(name[1]);
    bool has_width =
        strchr(name, '8') || strstr(name, "16") || strstr(name, "32") || strstr(name, "64");
    return is_public || is_numbered || has_width || !g_strcmp0(name, c->options.trap_location) ||
           g_strv_contains(words, name);
}

static void name_variable(Body *body, GHashTable *taken, uint32_t variable, const char *wanted)
{
    if (!wanted || !*wanted || body->variables.at[variable].name)
        return;
    g_autoptr(GString) name = g_string_new(wanted);
    if (name->len > LONGEST_NAME || !c_is_free_member_name(wanted) ||
        may_be_ours(body->c, wanted) || g_hash_table_contains(taken, wanted)) {
        c_put_parameter_name(g_string_truncate(name, 0), wanted);
        if (name->len == 1 || g_hash_table_contains(taken, name->str))
            putf(g_string_truncate(name, name->len - 1), "V%u_", variable);
    }
    const char *kept = c_format(body->c, "%s", name->str);
    if (g_hash_table_add(taken, (gpointer)kept))
        body->variables.at[variable].name = kept;
}

/* The code can assign to a parameter, so it works on a copy, which is made on entry. */
static void name_parameter_copy(Body *body, GHashTable *taken, const IrOp *assign)
{
    const IrFunc *fn = body->fn;
    const Numbers *names = &ir_symbol(fn->module, fn->symbol)->parameters;
    uint32_t index = assign->store.value - ir_arg(fn, 0, 0);
    if (index < names->count)
        name_variable(body, taken, body->variable_of[assign->store.memref],
                      fn->module->strings.at[names->at[index]]);
}

void c_name_locals(Body *body)
{
    const IrFunc *fn = body->fn;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    VEC_EACH (i, &body->variables)
        if (body->variables.at[i].name)
            g_hash_table_add(taken, (gpointer)body->variables.at[i].name);
    IR_EACH_OP (ref, fn)
        if (ir_op(fn, ref)->code == IR_C_CALL_OPAQUE)
            g_hash_table_add(taken, (gpointer)fn->module->strings.at[ir_op(fn, ref)->call.callee]);
    IR_EACH_OP (ref, fn) {
        const IrOp *op = ir_op(fn, ref);
        if (c_initializes_variable(body, ref))
            name_parameter_copy(body, taken, op);
        else if (op->code == IR_C_VARIABLE && body->users[ref].count)
            name_variable(body, taken, body->variable_of[ref],
                          source_map_local_name(body->c->options.source_map, ir_location(fn, ref)));
    }
}
