/* Marks in the words of a step. The tool that writes them and the harness both include this. */
#pragma once

/* Added to the index of an entry: the step is skipped once an earlier chained step has failed. */
#define HARNESS_CHAINED 0x100000000ull
/* In place of an i32 argument: the first result of the previous step. */
#define HARNESS_LAST_RESULT 0x100000000ull

/* The file of an @FILE argument is kept as strings of this many bytes. */
#define HARNESS_ROW 128
