/* For a chip too small for both parties' buffers. The ciphertext is written over the secret key,
 * so the key is made again from its coins before decapsulation.
 *
 * The linker sends every call of randombytes here, which keeps the coins of key generation. */
#include <string.h>

#include "run.h"
#include "scheme.h"

int __real_randombytes(uint8_t *out, size_t n);
int __wrap_randombytes(uint8_t *out, size_t n);

static size_t wanted;

__attribute__((used)) int __wrap_randombytes(uint8_t *out, size_t n)
{
    int status = __real_randombytes(out, n);
    size_t part = n < wanted ? n : wanted;
    memcpy(mupq_coins.bytes + mupq_coins.size - wanted, out, part);
    wanted -= part;
    return status;
}

void before_keypair(void)
{
    wanted = mupq_coins.size;
}

void restore_secret_key(void)
{
    run_require("crypto_kem_secret_key_derand", scheme_secret_key());
}
