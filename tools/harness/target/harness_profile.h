/* For `run --profile-generate`, on the host. It follows the definitions of HARNESS_OFFSETS, above
 * every offset in the module, and of harness_profile_path, the file that takes the records. */
#include <stdio.h>
#include <stdlib.h>

#define HARNESS_BLOCK 64

static struct harness_site {
    uint64_t count, trips;
    uint32_t low, high;
} * harness_sites;
static uint8_t harness_written[0x100000000 / HARNESS_BLOCK / 8];
static uint32_t harness_written_end; /* in blocks */

void laksa_note_access(uint32_t offset, uint32_t address, uint32_t size)
{
    struct harness_site *site = &harness_sites[offset];
    if (!site->count++ || address < site->low)
        site->low = address;
    if (address + size - 1 > site->high)
        site->high = address + size - 1;
}

void laksa_note_loop(uint32_t offset, uint32_t is_trip)
{
    ++*(is_trip ? &harness_sites[offset].trips : &harness_sites[offset].count);
}

void laksa_note_write(uint32_t address, uint32_t size)
{
    uint32_t block = address / HARNESS_BLOCK;
    for (; size && block <= (address + size - 1) / HARNESS_BLOCK; block++)
        harness_written[block / 8] |= (uint8_t)(1 << block % 8);
    if (block > harness_written_end)
        harness_written_end = block;
}

static laksa_status harness_begin_profile(void)
{
    harness_sites = (struct harness_site *)calloc(HARNESS_OFFSETS, sizeof *harness_sites);
    return harness_sites ? LAKSA_OK : LAKSA_OUT_OF_MEMORY;
}

/* As ir/profile.c reads them. */
static laksa_status harness_end_profile(void)
{
    FILE *file = fopen(harness_profile_path[0], "a");
    if (!file)
        return LAKSA_HOST_TRAP;
    for (unsigned long offset = 0; offset < HARNESS_OFFSETS; offset++) {
        const struct harness_site *site = &harness_sites[offset];
        unsigned long long count = site->count;
        if (site->trips)
            fprintf(file, "loop %lu %llu %llu\n", offset, count, (unsigned long long)site->trips);
        else if (count)
            fprintf(file, "access %lu %llu %lu %lu\n", offset, count, (unsigned long)site->low,
                    (unsigned long)site->high);
    }
    for (unsigned long block = 0; block < harness_written_end; block++)
        if (harness_written[block / 8] >> block % 8 & 1)
            fprintf(file, "written %lu %lu\n", block * HARNESS_BLOCK,
                    block * HARNESS_BLOCK + (HARNESS_BLOCK - 1));
    fputs("end\n", file);
    free(harness_sites);
    return fclose(file) ? LAKSA_HOST_TRAP : LAKSA_OK;
}
