/* How a harness keeps constants in flash, which an AVR cannot read as it reads RAM. */
#pragma once

#ifdef __AVR__
#include <avr/pgmspace.h>
#define HARNESS_IN_FLASH PROGMEM
#define HARNESS_READ_FLASH memcpy_P
#else
#define HARNESS_IN_FLASH
#define HARNESS_READ_FLASH memcpy
#endif
