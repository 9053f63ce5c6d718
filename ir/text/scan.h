/* The lexer of MLIR text, and the readers of types and attribute values.
 *
 * A token is read only when the parser asks for one of its kind, so the parser may move `at` to
 * read a part of the text later or again. The first error sticks: after it nothing more is
 * accepted, so a parser needs `scan_failed` only where it would loop or use what it read.
 */
#pragma once

#include "ir/kernel/kernel.h"
#include "support/diag.h"

typedef struct {
    const char *start, *at, *end;
    Diag *diag;
    IrModule *module;
    GString *word;       /* the last name or string that was read; the next one overwrites it */
    uint32_t space;      /* the memory space of the last type */
    GHashTable *aliases; /* a name with its sigil -> the position of its value */
    uint32_t owner;      /* the class whose members are being read */
    bool declaring;      /* in the first pass over the text, when symbols are not yet known */
} Scanner;

static inline bool scan_failed(const Scanner *scanner)
{
    return scanner->diag->message != NULL;
}

static inline IrLocation scan_location_of(const Scanner *scanner, const char *position)
{
    return (IrLocation)(position - scanner->start) + 1;
}

static inline const char *scan_position_of(const Scanner *scanner, IrLocation location)
{
    return scanner->start + location - 1;
}

/* Both give false. */
bool scan_error(Scanner *scanner, const char *position, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool scan_expected(Scanner *scanner, const char *what);

/* Skips space and comments, and gives the next character; 0 at the end. */
char scan_peek(Scanner *scanner);
/* Where the next token begins. */
const char *scan_position(Scanner *scanner);
/* Goes on from `position`, unless that is NULL. */
void scan_resume(Scanner *scanner, const char *position);

/* The text may have any space between the tokens of `literal`. That ends at a "$", so it can be a
 * part of a format. */
bool scan_accept(Scanner *scanner, const char *literal);
bool scan_expect(Scanner *scanner, const char *literal);
/* Takes the comma before the item at `index`, or takes `closing` and gives false. */
bool scan_next_item(Scanner *scanner, const char *closing, uint32_t index);

/* Loops over "a, b, c" between two literals. The body reads an item. */
#define SCAN_EACH(index, scanner, opening, closing)           \
    for (uint32_t index = (scan_expect(scanner, opening), 0); \
         scan_next_item(scanner, closing, index); index++)

/* The characters of an identifier and those of `also`, without skipping space first. */
GString *scan_take_word(Scanner *scanner, const char *also);
const char *scan_identifier(Scanner *scanner);
/* With its sigil, % or ^. */
const char *scan_name(Scanner *scanner, char sigil);
Bytes scan_string(Scanner *scanner);
const char *scan_bare_or_quoted(Scanner *scanner);
const char *scan_symbol_name(Scanner *scanner);
/* Inside a class its members hide the module's symbols, unless the name is one of `outside`. */
uint32_t scan_symbol(Scanner *scanner, bool outside);
/* The index of a bare or quoted word among `words`. */
uint32_t scan_word(Scanner *scanner, const char *const *words);

/* Up to the next comma or closing bracket that is not nested. */
void scan_skip_value(Scanner *scanner);
/* Up to and including the bracket that closes the one just read. */
void scan_skip_to_closing(Scanner *scanner);
/* Likewise after a "<". */
void scan_skip_angles(Scanner *scanner);
void scan_skip_location(Scanner *scanner);
/* One attribute or type, which no comma or bracket has to end. */
void scan_skip_attribute(Scanner *scanner);

/* Reads any "#name = ..." and "!name = ..." that come next. */
void scan_alias_definitions(Scanner *scanner);
/* If an alias comes next, moves to its value and gives the position after its name; else NULL. */
const char *scan_enter_alias(Scanner *scanner);

/* scan_types.c */
IrType scan_type(Scanner *scanner);

/* scan_attributes.c. A literal of `type`. */
uint64_t scan_bits(Scanner *scanner, IrType type);
uint32_t scan_u32(Scanner *scanner);
int64_t scan_i64(Scanner *scanner);
/* With the ": i64" that MLIR may print after it. */
uint32_t scan_u32_attribute(Scanner *scanner);
/* "[1, 2]", "array<i64: 1, 2>" or "dense<...> : vector<2xi64>". */
IrIntegers scan_integers(Scanner *scanner);
/* The same, with exactly `count`. */
void scan_u32_array(Scanner *scanner, uint32_t *numbers, uint32_t count);

typedef struct {
    IrType type;
    IrRef number; /* unless the type is shaped */
    Bytes data;   /* if it is */
} Constant;

/* A literal or "dense<...>", and ": type" after it if `type` is IR_NONE. */
Constant scan_constant(Scanner *scanner, IrType type);

typedef struct {
    const char *key; /* in the scanner's `word` */
    const char *position;
    uint32_t count;
    bool is_property;
} DictionaryEntry;

/* For a loop over the entries of "<{...}> {...}", either of which may be missing. `entry` starts
 * zeroed. The caller reads or skips each value. */
bool scan_next_entry(Scanner *scanner, DictionaryEntry *entry);
/* Reads an entry up to its value. */
const char *scan_key(Scanner *scanner);
/* Reads the value of the entry `key`, and appends both to `kept`: see IrSymbol.attributes. */
void scan_keep_attribute(Scanner *scanner, const char *key, GString *kept);
