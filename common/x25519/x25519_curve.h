/* What each version of X25519 provides. k is clamped, and bit 255 of u is clear. */
#ifndef X25519_CURVE_H
#define X25519_CURVE_H

#include <stdint.h>

#include "scrub.h"

void x25519_times(uint8_t *out, const uint8_t *k, const uint8_t *u, scrub_mark *deepest);
void x25519_times_base(uint8_t *out, const uint8_t *k, scrub_mark *deepest);

#endif
