/* X-Wing on keys as they are sent and stored. */
#include "steps.h"

static SCRUB_WORKER int keypair_derand(uint8_t *pk, uint8_t *sk, const uint8_t *coins,
                                       scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    secrets s;
    derive_secrets(&s, coins);
    memmove(sk, coins, CRYPTO_SECRETKEYBYTES);
    x25519_base(pk + ML_KEM_PUBLICKEYBYTES, s.scalar);
    return ml_kem_pk_from_seed(pk, s.seed);
}

int crypto_kem_check_pk(const uint8_t *pk)
{
    return ml_kem_check_pk(pk);
}

static SCRUB_WORKER int enc_derand(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                                   const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    transcript t;
    int status = ml_kem_enc_derand(ct, t.lattice_secret, pk, coins);
    return status ? status : finish_enc(ct, ss, &t, pk + ML_KEM_PUBLICKEYBYTES, coins);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, STEPS_STACK);
    secrets s;
    transcript t;
    derive_secrets(&s, sk);
    ml_kem_dec_from_seed(t.lattice_secret, ct, s.seed);
    x25519_base(t.receiver, s.scalar);
    return combine(ss, &t, ct, s.scalar, ct + ML_KEM_CIPHERTEXTBYTES);
}

#define DRAW_COINS_STACK STEPS_STACK
#include "crypto_kem_entries.h"
