/* The default definitions of WASI's calls. Each checks its pointers, then its descriptors, as its
 * row describes them, and only then does its work: so a bad call changes nothing. */
#include "backend/module/c_module.h"

typedef struct {
    const char *name;
    /* i, I: a number. d: a descriptor. b: bytes, and their count. v: iovecs, and their count.
     * A letter of `result_size` is a pointer to a result. */
    const char *parameters;
    const char *answer; /* the errno that it always gives; NULL if the runtime has a function */
    const char *hook;   /* the feature of the hook that this function calls, if any */
} WasiCall;

static const WasiCall calls[] = {
    {"args_get", "ii", NULL, NULL},
    {"args_sizes_get", "44", NULL, NULL},
    {"environ_get", "ii", NULL, NULL},
    {"environ_sizes_get", "44", NULL, NULL},
    {"clock_res_get", "i8", NULL, "HOOK_CLOCK"},
    {"clock_time_get", "iI8", NULL, "HOOK_CLOCK"},
    {"fd_advise", "dIIi", "ESPIPE", NULL},
    {"fd_allocate", "dII", "ESPIPE", NULL},
    {"fd_close", "d", NULL, NULL},
    {"fd_datasync", "d", "EINVAL", NULL},
    {"fd_fdstat_get", "dD", NULL, "HOOK_TERMINAL"},
    {"fd_fdstat_set_flags", "di", NULL, NULL},
    {"fd_fdstat_set_rights", "dII", "ENOTSUP", NULL},
    {"fd_filestat_get", "dF", NULL, "HOOK_TERMINAL"},
    {"fd_filestat_set_size", "dI", "EINVAL", NULL},
    {"fd_filestat_set_times", "dIIi", "ENOTSUP", NULL},
    {"fd_pread", "dvI4", "ESPIPE", NULL},
    {"fd_prestat_get", "d8", "EBADF", NULL},
    {"fd_prestat_dir_name", "db", "EBADF", NULL},
    {"fd_pwrite", "dvI4", "ESPIPE", NULL},
    {"fd_read", "dv4", NULL, "HOOK_READ"},
    {"fd_readdir", "dbI4", "ENOTDIR", NULL},
    {"fd_renumber", "dd", NULL, NULL},
    {"fd_seek", "dIi8", "ESPIPE", NULL},
    {"fd_sync", "d", "EINVAL", NULL},
    {"fd_tell", "d8", "ESPIPE", NULL},
    {"fd_write", "dv4", NULL, "HOOK_WRITE"},
    {"path_create_directory", "db", "ENOTDIR", NULL},
    {"path_filestat_get", "dibF", "ENOTDIR", NULL},
    {"path_filestat_set_times", "dibIIi", "ENOTDIR", NULL},
    {"path_link", "dibdb", "ENOTDIR", NULL},
    {"path_open", "dibiIIi4", "ENOTDIR", NULL},
    {"path_readlink", "dbb4", "ENOTDIR", NULL},
    {"path_remove_directory", "db", "ENOTDIR", NULL},
    {"path_rename", "dbdb", "ENOTDIR", NULL},
    {"path_symlink", "bdb", "ENOTDIR", NULL},
    {"path_unlink_file", "db", "ENOTDIR", NULL},
    {"poll_oneoff", "iii4", NULL, "HOOK_SLEEP"},
    {"proc_exit", "i", NULL, NULL},
    {"proc_raise", "i", "ENOSYS", NULL},
    {"random_get", "b", NULL, "HOOK_ENTROPY"},
    {"sched_yield", "", "SUCCESS", NULL},
    {"sock_accept", "di4", "ENOTSOCK", NULL},
    {"sock_recv", "dvi42", "ENOTSOCK", NULL},
    {"sock_send", "dvi4", "ENOTSOCK", NULL},
    {"sock_shutdown", "di", "ENOTSOCK", NULL},
};

/* The bytes that a result takes, where D is an fdstat and F a filestat; 0 for any other letter. */
static int result_size(char letter)
{
    return letter == 'D' ? 24 : letter == 'F' ? 64 : MAX(g_ascii_digit_value(letter), 0);
}

static bool has_count(char letter)
{
    return letter == 'b' || letter == 'v';
}

static bool returns(const WasiCall *call)
{
    return strcmp(call->name, "proc_exit") != 0;
}

static bool has_type(const WasiCall *call, const char *type)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *letter = call->parameters; *letter; letter++)
        put(letters, *letter == 'I' ? "I" : has_count(*letter) ? "ii" : "i");
    put(letters, returns(call) ? ":i" : ":");
    return !strcmp(letters->str, type);
}

static const WasiCall *call_for(const InterfaceItem *import)
{
    if (import->kind != IR_FUNCTION || !import->c_name || import->typed_name ||
        !bytes_are(import->module, IR_WASI_MODULE))
        return NULL;
    for (const WasiCall *call = calls; call < calls + G_N_ELEMENTS(calls); call++)
        if (bytes_are(import->name, call->name) && has_type(call, import->type))
            return call;
    return NULL;
}

void c_find_wasi_calls(CModule *c)
{
    for (uint32_t i = 0; i < c->interface.import_count; i++) {
        const WasiCall *call = call_for(&c->interface.imports[i]);
        if (!call)
            continue;
        c->interface.uses_wasi = c->interface.imports[i].is_wasi = true;
        runtime_enable(&c->runtime, call->hook, call->hook != NULL);
    }
}

static void print_checks(const CModule *c, GString *out, const WasiCall *call, char *const *name)
{
    static const char fault[] = "))\n\t\treturn LAKSA_WASI_EFAULT;\n";
    g_autoptr(GString) descriptors = g_string_new(NULL);
    for (const char *letter = call->parameters; *letter; name += has_count(*letter++) ? 2 : 1) {
        if (has_count(*letter))
            c_emit(c, out, "\tif (!laksa_wasi_holds%s(self, (u32)%s, (u32)%s%s",
                   *letter == 'v' ? "_vectors" : "", name[0], name[1], fault);
        else if (result_size(*letter))
            c_emit(c, out, "\tif (!laksa_wasi_holds(self, (u32)%s, %d%s", *name,
                   result_size(*letter), fault);
        else if (*letter == 'd')
            c_emit(c, descriptors,
                   "\tif (laksa_wasi_stream_of(self, (u32)%s) == LAKSA_WASI_CLOSED)\n"
                   "\t\treturn LAKSA_WASI_EBADF;\n",
                   *name);
        else if (call->answer)
            putf(out, "\t(void)%s;\n", *name);
    }
    put(out, descriptors->str);
}

static void print_call(const CModule *c, GString *out, const InterfaceItem *import)
{
    const WasiCall *call = call_for(import);
    const IrSignature *signature = ir_signature_of(c->module, import->symbol);
    g_auto(GStrv) parameters = c_parameter_names(c, import->symbol, false);
    putf(out, "\n#ifndef LAKSA_CUSTOM_%s\nLAKSA_WASI_WEAK ", import->c_name);
    c_put_item_prototype(c, out, import, parameters);
    put(out, "\n{\n");
    print_checks(c, out, call, parameters);
    if (call->answer) {
        putf(out, "\treturn LAKSA_WASI_%s;\n", call->answer);
    } else {
        c_emit(c, out, "\t%slaksa_wasi_%s(self, ", returns(call) ? "return " : "", call->name);
        for (uint32_t i = 0; i < signature->param_count; i++)
            putf(out, "%s(u%u)%s", i ? ", " : "", ir_bits(signature->params[i]), parameters[i]);
        put(out, ");\n");
    }
    put(out, "}\n#endif\n");
}

void c_print_wasi_calls(CModule *c, GString *out)
{
    const Interface *interface = &c->interface;
    if (!interface->uses_wasi)
        return;
    /* WASI's application ABI makes pointers refer to the memory that is exported as "memory". A
     * module without one gets its first memory, which the host's read and write functions reach. */
    const InterfaceItem *memory = c_find_export(c, "memory");
    if (memory && memory->kind == IR_MEMORY &&
        memory->symbol != ir_next_symbol(c->module, 0, IR_MEMORY)) {
        runtime_enable(&c->runtime, "SECONDARY_WASI_MEMORY", true);
        putf(out, "#define LAKSA_WASI_MEMORY (&%s)\n", c->objects[memory->symbol]);
    }
    if (c->options.main)
        put(out, "#define LAKSA_WASI_HAS_MAIN\n");
    bool sleeps = g_hash_table_contains(c->runtime.features, "HOOK_SLEEP");
    runtime_enable(&c->runtime, "HOOK_CLOCK", sleeps);
    runtime_print(&c->runtime, out, "wasi/process.h");
    if (sleeps)
        runtime_print(&c->runtime, out, "wasi/poll.h");
    for (uint32_t i = 0; i < interface->import_count; i++)
        if (interface->imports[i].is_wasi)
            print_call(c, out, &interface->imports[i]);
}
