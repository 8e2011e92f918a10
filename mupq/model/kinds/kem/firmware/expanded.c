/* Cycles of the calls on expanded keys. Unlike the other mains, it sees the scheme's api.h. */
#include <string.h>

#include "api.h"
#include "timed.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ct[CRYPTO_CIPHERTEXTBYTES];
static uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
static union {
    expanded_pk pk;
    expanded_sk sk;
} key;

int main(void)
{
    run_begin(CLOCK_BENCHMARK);
    run_require("crypto_kem_keypair", crypto_kem_keypair(pk, sk));
    TIMED("expand_pk", crypto_kem_expand_pk(&key.pk, pk));
    TIMED("encaps", crypto_kem_enc_expanded(ct, sent, &key.pk));
    TIMED("expand_sk", crypto_kem_expand_sk(&key.sk, sk));
    TIMED("decaps", crypto_kem_dec_expanded(received, ct, &key.sk));
    hal_send_str(memcmp(sent, received, sizeof sent) == 0 ? "OK KEYS" : "ERROR KEYS");
    run_end();
}
