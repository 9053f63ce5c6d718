#include "support/subprocess.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* These allow some twenty times what parsing plain text takes. */
enum {
    BASE_SECONDS = 10,
    BYTES_A_SECOND = 512 << 10
};

Subprocess subprocess_fork(void)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        return (Subprocess){.id = -1};
    pid_t id = fork();
    close(ends[id ? 1 : 0]);
    if (id < 0) {
        close(ends[0]);
        return (Subprocess){.id = -1};
    }
    if (!id) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        static const int fatal[] = {SIGXCPU, SIGALRM, SIGABRT, SIGSEGV, SIGPIPE};
        for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
            (void)signal(fatal[i], SIG_DFL);
    }
    FILE *pipe = id ? fdopen(ends[0], "rb") : fdopen(ends[1], "wb");
    if (!pipe)
        g_error("out of memory");
    return (Subprocess){id, pipe};
}

int subprocess_wait(Subprocess child)
{
    (void)fclose(child.pipe);
    int status = 0;
    while (waitpid(child.id, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

int subprocess_parse(size_t input_size, void (*parse)(const void *context, FILE *pipe),
                     const void *context, GString *output)
{
    Subprocess child = subprocess_fork();
    if (child.id < 0)
        return -1;
    if (!child.id) {
        struct rlimit time;
        getrlimit(RLIMIT_CPU, &time);
        time.rlim_cur = MIN(time.rlim_cur, BASE_SECONDS + input_size / BYTES_A_SECOND);
        setrlimit(RLIMIT_CPU, &time);
        close(STDERR_FILENO);
        parse(context, child.pipe);
        _exit(ferror(child.pipe) || fflush(child.pipe));
    }
    char buffer[1 << 14];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, child.pipe));)
        g_string_append_len(output, buffer, (gssize)size);
    return subprocess_wait(child);
}
