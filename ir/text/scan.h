/* Reads the words of MLIR text. The first error sticks: after it nothing more is accepted, so a
 * parser needs to look at `scan_failed` only where it would loop or use what it read. */
#ifndef IR_TEXT_SCAN_H
#define IR_TEXT_SCAN_H

#include "ir/module.h"
#include "support/diag.h"

typedef struct {
    const char *start, *at, *end;
    Diag *diag;
    IrModule *module;
    GString *word;       /* what the last name or string read as; reused by the next */
    uint32_t space;      /* the memory space of the last type */
    GHashTable *aliases; /* a name with its sigil -> where what it stands for is */
    uint32_t owner;      /* the class whose members are being read */
    bool declaring;      /* the first read, in which symbols are not yet known */
} Scanner;

static inline bool scan_failed(const Scanner *scanner)
{
    return scanner->diag->message != NULL;
}

bool scan_error(Scanner *scanner, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);

bool scan_expected(Scanner *scanner, const char *what);

/* The next character after space and comments; 0 at the end. */
char scan_peek(Scanner *scanner);
/* Space may come between the literal's words and marks, as it likes. */
bool scan_accept(Scanner *scanner, const char *literal);
bool scan_accept_bytes(Scanner *scanner, Bytes literal);
bool scan_expect(Scanner *scanner, const char *literal);
/* For a loop over "a, b, c" up to `closing`, which it takes. `*index` counts the items. */
bool scan_next_item(Scanner *scanner, const char *closing, uint32_t *index);

/* The characters of a word, and those of `also`, from just where the scanner is. */
GString *scan_take_word(Scanner *scanner, const char *also);
const char *scan_identifier(Scanner *scanner);
/* With its sigil, % or ^. */
const char *scan_name(Scanner *scanner, char sigil);
Bytes scan_string(Scanner *scanner);
const char *scan_symbol_name(Scanner *scanner);
uint32_t scan_symbol(Scanner *scanner);
/* The index of a bare or quoted word among `words`. */
uint32_t scan_word(Scanner *scanner, const char *const *words);
uint32_t scan_u32(Scanner *scanner);
/* With the ": i64" that MLIR may print after it. */
uint32_t scan_u32_attribute(Scanner *scanner);
IrType scan_type(Scanner *scanner);
/* The opening of a wrapper, or 0. */
IrType scan_wrapper(Scanner *scanner);
/* A literal of `type`. */
uint64_t scan_bits(Scanner *scanner, IrType type);
/* A literal of `type`, or one that ": type" follows if that is IR_NONE. */
IrRef scan_number(Scanner *scanner, IrType type);

/* The next key of a dictionary whose "{" was read, with any "=" taken; NULL after its "}". */
const char *scan_next_key(Scanner *scanner, uint32_t *index);
/* Up to the next comma or closing bracket that is not nested. */
void scan_skip_value(Scanner *scanner);
/* Up to and including the bracket that closes the one just read. */
void scan_skip_to_closing(Scanner *scanner);
/* Likewise after a "<". */
void scan_skip_angles(Scanner *scanner);
void scan_skip_location(Scanner *scanner);

#endif
