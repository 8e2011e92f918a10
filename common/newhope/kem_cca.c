/* The actively secure KEM of NewHope and NewHope-Compact: a Fujisaki-Okamoto transform with
 * implicit rejection, whose ciphertext ends in a tag. */
#include "ct.h"
#include "newhope_api.h"
#include "newhope_seeds.h"
#include "randombytes.h"
#include "scrub.h"

/* The secrets of one encapsulation. `input` holds message | H(pk), until its second seed becomes
 * the key K. */
typedef union {
    seed_pair input;
    struct {
        uint8_t lead[4], message[SEED], key[SEED], coins[SEED], tag[SEED];
    };
} session;

static __attribute__((noinline)) void hash(uint8_t *out, size_t length, const uint8_t *in,
                                           size_t in_length)
{
    sponge s;
    sponge_hash(&s, SPONGE_SHAKE256, in, in_length, length / 8);
    sponge_read(out, s.lane, length / 8);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    /* Two calls, for d and for z: the known answers depend on it. */
    seed_pair s;
    int failed = randombytes(s.first, SEED) || randombytes(s.second, SEED);
    if (!failed) {
        memcpy(sk + NEWHOPE_SK_Z, s.second, SEED);
        generate_inner_keys(pk, sk, &s, deepest);
        memcpy(sk + NEWHOPE_SK_PK, pk, NEWHOPE_PK_BYTES);
        hash(sk + NEWHOPE_SK_HASH, SEED, pk, NEWHOPE_PK_BYTES);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static void derive_key_coins_and_tag(session *s)
{
    hash((uint8_t *)s + offsetof(session, key), 3 * SEED, with_domain(&s->input, DOMAIN_CCA_COINS),
         NEWHOPE_DOMAIN_BYTES + 2 * SEED);
}

/* ss = H(key | H(ct)), where H(ct) stays interleaved. */
static __attribute__((noinline)) void derive_shared_secret(uint8_t *ss, const uint8_t *key,
                                                           const uint8_t *ct)
{
    sponge s;
    sponge_hash(&s, SPONGE_SHAKE256, ct, NEWHOPE_CT_BYTES, SEED_LANES);
    for (unsigned i = 0; i < SEED_LANES; i++)
        s.lane[SEED_LANES + i] = s.lane[i];
    sponge_load(s.lane, key, SEED_LANES);
    sponge_clear_from(&s, 2 * SEED_LANES);
    sponge_finish(&s, SPONGE_SHAKE256, 2 * SEED, SEED_LANES);
    sponge_read(ss, s.lane, SEED_LANES);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    session s;
    int failed = randombytes(s.message, SEED);
    if (!failed) {
        hash_seed(&s.input, 1, DOMAIN_MESSAGE);
        hash(s.input.second, SEED, pk, NEWHOPE_PK_BYTES);
        derive_key_coins_and_tag(&s);
        pke_encrypt(ct, pk, s.message, s.coins, deepest);
        memcpy(ct + NEWHOPE_CT_TAG, s.tag, SEED);
        derive_shared_secret(ss, s.key, ct);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    const uint8_t *pk = sk + NEWHOPE_SK_PK;
    session s;
    pke_decrypt(s.message, ct, sk, deepest);
    memcpy(s.input.second, sk + NEWHOPE_SK_HASH, SEED);
    derive_key_coins_and_tag(&s);

    /* This is a copy of the public key, and its rho steers rejection sampling. */
    crypto_declassify(pk + NEWHOPE_PK_RHO, SEED);
    uint32_t rejected = pke_encryption_differs(ct, pk, s.message, s.coins, deepest);
    rejected |= ct_differs(ct + NEWHOPE_CT_TAG, s.tag, SEED);

    ct_select(s.key, sk + NEWHOPE_SK_Z, SEED, rejected);
    derive_shared_secret(ss, s.key, ct);
    return 0;
}

#include "crypto_kem_entries.h"
