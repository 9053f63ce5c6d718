/* What runs of a module executed and wrote. Places are offsets in the module, so a profile holds
 * under any options. docs/profiles.md describes its text. */
#pragma once

#include "support/bytes.h"
#include "support/diag.h"
#include "support/vec.h"

typedef enum {
    IR_ACCESS_RECORD, /* a load or a store */
    IR_LOOP_RECORD,
    IR_WRITTEN_RECORD, /* a range of addresses */
} IrRecordKind;

typedef struct {
    IrRecordKind kind;
    uint32_t offset;    /* of an access or a loop */
    uint64_t count;     /* how often it ran, or was entered */
    uint64_t trips;     /* of a loop, in all */
    uint32_t low, high; /* the first and the last address that was touched */
} IrRecord;

typedef struct IrProfile {
    char *module; /* its hash */
    VEC(IrRecord) records;
} IrProfile;

void ir_profile_free(IrProfile *profile);
/* Sorts the records, and sums those of one place. The other functions need that. */
void ir_profile_sort(IrProfile *profile);
/* NULL if that place never ran. */
const IrRecord *ir_profile_find(const IrProfile *profile, IrRecordKind kind, uint32_t offset);

/* Adds the text's records. It must be for `profile->module`, unless that is NULL. */
bool ir_profile_parse(IrProfile *profile, Bytes text, Diag *diag);
void ir_profile_print(const IrProfile *profile, GString *out);

void ir_profile_print_heading(const IrProfile *profile, GString *out);
