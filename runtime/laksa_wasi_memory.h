/* wasm2laksa runtime: how WASI's calls reach the module's memory. They copy through the module's
 * own read and write functions, which check, and work in every memory mode. */
#ifndef LAKSA_WASI_MEMORY_H
#define LAKSA_WASI_MEMORY_H

#include "laksa_instance.h"

/* The module's own functions reach only its first memory. */
#ifdef LAKSA_WASI_LATER_MEMORY
static inline laksa_status LAKSA_OWN(laksa_wasi_read_later, u32 address, void *to, size_t size)
{
    return laksa_host_read(LAKSA_WASI_LATER_MEMORY, address, (u8 *)to, size);
}

static inline laksa_status LAKSA_OWN(laksa_wasi_write_later, u32 address, const void *from,
                                     size_t size)
{
    return laksa_host_write(LAKSA_WASI_LATER_MEMORY, address, (const u8 *)from, size);
}

#define LAKSA_WASI_MEMORY_READ laksa_wasi_read_later
#define LAKSA_WASI_MEMORY_WRITE laksa_wasi_write_later
#endif

enum {
    LAKSA_WASI_VECTOR_SIZE = 8 /* an address and a size */
};

static inline int LAKSA_OWN(laksa_wasi_holds, u32 address, u64 size)
{
    u8 unused;
    u64 end = address + size;
    return end <= UINT32_MAX &&
           LAKSA_CALL(LAKSA_WASI_MEMORY_READ, (u32)end, &unused, 0) == LAKSA_OK;
}

/* Of a range that has been checked. What can still go wrong, such as running out of RAM, traps as
 * it would in the module's own code. */
static inline void LAKSA_OWN(laksa_wasi_get, u32 address, void *bytes, size_t size)
{
    laksa_status status = LAKSA_CALL(LAKSA_WASI_MEMORY_READ, address, bytes, size);
    if (status != LAKSA_OK)
        trap(status);
}

static inline void LAKSA_OWN(laksa_wasi_put, u32 address, const void *bytes, size_t size)
{
    laksa_status status = LAKSA_CALL(LAKSA_WASI_MEMORY_WRITE, address, bytes, size);
    if (status != LAKSA_OK)
        trap(status);
}

/* A little-endian number of up to 8 bytes. */
static inline u64 LAKSA_OWN(laksa_wasi_load, u32 address, size_t size)
{
    u8 bytes[8];
    u64 value = 0;
    LAKSA_CALL(laksa_wasi_get, address, bytes, size);
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline void LAKSA_OWN(laksa_wasi_store, u32 address, size_t size, u64 value)
{
    u8 bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++, value >>= 8)
        bytes[i] = (u8)value;
    LAKSA_CALL(laksa_wasi_put, address, bytes, size);
}

typedef struct laksa_wasi_vector {
    u32 address, size;
} laksa_wasi_vector;

static inline laksa_wasi_vector LAKSA_OWN(laksa_wasi_vector_at, u32 vectors, u32 index)
{
    u64 both = LAKSA_CALL(laksa_wasi_load, vectors + index * LAKSA_WASI_VECTOR_SIZE, 8);
    laksa_wasi_vector vector = {(u32)both, (u32)(both >> 32)};
    return vector;
}

static inline int LAKSA_OWN(laksa_wasi_holds_vectors, u32 vectors, u32 count)
{
    int holds = LAKSA_CALL(laksa_wasi_holds, vectors, (u64)count * LAKSA_WASI_VECTOR_SIZE);
    for (u32 i = 0; holds && i < count; i++) {
        laksa_wasi_vector vector = LAKSA_CALL(laksa_wasi_vector_at, vectors, i);
        holds = LAKSA_CALL(laksa_wasi_holds, vector.address, vector.size);
    }
    return holds;
}

static inline u32 laksa_wasi_least(u64 left, u32 right)
{
    return left < right ? (u32)left : right;
}

#endif
