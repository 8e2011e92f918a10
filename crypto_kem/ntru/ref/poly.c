#include "poly.h"

#include "ct.h"

#define N NTRU_N

int16_t centre_mod3(int32_t x)
{
    return (int16_t)(x - 3 * ((x * 21845 + 32768) >> 16));
}

void poly_multiply(poly *out, const poly *a, const poly *b)
{
    for (int k = 0; k < N; k++) {
        uint32_t sum = 0;
        for (int i = 0; i <= k; i++)
            sum += (uint32_t)(a->c[i] * b->c[k - i]);
        for (int i = k + 1; i < N; i++)
            sum += (uint32_t)(a->c[i] * b->c[N + k - i]);
        out->c[k] = (int16_t)sum;
    }
}

void poly_times_x_minus_1(poly *a)
{
    int16_t previous = a->c[N - 1];
    for (int i = 0; i < N; i++) {
        int16_t current = a->c[i];
        a->c[i] = (int16_t)(previous - current);
        previous = current;
    }
}

void poly_reduce_phi(poly *a)
{
    for (int i = 0; i < N; i++)
        a->c[i] = (int16_t)(a->c[i] - a->c[N - 1]);
}

void poly_reduce_ternary(poly *a)
{
    poly_reduce_phi(a);
    for (int i = 0; i < N; i++)
        a->c[i] = centre_mod3(a->c[i]);
}

static inline int8_t residue(int32_t x, int prime)
{
    return (int8_t)(prime == 2 ? x & 1 : centre_mod3(x));
}

/* (kept, other) = (other if swap else kept, other - factor * kept), up to `count` coefficients. */
static void eliminate(int8_t *kept, int8_t *other, int count, int32_t factor, int32_t swap,
                      int prime)
{
    for (int i = 0; i < count && i < N; i++) {
        int32_t x = kept[i], y = other[i];
        kept[i] = (int8_t)(x ^ (swap & (x ^ y)));
        other[i] = residue(y - factor * x, prime);
    }
}

/* 1/a modulo Phi and the prime 2 or 3, by the division steps of Bernstein and Yang.
 * The last coefficient of a must be 0. In these fields each unit is its own inverse. */
static void invert_small(poly *out, const poly *a, int prime)
{
    enum { STEPS = 2 * (N - 1) - 1 };
    struct {
        int8_t f[N], g[STEPS + N], v[STEPS + N], r[N];
    } s = {.r = {1}};
    int8_t *g = s.g, *v = s.v + STEPS; /* moving these divides g by x, and multiplies v */
    for (int i = 0; i < N; i++) {
        s.f[i] = 1;
        g[i] = i < N - 1 ? residue(a->c[N - 2 - i], prime) : 0;
    }
    int32_t delta = 1;
    for (int step = 0; step < STEPS; step++) {
        int32_t factor = s.f[0] * g[0];
        int32_t swap = -(int32_t)ct_barrier((uint32_t)-delta >> 31 & (uint32_t)factor);
        delta = (delta ^ swap) - swap + 1;
        eliminate(s.f, g++, STEPS - step, factor, swap, prime);
        eliminate(--v, s.r, step + 1, factor, swap, prime);
    }
    for (int i = 0; i < N; i++)
        out->c[i] = i < N - 1 ? (int16_t)(s.f[0] * v[N - 2 - i]) : 0;
}

void poly_invert_mod3(poly *out, const poly *a)
{
    invert_small(out, a, 3);
}

/* Each of Newton's steps, v = v (2 - a v), doubles the number of correct bits. */
void poly_invert_modq(poly *out, const poly *a)
{
    poly v = *a, correction;
    poly_reduce_phi(&v);
    invert_small(out, &v, 2);
    for (int bits = 1; bits < NTRU_LOG_Q; bits *= 2) {
        v = *out;
        poly_multiply(&correction, a, &v);
        for (int i = 0; i < N; i++)
            correction.c[i] = (int16_t)((i == 0 ? 2 : 0) - correction.c[i]);
        poly_multiply(out, &v, &correction);
    }
}
