#include "poly.h"

#include "ct.h"

void poly_multiply(poly *out, const poly *a, const poly *small, modulus m)
{
    /* x^(p + k) = x^(k + 1) + x^k, so each high term of the plain product is used twice. */
    int32_t previous_high = 0;
    for (int k = 0; k < P; k++) {
        int32_t low = 0, high = 0;
        for (int i = 0; i <= k; i++)
            low += a->c[i] * small->c[k - i];
        for (int i = k + 1; i < P; i++)
            high += a->c[i] * small->c[P + k - i];
        out->c[k] = centred(low + high + previous_high, m);
        previous_high = high;
    }
}

void poly_scale(poly *a, int16_t factor, modulus m)
{
    for (int i = 0; i < P; i++)
        a->c[i] = centred(a->c[i] * factor, m);
}

void poly_round(poly *a)
{
    for (int i = 0; i < P; i++)
        a->c[i] = (int16_t)(a->c[i] - centred(a->c[i], MOD_3));
}

/* x^(m - 2), which is 1 / x. The exponent is public. */
static int16_t scalar_inverse(int16_t x, modulus m)
{
    int16_t result = 1;
    for (int32_t exponent = m.value - 2; exponent; exponent >>= 1) {
        if (exponent & 1)
            result = centred(result * x, m);
        x = centred(x * x, m);
    }
    return result;
}

/* Exchange x and y where the mask `swap` is set, then y = a y - b x. */
static void eliminate(int16_t *x, int16_t *y, int n, int32_t swap, int32_t a, int32_t b, modulus m)
{
    for (int i = 0; i < n; i++) {
        int32_t difference = (x[i] ^ y[i]) & swap;
        x[i] = (int16_t)(x[i] ^ difference);
        y[i] = centred(a * (y[i] ^ difference) - b * x[i], m);
    }
}

/* Bernstein and Yang's division steps, on the reversed modulus f and the reversed input g.
 * v and r record what multiples of the input f and g are. */
uint32_t poly_invert(poly *a, modulus m)
{
    enum { STEPS = 2 * P - 1 };
    struct {
        int16_t f[P + 1], g[P + 1], v[P + 1], r[P + 1];
    } s = {.f = {[0] = 1, [P - 1] = -1, [P] = -1}, .r = {1}};
    int32_t delta = 1;
    for (int i = 0; i < P; i++)
        s.g[i] = a->c[P - 1 - i];

    for (int step = 0; step < STEPS; step++) {
        /* Later terms of f and g cannot reach the front in time, and those of v and r are 0. */
        int live = STEPS - step < P ? STEPS - step + 1 : P + 1;
        int grown = step < P ? step + 1 : P + 1;
        for (int i = grown - 1; i > 0; i--)
            s.v[i] = s.v[i - 1];
        s.v[0] = 0;

        uint32_t positive = (uint32_t)-delta >> 31;
        int32_t swap = (int32_t)ct_barrier(0u - (positive & ct_nonzero((uint32_t)s.g[0])));
        int32_t difference = (s.f[0] ^ s.g[0]) & swap;
        int32_t f0 = s.f[0] ^ difference, g0 = s.g[0] ^ difference;
        delta = (delta ^ swap) - swap + 1;
        eliminate(s.f, s.g, live, swap, f0, g0, m);
        eliminate(s.v, s.r, grown, swap, f0, g0, m);

        for (int i = 1; i < live; i++)
            s.g[i - 1] = s.g[i];
        s.g[live - 1] = 0;
    }

    for (int i = 0; i < P; i++)
        a->c[i] = s.v[P - 1 - i];
    poly_scale(a, scalar_inverse(s.f[0], m), m);
    return 1 - ct_nonzero((uint32_t)delta);
}
