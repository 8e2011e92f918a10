/* ML-KEM on expanded keys: a key that has passed its check, with its matrix and its hash. Every
 * implementation has the one layout, and VERSION must change if that does. */
#include "api.h"
#include "kept.h"
#include "randombytes.h"
#include "rejection.h"

#define VERSION 1
#define PK_TAG (0x4B500000u | KYBER_K << 8 | VERSION)
#define SK_TAG (0x4B530000u | KYBER_K << 8 | VERSION)

typedef struct __attribute__((may_alias)) {
    uint32_t tag;
    pke_matrix matrix;
    uint8_t pk[KYBER_PK_BYTES];
    uint8_t hash[KYBER_SEED_BYTES];
} public_layout;

typedef struct __attribute__((may_alias)) {
    uint32_t tag;
    pke_matrix matrix;
    uint8_t sk[KYBER_SK_BYTES];
} secret_layout;

_Static_assert(sizeof(public_layout) == sizeof(expanded_pk), "api.h has another size");
_Static_assert(sizeof(secret_layout) == sizeof(expanded_sk), "api.h has another size");
_Static_assert(sizeof(pke_matrix) >= KYBER_PK_BYTES, "expand_seed borrows the matrix's place");

/* SampleNTT of FIPS 203. */
static void sample_entry(int16_t *entry, const uint8_t *rho, uint32_t nonce, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    sponge state;
    uint8_t block[SHAKE128_RATE];
    sponge_load(state.lane, rho, KYBER_SEED_BYTES / 8);
    sponge_start128(&state, state.lane, nonce, SPONGE_ALL);
    for (unsigned kept = 0;; sponge_permute(&state, SPONGE_ALL)) {
        sponge_read(block, state.lane, SPONGE_SHAKE128_LANES);
        for (const uint8_t *in = block; in < block + sizeof block; in += 3) {
            int16_t first = (int16_t)(in[0] | (in[1] & 15) << 8);
            int16_t second = (int16_t)(in[1] >> 4 | in[2] << 4);
            if (first < KYBER_Q)
                entry[kept++] = first;
            if (second < KYBER_Q && kept < KYBER_N)
                entry[kept++] = second;
            if (kept == KYBER_N)
                return;
        }
    }
}

static void sample_matrix(pke_matrix *matrix, const uint8_t *pk, scrub_mark *deepest)
{
    /* rho is public, in the copy of pk that a secret key holds too. */
    crypto_declassify(pk + KYBER_PK_RHO, KYBER_SEED_BYTES);
    for (unsigned i = 0; i < KYBER_K; i++) {
        for (unsigned j = 0; j < KYBER_K; j++)
            sample_entry(matrix->entry[i][j], pk + KYBER_PK_RHO, SPONGE_NONCE2(i, j), deepest);
    }
}

int crypto_kem_expand_pk(expanded_pk *out, const uint8_t *pk)
{
    public_layout *key = (public_layout *)out;
    scrub_mark unused = 0; /* nothing here is secret */
    if (crypto_kem_check_pk(pk))
        return CRYPTO_ERROR_KEY;
    sample_matrix(&key->matrix, pk, &unused);
    memcpy(key->pk, pk, KYBER_PK_BYTES);
    hash_h(key->hash, pk, KYBER_PK_BYTES);
    key->tag = PK_TAG;
    return 0;
}

static int finish_secret(secret_layout *key, scrub_mark *deepest)
{
    sample_matrix(&key->matrix, key->sk + KYBER_SK_PK, deepest);
    key->tag = SK_TAG;
    return 0;
}

static SCRUB_WORKER int expand_sk(secret_layout *key, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH + 2 * KYBER_SEED_BYTES);
    if (crypto_kem_check_sk(sk))
        return CRYPTO_ERROR_KEY;
    memcpy(key->sk, sk, KYBER_SK_BYTES);
    return finish_secret(key, deepest);
}

int crypto_kem_expand_sk(expanded_sk *out, const uint8_t *sk)
{
    return SCRUBBED(expand_sk, (secret_layout *)out, sk);
}

static SCRUB_WORKER int expand_seed(secret_layout *key, const uint8_t *seed, scrub_mark *deepest)
{
    crypto_kem_keypair_derand((uint8_t *)&key->matrix, key->sk, seed);
    return finish_secret(key, deepest);
}

int crypto_kem_expand_seed(expanded_sk *out, const uint8_t *seed)
{
    return SCRUBBED(expand_seed, (secret_layout *)out, seed);
}

/* On `coins`, unless there is a source to draw them from. */
static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const public_layout *key,
                            const uint8_t *coins, int (*draw)(uint8_t *, size_t),
                            scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    if (key->tag != PK_TAG)
        return CRYPTO_ERROR_KEY;
    if (!draw)
        memcpy(s.message, coins, sizeof s.message);
    else if (draw(s.message, sizeof s.message))
        return CRYPTO_ERROR_RANDOM;
    memcpy(s.key, key->hash, sizeof s.key);
    derive_key_and_coins(&s);
    pke_encrypt_expanded(ct, key->pk, &key->matrix, s.message, s.coins, deepest);
    memcpy(ss, s.key, CRYPTO_BYTES);
    return 0;
}

int crypto_kem_enc_expanded(uint8_t *ct, uint8_t *ss, const expanded_pk *key)
{
    return SCRUBBED(enc, ct, ss, (const public_layout *)key, NULL, randombytes);
}

int crypto_kem_enc_expanded_derand(uint8_t *ct, uint8_t *ss, const expanded_pk *key,
                                   const uint8_t *coins)
{
    return SCRUBBED(enc, ct, ss, (const public_layout *)key, coins, NULL);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const secret_layout *key,
                            scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    /* The tag is the same in every key. */
    crypto_declassify(&key->tag, sizeof key->tag);
    if (key->tag != SK_TAG)
        return CRYPTO_ERROR_KEY;
    pke_decrypt(s.message, ct, key->sk, deepest);
    memcpy(s.key, key->sk + KYBER_SK_HASH, sizeof s.key);
    derive_key_and_coins(&s);
    uint32_t rejected = pke_expanded_encryption_differs(ct, key->sk + KYBER_SK_PK, &key->matrix,
                                                        s.message, s.coins, deepest);
    accept_or_reject(ss, &s, rejected, key->sk + KYBER_SK_Z, ct);
    return 0;
}

int crypto_kem_dec_expanded(uint8_t *ss, const uint8_t *ct, const expanded_sk *key)
{
    return SCRUBBED(dec, ss, ct, (const secret_layout *)key);
}
