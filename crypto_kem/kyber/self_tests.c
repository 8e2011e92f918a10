/* The two tests that FIPS 140-3 asks of a module with ML-KEM. */
#include <string.h>

#include "api.h"
#include "crypto_declassify.h"
#include "ct.h"
#include "fips202.h"
#include "scrub.h"

static SCRUB_WORKER int pairwise_test(const uint8_t *pk, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    uint8_t ct[CRYPTO_CIPHERTEXTBYTES], sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
    int status = crypto_kem_enc(ct, sent, pk);
    if (status)
        return status;
    crypto_kem_dec(received, ct, sk);
    uint32_t differs = ct_differs(sent, received, CRYPTO_BYTES);

    /* The verdict is what the caller asked for, on a ciphertext that nobody chose. */
    crypto_declassify(&differs, sizeof differs);
    return differs ? CRYPTO_ERROR_KEY : 0;
}

int crypto_kem_pairwise_test(const uint8_t *pk, const uint8_t *sk)
{
    return SCRUBBED(pairwise_test, pk, sk);
}

/* SHA3-256 of all that crypto_kem_self_test computes, as another implementation gives it. */
static const uint8_t known_answer[32] = {
#if KYBER_K == 2
    0x14, 0x93, 0xff, 0x0d, 0xfe, 0x68, 0xfc, 0x60, 0x86, 0x83, 0xef, 0x60, 0x4d, 0x02, 0xa4, 0x3c,
    0x56, 0x45, 0x08, 0x57, 0x00, 0xe2, 0xb8, 0x03, 0xdb, 0xd1, 0x79, 0xdf, 0xe2, 0xa0, 0x82, 0xde,
#elif KYBER_K == 3
    0xec, 0x31, 0x0f, 0x86, 0x90, 0x26, 0x52, 0x40, 0xd8, 0x5c, 0xbe, 0xc8, 0x85, 0x57, 0x1d, 0x2e,
    0xf1, 0xab, 0x50, 0x0b, 0x41, 0xf5, 0x8d, 0xc8, 0xaf, 0x79, 0x5f, 0xa0, 0x93, 0xb1, 0x3e, 0x16,
#else
    0x41, 0xa7, 0xd9, 0x40, 0xb8, 0x98, 0xc7, 0x14, 0xa2, 0x35, 0x53, 0x42, 0x2e, 0x47, 0x67, 0x53,
    0x12, 0x85, 0xc1, 0x96, 0x7a, 0x14, 0xe5, 0x43, 0xd9, 0x49, 0xc2, 0xb3, 0xed, 0x3f, 0x7e, 0x1f,
#endif
};

int crypto_kem_self_test(void)
{
    uint8_t coins[CRYPTO_KEYPAIRCOINBYTES + CRYPTO_ENCCOINBYTES], digest[sizeof known_answer];
    struct {
        uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
        uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES], rejected[CRYPTO_BYTES];
    } made;
    memset(&made, 0, sizeof made); /* or an earlier run could stand in for this one */
    for (unsigned i = 0; i < sizeof coins; i++)
        coins[i] = (uint8_t)i;

    int failed = crypto_kem_keypair_derand(made.pk, made.sk, coins);
    failed |= crypto_kem_enc_derand(made.ct, made.sent, made.pk, coins + CRYPTO_KEYPAIRCOINBYTES);
    failed |= crypto_kem_dec(made.received, made.ct, made.sk);
    made.ct[0] ^= 1;
    failed |= crypto_kem_dec(made.rejected, made.ct, made.sk);
    sha3_256(digest, (const uint8_t *)&made, sizeof made);
    return failed || ct_differs(digest, known_answer, sizeof digest) ? CRYPTO_ERROR_SELF_TEST : 0;
}
