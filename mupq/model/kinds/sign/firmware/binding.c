#include "binding.h"

#include "scheme.h"

#define MUPQ_PK_BYTES MUPQ_API(CRYPTO_PUBLICKEYBYTES)
#define MUPQ_SK_BYTES MUPQ_API(CRYPTO_SECRETKEYBYTES)
#define MUPQ_SIGNATURE_BYTES MUPQ_API(CRYPTO_BYTES)

#ifdef MANIFEST_FIELDS
_Static_assert(MUPQ_PK_BYTES == MANIFEST_PK, "api.h and the manifest disagree on the size of pk");
_Static_assert(MUPQ_SK_BYTES == MANIFEST_SK, "api.h and the manifest disagree on the size of sk");
_Static_assert(MUPQ_SIGNATURE_BYTES == MANIFEST_SIG,
               "api.h and the manifest disagree on the size of sig");
#endif

/* Read from the image by the host. */
__attribute__((used))
const uint32_t scheme_sizes[] = {MUPQ_PK_BYTES, MUPQ_SK_BYTES, MUPQ_SIGNATURE_BYTES};

/* PQClean's lengths are size_t, and those of NIST submissions unsigned long long. On a
 * little-endian core, a zeroed union takes either. */
typedef union {
    unsigned long long wide;
    size_t narrow;
} mupq_length;

/* ML-DSA's reference code takes a context before the key. It gets an empty one. */
#ifdef MUPQ_API_CONTEXT
#define MUPQ_CALL(name, out, made, in, size, key) MUPQ_API(name)(out, made, in, size, NULL, 0, key)
#else
#define MUPQ_CALL(name, out, made, in, size, key) MUPQ_API(name)(out, made, in, size, key)
#endif

MUPQ_ENTRY int scheme_keypair(uint8_t *pk, uint8_t *sk)
{
    return MUPQ_API(crypto_sign_keypair)(pk, sk);
}

MUPQ_ENTRY int scheme_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                           const uint8_t *sk)
{
    mupq_length made = {0};
    int status = MUPQ_CALL(crypto_sign, sm, (void *)&made, m, mlen, sk);
    *smlen = made.narrow;
    return status;
}

MUPQ_ENTRY int scheme_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                           const uint8_t *pk)
{
    mupq_length opened = {0};
    int status = MUPQ_CALL(crypto_sign_open, m, (void *)&opened, sm, smlen, pk);
    *mlen = opened.narrow;
    return status;
}
