/* The parameters, for C and assembly. Keys and messages are laid out as in the later NewHope's
 * passively secure form, with two bits of hint in place of each compressed coefficient. */
#ifndef NEWHOPE_USENIX_PARAMS_H
#define NEWHOPE_USENIX_PARAMS_H

#define NEWHOPE_GAMMA 7 /* of order 2n */

#include "newhope_layout.h"

#define NEWHOPE_HINT_BYTES NEWHOPE_V_BYTES

/* ChaCha20's nonce for the coins of the hints. Those of the noise are 0, 1 and 2. */
#define NEWHOPE_HINT_NONCE 0x0300000000000000

#endif
