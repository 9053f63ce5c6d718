/* Few functions are safe in a signal handler, so the handler wakes a thread that does the work. */
#include "driver/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SMALL_STACK = 256 * 1024,
    SECONDS_TO_TIDY_UP = 10
};

static const char out_of_memory[] = "out of memory";

/* The lock is recursive, since memory can run out while it is held. A thread that ends the process
 * never releases it. */
static GRecMutex lock;
static GSList *paths, *children;
static atomic_int interrupt;
static sem_t has_interrupt;
static pid_t owner;

static void remove_tree(const char *path)
{
    if (!g_remove(path))
        return;
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        remove_tree(entry);
    }
    g_rmdir(path);
}

static void tidy_up(void)
{
    for (const GSList *child = children; child; child = child->next) {
        pid_t target = GPOINTER_TO_INT(child->data);
        kill(target, SIGKILL);
        waitpid(ABS(target), NULL, 0);
    }
    for (const GSList *path = paths; path; path = path->next) {
        if (!g_remove(path->data))
            continue;
        /* Renaming the folder stops other threads from making more files in it. */
        g_autofree char *hidden = g_strconcat(path->data, "-ended", NULL);
        remove_tree(g_rename(path->data, hidden) ? path->data : hidden);
    }
}

/* Raises the signal again, so that a shell or make stops too. The lock must be held. */
G_GNUC_NORETURN static void end_by_interrupt(void)
{
    int number = interrupt;
    tidy_up();
    dprintf(STDERR_FILENO, "%swasm2laksa: stopped by a signal: %s\n",
            isatty(STDERR_FILENO) ? "\n" : "", g_strsignal(number));
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    _exit(EXIT_FAILURE);
}

void cleanup_hold(void)
{
    g_rec_mutex_lock(&lock);
    /* Ctrl-C reaches our children too, and their death must not be reported as a fault. */
    if (interrupt)
        end_by_interrupt();
}

void cleanup_release(void)
{
    g_rec_mutex_unlock(&lock);
}

static void *await_interrupt(void *unused G_GNUC_UNUSED)
{
    while (sem_wait(&has_interrupt))
        continue;
    cleanup_hold();
    return NULL;
}

static void on_interrupt(int number)
{
    interrupt = number;
    sem_post(&has_interrupt);
}

/* Unlike SIG_IGN, an empty handler is not inherited by the programs that we start. */
static void on_failed_write(int number G_GNUC_UNUSED)
{
}

/* Prints the cause and cleans up, once. A forked child has a copy of the lists but owns nothing. */
static void give_up(const char *cause)
{
    static atomic_flag has_given_up = ATOMIC_FLAG_INIT;
    if (getpid() != owner || atomic_flag_test_and_set(&has_given_up))
        return;
    alarm(SECONDS_TO_TIDY_UP); /* a lock may be held for ever by now */
    g_rec_mutex_lock(&lock);
    struct iovec line[] = {{"wasm2laksa: error: ", strlen("wasm2laksa: error: ")},
                           {(char *)cause, strlen(cause)},
                           {"\n", 1}};
    (void)!writev(STDERR_FILENO, line, G_N_ELEMENTS(line));
    tidy_up();
}

/* GLib calls g_error when it cannot allocate, and so do we. */
static void on_fatal_error(const char *domain, GLogLevelFlags level G_GNUC_UNUSED,
                           const char *message, gpointer data G_GNUC_UNUSED)
{
    give_up(domain && strstr(message, "allocat") ? out_of_memory : message);
    _exit(EXIT_FAILURE);
}

/* With no memory left even for a message, GLib recurses until the stack ends. */
static void on_crash(int number)
{
    bool lacks_memory = errno == ENOMEM;
    give_up(lacks_memory ? out_of_memory : "it crashed, which is a fault in wasm2laksa");
    if (lacks_memory)
        _exit(EXIT_FAILURE);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* Leaves alone a signal that nohup ignores, or that a sanitizer handles. */
static void handle(int number, void (*handler)(int))
{
    struct sigaction action;
    if (!sigaction(number, NULL, &action) && action.sa_handler == SIG_DFL)
        sigaction(number,
                  &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART | SA_ONSTACK},
                  NULL);
}

void cleanup_watch(void)
{
    owner = getpid();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
    g_log_set_handler(NULL, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);
    sem_init(&has_interrupt, 0, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    int failure = pthread_create(&(pthread_t){0}, &attributes, await_interrupt, NULL);
    pthread_attr_destroy(&attributes);
    if (failure)
        g_error("cannot start a thread: %s", g_strerror(failure));

    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        handle(interrupts[i], on_interrupt);
    static char spare_stack[SMALL_STACK];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    handle(SIGSEGV, on_crash);
    handle(SIGABRT, on_crash);
    handle(SIGPIPE, on_failed_write);
    handle(SIGXFSZ, on_failed_write);
    (void)signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, no child would have a status */
}

int cleanup_make(char *path, bool is_folder)
{
    cleanup_hold();
    int made = !is_folder        ? g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0666)
               : g_mkdtemp(path) ? 0
                                 : -1;
    if (made >= 0)
        paths = g_slist_prepend(paths, path);
    cleanup_release();
    return made;
}

void cleanup_discard(const char *path)
{
    cleanup_hold();
    if (g_slist_find(paths, path))
        remove_tree(path);
    paths = g_slist_remove(paths, path);
    cleanup_release();
}

void cleanup_add_child(pid_t target)
{
    children = g_slist_prepend(children, GINT_TO_POINTER(target));
}

void cleanup_drop_child(pid_t target)
{
    children = g_slist_remove(children, GINT_TO_POINTER(target));
}
