/* The step that copies the file of an @FILE argument from flash into the module's memory.
 * HARNESS_MEMORY_WRITE calls the module's memory_write. */
#include "harness_flash.h"
#include "harness_words.h"
#include "laksa.h"

#include <string.h>

typedef char harness_row[HARNESS_ROW + 1];

/* The rows of all files, each file beginning a new one. */
extern const harness_row harness_input_rows[] HARNESS_IN_FLASH;

/* It gives the address back, since the next step takes that as an argument. */
static laksa_status harness_write_input(int32_t address, int32_t first_row, int32_t size,
                                        int32_t *result)
{
    const harness_row *row = &harness_input_rows[first_row];
    uint32_t at = (uint32_t)address, left = (uint32_t)size;
    laksa_status status;
    if ((uint64_t)at + left > 0x100000000ull)
        return LAKSA_MEMORY_OUT_OF_BOUNDS;
    do {
        char bytes[HARNESS_ROW];
        size_t count = left < HARNESS_ROW ? (size_t)left : HARNESS_ROW;
        HARNESS_READ_FLASH(bytes, *row++, count);
        status = HARNESS_MEMORY_WRITE(at, bytes, count);
        at += (uint32_t)count;
        left -= (uint32_t)count;
    } while (left && status == LAKSA_OK);
    *result = address;
    return status;
}
