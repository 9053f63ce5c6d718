/* The main loop of the program that `diff` builds: it plays a trace, and compares. C99, for hosts
 * and boards. It shares a file with the module, so each name here has a prefix.
 *
 * The file that includes it defines harness_entries, and all that begins with PROBE_ or probe_.
 */
#include "diff_trace.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#if UINTPTR_MAX > 0xffffffff
#define PLAYER_CHUNK 16384
#else
#define PLAYER_CHUNK 256
#endif

/* The stack that the module may take, plus the player's own frames above it and in its imports. */
#define PLAYER_MOST_STACK (LAKSA_STACK_SIZE + LAKSA_STACK_OVERSHOOT + 64 * sizeof(void *))

/* Makes a `place` for player_compare. */
#define PLAYER_PLACE(symbol, index) ((uint64_t)(symbol) << 32 | (index))

static laksa_status probe_supply_imports(void);
static void probe_withdraw_imports(void);
static void probe_compare_globals(void);

static struct {
    int file;
    size_t at, filled;
    uint64_t position; /* of the next byte, in the trace */
    uint64_t imports_called;
    DiffMismatch mismatch;
    char type; /* of the values that differ, if they are wasm values */
    uint64_t place, expected, actual;
    uint64_t memory_size, table_sizes[PROBE_TABLES + 1];
    uint8_t buffer[PLAYER_CHUNK], wanted[PLAYER_CHUNK], found[PLAYER_CHUNK];
} player;

/* `bytes` may be NULL, to skip them. */
static void player_read(uint8_t *bytes, uint64_t size)
{
    player.position += size;
    while (size) {
        if (player.at == player.filled) {
            long got = (long)read(player.file, player.buffer, PLAYER_CHUNK);
            if (got <= 0) {
                puts("cannot read " PROBE_TRACE);
                exit(1);
            }
            player.at = 0;
            player.filled = (size_t)got;
        }
        size_t part = size < player.filled - player.at ? (size_t)size : player.filled - player.at;
        if (bytes) {
            memcpy(bytes, player.buffer + player.at, part);
            bytes += part;
        }
        player.at += part;
        size -= part;
    }
}

static uint64_t player_word(void)
{
    uint8_t bytes[8];
    uint64_t word = 0;
    player_read(bytes, 8);
    for (int i = 8; i--;)
        word = word << 8 | bytes[i];
    return word;
}

/* Keeps the first mismatch. After one, the words that are read no longer line up. */
static void player_compare(DiffMismatch kind, uint64_t place, uint64_t expected, uint64_t actual)
{
    if (expected == actual || player.mismatch)
        return;
    player.mismatch = kind;
    player.type = 0;
    player.place = place;
    player.expected = expected;
    player.actual = actual;
}

/* Returns the function's index + 1, or all ones if it is none of the module's. */
static uint64_t player_function_number(laksa_code code, uint64_t likely)
{
    size_t count = sizeof probe_codes / sizeof *probe_codes;
    if (likely < count && probe_codes[likely] == code)
        return likely;
    while (count && probe_codes[count - 1] != code)
        count--;
    return (uint64_t)count - 1;
}

static void player_compare_value(DiffMismatch kind, uint64_t place, char type, uint64_t expected,
                                 const void *object)
{
    laksa_value value;
    memcpy(&value, object,
           type == 'i' || type == 'f'   ? 4
           : type == 'I' || type == 'F' ? 8
                                        : sizeof(laksa_ref));
    uint64_t bits =
        type == 'r' && value.funcref
            ? player_function_number(((const laksa_function *)value.funcref)->code, expected)
            : harness_get(&value, type);
    uint64_t quiet_nan = type == 'f' ? 0x7fc00000 : 0x7ff8000000000000;
    int is_open =
        (type == 'f' && expected == DIFF_OPEN_F32) || (type == 'F' && expected == DIFF_OPEN_F64);
    player_compare(kind, place, expected,
                   is_open && (bits & quiet_nan) == quiet_nan ? expected : bits);
    player.type = type;
}

static void player_expect(DiffMismatch kind, uint64_t place, char type, const void *object)
{
    if (!player.mismatch)
        player_compare_value(kind, place, type, player_word(), object);
}

static void player_compare_memory(DiffMismatch kind)
{
    for (uint32_t size; !player.mismatch && (size = (uint32_t)player_word());) {
        uint32_t address = (uint32_t)player_word();
        int fill = (int)player_word();
        if (fill != DIFF_LITERAL)
            memset(player.wanted, fill, size < PLAYER_CHUNK ? size : PLAYER_CHUNK);
        for (uint32_t part; size && !player.mismatch; size -= part, address += part) {
            part = size < PLAYER_CHUNK ? size : PLAYER_CHUNK;
            if (fill == DIFF_LITERAL)
                player_read(player.wanted, part);
            laksa_status status = app_memory_read(PROBE_SELF address, player.found, part);
            player_compare(MISMATCH_STATUS, 0, LAKSA_OK, (uint64_t)status);
            if (!memcmp(player.wanted, player.found, part))
                continue;
            for (uint32_t i = 0; i < part; i++)
                player_compare(kind, address + i, player.wanted[i], player.found[i]);
        }
    }
}

static void player_compare_table(uint32_t index)
{
    const laksa_table *table = probe_table(index);
    uint64_t place = PLAYER_PLACE(probe_table_symbols[index], 0);
    uint32_t at = 0;
    player_compare(MISMATCH_TABLE_SIZE, place, player.table_sizes[index], table->size);
    for (uint64_t count; !player.mismatch && (count = player_word());) {
        uint64_t expected = player_word();
        for (; count-- && !player.mismatch; at++)
            player_compare_value(MISMATCH_TABLE, place + at, table->type, expected,
                                 &table->elements[at]);
    }
}

#if PROBE_IMPORTS_FUNCTIONS
/* `values` holds the arguments, and then the results. */
static void player_import(uint32_t symbol, const char *type, laksa_value *values)
{
    player_compare(MISMATCH_IMPORT, player.imports_called++, player_word(), symbol);
    uint32_t count = 0;
    for (; *type != ':'; count++)
        player_expect(MISMATCH_IMPORT_ARGUMENT, PLAYER_PLACE(symbol, count), *type++,
                      &values[count]);
    if (player.mismatch)
        app_trap(PROBE_SELF LAKSA_HOST_TRAP);
    while (*++type)
        harness_set(values++, *type, player_word());
}
#endif

static int (*player_reserve)(laksa_memory *memory, size_t size);
static int player_was_refused;

/* Notes a refusal as it happens, since the same request may succeed after the call. */
static int player_watch_reserve(laksa_memory *memory, size_t size)
{
    int granted = player_reserve(memory, size);
    player_was_refused |= !granted;
    return granted;
}

static void player_watch_growth(laksa_memory *memory)
{
    player_was_refused = 0;
    if (!memory || !memory->reserve || memory->reserve == player_watch_reserve)
        return;
    player_reserve = memory->reserve;
    memory->reserve = player_watch_reserve;
}

/* Whether something is smaller than the interpreter's, and there is no room to make it as large. */
static int player_lacks_room(void)
{
    laksa_memory *memory = probe_memory();
    if (player_was_refused)
        return 1;
    if (memory && memory->reserve && memory->capacity < player.memory_size &&
        !memory->reserve(memory, (size_t)player.memory_size))
        return 1;
    for (uint32_t i = 0; i != PROBE_TABLES; i++) {
        const laksa_table *table = probe_table(i);
        if (player.table_sizes[i] <= table->capacity || player.table_sizes[i] <= table->size)
            continue;
        void *volatile room =
            PROBE_HAS_HEAP ? malloc(2 * (size_t)player.table_sizes[i] * sizeof(laksa_ref)) : NULL;
        if (!room)
            return 1;
        free(room);
    }
    return 0;
}

static int player_ran_out(laksa_status status)
{
    return status == LAKSA_STACK_EXHAUSTED || status == LAKSA_OUT_OF_MEMORY ||
           status == LAKSA_OUT_OF_RAM || status == LAKSA_OUT_OF_FUEL;
}

static void player_compare_state(void)
{
    probe_compare_globals();
    for (uint32_t i = 0; i != PROBE_TABLES; i++)
        player_compare_table(i);
    if (probe_memory())
        player_compare(MISMATCH_MEMORY_SIZE, 0, player.memory_size, probe_memory()->size);
    player_compare_memory(MISMATCH_MEMORY);
}

/* Returns LAKSA_OK, or the reason why the call cannot be compared. */
static laksa_status player_call(int instantiates)
{
    static laksa_value values[HARNESS_VALUES];
    const harness_entry *entry = &harness_entries[player_word()];
    uint64_t expected = player_word();
    player.memory_size = player_word();
    for (uint32_t i = 0; i != PROBE_TABLES; i++)
        player.table_sizes[i] = player_word();
    const char *type = entry->type;
    laksa_value *results = values;
    while (*type != ':')
        harness_set(results++, *type++, player_word());
    harness_poison(results, type + 1);

    player.imports_called = 0;
    laksa_status status = instantiates ? probe_supply_imports() : LAKSA_OK;
    player_watch_growth(instantiates ? NULL : probe_memory());
    uintptr_t stack_used;
    HARNESS_PAINT_STACK();
    if (status == LAKSA_OK)
        status = entry->call(entry->function, values);
    HARNESS_MEASURE_STACK(stack_used);
    if (stack_used > PLAYER_MOST_STACK) {
        player_compare(MISMATCH_STACK, 0, PLAYER_MOST_STACK, stack_used);
        return LAKSA_OK;
    }
    if (player_ran_out(status))
        return status;
    player_compare(MISMATCH_STATUS, 0, expected, (uint64_t)status);
    if (!player.mismatch)
        player_compare(MISMATCH_IMPORT, player.imports_called, player_word(), 0);
    for (uint32_t i = 0; status == LAKSA_OK && *++type; i++)
        player_expect(MISMATCH_RESULT, i, *type, &results[i]);
    if (status == LAKSA_OK || !instantiates)
        player_compare_state();
    return player.mismatch && player_lacks_room() ? DIFF_GROWTH_REFUSED : LAKSA_OK;
}

static void player_release(void)
{
    const harness_entry *release = &harness_entries[DIFF_RELEASE_ENTRY];
    release->call(release->function, NULL);
    probe_withdraw_imports();
}

int main(void)
{
    laksa_status obstacle = LAKSA_OK;
    player.file = open(PROBE_TRACE, O_RDONLY);
    for (uint64_t kind; !player.mismatch && (kind = player_word()) != DIFF_END;) {
        unsigned long record = (unsigned long)player_word();
        uint64_t end = player_word();
        end += player.position;
        if (!obstacle || kind == DIFF_INSTANTIATE) {
            /* Flush now, so that a crash or a hang is blamed on the right step. */
            printf("= %lx\n", record);
            (void)fflush(stdout);
            if (kind == DIFF_INSTANTIATE)
                player_release();
            player_compare_memory(MISMATCH_EARLIER_MEMORY);
            obstacle = kind == DIFF_SWEEP || player.mismatch
                           ? LAKSA_OK
                           : player_call(kind == DIFF_INSTANTIATE);
            if (obstacle) {
                printf("? %x\n", (unsigned)obstacle);
                player.mismatch = MISMATCH_NONE;
            }
        }
        player_read(NULL, end - player.position);
    }
    if (player.mismatch) {
        printf("! %x %lx %lx %x", (unsigned)player.mismatch, (unsigned long)(player.place >> 32),
               (unsigned long)(player.place & 0xffffffff), (unsigned)player.type);
        harness_print_bits(player.expected);
        harness_print_bits(player.actual);
        putchar('\n');
    }
    puts("= .");
    (void)fflush(stdout);
    player_release();
    return 0;
}
