/* High and low parts, and hints: FIPS 204, section 7.4. */
#include "poly.h"

uint32_t power2round(uint32_t *low, uint32_t r)
{
    uint32_t high = (r + (1u << (MLDSA_T0_BITS - 1)) - 1) >> MLDSA_T0_BITS;
    *low = subtract_mod_q(r, high << MLDSA_T0_BITS);
    return high;
}

uint32_t decompose(uint32_t *low, uint32_t r)
{
    /* Long division, since r is secret. The quotient is at most MLDSA_W1_VALUES. */
    uint32_t high = 0;
    for (uint32_t bit = 32; bit; bit /= 2)
        high += bit & (0u - is_less((high + bit) * 2 * MLDSA_GAMMA2, r + MLDSA_GAMMA2));
    high &= 0u - is_less(high, MLDSA_W1_VALUES);
    *low = subtract_mod_q(r, high * 2 * MLDSA_GAMMA2);
    return high;
}

uint32_t high_bits(uint32_t r)
{
    uint32_t low;
    return decompose(&low, r);
}

/* Only verifying uses this, so r is public. */
uint32_t use_hint(uint32_t r)
{
    uint32_t low, high = decompose(&low, r);
    if (low > 0 && low <= MLDSA_GAMMA2)
        return high == MLDSA_W1_VALUES - 1 ? 0 : high + 1;
    return high == 0 ? MLDSA_W1_VALUES - 1 : high - 1;
}
