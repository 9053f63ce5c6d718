/* The flags that build firmware for a board, and the command that starts it. */
#pragma once

#include "tools/boards/boards.h"

/* The LAKSA_STACK_SIZE that suits the board's stack. */
uint32_t firmware_stack_limit(const Board *board);

void firmware_add_compile_flags(GStrvBuilder *words, const Board *board);
void firmware_add_link_flags(GStrvBuilder *words, const Board *board);

/* If the module has the standard streams, QEMU's console goes to PROCESS_OUTPUT_DESCRIPTOR. */
void firmware_add_command(GStrvBuilder *words, const Board *board, const char *image,
                          bool shares_streams);

/* Replaces `error` if the log shows that the C library is missing or the firmware is too large. */
void firmware_explain_failure(const Board *board, const char *compiler, GString *log,
                              GError **error);
