/* For `run --report` on the host: the tallies of runtime/memory/pool_watch.h. */
uint64_t laksa_accesses, laksa_misses, laksa_reclaims;
uint8_t laksa_block_marks[0x100000000 / 32];

static laksa_status harness_read_tallies(int64_t *accesses, int64_t *misses, int64_t *reclaims)
{
    *accesses = (int64_t)laksa_accesses;
    *misses = (int64_t)laksa_misses;
    *reclaims = (int64_t)laksa_reclaims;
    return LAKSA_OK;
}
