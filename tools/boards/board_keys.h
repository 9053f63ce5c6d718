/* Turns the keys of a board's file into a Board, and checks them. */
#pragma once

#include "tools/boards/boards.h"

#define BOARD_GROUP "board"

/* `folder` replaces {dir}. The board must be freed even on error. */
bool board_read_keys(Board *board, GKeyFile *keys, const char *folder, Diag *diag);
