/* The text that a main sends: pqm4's protocol, inside a frame that names the image and checksums
 * the run. docs/protocol.md describes it, and mupq/run/protocol.py reads it. */
#ifndef PQCORTEX_RUN_H
#define PQCORTEX_RUN_H

#include "hal.h"

/* Set the machine up and open the run. */
void run_begin(enum clock_mode clock);

/* Close the run and stop. */
void run_end(void) __attribute__((noreturn));

/* If `status` is not 0, report that `function` returned it, and end the run. */
void run_require(const char *function, int status);

/* Part of a line. hal_send_str ends it. */
void send_text(const char *text);

/* A line of lower-case hex. */
void send_hex(const uint8_t *bytes, size_t n);

/* The line "<subject> <quantity>:", then the value on a line of its own. */
void send_figure(const char *subject, const char *quantity, uint64_t value);

#endif
