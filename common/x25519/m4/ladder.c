/* A multiple of any point, and the division that ends every multiplication. */
#include <string.h>

#include "ct.h"
#include "x25519_curve.h"
#include "x25519_kernels.h"

/* out = a^(2^squarings) b, where `out` is not b. */
static __attribute__((noinline)) void square_and_multiply(x25519_element *out,
                                                          const x25519_element *a,
                                                          unsigned squarings,
                                                          const x25519_element *b)
{
    *out = *a;
    x25519_square(out, squarings);
    x25519_multiply(out, out, b);
}

/* A tight number is below 2p. It is p or more if adding 19 sets bit 255. */
static void encode(uint8_t *out, x25519_element *a)
{
    x25519_element less;
    uint64_t carry = 19;
    for (unsigned i = 0; i < X25519_WORDS; i++, carry >>= 32)
        less.word[i] = (uint32_t)(carry += a->word[i]);
    ct_select(a, &less, sizeof less, less.word[X25519_WORDS - 1] >> 31);
    a->word[X25519_WORDS - 1] &= 0x7FFFFFFF;
    memcpy(out, a, sizeof *a);
}

/* a b^(p - 2), in 254 squarings and 12 products. The comments count the ones in an exponent. */
void x25519_divide(uint8_t *out, const x25519_element *a, const x25519_element *b)
{
    x25519_element eleven = *b, kept, r, s;
    x25519_square(&eleven, 1);
    square_and_multiply(&s, &eleven, 2, b); /* b^9 */
    x25519_multiply(&eleven, &eleven, &s);
    square_and_multiply(&r, &eleven, 1, &s);   /* 5 */
    square_and_multiply(&kept, &r, 5, &r);     /* 10 */
    square_and_multiply(&r, &kept, 10, &kept); /* 20 */
    square_and_multiply(&s, &r, 20, &r);       /* 40 */
    square_and_multiply(&r, &s, 10, &kept);    /* 50 */
    square_and_multiply(&s, &r, 50, &r);       /* 100 */
    square_and_multiply(&kept, &s, 100, &s);   /* 200 */
    square_and_multiply(&s, &kept, 50, &r);    /* 250 */
    square_and_multiply(&r, &s, 5, &eleven);
    x25519_multiply(&r, &r, a);
    encode(out, &r);
}

void x25519_times(uint8_t *out, const uint8_t *k, const uint8_t *u, scrub_mark *deepest)
{
    scrub_reach(deepest, X25519_KERNEL_STACK);
    x25519_ladder_state state = {.x = {{1}}, .z2 = {{1}}};
    memcpy(&state.u, u, sizeof state.u);
    state.x2 = state.u;

    /* A step leaves the points in exchanged places if its bit was 1, so each choice is the XOR of
     * two bits. The last bit is 0. */
    x25519_element choices;
    memcpy(&choices, k, sizeof choices);
    for (unsigned i = 0; i < X25519_WORDS; i++) {
        uint32_t next = i + 1 < X25519_WORDS ? choices.word[i + 1] : 0;
        choices.word[i] ^= choices.word[i] >> 1 | next << 31;
    }
    x25519_ladder(&state, &choices);
    x25519_divide(out, &state.x, &state.z);
}
