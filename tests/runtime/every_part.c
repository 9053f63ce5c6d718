/* Includes the runtime's files as they are in the tree, so that the compiler and the linter see
 * them. It stands in for what the translator prints around them, with WINDOWS or without. */
#define _DEFAULT_SOURCE
#define LAKSA_WITH_INSTANCES
#define LAKSA_WITH_STACK_TESTS
#define LAKSA_WITH_REFERENCES
#define LAKSA_WITH_INITIALIZER_ENTRY
#define LAKSA_WITH_F64
#define LAKSA_WITH_FLOAT_MATH
#define LAKSA_WITH_EXCEPTIONS
#define LAKSA_WITH_FUEL
#define LAKSA_WITH_TRAP_NAMES
#define LAKSA_WITH_WASI
#define LAKSA_WITH_HOOK_READ
#define LAKSA_WITH_HOOK_WRITE
#define LAKSA_WITH_HOOK_TERMINAL
#define LAKSA_WITH_HOOK_CLOCK
#define LAKSA_WITH_HOOK_SLEEP
#define LAKSA_WITH_HOOK_ENTROPY
#ifdef WINDOWS
#define LAKSA_WITH_RAM
#define LAKSA_WITH_WINDOWS
#define LAKSA_WASI_BARE_METAL
#else
#define LAKSA_WITH_COLLECTOR
#define LAKSA_WITH_HEAP_MEMORY
#endif

#include "runtime/laksa.h"

typedef struct app_instance {
    laksa_instance laksa;
    laksa_wasi laksa_wasi_state;
    const char *laksa_trap_site;
    laksa_exception_heap laksa_collector;
    laksa_memory mem;
    uint32_t linetags[16];
    uint8_t membytes[4096];
} app_instance;

#define LAKSA_FIRST_MEMORY (&self->mem)
#define LAKSA_START_EXPORT laksa_start
#define LAKSA_PROGRAM "app"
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

#ifdef WINDOWS
extern const u8 laksa_constants[];
extern const laksa_piece laksa_image[];
extern const u32 LAKSA_MAIN_START, LAKSA_MAIN_SIZE, LAKSA_STACK_WINDOW_START,
    LAKSA_STACK_WINDOW_SIZE, LAKSA_DATA_START, LAKSA_DATA_SIZE, LAKSA_FLASH_START, LAKSA_FLASH_SIZE,
    LAKSA_LINE_COUNT, LAKSA_LEAST_SIZE, LAKSA_STACK_TOP, LAKSA_STACK_ROOM, LAKSA_STACK_NEED,
    LAKSA_STACK_IS_GIVEN, LAKSA_STACK_IS_BOUNDED, LAKSA_HEAP_START, LAKSA_HEAP_ROOM,
    LAKSA_BOOKKEEPING, LAKSA_BUDGET, LAKSA_IMAGE_END;
#include "runtime/memory/ram_report.h"
#include "runtime/memory/window_ops.h"
#else
#include "runtime/core/collector.h"
#include "runtime/memory/access.h"
#include "runtime/memory/atomic.h"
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
#include "runtime/simd/access.h"
#include "runtime/wasi/main.h"
#include "runtime/wasi/poll.h"
#include "runtime/wasi/process.h"
