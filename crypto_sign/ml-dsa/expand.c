/* Making expanded keys. sign.c and verify.c use them. */
#include <string.h>

#include "crypto_declassify.h"
#include "expanded.h"
#include "message.h"
#include "sponge.h"

_Static_assert(sizeof(dsa_public_key) == sizeof(expanded_pk), "api.h has another size");
_Static_assert(sizeof(dsa_secret_key) == sizeof(expanded_sk), "api.h has another size");

/* RejNTTPoly of FIPS 204. */
static void sample_entry(dsa_matrix *a, const uint8_t *rho, unsigned row, unsigned column,
                         scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    sponge state;
    uint8_t block[8 * SPONGE_SHAKE128_LANES];
    sponge_load(state.lane, rho, MLDSA_SEED_BYTES / 8);
    sponge_start128(&state, state.lane, SPONGE_NONCE2(column, row), SPONGE_ALL);
    for (unsigned kept = 0;; sponge_permute(&state, SPONGE_ALL)) {
        sponge_read(block, state.lane, SPONGE_SHAKE128_LANES);
        for (const uint8_t *b = block; b < block + sizeof block; b += 3) {
            int32_t candidate = b[0] | b[1] << 8 | (b[2] & 0x7F) << 16;
            if (candidate < MLDSA_Q)
                a->c[kept++][row][column] = candidate;
            if (kept == MLDSA_N)
                return;
        }
    }
}

static void sample_matrix(dsa_matrix *a, const uint8_t *rho, scrub_mark *deepest)
{
#pragma GCC unroll 1
    for (unsigned n = 0; n < MLDSA_K * MLDSA_L; n++)
        sample_entry(a, rho, n / MLDSA_L, n % MLDSA_L, deepest);
}

int crypto_sign_expand_pk(expanded_pk *out, const uint8_t *pk)
{
    dsa_public_key *key = (dsa_public_key *)out;
    scrub_mark unused = 0; /* nothing here is secret */
    sample_matrix(&key->a, pk, &unused);
    for (unsigned i = 0; i < MLDSA_K; i++)
        dsa_transform_t1(key->t1[i], pk, i);
    public_key_hash(key->tr, pk);
    memcpy(key->pk, pk, MLDSA_PK_BYTES);
    key->tag = EXPANDED_PK_TAG;
    return 0;
}

static SCRUB_WORKER int expand_sk(dsa_secret_key *key, const uint8_t *sk, scrub_mark *deepest)
{
    /* The secret key starts with a copy of the public key's rho. */
    crypto_declassify(sk, MLDSA_SEED_BYTES);
    sample_matrix(&key->a, sk, deepest);
    memcpy(key->sk, sk, MLDSA_SK_BYTES);
    key->tag = EXPANDED_SK_TAG;
    return 0;
}

int crypto_sign_expand_sk(expanded_sk *out, const uint8_t *sk)
{
    return SCRUBBED(expand_sk, (dsa_secret_key *)out, sk);
}
