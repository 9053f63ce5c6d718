/* Mixes seeded random maps, pointers, copies and writes by hardware with the calls of model.wat.
 * After each step, the memory and every mapped buffer must agree with a plain array. */
#include "../ram/model.h"

enum {
    STEPS = 12000,
    STEPS_TO_RESET = 300,
    /* The table of maps, and what seven spans may borrow, with its twin. */
    MAPS_MARGIN = 224 + 2 * 7 * (5 * BLOCK + ENTRY)
};

typedef struct {
    uint8_t *bytes;
    u32 address, size;
} Pointer;

static uint8_t *mapped[LARGEST]; /* by address: its byte in a buffer, or NULL */
static void *buffers[STEPS_TO_RESET];
static Pointer pointers[2], latest_map;
static u32 pool_size, buffer_count, maps_made, pairs_held;

static void drop_pointers(void)
{
    memset(pointers, 0, sizeof pointers);
}

static void start_afresh(void)
{
    reset();
    drop_pointers();
    memset(mapped, 0, sizeof mapped);
    while (buffer_count)
        free(buffers[--buffer_count]);
}

static void randomize(uint8_t *bytes, u32 count)
{
    while (count--)
        bytes[count] = (uint8_t)below(256);
}

static u32 pick_near_an_edge(void)
{
    const Pointer *near = below(2) ? &latest_map : &pointers[0];
    return below(3) && near->bytes ? near->address + below(2) * near->size + below(200) - 140
                                   : pick_address();
}

static u32 pick_size(void)
{
    return below(below(6) ? 150 : pool_size / 4);
}

static int is_in_bounds(u32 address, u32 count)
{
    return (uint64_t)address + count <= size;
}

static u32 mapped_bytes(u32 address, u32 count)
{
    u32 found = 0;
    while (count--)
        found += mapped[address + count] != NULL;
    return found;
}

static int may_run_out(u32 wanted)
{
    return cost_of(is_changed) + wanted + MARGIN + (buffer_count ? MAPS_MARGIN : 0) > pool_size;
}

/* Each step gives whether the pool had room. */
static int map_or_unmap(void)
{
    u32 address = pick_near_an_edge(), count = below(8) ? pick_size() : below(2 * pool_size);
    uint8_t *buffer = NULL;
    if (below(3)) {
        buffers[buffer_count] = malloc(address % 8 + count + !count);
        buffer = (uint8_t *)buffers[buffer_count++] + address % 8;
        randomize(buffer, count);
    }
    laksa_status status = app_memory_map(address, buffer, count);
    if (is_in_bounds(address, count))
        drop_pointers();
    if (status == LAKSA_TOO_MANY_MAPS || (status == LAKSA_OUT_OF_RAM && may_run_out(0)))
        return 1;
    EXPECT(status, is_in_bounds(address, count) ? LAKSA_OK : LAKSA_MEMORY_OUT_OF_BOUNDS);
    for (u32 i = 0; status == LAKSA_OK && i < count; i++) {
        if (buffer || mapped[address + i])
            model[address + i] = buffer ? buffer[i] : initial[address + i];
        mapped[address + i] = buffer ? buffer + i : NULL;
    }
    if (buffer && status == LAKSA_OK) {
        Pointer made = {buffer, address, count};
        latest_map = made;
        maps_made++;
    }
    return 1;
}

static int write_as_hardware(void)
{
    for (u32 at = pick_near_an_edge(), end = at + 200; at < end && at < size; at++)
        if (mapped[at])
            *mapped[at] = model[at] = (uint8_t)below(256);
    return 1;
}

static int take_pointer(void)
{
    u32 address = pick_near_an_edge(), count = pick_size() + 1;
    Pointer taken = {(uint8_t *)app_memory_at(address, count), address, count};
    if (!is_in_bounds(address, count)) {
        EXPECT(taken.bytes == NULL, 1);
    } else if (mapped_bytes(address, count)) {
        EXPECT(!taken.bytes || taken.bytes == mapped[address], 1);
    } else {
        /* Only a pointer that is already held can stand in the way. */
        EXPECT(taken.bytes || pointers[0].bytes || may_run_out(count), 1);
        pointers[1] = pointers[0];
        pairs_held += taken.bytes && pointers[1].bytes;
        if (taken.bytes)
            pointers[0] = taken;
    }
    return 1;
}

static int write_through_pointer(void)
{
    const Pointer *pointer = &pointers[below(2)];
    if (pointer->bytes) {
        u32 count = below(pointer->size + 1);
        randomize(seen, count);
        memcpy(pointer->bytes, seen, count);
        put_bytes(pointer->address, 0, seen, count);
    }
    return 1;
}

static int write_by_copy(void)
{
    u32 address = pick_near_an_edge(), count = pick_size();
    randomize(seen, count);
    laksa_status status = app_memory_write(address, seen, count);
    if (status == LAKSA_OUT_OF_RAM && (pointers[0].bytes || may_run_out(count)))
        return pointers[0].bytes != NULL;
    EXPECT(status, is_in_bounds(address, count) ? LAKSA_OK : LAKSA_MEMORY_OUT_OF_BOUNDS);
    if (status == LAKSA_OK)
        put_bytes(address, 0, seen, count);
    return 1;
}

static int read_string(void)
{
    char text[64];
    u32 address = pick_near_an_edge(), capacity = 1 + below(sizeof text), length = 0;
    while (is_in_bounds(address, length + 1) && model[address + length] && length < capacity - 1)
        length++;
    EXPECT(app_memory_string(address, text, capacity),
           !is_in_bounds(address, length + 1) ? LAKSA_MEMORY_OUT_OF_BOUNDS
           : model[address + length]          ? LAKSA_STRING_TOO_LONG
                                              : LAKSA_OK);
    EXPECT(text[length] || (length && memcmp(text, model + address, length)), 0);
    return 1;
}

static int call(void)
{
    size_t index = below(COUNT(operations));
    u32 p = pick_near_an_edge(), q = below(3) ? pick_near_an_edge() : p + below(160) - 80;
    u32 n = pick_size(), wanted = 0;
    int32_t result = 0;
    laksa_status expected = run_on_model(index, p, q, n, &wanted);
    laksa_status status = operations[index].on_pool((int32_t)p, (int32_t)q, (int32_t)n, &result);
    drop_pointers();
    if (status == LAKSA_OUT_OF_RAM && may_run_out(0))
        return 0;
    EXPECT(status, expected);
    EXPECT(status == LAKSA_OK ? (u32)result : wanted, wanted);
    return 1;
}

static void compare_everything(void)
{
    for (u32 at = 0; at < size; at++)
        if (mapped[at])
            EXPECT(*mapped[at], model[at]);
    EXPECT_OK(app_memory_read(0, seen, size));
    EXPECT(memcmp(seen, model, size), 0);
    for (const Pointer *pointer = pointers; pointer != pointers + COUNT(pointers); pointer++)
        if (pointer->bytes)
            EXPECT(memcmp(pointer->bytes, model + pointer->address, pointer->size), 0);
}

int main(int argc, char **argv)
{
    static int (*const steps[])(void) = {
        map_or_unmap,  write_as_hardware,     take_pointer, take_pointer, take_pointer,
        write_by_copy, write_through_pointer, read_string,  call,         call,
        call};
    seed = argc > 1 ? (u32)atol(argv[1]) : seed;
    EXPECT_OK(app_instantiate());
    EXPECT_OK(app_memory_read(0, initial, PAGE));
    pool_size = app_ram_report().pool_size;
    for (int number = 0; number < STEPS; number++) {
        if (number % STEPS_TO_RESET == 0 || !steps[below(COUNT(steps))]())
            start_afresh();
        compare_everything();
    }
    EXPECT(maps_made > STEPS / 100 && pairs_held > STEPS / 100, 1);
    start_afresh();
    return app_release();
}
