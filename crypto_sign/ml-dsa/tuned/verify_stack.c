/* Verifying in one polynomial and a row of 24 bits. It transforms z and c again for each row.
 *
 * The steps that do not hash have frames of their own, which keeps their variables out of the frame
 * under which the permutation runs. */
#include "ct.h"
#include "verify.h"

typedef struct {
    poly a;
    slim sum;
} workspace;

/* A challenge in the space of mu: how many of its terms are negative, and then the positions of
 * those and of the others. */
_Static_assert(1 + MLDSA_TAU <= MLDSA_HASH_BYTES, "the challenge fits");

static OWN_FRAME void list_terms(uint8_t *terms, const poly *c)
{
    uint8_t *front = terms + 1, *back = front + MLDSA_TAU;
    FOR_EACH (n, MLDSA_N)
        if (c->c[n])
            *(c->c[n] < 0 ? front++ : --back) = (uint8_t)n;
    terms[0] = (uint8_t)(front - terms - 1);
}

/* Start the sum with the product of c and t1. */
static OWN_FRAME void start_row(workspace *w, const uint8_t *terms, const uint8_t *pk, unsigned i)
{
    transform_t1(&w->a, pk, i);
    slim_store(&w->sum, &w->a);
    ct_wipe(&w->a, sizeof w->a);
    FOR_EACH (n, MLDSA_TAU)
        w->a.c[terms[1 + n]] = n < terms[0] ? -T1_FACTOR : T1_FACTOR;
    poly_ntt(&w->a);
    poly_multiply_slim(&w->a, &w->sum);
    slim_store(&w->sum, &w->a);
}

/* Returns 0 if z is too large, which only the first row tests. */
static OWN_FRAME int transform_z(workspace *w, const uint8_t *sig, unsigned i, unsigned j)
{
    unpack_z(&w->a, sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES);
    if (i == 0 && z_too_large(&w->a))
        return 0;
    poly_ntt(&w->a);
    return 1;
}

static OWN_FRAME void finish_row(workspace *w, const uint8_t *sig, unsigned i)
{
    slim_load(&w->a, w->sum.low, w->sum.high);
    recover_w(&w->a, sig, i);
}

int dsa_verify(const uint8_t *sig, dsa_hash *mu, const uint8_t *pk)
{
    matrix_stream stream;
    sponge hash;
    workspace w;

    sample_challenge(&w.a, &hash, sig, 1);
    commitment_start(&hash, mu->bytes);
    list_terms(mu->bytes, &w.a);
    matrix_seed(&stream, pk);
    FOR_EACH (i, MLDSA_K) {
        start_row(&w, mu->bytes, pk, i);
        FOR_EACH (j, MLDSA_L) {
            if (!transform_z(&w, sig, i, j))
                return 0;
            entry_multiply_add_slim(w.sum.low, w.sum.high, &stream, i, j, &w.a);
        }
        finish_row(&w, sig, i);
        commitment_add(&hash, i, &w.a, (uint8_t *)&w.a);
    }
    return commitment_matches(&hash, sig, &w.a);
}
