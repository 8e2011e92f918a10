/* Signing in one polynomial. Each attempt makes the matrix again, column by column, and most rows
 * of w wait in the signature's own buffer. So z comes last, from masks that are drawn again.
 *
 * An attempt has three steps, each with a frame of its own for the sponge or the challenge. */
#include <string.h>

#include "ct.h"
#include "secrets.h"

#define ROWS_IN_SIG ((MLDSA_SIG_BYTES - 3) / sizeof(slim))

typedef struct {
    uint8_t *sig;
    const uint8_t *sk, *mu;
    const matrix *stored; /* or null */
    const sponge_lane *mask_seed;
    unsigned kappa;
    scrub_mark *deepest;
    uint8_t challenge_seed[MLDSA_CHALLENGE_BYTES];
    poly a;
    slim rows[MLDSA_K - ROWS_IN_SIG];
} workspace;

typedef struct __attribute__((may_alias)) {
    uint32_t row[MLDSA_K][MLDSA_N / 32];
} hint_bits;

static OWN_FRAME slim *row(workspace *w, unsigned i)
{
    if (i >= ROWS_IN_SIG)
        return &w->rows[i - ROWS_IN_SIG];
    return (slim *)(w->sig + -(uintptr_t)w->sig % 4) + i;
}

/* Make the rows of w and the challenge's seed, and leave the transformed challenge in w->a. */
static OWN_FRAME void commit(workspace *w)
{
    scrub_reach(w->deepest, STREAMS_STACK);
    matrix_stream stream;
    matrix_seed(&stream, w->sk);
    FOR_EACH (i, MLDSA_K)
        ct_wipe(row(w, i), sizeof(slim));
    FOR_EACH (j, MLDSA_L) {
        uint8_t *packed = (uint8_t *)(&w->a + 1) - MLDSA_Z_BYTES;
        sample_mask(packed, &stream.state, w->mask_seed, w->kappa + j);
        unpack_z(&w->a, packed);
        poly_ntt(&w->a);
        FOR_EACH (i, MLDSA_K) {
            slim *sum = row(w, i);
            if (w->stored)
                stored_multiply_add(sum, &w->stored->c[0][i][j], &w->a);
            else
                entry_multiply_add_slim(sum->low, sum->high, &stream, i, j, &w->a);
        }
    }

    commitment_start(&stream.state, w->mu);
    FOR_EACH (i, MLDSA_K) {
        slim *sum = row(w, i);
        slim_load(&w->a, sum->low, sum->high);
        poly_inverse_ntt(&w->a);
        slim_store(sum, &w->a);
        commitment_add(&stream.state, i, &w->a, (uint8_t *)&w->a);
    }
    release_commitment(w->challenge_seed, &stream.state);
    sample_challenge(&w->a, &stream.state, w->challenge_seed, 1);
    poly_ntt(&w->a);
}

static NO_FRAME void multiply_by(poly *a, const slim *c)
{
    poly_multiply_slim(a, c);
    poly_inverse_ntt(a);
}

/* Test the low bits. If they pass, the hint's bits replace row 0, and the challenge w->rows[0]. */
static OWN_FRAME int make_hint(workspace *w)
{
    scrub_reach(w->deepest, SECRETS_STACK);
    slim c;
    slim_store(&c, &w->a);
    FOR_EACH (i, MLDSA_K) {
        if (i % DIGITS == 0) {
            transform_secrets(&w->a, w->sk, i, MLDSA_K);
            multiply_by(&w->a, &c);
        }
        if (released(subtract_and_test_slim(row(w, i), &w->a, secret_digits[i % DIGITS])))
            return 0;
    }

    FOR_EACH (i, MLDSA_K) {
        transform_t0(&w->a, w->sk, i);
        multiply_by(&w->a, &c);
        if (too_large_for_hints(&w->a))
            return 0;
        make_hints_slim(((hint_bits *)row(w, 0))->row[i], &w->a, row(w, i));
    }
    slim_load(&w->a, c.low, c.high);
    slim_store(&w->rows[0], &w->a);
    return 1;
}

static OWN_FRAME int respond(workspace *w)
{
    scrub_reach(w->deepest, STREAMS_STACK);
    const hint_bits bits = *(const hint_bits *)row(w, 0);
    sponge s;
    FOR_EACH (j, MLDSA_L) {
        if (j % DIGITS == 0) {
            transform_secrets(&w->a, w->sk, MLDSA_K + j, SECRETS);
            multiply_by(&w->a, &w->rows[0]);
        }
        uint8_t *z = w->sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES;
        sample_mask(z, &s, w->mask_seed, w->kappa + j);
        if (released(respond_and_test(z, &w->a, secret_digits[j % DIGITS])))
            return 0;
    }
    FOR_EACH (i, MLDSA_K)
        if (!append_hints(w->sig + MLDSA_SIG_HINT, i, bits.row[i]))
            return 0;
    memcpy(w->sig, w->challenge_seed, MLDSA_CHALLENGE_BYTES);
    return 1;
}

/* Returns 1 if w->sig is now a signature. */
static DSA_ATTEMPT int dsa_attempt(workspace *w)
{
    commit(w);
    return make_hint(w) && respond(w);
}

static NO_FRAME int sign_with(const matrix *stored, uint8_t *sig, const uint8_t *mu,
                              dsa_hash *mask_seed, const uint8_t *sk, scrub_mark *deepest)
{
    workspace w;
    w.sig = sig;
    w.sk = sk;
    w.stored = stored;
    w.mu = mu;
    w.deepest = deepest;
    w.mask_seed = seed_lanes(mask_seed);
    for (w.kappa = 0; w.kappa < MLDSA_MOST_ATTEMPTS * MLDSA_L; w.kappa += MLDSA_L)
        if (dsa_attempt(&w))
            return 1;
    return 0;
}

int dsa_sign(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed, const uint8_t *sk,
             scrub_mark *deepest)
{
    return sign_with(NULL, sig, mu, mask_seed, sk, deepest);
}

int dsa_sign_expanded(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed,
                      const dsa_secret_key *key, scrub_mark *deepest)
{
    return sign_with(&key->a, sig, mu, mask_seed, key->sk, deepest);
}
