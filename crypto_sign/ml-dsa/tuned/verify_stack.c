/* Verifying in one polynomial and a row of 24 bits. It transforms z and c again for each row. */
#include "ct.h"
#include "verify.h"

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

static OWN_FRAME void transform_terms(poly *c, const uint8_t *terms)
{
    ct_wipe(c, sizeof *c);
    FOR_EACH (n, MLDSA_TAU)
        c->c[terms[1 + n]] = n < terms[0] ? -T1_FACTOR : T1_FACTOR;
    poly_ntt(c);
}

int dsa_verify(const uint8_t *sig, dsa_hash *mu, const uint8_t *pk)
{
    matrix_stream stream;
    sponge hash;
    slim sum;
    poly a;

    matrix_seed(&stream, pk);
    commitment_start(&hash, mu->bytes);
    sample_challenge(&a, &stream.state, sig, 1);
    list_terms(mu->bytes, &a);
    FOR_EACH (i, MLDSA_K) {
        transform_t1(&a, pk, i);
        slim_store(&sum, &a);
        transform_terms(&a, mu->bytes);
        poly_multiply_slim(&a, &sum);
        slim_store(&sum, &a);
        FOR_EACH (j, MLDSA_L) {
            unpack_z(&a, sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES);
            if (i == 0 && z_too_large(&a))
                return 0;
            poly_ntt(&a);
            entry_multiply_add_slim(sum.low, sum.high, &stream, i, j, &a);
        }
        slim_load(&a, sum.low, sum.high);
        commit_to_row(&hash, &a, sig, i);
    }
    return commitment_matches(&hash, sig, &a);
}
