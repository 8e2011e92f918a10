#include "secrets.h"

/* Each radix is above 2 beta, and with them a product stays below 0.44q. The last digit's radix
 * only has to undo its multiplier. */
#if MLDSA_K == 4
const digit secret_digits[DIGITS] = {{1 << 24, 256}, {93207, 180}, {512, 182}};
#else
const digit secret_digits[DIGITS] = {{1 << 23, 512}, {1 << 14, 512}};
#endif

static NO_FRAME const uint8_t *packed_secret(const uint8_t *sk, unsigned number)
{
    unsigned place = number < MLDSA_K ? MLDSA_L + number : number - MLDSA_K;
    return sk + MLDSA_SK_S1 + place * MLDSA_S_BYTES;
}

OWN_FRAME void transform_secrets(poly *r, const uint8_t *sk, unsigned first, unsigned end)
{
    unsigned n = first + DIGITS < end ? first + DIGITS : end;
    unpack_secret(r, packed_secret(sk, --n));
    while (n-- > first)
        append_secret(r, packed_secret(sk, n), secret_digits[n - first].radix);
    poly_ntt(r);
}

OWN_FRAME int append_hints(uint8_t *hint, unsigned row, const uint32_t bits[MLDSA_N / 32])
{
    /* z and r0 have passed, so the hint follows from z, c and t, which are safe to show. */
    crypto_declassify(bits, MLDSA_N / 8);

    unsigned ones = row ? hint[MLDSA_OMEGA + row - 1] : 0;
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
