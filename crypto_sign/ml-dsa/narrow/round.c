/* Rounding, and the tests of bounds. tuned/kernels.h says what each function does. A test gathers
 * its verdict in the sign of one word. */
#include "fields.h"

/* A part, 2 gamma2, is an odd number times 2^PART_SHIFT. */
#define PART (2 * MLDSA_GAMMA2)
#define PART_SHIFT (MLDSA_W1_VALUES == 16 ? 9 : 11)

/* x / PART. in: x < q + PART */
static NO_FRAME uint32_t parts(uint32_t x)
{
    return (x >> PART_SHIFT) * ct_barrier((1u << 26) / (PART >> PART_SHIFT) + 1) >> 26;
}

/* in: |x| <= 4q. Its residue is taken between -41,000 and q + 41,000, which is close enough, since
 * HighBits is 0 on both sides of both ends. */
static NO_FRAME uint32_t high_bits(int32_t x, uint32_t q)
{
    uint32_t high = parts((uint32_t)(x - (x >> 23) * (int32_t)q) + MLDSA_GAMMA2 - 1);
    if (MLDSA_W1_VALUES == 16)
        return high & 15;
    return high & ct_barrier((uint32_t)((int32_t)(high - MLDSA_W1_VALUES) >> 31));
}

/* Negative if LowBits reaches gamma2 - beta: if the residue of x + gamma2 + beta is at most 2 beta
 * past the start of a part. That covers q - 1, where the standard lowers LowBits by 1. */
static NO_FRAME uint32_t low_bits_margin(int32_t x, uint32_t q)
{
    x += MLDSA_GAMMA2 + MLDSA_BETA;
    uint32_t residue = (uint32_t)x + (ct_barrier((uint32_t)(x >> 31)) & q);
    return residue - parts(residue) * ct_barrier(PART) - (2 * MLDSA_BETA + 1);
}

/* in: radix <= 512 */
static NO_FRAME int32_t digit_of(int32_t p, digit d)
{
    int32_t turn = (int32_t)((uint32_t)p * (uint32_t)d.multiplier);
    return (((turn >> 10) * d.radix >> 21) + 1) >> 1;
}

uint32_t poly_reaches(const poly *a, int32_t bound)
{
    uint32_t margins = 0;
    EACH_RUN (const int32_t, x, a, 4)
        UNROLLED (n, 4)
            margins |= (uint32_t)(bound - 1 - x[n]) | (uint32_t)(bound - 1 + x[n]);
    return margins >> 31;
}

void pack_high(uint8_t *out, const poly *w)
{
    const uint32_t q = HIDDEN_Q;
    EACH_RUN (const int32_t, x, w, 4) {
        uint32_t rest = 0;
        UNROLLED (i, 4)
            rest = put_field(out, i, MLDSA_W1_BITS, rest, high_bits(x[i], q));
        out += MLDSA_W1_BITS / 2;
    }
}

uint32_t subtract_and_test(poly *w, const poly *p, digit d)
{
    const uint32_t q = HIDDEN_Q;
    uint32_t margins = 0;
    FOR_EACH (n, MLDSA_N) {
        w->c[n] -= digit_of(p->c[n], d);
        margins |= low_bits_margin(w->c[n], q);
    }
    return margins >> 31;
}

uint32_t subtract_and_test_slim(slim *w, const poly *p, digit d)
{
    const uint32_t q = HIDDEN_Q;
    uint32_t margins = 0;
    planes at = planes_of(w);
    EACH_RUN (const int32_t, product, p, 1) {
        int32_t x = slim_get(at, 0) - digit_of(*product, d);
        slim_set(at, 0, x);
        at = after(at, 1);
        margins |= low_bits_margin(x, q);
    }
    return margins >> 31;
}

/* A field is gamma1 - z. */
uint32_t respond_and_test(uint8_t *z, const poly *p, digit d)
{
    uint32_t margins = 0;
    EACH_RUN (const int32_t, x, p, 4) {
        uint32_t rest = 0;
        UNROLLED (i, 4) {
            uint32_t field = get_field(z, i, MLDSA_Z_BITS) - (uint32_t)digit_of(x[i], d);
            margins |= (field - MLDSA_BETA - 1) | (2 * MLDSA_GAMMA1 - MLDSA_BETA - 1 - field);
            rest = put_field(z, i, MLDSA_Z_BITS, rest, field);
        }
        z += MLDSA_Z_BITS / 2;
    }
    return margins >> 31;
}

/* The word so far, with one more hint shifted in from the top. in: |r|, |ct0| <= 2q */
static NO_FRAME uint32_t with_hint(uint32_t word, int32_t ct0, int32_t r, uint32_t q)
{
    uint32_t change = ct_barrier(high_bits(r, q) ^ high_bits(r + ct0, q));
    return word >> 1 | ((0 - change) & 1u << 31);
}

void make_hints(uint32_t bits[MLDSA_N / 32], const poly *ct0, const poly *r)
{
    const uint32_t q = HIDDEN_Q;
    FOR_EACH (i, MLDSA_N / 32) {
        uint32_t word = 0;
        FOR_EACH (n, 32)
            word = with_hint(word, ct0->c[32 * i + n], r->c[32 * i + n], q);
        bits[i] = word;
    }
}

void make_hints_slim(uint32_t bits[MLDSA_N / 32], const poly *ct0, const slim *r)
{
    const uint32_t q = HIDDEN_Q;
    FOR_EACH (i, MLDSA_N / 32) {
        uint32_t word = 0;
        FOR_EACH (n, 32)
            word = with_hint(word, ct0->c[32 * i + n], slim_get(planes_of(r), 32 * i + n), q);
        bits[i] = word;
    }
}
