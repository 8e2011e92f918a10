/* The arithmetic of m3 and m0, which multiply 32 bits by 32 into 32 and no other way.
 *
 * A coefficient is an unsigned representative of its residue. Two share a word, and since neither
 * leaves [0, 2^16), a plain addition or subtraction serves both.
 *
 * Products use Plantard's method. A constant c is stored as a word w a little above 2^32 c / q, so
 * w x is the fraction of c x / q, too high by less than 1 / q for any 16-bit x. Drop its low bits,
 * multiply by q, and the integer part is c x mod q. No rounding is needed as long as x is large
 * enough for the excess to outweigh the bits dropped: 3724 for 16 bits, and 221 for 12. So the
 * transforms raise their input by a multiple of q. Signed shifts give a product in [-1665, 1664],
 * which is what a layer adds to the range; unsigned ones give [0, q). */
#ifndef KYBER_TUNED_UNSIGNED_H
#define KYBER_TUNED_UNSIGNED_H

#include "params.h"

#define BOTH_LANES(x) ((x) * 0x10001)

/* What the forward transform finds added to noise, and to a ciphertext's u. */
#define NOISE_BIAS (9 * KYBER_Q)
#define U_BIAS (5 * KYBER_Q)

/* The top d bits of x ROUNDING_RATIO + ROUNDING_OFFSET(d, bias) are x - bias, compressed. The ratio
 * is 0.41 below 2^32 / q. That is exact for |x - bias| <= 1667 at d = 10 or 11, and for any 16-bit
 * x at d <= 4 or below 2^14 at d = 5. */
#define ROUNDING_RATIO 1290167
#define ROUNDING_OFFSET(d, bias) (((1 << (31 - (d))) - (bias) * ROUNDING_RATIO) & 0xFFFFFFFF)

#endif
