/* The multiplier around a transform modulo q, which gen_transform.py writes.
 *
 * The generator reduces only where a lane could overflow, and contracts.py covers the whole. */
#include "transform.h"

#include <string.h>

#include "transform_sizes.h"

#define P NTRUP_P

_Static_assert(2 * NTRUP_FACTOR_WORDS == LENGTH && 2 * NTRUP_PRODUCT_WORDS == LENGTH,
               "the manifest's sizes are those of the transform");

/* t[k] and t[k + 1 - p] for k < p - 1, as halfwords plus BIAS, with t[0] = f[0]. */
void ntt_spread(rq_factor *t, const small_poly *f);

void rq_prepare(rq_factor *factor, const small_poly *f)
{
    uint16_t __attribute__((may_alias)) *t = (void *)factor->words;
    ntt_spread(factor, f);
    t[0] = (uint16_t)(BIAS + f->c[0] + f->c[P - 1]);
    t[P - 1] = (uint16_t)(BIAS + f->c[P - 1]);
    t[P] = (uint16_t)(BIAS + f->c[0]);
    for (unsigned k = P + 1; k <= LENGTH - P; k++) /* unused, but they must keep the bounds */
        t[k] = BIAS;
    ntt_small(factor);
}

void rq_multiply(rq_poly *a, const rq_factor *factor)
{
    memset((int16_t *)a + P, 0, (INPUT_LENGTH - P) * sizeof(int16_t));
    ntt_forward(a);
    ntt_multiply(a, factor);
    ntt_inverse(a);
    a->c[0] = a->c[P];
}
