/* NewHope's passively secure KEM. Nothing is rejected, so a key pair must be used only once. */
#include "api.h"
#include "newhope_seeds.h"
#include "randombytes.h"
#include "scrub.h"

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    seed_pair s;
    int failed = randombytes(s.first, sizeof s.first);
    if (!failed)
        generate_inner_keys(pk, sk, &s, deepest);
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    seed_pair s;
    int failed = randombytes(s.first, sizeof s.first);
    if (!failed) {
        hash_seed(&s, 2, DOMAIN_CPA_COINS); /* message | coins */
        pke_encrypt(ct, pk, s.first, s.second, deepest);
        hash_short(ss, SEED, s.first, SPONGE_NONCE0);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    pke_decrypt(ss, ct, sk, deepest);
    hash_short(ss, SEED, ss, SPONGE_NONCE0);
    return 0;
}

#include "crypto_kem_entries.h"
