/* For `run --report` on the host: the tallies of runtime/memory/pool_watch.h. */
uint64_t laksa_accesses, laksa_misses, laksa_swept_bytes, laksa_pool_needed, laksa_pool_written;
uint8_t laksa_block_marks[0x100000000 / 32];

static laksa_status harness_read_tallies(int64_t *accesses, int64_t *misses, int64_t *swept,
                                         int64_t *needed, int64_t *written)
{
    *accesses = (int64_t)laksa_accesses;
    *misses = (int64_t)laksa_misses;
    *swept = (int64_t)laksa_swept_bytes;
    *needed = (int64_t)laksa_pool_needed;
    *written = (int64_t)laksa_pool_written;
    return LAKSA_OK;
}
