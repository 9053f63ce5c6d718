/* Calls WASI through wasi-libc's own declarations, so that its types, layouts and error numbers are
 * what the runtime is held to. Wants the input "abcdef", an argument and a variable. */
#include <assert.h>
#include <stdint.h>
#include <string.h>
#include <wasi/api.h>

#define GIVES(error, call) assert(__wasi_##call == __WASI_ERRNO_##error)

/* Where every good pointer of a bad call points. */
static _Alignas(8) uint8_t canary[256];
static const __wasi_iovec_t good_vector = {canary, 4};

static void check_fault(int32_t error)
{
    assert(error == __WASI_ERRNO_FAULT);
    for (size_t i = 0; i < sizeof canary; i++)
        assert(canary[i] == 0);
}

/* The imports themselves, since the library's wrappers measure strings. */
#define IMPORT(name, ...)                                                                  \
    __attribute__((import_module("wasi_snapshot_preview1"), import_name(#name))) int name( \
        __VA_ARGS__)
typedef const void *P;
IMPORT(path_create_directory, int, P, int);
IMPORT(path_filestat_get, int, int, P, int, P);
IMPORT(path_filestat_set_times, int, int, P, int, int64_t, int64_t, int);
IMPORT(path_link, int, int, P, int, int, P, int);
IMPORT(path_open, int, int, P, int, int, int64_t, int64_t, int, P);
IMPORT(path_readlink, int, P, int, P, int, P);
IMPORT(path_remove_directory, int, P, int);
IMPORT(path_rename, int, P, int, int, P, int);
IMPORT(path_symlink, P, int, int, P, int);
IMPORT(path_unlink_file, int, P, int);
IMPORT(proc_raise, int);

/* Each of `bad`'s uses reaches at least 2 bytes. */
static void check_pointers(void *bad)
{
    void *good = canary;
    const void *vector = &good_vector;
    const __wasi_iovec_t pair[] = {good_vector, {bad, 2}};
    const void *mixed = pair;
    const int32_t errors[] = {
        __wasi_args_get(bad, good),
        __wasi_args_get(good, bad),
        __wasi_args_sizes_get(bad, good),
        __wasi_args_sizes_get(good, bad),
        __wasi_environ_get(bad, good),
        __wasi_environ_get(good, bad),
        __wasi_environ_sizes_get(bad, good),
        __wasi_environ_sizes_get(good, bad),
        __wasi_clock_res_get(0, bad),
        __wasi_clock_time_get(0, 0, bad),
        __wasi_fd_fdstat_get(1, bad),
        __wasi_fd_filestat_get(1, bad),
        __wasi_fd_pread(0, bad, 1, 0, good),
        __wasi_fd_pread(0, mixed, 2, 0, good),
        __wasi_fd_pread(0, vector, 1, 0, bad),
        __wasi_fd_prestat_get(3, bad),
        __wasi_fd_prestat_dir_name(3, bad, 2),
        __wasi_fd_pwrite(1, bad, 1, 0, good),
        __wasi_fd_pwrite(1, mixed, 2, 0, good),
        __wasi_fd_pwrite(1, vector, 1, 0, bad),
        __wasi_fd_read(0, bad, 1, good),
        __wasi_fd_read(0, mixed, 2, good),
        __wasi_fd_read(0, vector, 1, bad),
        __wasi_fd_readdir(1, bad, 2, 0, good),
        __wasi_fd_readdir(1, good, 2, 0, bad),
        __wasi_fd_seek(1, 0, 0, bad),
        __wasi_fd_tell(1, bad),
        __wasi_fd_write(1, bad, 1, good),
        __wasi_fd_write(1, mixed, 2, good),
        __wasi_fd_write(1, vector, 1, bad),
        path_create_directory(3, bad, 2),
        path_filestat_get(3, 0, bad, 2, good),
        path_filestat_get(3, 0, good, 2, bad),
        path_filestat_set_times(3, 0, bad, 2, 0, 0, 0),
        path_link(3, 0, bad, 2, 3, good, 2),
        path_link(3, 0, good, 2, 3, bad, 2),
        path_open(3, 0, bad, 2, 0, 0, 0, 0, good),
        path_open(3, 0, good, 2, 0, 0, 0, 0, bad),
        path_readlink(3, bad, 2, good, 2, good),
        path_readlink(3, good, 2, bad, 2, good),
        path_readlink(3, good, 2, good, 2, bad),
        path_remove_directory(3, bad, 2),
        path_rename(3, bad, 2, 3, good, 2),
        path_rename(3, good, 2, 3, bad, 2),
        path_symlink(bad, 2, 3, good, 2),
        path_symlink(good, 2, 3, bad, 2),
        path_unlink_file(3, bad, 2),
        __wasi_poll_oneoff(bad, good, 1, good),
        __wasi_poll_oneoff(good, bad, 1, good),
        __wasi_poll_oneoff(good, good, 1, bad),
        __wasi_random_get(bad, 2),
        __wasi_sock_accept(1, 0, bad),
        __wasi_sock_recv(0, bad, 1, 0, good, good),
        __wasi_sock_recv(0, mixed, 2, 0, good, good),
        __wasi_sock_recv(0, vector, 1, 0, bad, good),
        __wasi_sock_recv(0, vector, 1, 0, good, bad),
        __wasi_sock_send(1, bad, 1, 0, good),
        __wasi_sock_send(1, mixed, 2, 0, good),
        __wasi_sock_send(1, vector, 1, 0, bad),
    };
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        check_fault(errors[i]);
}

/* Each size is 0 or small in 32 bits. */
static void check_sizes_that_wrap(void)
{
    void *good = canary;
    const __wasi_iovec_t huge = {canary + 8, UINT32_MAX - 3};
    check_fault(__wasi_fd_read(0, good, 1u << 29, good));
    check_fault(__wasi_fd_write(1, good, 1u << 29, good));
    check_fault(__wasi_fd_read(0, &huge, 1, good));
    check_fault(__wasi_poll_oneoff(good, good, 1u << 28, good));
    check_fault(__wasi_random_get(huge.buf, huge.buf_len));
}

#define FITS_EXACTLY(call, type)                             \
    GIVES(FAULT, call(1, (type *)(end - sizeof(type) + 1))); \
    assert(end[-1] == 0);                                    \
    GIVES(SUCCESS, call(1, (type *)(end - sizeof(type))))

static void check_the_last_byte(uint8_t *end)
{
    FITS_EXACTLY(fd_filestat_get, __wasi_filestat_t);
    FITS_EXACTLY(fd_fdstat_get, __wasi_fdstat_t);
    FITS_EXACTLY(clock_res_get, __wasi_timestamp_t);
    GIVES(SUCCESS, random_get(end, 0));
}

static void check_refusals(__wasi_fd_t fd, int open)
{
#define REFUSES(error, call) \
    assert(__wasi_##call == (open ? __WASI_ERRNO_##error : __WASI_ERRNO_BADF))
    void *good = canary;
    REFUSES(SPIPE, fd_advise(fd, 0, 0, 0));
    REFUSES(SPIPE, fd_allocate(fd, 0, 1));
    REFUSES(INVAL, fd_datasync(fd));
    REFUSES(NOTSUP, fd_fdstat_set_flags(fd, __WASI_FDFLAGS_NONBLOCK));
    REFUSES(NOTSUP, fd_fdstat_set_rights(fd, 0, 0));
    REFUSES(INVAL, fd_filestat_set_size(fd, 0));
    REFUSES(NOTSUP, fd_filestat_set_times(fd, 0, 0, 0));
    REFUSES(SPIPE, fd_pread(fd, &good_vector, 1, 0, good));
    REFUSES(BADF, fd_prestat_get(fd, good));
    REFUSES(NOTDIR, fd_readdir(fd, good, 8, 0, good));
    REFUSES(SPIPE, fd_seek(fd, 0, __WASI_WHENCE_SET, good));
    REFUSES(INVAL, fd_sync(fd));
    REFUSES(NOTSOCK, sock_shutdown(fd, 0));
    assert(path_open(fd, 0, "app.c", 5, 0, 0, 0, 0, good) ==
           (open ? __WASI_ERRNO_NOTDIR : __WASI_ERRNO_BADF));
}

static void check_streams(void)
{
    __wasi_fdstat_t status;
    GIVES(SUCCESS, fd_fdstat_get(0, &status));
    assert(status.fs_filetype == __WASI_FILETYPE_UNKNOWN &&
           status.fs_rights_base == (__WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_FILESTAT_GET |
                                     __WASI_RIGHTS_POLL_FD_READWRITE));
    GIVES(SUCCESS, fd_fdstat_get(2, &status));
    assert(status.fs_rights_base & __WASI_RIGHTS_FD_WRITE);

    uint8_t text[8] = {0};
    __wasi_size_t size;
    const __wasi_iovec_t parts[] = {{text + 4, 2}, {text, 0}, {text, 4}};
    const __wasi_ciovec_t whole = {text, 6};
    GIVES(BADF, fd_read(1, parts, 3, &size));
    GIVES(BADF, fd_write(0, &whole, 1, &size));
    GIVES(SUCCESS, fd_read(0, parts, 3, &size));
    assert(size == 6 && !memcmp(text, "cdefab", 7));
    GIVES(SUCCESS, fd_read(0, parts, 3, &size));
    assert(size == 0);

    GIVES(BADF, fd_renumber(1, 3));
    GIVES(SUCCESS, fd_renumber(1, 0));
    GIVES(BADF, fd_write(1, &whole, 1, &size));
    GIVES(SUCCESS, fd_write(0, &whole, 1, &size));
    assert(size == 6);
    GIVES(SUCCESS, fd_close(0));
    GIVES(BADF, fd_close(0));
}

static __wasi_subscription_t on_clock(__wasi_clockid_t id, uint64_t timeout, uint16_t flags)
{
    return (__wasi_subscription_t){timeout,
                                   {__WASI_EVENTTYPE_CLOCK, {.clock = {id, timeout, 0, flags}}}};
}

static void check_polling(void)
{
    const uint64_t hour = 3600000000000;
    __wasi_timestamp_t due, now;
    __wasi_event_t events[3];
    __wasi_size_t count;
    GIVES(INVAL, clock_time_get(4, 0, &now));
    GIVES(SUCCESS, clock_time_get(__WASI_CLOCKID_MONOTONIC, 0, &due));
    due += 20000000;
    __wasi_subscription_t wanted[] = {
        on_clock(__WASI_CLOCKID_REALTIME, hour, 0),
        on_clock(__WASI_CLOCKID_MONOTONIC, due, __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME),
        {7, {__WASI_EVENTTYPE_FD_WRITE, {.fd_write = {1}}}},
    };
    GIVES(INVAL, poll_oneoff(wanted, events, 0, &count));
    GIVES(SUCCESS, poll_oneoff(wanted, events, 2, &count));
    GIVES(SUCCESS, clock_time_get(__WASI_CLOCKID_MONOTONIC, 0, &now));
    assert(count == 1 && events[0].userdata == due && !events[0].error && now >= due);

    wanted[1] = (__wasi_subscription_t){8, {__WASI_EVENTTYPE_FD_READ, {.fd_read = {9}}}};
    GIVES(SUCCESS, poll_oneoff(wanted, events, 3, &count));
    assert(count == 2 && events[0].userdata == 8 && events[0].error == __WASI_ERRNO_BADF);
    assert(events[1].userdata == 7 && !events[1].error &&
           events[1].type == __WASI_EVENTTYPE_FD_WRITE);
    wanted[2].u.tag = 3;
    GIVES(INVAL, poll_oneoff(wanted, events, 3, &count));
}

int main(void)
{
    uint8_t *end = (uint8_t *)((__builtin_wasm_memory_grow(0, 1) + 1) * 65536);
    check_pointers(end - 1);
    check_pointers(end + 8);
    check_pointers((void *)UINTPTR_MAX);
    check_sizes_that_wrap();
    check_the_last_byte(end);
    check_refusals(1, 1);
    check_refusals(3, 0);
    check_refusals(-1, 0);
    assert(proc_raise(9) == __WASI_ERRNO_NOSYS);
    check_polling();
    check_streams();
    return 0;
}
