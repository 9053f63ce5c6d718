#include "tools/diff/rig.h"

#include "tools/diff/binary.h"
#include "tools/diff/instrument.h"
#include "tools/diff/probe.h"
#include "tools/progress.h"

#include <stdio.h>

static bool compile(const Rig *rig, GString *remarks, GError **error)
{
    const GPtrArray *sources = rig->subject->translation.c_files;
    for (guint i = 0; i < sources->len; i++) {
        progress_say("compiling C file %u of %u", i + 1, sources->len);
        if (!toolchain_compile(rig->toolchain, sources->pdata[i], remarks, error))
            return false;
    }
    return toolchain_link(rig->toolchain, sources, rig->executable, remarks, error);
}

bool rig_build(Rig *rig, Program *program, Diag *diag)
{
    if (!toolchain_reaches_host(rig->toolchain, "diff reads its calls from a file", diag))
        return false;
    g_autoptr(GString) instrumented = instrument(rig->subject);
    rig->machine = wabt_machine_new(bytes_of_string(instrumented), rig->subject->features, diag);
    if (!rig->machine)
        return false;
    rig->executable = program_path(program, "program");
    rig->script = program_path(program, "script");

    g_autoptr(GError) error = NULL;
    g_autoptr(GString) remarks = g_string_new(NULL);
    bool built =
        probe_attach(rig->subject, program, rig->script, &error) && compile(rig, remarks, &error);
    progress_hide();
    fputs(remarks->str, stderr);
    return built || diag_error(diag, "%s", error->message);
}

void rig_close(Rig *rig)
{
    chooser_free(&rig->chooser);
    g_clear_pointer(&rig->machine, wabt_machine_free);
    g_free(rig->executable);
    g_free(rig->script);
    arena_free(&rig->arguments);
}

bool rig_is_constrained(const Rig *rig)
{
    return rig->toolchain->board || rig->subject->translation.settings.ram;
}
