/* Writing and reading the hint of a signature. Both are public. */
#include "secrets.h"
#include "verify.h"

OWN_FRAME int append_hints(uint8_t *hint, unsigned row, const uint32_t bits[MLDSA_N / 32])
{
    /* z and r0 have passed, so the hint follows from z, c and t, which are safe to show. */
    crypto_declassify(bits, MLDSA_N / 8);

    unsigned ones = row ? hint[MLDSA_OMEGA + row - 1] : 0;
    hint[MLDSA_OMEGA + row] = MLDSA_OMEGA; /* the count, should they not fit */
    FOR_EACH (word, MLDSA_N / 32)
        for (uint32_t left = bits[word]; left; left &= left - 1) {
            if (ones == MLDSA_OMEGA)
                return 0;
            hint[ones++] = (uint8_t)(32 * word + (unsigned)__builtin_ctz(left));
        }
    hint[MLDSA_OMEGA + row] = (uint8_t)ones;
    while (row == MLDSA_K - 1 && ones < MLDSA_OMEGA)
        hint[ones++] = 0;
    return 1;
}

OWN_FRAME void follow_hints(poly *w, const uint8_t *hint, unsigned row)
{
    for (unsigned at = row ? hint[MLDSA_OMEGA + row - 1] : 0; at < hint[MLDSA_OMEGA + row]; at++) {
        int32_t *x = &w->c[hint[at]];
        uint32_t r = (uint32_t)(*x < 0 ? *x + MLDSA_Q : *x);
        uint32_t middle = (r + MLDSA_GAMMA2 - 1) / (2 * MLDSA_GAMMA2) * (2 * MLDSA_GAMMA2);
        *x = (int32_t)middle + (r > middle ? 2 * MLDSA_GAMMA2 - MLDSA_Q : -2 * MLDSA_GAMMA2);
    }
}
