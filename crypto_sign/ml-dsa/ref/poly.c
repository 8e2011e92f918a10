/* Arithmetic in the ring, and its transform: FIPS 204, sections 7.5 and 7.6. */
#include "poly.h"

#define ONE_OVER_N 8347681

static const uint32_t zetas[MLDSA_N] = {
#include "ref_zetas.inc"
};

/* For any x: q is just below 2^23, so one step leaves less than 2q. */
static uint32_t mod_q(uint32_t x)
{
    return reduce_once(x - (x >> 23) * MLDSA_Q);
}

/* By the bytes of b, from the top. Each sum is below 512q. */
static uint32_t multiply_mod_q(uint32_t a, uint32_t b)
{
    uint32_t r = mod_q(a * (b >> 16));
    r = mod_q((r << 8) + a * (b >> 8 & 0xFF));
    return mod_q((r << 8) + a * (b & 0xFF));
}

void poly_ntt(poly *a)
{
    unsigned m = 0;
    for (unsigned len = MLDSA_N / 2; len >= 1; len /= 2)
        for (unsigned start = 0; start < MLDSA_N; start += 2 * len) {
            uint32_t zeta = zetas[++m];
            for (unsigned j = start; j < start + len; j++) {
                uint32_t t = multiply_mod_q(a->c[j + len], zeta);
                a->c[j + len] = subtract_mod_q(a->c[j], t);
                a->c[j] = reduce_once(a->c[j] + t);
            }
        }
}

void poly_inverse_ntt(poly *a)
{
    unsigned m = MLDSA_N;
    for (unsigned len = 1; len < MLDSA_N; len *= 2)
        for (unsigned start = 0; start < MLDSA_N; start += 2 * len) {
            uint32_t zeta = zetas[--m];
            for (unsigned j = start; j < start + len; j++) {
                uint32_t t = a->c[j];
                a->c[j] = reduce_once(t + a->c[j + len]);
                a->c[j + len] = multiply_mod_q(subtract_mod_q(a->c[j + len], t), zeta);
            }
        }
    for (unsigned j = 0; j < MLDSA_N; j++)
        a->c[j] = multiply_mod_q(a->c[j], ONE_OVER_N);
}

void poly_add(poly *r, const poly *a)
{
    for (unsigned i = 0; i < MLDSA_N; i++)
        r->c[i] = reduce_once(r->c[i] + a->c[i]);
}

void poly_subtract(poly *r, const poly *a)
{
    for (unsigned i = 0; i < MLDSA_N; i++)
        r->c[i] = subtract_mod_q(r->c[i], a->c[i]);
}

void poly_multiply(poly *r, const poly *a)
{
    for (unsigned i = 0; i < MLDSA_N; i++)
        r->c[i] = multiply_mod_q(r->c[i], a->c[i]);
}

uint32_t poly_reaches(const poly *a, uint32_t bound)
{
    uint32_t reaches = 0;
    for (unsigned i = 0; i < MLDSA_N; i++)
        reaches |= is_less(bound - 1, a->c[i]) & is_less(a->c[i], MLDSA_Q - bound + 1);
    return reaches;
}
