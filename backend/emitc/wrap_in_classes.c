/* wrap-emitc-func-in-class. The state of a class is an instance, as under --instances; a wasm
 * module needs no more than that.
 *
 * Each public function of a kernel becomes a class. Its parameters become fields, and its body a
 * method. The functions that it calls move in too if they reach a mutable global, and so do the
 * globals that the members use. Any other function stays outside, and is shared.
 */
#include "backend/backend.h"
#include "ir/analysis/call_graph.h"
#include "ir/pack.h"
#include "ir/rewrite.h"

typedef struct {
    IrFunc *fn;
    IrModule *module;
    /* By symbol, of those that were there before: */
    bool *has_state, *stays;
    uint32_t *member; /* its copy in the latest class that has one */
    uint32_t owner;   /* the class being made */
    Numbers waiting;  /* functions whose copies have no code yet */
} Wrapper;

static bool is_state(const IrSymbol *symbol)
{
    return symbol->kind == IR_GLOBAL && !(symbol->flags & (IR_FIXED | IR_ARENA));
}

static uint32_t add_member(const Wrapper *self, IrSymbol model, const char *name)
{
    uint32_t id = ir_add_symbol(self->module, model.kind);
    g_autofree char *full =
        g_strconcat(ir_symbol(self->module, self->owner)->name, "::", name, NULL);
    Numbers parameters = {0};
    VEC_EACH (i, &model.parameters)
        vec_push(&parameters, model.parameters.at[i]);
    model.parameters = parameters;
    model.name = NULL;
    model.body = (IrBody){0};
    model.owner = self->owner;
    model.flags &= ~(uint32_t)IR_EXPORTED;
    *ir_symbol(self->module, id) = model;
    ir_name_symbol(self->module, id, bytes_of(full));
    vec_push(&ir_symbol(self->module, self->owner)->members, id);
    return id;
}

/* The symbol that a member of the class must name in place of `id`: its copy, or itself if it is
 * shared. */
static uint32_t seen_from_class(Wrapper *self, uint32_t id)
{
    IrSymbol symbol = *ir_symbol(self->module, id);
    uint32_t earlier = ir_symbol(self->module, self->member[id])->owner;
    if (symbol.kind == IR_FUNCTION ? !self->has_state[id] : symbol.flags & IR_ARENA) {
        self->stays[id] = true;
        return id;
    }
    if (earlier == self->owner)
        return self->member[id];
    if (earlier && is_state(&symbol))
        ir_refuse(self->module, symbol.location,
                  "the classes %s and %s would each get a copy of the mutable global @%s: make one "
                  "of their functions private",
                  ir_symbol(self->module, earlier)->name,
                  ir_symbol(self->module, self->owner)->name, symbol.name);
    if (symbol.kind == IR_FUNCTION)
        vec_push(&self->waiting, id);
    return self->member[id] = add_member(self, symbol, symbol.name);
}

static void move_references(Wrapper *self)
{
    IrFunc *fn = self->fn;
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        IR_EACH_USE_AT (use, fn, op)
            if (ir_op(fn, *use)->code == IR_C_GET_GLOBAL)
                *use = ir_symbol_constant(self->module, IR_STAGE_EMITC, IR_C_GET_GLOBAL,
                                          seen_from_class(self, ir_op(fn, *use)->symbol));
        if (op->code == IR_C_CALL)
            op->call.callee = seen_from_class(self, op->call.callee);
    }
}

/* The parameters, then the results that go through pointers. */
static void add_fields(const Wrapper *self, uint32_t function)
{
    const IrSignature *signature = ir_signature_of(self->module, function);
    for (uint32_t i = 0; i < signature->param_count + MAX(signature->result_count, 1) - 1; i++) {
        uint32_t index = i + (i >= signature->param_count);
        g_autofree char *name = g_strdup_printf("fieldName%u", i);
        add_member(self,
                   (IrSymbol){.kind = IR_GLOBAL,
                              IR_MUTABLE,
                              .type = signature->params[index],
                              .attributes =
                                  ir_symbol(self->module, function)->arg_attrs[index].attributes},
                   name);
    }
}

static IrRef read_field(IrFunc *fn, uint32_t field, IrType type)
{
    IrRef address = ir_symbol_constant(fn->module, IR_STAGE_EMITC, IR_C_GET_GLOBAL, field);
    return ir_is_shaped(type) ? address
           : ir_wrapper(type) ? ir_append(fn, IR_C_ADDRESS_OF, type, address, 0, 0)
                              : ir_append(fn, IR_C_GET_FIELD, type, field, 0, 0);
}

/* Makes each parameter a read of its field. */
static void read_fields(IrFunc *fn, uint32_t next_field)
{
    IrRewrite rewrite = ir_rewrite(fn, IR_STAGE_EMITC);
    while (ir_rewrite_next(&rewrite)) {
        if (!rewrite.block && rewrite.op->code == IR_LABEL)
            ir_begin_block(fn, 0);
        else if (!rewrite.block && rewrite.op->code == IR_ARG)
            rewrite.map[rewrite.ref] = read_field(fn, next_field++, rewrite.op->type);
        else
            ir_copy(&rewrite, rewrite.ref);
    }
}

static void add_method(Wrapper *self, uint32_t function)
{
    IrModule *module = self->module;
    const char *name = module->settings.passes.method_name;
    IrSymbol model = *ir_symbol(module, function);
    IrSignature signature = *ir_signature_of(module, function);
    model.signature =
        ir_intern_signature(module, signature.results, 0, MIN(signature.result_count, 1));
    model.arg_attrs += signature.param_count;
    model.parameters.count = 0;
    uint32_t first_field = module->symbols.count;
    add_fields(self, function);
    /* The method is added now, so that it gets its name first, but is listed after the globals that
     * it uses. */
    uint32_t method = add_member(self, model, name ? name : "execute");
    ir_symbol(module, self->owner)->members.count--;
    ir_unpack(self->fn, function, IR_STAGE_EMITC);
    move_references(self);
    vec_push(&ir_symbol(module, self->owner)->members, method);
    self->fn->symbol = method;
    read_fields(self->fn, first_field);
    ir_pack(self->fn);
    ir_add_export(module, bytes_of(ir_symbol(module, method)->name), method);
}

char *class_name_for(const IrSettings *settings, const char *name)
{
    const char *format = settings->passes.class_name_format;
    g_auto(GStrv) parts = g_strsplit(format ? format : "{}Class", "{}", -1);
    return g_strjoinv(name, parts);
}

static void wrap_function(Wrapper *self, uint32_t function, GHashTable *names)
{
    IrModule *module = self->module;
    const IrSymbol *symbol = ir_symbol(module, function);
    char *name = class_name_for(&module->settings, symbol->name);
    if (g_hash_table_contains(names, name))
        ir_refuse(module, symbol->location,
                  "two classes would be named %s: put {} in the format of their names", name);
    self->owner = ir_add_symbol(module, IR_CLASS);
    /* A function of the same name gives way. */
    uint32_t namesake = ir_find_symbol(module, name);
    if (namesake)
        ir_name_symbol(module, namesake, bytes_of("inner"));
    ir_name_symbol(module, self->owner, bytes_of(name));
    g_hash_table_add(names, name);
    add_method(self, function);
    while (self->waiting.count) {
        uint32_t id = vec_pop(&self->waiting);
        ir_unpack(self->fn, id, IR_STAGE_EMITC);
        move_references(self);
        self->fn->symbol = self->member[id];
        ir_pack(self->fn);
    }
    ir_free_scratch(self->fn);
}

static void remove_what_moved(const Wrapper *self, uint32_t count)
{
    for (uint32_t id = 1; id < count; id++) {
        IrSymbol *symbol = ir_symbol(self->module, id);
        symbol->flags &= ~(uint32_t)IR_EXPORTED;
        symbol->flags |= self->stays[id]               ? 0
                         : symbol->flags & IR_IMPORTED ? IR_NEVER_CALLED
                                                       : IR_REMOVED;
    }
}

static void wrap_kernel(IrModule *module, IrFunc *fn)
{
    g_auto(Arena) arena = {0};
    uint32_t count = module->symbols.count;
    Wrapper self = {fn, module, arena_array(&arena, bool, count), arena_array(&arena, bool, count),
                    .member = arena_array(&arena, uint32_t, count)};
    IrCalls calls = {0};
    IR_EACH_SYMBOL (id, module, IR_ANY_SYMBOL) {
        const IrSymbol *symbol = ir_symbol(module, id);
        self.has_state[id] = is_state(symbol);
        IR_EACH_SYMBOL_USE (use, symbol)
            ir_add_call(&calls, id, use->symbol);
    }
    IrCallGraph graph = ir_graph_of(&calls, count, &arena);
    ir_mark_callers(&graph, self.has_state, &arena);

    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    module->exports.count = 0;
    for (uint32_t id = 1; id < count && !module->refusal; id++)
        if (ir_symbol(module, id)->kind == IR_FUNCTION &&
            ir_symbol(module, id)->flags & IR_EXPORTED)
            wrap_function(&self, id, names);
    /* What stays outside keeps all that it uses. */
    ir_mark_callers(&(IrCallGraph){count, graph.callers, graph.callees}, self.stays, &arena);
    remove_what_moved(&self, count);
    vec_free(&self.waiting);
}

void wrap_in_classes(IrModule *module, IrFunc *fn)
{
    module->settings.classes = module->settings.instances = true;
    if (module->is_kernel && !ir_next_symbol(module, 0, IR_CLASS))
        wrap_kernel(module, fn);
}
