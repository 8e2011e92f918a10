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
