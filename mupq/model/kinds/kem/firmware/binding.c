#include "scheme.h"
#include "sizes.h"

#ifdef MANIFEST_FIELDS
_Static_assert(MUPQ_PK_BYTES == MANIFEST_PK, "api.h and the manifest disagree on the size of pk");
_Static_assert(MUPQ_SK_BYTES == MANIFEST_SK, "api.h and the manifest disagree on the size of sk");
_Static_assert(MUPQ_CT_BYTES == MANIFEST_CT, "api.h and the manifest disagree on the size of ct");
_Static_assert(MUPQ_SS_BYTES == MANIFEST_SS, "api.h and the manifest disagree on the size of ss");
#endif

/* Read from the image by the host. */
__attribute__((used))
const uint32_t scheme_sizes[] = {MUPQ_PK_BYTES, MUPQ_SK_BYTES, MUPQ_CT_BYTES, MUPQ_SS_BYTES};

MUPQ_ENTRY int scheme_keypair(uint8_t *pk, uint8_t *sk)
{
    return MUPQ_API(crypto_kem_keypair)(pk, sk);
}

MUPQ_ENTRY int scheme_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk)
{
    return MUPQ_API(crypto_kem_enc)(ct, ss, pk);
}

MUPQ_ENTRY int scheme_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk)
{
    return MUPQ_API(crypto_kem_dec)(ss, ct, sk);
}
