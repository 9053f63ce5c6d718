#include "tools/run/profiling.h"

#include "backend/backend.h"
#include "driver/profile_file.h"
#include "support/put.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

static const char record_name[] = "run.profile";

static bool add_earlier_runs(IrProfile *profile, const char *path, Diag *diag)
{
    GStatBuf status;
    return g_stat(path, &status) != 0 || !status.st_size || profile_read(profile, path, diag);
}

bool profiling_begin(Profiling *profiling, Harness *harness, const Translation *module, Diag *diag)
{
    if (harness->program.toolchain->board)
        return diag_error(
            diag, "a profile is taken on the host, and holds for any board: leave out --board");
    profiling->profile.module = g_strdup(module->hash);
    g_autoptr(GString) heading = g_string_new(NULL);
    ir_profile_print_heading(&profiling->profile, heading);
    program_write_file(&harness->program, record_name, bytes_of_string(heading));

    g_autofree char *record = program_path(&harness->program, record_name);
    putf(harness->prologue, "#define HARNESS_OFFSETS %zuul\n", module->source_size);
    c_put_string_list(harness->prologue, "harness_profile_path", (char *[]){record, NULL});
    put(harness->prologue, "#include \"harness_profile.h\"\n");
    profiling->first_step = harness_call(harness, NULL, "begin_profile", ":");
    /* A file that cannot be added to is refused before the run. */
    IrProfile earlier = {.module = g_strdup(module->hash)};
    bool is_usable = add_earlier_runs(&earlier, profiling->path, diag);
    ir_profile_free(&earlier);
    return is_usable;
}

void profiling_end(Profiling *profiling, Harness *harness)
{
    profiling->last_step = harness_call(harness, NULL, "end_profile", ":");
}

bool profiling_save(Profiling *profiling, const Harness *harness, Diag *diag)
{
    g_autofree char *record = program_path(&harness->program, record_name);
    if (harness->steps.at[profiling->first_step].status ||
        harness->steps.at[profiling->last_step].status)
        return diag_error(diag, "the run could not write its profile to %s", record);
    /* Runs that end together take turns. The lock is on the folder, as the file is replaced. */
    g_autofree char *folder = g_path_get_dirname(profiling->path);
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return diag_error(diag, "cannot write %s: %s", profiling->path, g_strerror(errno));
    flock(lock, LOCK_EX);
    bool is_saved = profile_read(&profiling->profile, record, diag) &&
                    add_earlier_runs(&profiling->profile, profiling->path, diag) &&
                    profile_write(&profiling->profile, profiling->path, diag);
    close(lock);
    return is_saved;
}
