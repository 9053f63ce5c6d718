/* WASI's calls on the three standard streams. Their callers have checked the
 * pointers, and that the descriptors are open. */
#pragma once

#include "hooks.h"
#include "memory.h"

static inline laksa_wasi_stream laksa_wasi_stream_of(app_instance *self, u32 descriptor)
{
    return descriptor < sizeof self->laksa_wasi_state.streams
               ? (laksa_wasi_stream)self->laksa_wasi_state.streams[descriptor]
               : LAKSA_WASI_CLOSED;
}

/* The host's own stream stays open. */
static inline laksa_wasi_errno laksa_wasi_fd_close(app_instance *self, u32 descriptor)
{
    self->laksa_wasi_state.streams[descriptor] = LAKSA_WASI_CLOSED;
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_fd_renumber(app_instance *self, u32 from, u32 to)
{
    u8 stream = self->laksa_wasi_state.streams[from];
    self->laksa_wasi_state.streams[from] = LAKSA_WASI_CLOSED;
    self->laksa_wasi_state.streams[to] = stream;
    return LAKSA_WASI_SUCCESS;
}

static inline laksa_wasi_errno laksa_wasi_fd_fdstat_set_flags(app_instance *self, u32 descriptor,
                                                              u32 flags)
{
    (void)descriptor;
    return flags ? LAKSA_WASI_ENOTSUP : LAKSA_WASI_SUCCESS;
}

#ifdef LAKSA_WITH_HOOK_TERMINAL
#define LAKSA_WASI_RIGHT_READ (1ul << 1)
#define LAKSA_WASI_RIGHT_WRITE (1ul << 6)
#define LAKSA_WASI_RIGHT_FILESTAT (1ul << 21)
#define LAKSA_WASI_RIGHT_POLL (1ul << 27)

enum {
    LAKSA_WASI_UNKNOWN_TYPE = 0,
    LAKSA_WASI_CHARACTER_DEVICE = 2
};

static inline u8 laksa_wasi_file_type(app_instance *self, u32 descriptor)
{
    return LAKSA_WASI_HOOK(is_terminal)(laksa_wasi_stream_of(self, descriptor))
               ? LAKSA_WASI_CHARACTER_DEVICE
               : LAKSA_WASI_UNKNOWN_TYPE;
}

static inline laksa_wasi_errno laksa_wasi_fd_fdstat_get(app_instance *self, u32 descriptor,
                                                        u32 result)
{
    int is_input = laksa_wasi_stream_of(self, descriptor) == LAKSA_WASI_STDIN;
    u8 fdstat[24] = {0};
    fdstat[0] = laksa_wasi_file_type(self, descriptor);
    laksa_wasi_put(self, result, fdstat, sizeof fdstat);
    laksa_wasi_store(self, result + 8, 8,
                     (is_input ? LAKSA_WASI_RIGHT_READ : LAKSA_WASI_RIGHT_WRITE) |
                         LAKSA_WASI_RIGHT_FILESTAT | LAKSA_WASI_RIGHT_POLL);
    return LAKSA_WASI_SUCCESS;
}

/* This gives only the type, so that nothing shows of a file that the stream may lead to. */
static inline laksa_wasi_errno laksa_wasi_fd_filestat_get(app_instance *self, u32 descriptor,
                                                          u32 result)
{
    u8 filestat[64] = {0};
    filestat[16] = laksa_wasi_file_type(self, descriptor);
    laksa_wasi_put(self, result, filestat, sizeof filestat);
    return LAKSA_WASI_SUCCESS;
}
#endif

#ifdef LAKSA_WITH_HOOK_READ
/* This reads from the host only once, since a second read might wait for input that the module does
 * not need. */
static inline laksa_wasi_errno laksa_wasi_fd_read(app_instance *self, u32 descriptor, u32 vectors,
                                                  u32 count, u32 result)
{
    u8 buffer[LAKSA_WASI_BUFFER_SIZE];
    u64 room = 0;
    u32 done = 0;
    if (laksa_wasi_stream_of(self, descriptor) != LAKSA_WASI_STDIN)
        return LAKSA_WASI_EBADF;
    for (u32 i = 0; i < count; i++)
        room += laksa_wasi_vector_at(self, vectors, i).size;
    size_t size = laksa_wasi_least(room, sizeof buffer);
    laksa_wasi_errno error = size ? LAKSA_WASI_HOOK(read)(buffer, &size) : LAKSA_WASI_SUCCESS;
    if (error)
        return error;

    for (u32 i = 0; i < count && done < size; i++) {
        laksa_wasi_vector vector = laksa_wasi_vector_at(self, vectors, i);
        u32 part = laksa_wasi_least(size - done, vector.size);
        /* The input may have landed on the vectors themselves. */
        if (!laksa_wasi_holds(self, vector.address, part))
            break;
        laksa_wasi_put(self, vector.address, buffer + done, part);
        done += part;
    }
    laksa_wasi_store(self, result, 4, done);
    return LAKSA_WASI_SUCCESS;
}
#endif

#ifdef LAKSA_WITH_HOOK_WRITE
/* Writes all the bytes, and adds the count of those that got through to `done`. */
static inline laksa_wasi_errno laksa_wasi_send(laksa_wasi_stream stream, const u8 *bytes, u32 size,
                                               u32 *done)
{
    while (size) {
        size_t part = size;
        laksa_wasi_errno error = LAKSA_WASI_HOOK(write)(stream, bytes, &part);
        if (error || !part)
            return error ? error : LAKSA_WASI_EIO;
        bytes += part;
        size -= (u32)part;
        *done += (u32)part;
    }
    return LAKSA_WASI_SUCCESS;
}

/* Gathers the vectors, so that a line in several pieces is one write of the host's. */
static inline laksa_wasi_errno laksa_wasi_fd_write(app_instance *self, u32 descriptor, u32 vectors,
                                                   u32 count, u32 result)
{
    u8 buffer[LAKSA_WASI_BUFFER_SIZE];
    laksa_wasi_stream stream = laksa_wasi_stream_of(self, descriptor);
    laksa_wasi_errno error = LAKSA_WASI_SUCCESS;
    laksa_wasi_vector rest = {0, 0};
    u32 next = 0, done = 0;
    if (stream == LAKSA_WASI_STDIN)
        return LAKSA_WASI_EBADF;
    /* A write stops short before its count could pass what the module's ssize_t holds. */
    while (!error && (rest.size || next < count) && done <= INT32_MAX - sizeof buffer) {
        u32 filled = 0;
        while (filled < sizeof buffer && (rest.size || next < count)) {
            if (!rest.size)
                rest = laksa_wasi_vector_at(self, vectors, next++);
            u32 part = laksa_wasi_least(sizeof buffer - filled, rest.size);
            laksa_wasi_get(self, rest.address, buffer + filled, part);
            rest.address += part;
            rest.size -= part;
            filled += part;
        }
        error = laksa_wasi_send(stream, buffer, filled, &done);
    }
    if (error && !done)
        return error;
    laksa_wasi_store(self, result, 4, done);
    return LAKSA_WASI_SUCCESS;
}
#endif
