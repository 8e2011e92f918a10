#ifndef SHA256_ROUNDS_H
#define SHA256_ROUNDS_H

#include "sha2_core.h"

/* Compress the block in the first 16 words of w, which stay as they are; the rest is scratch.
 * `out` may be `state`. */
void sha256_rounds(uint32_t out[8], const uint32_t state[8], uint32_t w[64]);

#endif
