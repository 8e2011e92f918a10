/* Arithmetic modulo q from 32-bit products alone, for cores whose long multiplies are missing or
 * leak. Transforms and products are never negative here, and a product carries no factor. */
#ifndef MLDSA_MODQ_H
#define MLDSA_MODQ_H

#include "../tuned/streams.h"
#include "ct.h"

/* q, which the compiler would otherwise multiply by with three to five shifts and sums. */
#define HIDDEN_Q ct_barrier(MLDSA_Q)

/* The low 23 bits, plus 8191 times the rest. out: below 1.502q. */
static NO_FRAME uint32_t shrink(uint32_t x, uint32_t q)
{
    return x - (x >> 23) * q;
}

/* sum + a b. The top halves give the quotient to within 490, so the remainder fits a word.
 * in: a <= 1.04q; b <= 1.52q; sum <= 13q      out: below 1.48q */
static NO_FRAME uint32_t multiply_add(uint32_t sum, uint32_t a, uint32_t b, uint32_t q)
{
    uint32_t top = (a >> 7) * (b >> 8);
    return shrink(sum + a * b - ((top >> 8) + (top >> 18)) * q, q);
}

/* A place in a `slim`. */
typedef uint16_t __attribute__((may_alias)) halfword;
typedef struct {
    halfword *low;
    int8_t *high;
} planes;

static NO_FRAME planes planes_of(const slim *a)
{
    return (planes){(halfword *)a->low, (int8_t *)a->high};
}

static NO_FRAME int32_t slim_get(planes at, unsigned n)
{
    return at.low[n] + 65536 * at.high[n];
}

static NO_FRAME void slim_set(planes at, unsigned n, int32_t x)
{
    at.low[n] = (uint16_t)x;
    at.high[n] = (int8_t)(x >> 16);
}

static NO_FRAME planes after(planes at, unsigned count)
{
    return (planes){at.low + count, at.high + count};
}

#define UNROLLED(i, count) _Pragma("GCC unroll 16") for (unsigned i = 0; i < (count); i++)

/* x points to each run of `count` coefficients of a. Offsets from it then fit the instructions. */
#define EACH_RUN(type, x, a, count) for (type *x = (a)->c; x != (a)->c + MLDSA_N; x += (count))

#endif
