/* Under --profile-use: turns the profile into advice that travels with the code.
 *
 *   - Each access learns how hot it is, and how many trips its loop makes.
 *   - A home is a stretch of addresses that was written, or of initial data that was not. The
 *     accesses that stayed within one of the busiest homes share a window that no other has.
 *   - Under --ram, instantiation gives RAM to what was written, so that the run need move nothing.
 *
 * No result rests on any of it. Needs: locations, and code that no pass has rearranged.
 */
#include "ir/access.h"
#include "ir/analysis/loops.h"
#include "ir/pack.h"
#include "ir/profile.h"
#include "ir/rewrite.h"
#include "lowering/passes.h"

enum {
    /* An access is hot if it makes one in this many of all. */
    HOT_SHARE = 2000,
    /* Writes that are this near get one extent. */
    LONGEST_GAP = 128,
    MOST_RESERVED = 16
};

#define LAST_ADDRESS ((uint32_t)IR_MAX_PAGES * IR_PAGE_SIZE - 1)

typedef struct {
    uint32_t low, high;
    bool is_written, is_reserved;
    uint64_t accesses;
    uint8_t window; /* 0 if it has none */
} Home;

typedef struct {
    const IrProfile *profile;
    VEC(Home) homes; /* in order, and with no gaps */
    uint64_t hot_count;
} Advisor;

static void find_homes(Advisor *self)
{
    vec_push(&self->homes, ((Home){.high = UINT32_MAX}));
    VEC_EACH (i, &self->profile->records) {
        const IrRecord *record = &self->profile->records.at[i];
        if (record->kind != IR_WRITTEN_RECORD)
            continue;
        uint32_t low = record->low / IR_BLOCK * IR_BLOCK,
                 high = MIN(record->high, LAST_ADDRESS) | (IR_BLOCK - 1);
        if (low > high)
            break;
        Home gap = vec_pop(&self->homes);
        if (self->homes.count && low <= (uint64_t)gap.low + LONGEST_GAP) {
            vec_last(&self->homes).high = high;
        } else {
            if (low)
                vec_push(&self->homes, ((Home){gap.low, .high = low - 1}));
            vec_push(&self->homes, ((Home){low, high, .is_written = true}));
        }
        vec_push(&self->homes, ((Home){high + 1, .high = UINT32_MAX}));
    }
}

/* NULL if the access went to several. */
static Home *home_of(const Advisor *self, const IrRecord *access)
{
    Home *home = self->homes.at;
    for (uint32_t count = self->homes.count; count > 1; count -= count / 2)
        home += home[count / 2].low <= access->low ? count / 2 : 0;
    return access->high <= home->high ? home : NULL;
}

static void rank_homes(Advisor *self)
{
    VEC_EACH (i, &self->profile->records) {
        const IrRecord *record = &self->profile->records.at[i];
        if (record->kind != IR_ACCESS_RECORD)
            continue;
        self->hot_count += MIN(record->count, UINT64_MAX - self->hot_count);
        if (home_of(self, record))
            home_of(self, record)->accesses += record->count;
    }
    self->hot_count = self->hot_count / HOT_SHARE + 1;
    for (uint8_t window = IR_FIRST_WINDOW; window < IR_FIRST_WINDOW + IR_HOME_WINDOWS; window++) {
        Home *best = NULL;
        for (Home *home = self->homes.at; home < self->homes.at + self->homes.count; home++)
            if (!home->window && (!best || home->accesses > best->accesses))
                best = home;
        if (best)
            best->window = window;
    }
}

static const IrRecord *record_of(const Advisor *self, const IrFunc *fn, IrRecordKind kind,
                                 IrRef ref)
{
    return ir_profile_find(self->profile, kind, ir_location(fn, ref) - 1);
}

static void advise_accesses(const Advisor *self, IrFunc *fn)
{
    const IrLoopForest *loops = ir_loops(fn);
    IR_EACH_OP (ref, fn) {
        IrOp *op = ir_op(fn, ref);
        if (ir_storage_of(fn, op) != IR_IN_MEMORY)
            continue;
        IrAccess access = ir_access(fn, op);
        const IrRecord *record = record_of(self, fn, IR_ACCESS_RECORD, ref);
        const IrLoop *around = loops->around[ref];
        const IrRecord *loop =
            around->header ? record_of(self, fn, IR_LOOP_RECORD, around->start) : NULL;
        access.heat = !record ? IR_NEVER_RUN : record->count < self->hot_count ? IR_WARM : IR_HOT;
        access.window = record && home_of(self, record) ? home_of(self, record)->window : 0;
        access.trips =
            loop && loop->count ? (uint8_t)CLAMP(loop->trips / loop->count, 1, IR_MOST_TRIPS) : 0;
        ir_set_access(fn, op, access);
    }
}

/* Each costs flash, so the smaller homes get RAM as they would without a profile. */
static void choose_reserved(const Advisor *self)
{
    for (int i = 0; i < MOST_RESERVED; i++) {
        Home *best = NULL;
        for (Home *home = self->homes.at; home < self->homes.at + self->homes.count; home++)
            if (home->is_written && !home->is_reserved &&
                (!best || home->high - home->low > best->high - best->low))
                best = home;
        if (best)
            best->is_reserved = true;
    }
}

/* A busy home gets a block more, since a window misses near its end. */
static void reserve_homes(const Advisor *self, IrFunc *fn)
{
    IrRewrite rewrite = ir_rewrite(fn, fn->stage);
    while (ir_rewrite_next(&rewrite)) {
        ir_copy(&rewrite, rewrite.ref);
        if (rewrite.op->code != IR_MEMORY_CREATE ||
            ir_op(fn, rewrite.op->operand)->symbol != fn->module->memory)
            continue;
        fn->module->reserves = true;
        for (const Home *home = self->homes.at; home < self->homes.at + self->homes.count; home++)
            if (home->is_reserved)
                ir_append(fn, IR_RESERVE, IR_NONE, ir_i32(fn, home->low),
                          ir_i32(fn, home->high + 1 + (home->window ? IR_BLOCK : 0)), 0);
    }
}

void use_profile(IrModule *module, IrFunc *fn)
{
    Advisor self = {.profile = module->profile};
    find_homes(&self);
    rank_homes(&self);
    choose_reserved(&self);
    IR_EACH_SYMBOL (id, module, IR_FUNCTION) {
        if (!ir_visit_function(fn, id))
            continue;
        advise_accesses(&self, fn);
        if (module->settings.ram && ir_symbol(module, id)->flags & IR_INITIALIZER)
            reserve_homes(&self, fn);
        ir_pack(fn);
    }
    vec_free(&self.homes);
    module->tracks_locations = module->keeps_locations || module->settings.profiles;
}
