/* The assignments that give a block its arguments. They all change at once, so the moves are
 * ordered, and a cycle of them is broken with a spare variable. */
#ifndef BACKEND_BODY_COPIES_H
#define BACKEND_BODY_COPIES_H

#include "backend/body/body.h"

typedef struct {
    uint32_t target, source; /* variables */
} Move;

typedef struct {
    Body *body;
    VEC(Move) moves;
    uint32_t *readers, *move_into; /* by variable, while moves are ordered; the second is plus 1 */
    uint32_t spare[IR_SCALAR_COUNT]; /* a variable to break a cycle of moves with, plus 1 */
    uint32_t indent;
} Copier;

Copier c_copier(Body *body);
void c_copier_free(Copier *self);
bool c_has_copies(const Body *body, uint32_t edge);
void c_put_copies(Copier *self, uint32_t edge, uint32_t indent);

#endif
