/* WASI's poll_oneoff, which waits for a clock or a stream. */
#pragma once

#include "streams.h"

/* A subscription and an event each begin with 8 bytes of the module's user data. */
enum {
    LAKSA_WASI_SUBSCRIPTION_SIZE = 48,
    LAKSA_WASI_SUBSCRIPTION_TYPE = 8,
    LAKSA_WASI_SUBSCRIPTION_SOURCE = 16, /* a clock or a descriptor */
    LAKSA_WASI_SUBSCRIPTION_TIMEOUT = 24,
    LAKSA_WASI_SUBSCRIPTION_FLAGS = 40,
    LAKSA_WASI_ABSOLUTE_TIME = 1,
    LAKSA_WASI_EVENT_SIZE = 32,
    LAKSA_WASI_EVENT_ERROR = 8,
    LAKSA_WASI_EVENT_TYPE = 10
};

enum {
    LAKSA_WASI_ON_CLOCK,
    LAKSA_WASI_ON_READ,
    LAKSA_WASI_ON_WRITE
};

/* A clock as poll_oneoff found it on entry. */
typedef struct laksa_wasi_reading {
    u64 now;
    laksa_wasi_errno error;
} laksa_wasi_reading;

typedef struct laksa_wasi_event {
    u64 delay;
    laksa_wasi_errno error;
    u8 type;
} laksa_wasi_event;

/* Streams block, so they count as ready at once. So does a subscription that is in error. */
static inline laksa_wasi_event laksa_wasi_event_for(app_instance *self, u32 subscription,
                                                    const laksa_wasi_reading *clocks)
{
    u32 source = (u32)laksa_wasi_load(self, subscription + LAKSA_WASI_SUBSCRIPTION_SOURCE, 4);
    u64 timeout = laksa_wasi_load(self, subscription + LAKSA_WASI_SUBSCRIPTION_TIMEOUT, 8);
    u64 flags = laksa_wasi_load(self, subscription + LAKSA_WASI_SUBSCRIPTION_FLAGS, 2);
    laksa_wasi_event event = {0, LAKSA_WASI_SUCCESS, 0};
    event.type = (u8)laksa_wasi_load(self, subscription + LAKSA_WASI_SUBSCRIPTION_TYPE, 1);
    if (event.type != LAKSA_WASI_ON_CLOCK) {
        laksa_wasi_stream stream = laksa_wasi_stream_of(self, source);
        if (stream == LAKSA_WASI_CLOSED ||
            (stream == LAKSA_WASI_STDIN) != (event.type == LAKSA_WASI_ON_READ))
            event.error = LAKSA_WASI_EBADF;
    } else if (source > LAKSA_WASI_MONOTONIC) {
        event.error = source > LAKSA_WASI_THREAD_TIME ? LAKSA_WASI_EINVAL : LAKSA_WASI_ENOTSUP;
    } else if (!(flags & LAKSA_WASI_ABSOLUTE_TIME)) {
        event.delay = timeout;
    } else {
        event.error = clocks[source].error;
        event.delay =
            !event.error && timeout > clocks[source].now ? timeout - clocks[source].now : 0;
    }
    return event;
}

static inline void laksa_wasi_put_event(app_instance *self, u32 address, u32 subscription,
                                        laksa_wasi_event event)
{
    u8 bytes[LAKSA_WASI_EVENT_SIZE] = {0};
    laksa_wasi_get(self, subscription, bytes, 8);
    bytes[LAKSA_WASI_EVENT_ERROR] = (u8)event.error;
    bytes[LAKSA_WASI_EVENT_TYPE] = event.type;
    laksa_wasi_put(self, address, bytes, sizeof bytes);
}

static inline laksa_wasi_errno laksa_wasi_poll_oneoff(app_instance *self, u32 subscriptions,
                                                      u32 events, u32 count, u32 result)
{
    laksa_wasi_reading clocks[LAKSA_WASI_MONOTONIC + 1] = {{0, LAKSA_WASI_SUCCESS}};
    u64 soonest = UINT64_MAX, resolution;
    u32 happened = 0;
    if (!laksa_wasi_holds(self, subscriptions, (u64)count * LAKSA_WASI_SUBSCRIPTION_SIZE) ||
        !laksa_wasi_holds(self, events, (u64)count * LAKSA_WASI_EVENT_SIZE))
        return LAKSA_WASI_EFAULT;
    if (!count)
        return LAKSA_WASI_EINVAL;
    for (int id = LAKSA_WASI_REALTIME; id <= LAKSA_WASI_MONOTONIC; id++)
        clocks[id].error =
            LAKSA_WASI_HOOK(clock)((laksa_wasi_clock)id, &clocks[id].now, &resolution);

    u32 end = subscriptions + count * LAKSA_WASI_SUBSCRIPTION_SIZE;
    for (u32 at = subscriptions; at < end; at += LAKSA_WASI_SUBSCRIPTION_SIZE) {
        laksa_wasi_event event = laksa_wasi_event_for(self, at, clocks);
        if (event.type > LAKSA_WASI_ON_WRITE)
            return LAKSA_WASI_EINVAL;
        soonest = event.delay < soonest ? event.delay : soonest;
    }
    laksa_wasi_errno error = soonest ? LAKSA_WASI_HOOK(sleep)(soonest) : LAKSA_WASI_SUCCESS;
    if (error)
        return error;
    for (u32 at = subscriptions; at < end; at += LAKSA_WASI_SUBSCRIPTION_SIZE) {
        laksa_wasi_event event = laksa_wasi_event_for(self, at, clocks);
        if (event.delay <= soonest)
            laksa_wasi_put_event(self, events + happened++ * LAKSA_WASI_EVENT_SIZE, at, event);
    }
    laksa_wasi_store(self, result, 4, happened);
    return LAKSA_WASI_SUCCESS;
}
