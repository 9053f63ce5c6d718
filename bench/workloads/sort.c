/* Sorts records by one column after another, through comparison callbacks. */
#include "workload.h"

#include <string.h>

enum {
    MAX_RECORDS = 2048
};

typedef struct {
    uint32_t time;
    int16_t value;
    uint8_t channel, flags;
    uint8_t tag[4];
} Record;

typedef int Compare(const Record *a, const Record *b);

STATIC_INPUT(MAX_RECORDS * sizeof(Record))

static Record records[MAX_RECORDS], scratch[MAX_RECORDS / 2];

static int by_time(const Record *a, const Record *b)
{
    return (a->time > b->time) - (a->time < b->time);
}

static int by_value(const Record *a, const Record *b)
{
    return a->value - b->value;
}

static int by_channel(const Record *a, const Record *b)
{
    return a->channel != b->channel ? a->channel - b->channel : by_time(a, b);
}

static int by_tag(const Record *a, const Record *b)
{
    return memcmp(a->tag, b->tag, sizeof a->tag);
}

void merge_sort(Record *items, size_t count, Compare *compare)
{
    if (count < 2)
        return;
    size_t half = count / 2, left = 0, right = half;
    merge_sort(items, half, compare);
    merge_sort(items + half, count - half, compare);
    memcpy(scratch, items, half * sizeof *items);
    for (size_t out = 0; left < half; out++) {
        if (right == count || compare(&scratch[left], &items[right]) <= 0)
            items[out] = scratch[left++];
        else
            items[out] = items[right++];
    }
}

uint32_t workload_run(const void *input, uint32_t size)
{
    static Compare *const orders[] = {by_time, by_value, by_channel, by_tag};
    size_t count = size / sizeof(Record);
    uint32_t digest = 0;
    memcpy(records, input, size);
    for (size_t order = 0; order < sizeof orders / sizeof *orders; order++) {
        merge_sort(records, count, orders[order]);
        for (size_t i = 0; i < count; i++)
            digest = digest_word(digest, records[i].time);
    }
    return digest;
}
