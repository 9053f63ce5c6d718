/* Includes the runtime's files as they are in the tree, so that the compiler and the linter see
 * them. It stands in for what the translator prints around them, with POOL or without. */
#define _DEFAULT_SOURCE
#define LAKSA_WITH_INSTANCES
#define LAKSA_WITH_STACK_TESTS
#define LAKSA_WITH_STACK_LIMIT
#define LAKSA_WITH_REFERENCES
#define LAKSA_WITH_CALLBACKS
#define LAKSA_WITH_STACK_POINTER
#define LAKSA_WITH_INITIALIZER_ENTRY
#define LAKSA_WITH_F64
#define LAKSA_WITH_FLOAT_MATH
#define LAKSA_WITH_EXCEPTIONS
#define LAKSA_WITH_FUEL
#define LAKSA_WITH_HOST_API
#define LAKSA_WITH_TRAP_NAMES
#define LAKSA_WITH_WASI
#define LAKSA_WITH_ATOMICS
#define LAKSA_WITH_MOVING_MEMORY
#define LAKSA_WITH_HOOK_READ
#define LAKSA_WITH_HOOK_WRITE
#define LAKSA_WITH_HOOK_TERMINAL
#define LAKSA_WITH_HOOK_CLOCK
#define LAKSA_WITH_HOOK_SLEEP
#define LAKSA_WITH_HOOK_ENTROPY
#ifdef POOL
#define LAKSA_WITH_RAM
#define LAKSA_WITH_POOL
#define LAKSA_WITH_RESERVES
#define LAKSA_WASI_BARE_METAL
#else
#define LAKSA_WITH_COLLECTOR
#define LAKSA_WITH_HEAP_MEMORY
#endif

#define LAKSA_BLOCK 32
#define LAKSA_SHORT_SPAN 16
#define LAKSA_LONG_SPAN 128
#define LAKSA_HOLDS 6
#define LAKSA_ZEROS_SIZE 144
#define LAKSA_FIXED_RAM 1024

#include "runtime/laksa.h"

typedef struct app_instance {
    laksa_instance laksa;
    laksa_tank laksa_fuel;
    uint32_t stack_pointer;
    laksa_wasi laksa_wasi_state;
    const char *laksa_trap_site;
    uint64_t laksa_trap_fault;
    laksa_exception_heap laksa_collector;
    laksa_memory mem;
    laksa_paging paging;
    uint16_t hints[16];
    laksa_hold holds[LAKSA_HOLDS + 1];
    laksa_window windows[8];
    laksa_small_extent pool[512];
} app_instance;

#define LAKSA_FIRST_MEMORY (&self->mem)
#define LAKSA_START_EXPORT laksa_start
#define LAKSA_PREFIX "app"
#define LAKSA_PROGRAM "app"
#define LAKSA_STACK_POINTER self->stack_pointer
#define laksa_is_torn(self) laksa_is_memory_torn(self->mem)
#define laksa_is_lent(self) (self->mem.users)
void laksa_free(app_instance *self);
void laksa_initialize(app_instance *self);
extern char *const laksa_environment[];

#include "runtime/core/api.h"
#include "runtime/core/dispatch.h"
#include "runtime/core/exception.h"
#include "runtime/core/float_math.h"
#include "runtime/core/fuel.h"
#include "runtime/core/kernel.h"
#include "runtime/core/large_frames.h"
#include "runtime/core/link.h"
#include "runtime/core/references.h"
#include "runtime/core/table.h"
#include "runtime/memory/asserted_checks.h"
#include "runtime/simd/float_ops.h"

#ifdef POOL
#define memsize self->mem.size
extern const u8 laksa_image[LAKSA_ZEROS_SIZE];
extern const laksa_image_piece laksa_pieces[2];
#include "runtime/memory/pool_ranges.h"
#include "runtime/memory/ram_report.h"
#else
#include "runtime/core/collector.h"
#include "runtime/memory/bulk.h"
#include "runtime/memory/flat.h"
#include "runtime/memory/secondary.h"

static inline void laksa_mark_state(app_instance *self)
{
}

static inline void laksa_pin_state(app_instance *self)
{
}
#endif

#include "runtime/core/services.h"
#include "runtime/memory/atomic.h"
#include "runtime/simd/access.h"
#include "runtime/wasi/main.h"
#include "runtime/wasi/poll.h"
#include "runtime/wasi/process.h"
