/* How WASI's calls reach the module's memory. They copy through the module's
 * own read and write functions, which check, and work in every memory mode. */
#pragma once

#include "../memory/host_access.h"

#ifdef LAKSA_WITH_SECONDARY_WASI_MEMORY
/* The module's own functions reach only its first memory. */
#define LAKSA_WASI_READ(self, address, to, size) \
    laksa_host_read(self, LAKSA_WASI_MEMORY, address, (u8 *)(to), size)
#define LAKSA_WASI_WRITE(self, address, from, size) \
    laksa_host_write(self, LAKSA_WASI_MEMORY, address, (const u8 *)(from), size)
#else
#define LAKSA_WASI_READ app_memory_read
#define LAKSA_WASI_WRITE app_memory_write
#endif

enum {
    LAKSA_WASI_VECTOR_SIZE = 8 /* an address and a size */
};

static inline int laksa_wasi_holds(app_instance *self, u32 address, u64 size)
{
    u8 unused;
    u64 end = address + size;
    return end <= UINT32_MAX && LAKSA_WASI_READ(self, (u32)end, &unused, 0) == LAKSA_OK;
}

/* These two copy a range that has been checked. What can still go wrong, such as running out of
 * RAM, traps as it would in the module's own code. */
static inline void laksa_wasi_get(app_instance *self, u32 address, void *bytes, size_t size)
{
    laksa_status status = LAKSA_WASI_READ(self, address, bytes, size);
    if (status != LAKSA_OK)
        trap(status);
}

static inline void laksa_wasi_put(app_instance *self, u32 address, const void *bytes, size_t size)
{
    laksa_status status = LAKSA_WASI_WRITE(self, address, bytes, size);
    if (status != LAKSA_OK)
        trap(status);
}

/* These two load and store a little-endian number of up to 8 bytes. */
static inline u64 laksa_wasi_load(app_instance *self, u32 address, size_t size)
{
    u8 bytes[8];
    u64 value = 0;
    laksa_wasi_get(self, address, bytes, size);
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline void laksa_wasi_store(app_instance *self, u32 address, size_t size, u64 value)
{
    u8 bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++, value >>= 8)
        bytes[i] = (u8)value;
    laksa_wasi_put(self, address, bytes, size);
}

typedef struct laksa_wasi_vector {
    u32 address, size;
} laksa_wasi_vector;

static inline laksa_wasi_vector laksa_wasi_vector_at(app_instance *self, u32 vectors, u32 index)
{
    u64 both = laksa_wasi_load(self, vectors + index * LAKSA_WASI_VECTOR_SIZE, 8);
    laksa_wasi_vector vector = {(u32)both, (u32)(both >> 32)};
    return vector;
}

static inline int laksa_wasi_holds_vectors(app_instance *self, u32 vectors, u32 count)
{
    int holds = laksa_wasi_holds(self, vectors, (u64)count * LAKSA_WASI_VECTOR_SIZE);
    for (u32 i = 0; holds && i < count; i++) {
        laksa_wasi_vector vector = laksa_wasi_vector_at(self, vectors, i);
        holds = laksa_wasi_holds(self, vector.address, vector.size);
    }
    return holds;
}

static inline u32 laksa_wasi_least(u64 left, u32 right)
{
    return left < right ? (u32)left : right;
}
