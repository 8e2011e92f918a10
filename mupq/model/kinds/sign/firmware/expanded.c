/* Cycles of the calls on expanded keys. Unlike the other mains, it sees the scheme's api.h.
 * Signing varies too much for one run, and saves the time of sampling the matrix. */
#include "api.h"
#include "timed.h"

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], sig[CRYPTO_BYTES];
static uint8_t message[59];
static union {
    expanded_pk pk;
    expanded_sk sk;
} key;

int main(void)
{
    size_t length;
    run_begin(CLOCK_BENCHMARK);
    run_require("crypto_sign_keypair", crypto_sign_keypair(pk, sk));
    TIMED("expand_sk", crypto_sign_expand_sk(&key.sk, sk));
    run_require(
        "crypto_sign_signature_expanded",
        crypto_sign_signature_expanded(sig, &length, message, sizeof message, NULL, 0, &key.sk));
    TIMED("expand_pk", crypto_sign_expand_pk(&key.pk, pk));
    TIMED("verify",
          crypto_sign_verify_expanded(sig, length, message, sizeof message, NULL, 0, &key.pk));
    run_end();
}
