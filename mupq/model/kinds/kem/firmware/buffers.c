/* The buffers that the mains work on. */
#include "scheme.h"
#include "sizes.h"

#ifndef MANIFEST_FIELDS
#define MANIFEST_FIELDS MUPQ_CT_BYTES
#endif
const size_t mupq_ct_fields[] = {MANIFEST_FIELDS, 0};

#if defined(SMALL_RAM) && defined(CRYPTO_HAS_SECRET_KEY_DERAND)
/* Each operation needs two of the three, so two slots do if the secret key changes slots. */
#define MUPQ_SLOT_BYTES(size) ((size) > MUPQ_SK_BYTES ? (size) : MUPQ_SK_BYTES)
DEFINE_SPACE(pk_slot, MUPQ_SLOT_BYTES(MUPQ_PK_BYTES));
DEFINE_SPACE(ct_slot, MUPQ_SLOT_BYTES(MUPQ_CT_BYTES));
const struct mupq_buffer mupq_pk = {"pk", pk_slot + MUPQ_GUARD_BYTES, MUPQ_PK_BYTES};
const struct mupq_buffer mupq_new_sk = {"sk", ct_slot + MUPQ_GUARD_BYTES, MUPQ_SK_BYTES};
const struct mupq_buffer mupq_ct = {"ct", ct_slot + MUPQ_GUARD_BYTES, MUPQ_CT_BYTES};
const struct mupq_buffer mupq_sk = {"sk", pk_slot + MUPQ_GUARD_BYTES, MUPQ_SK_BYTES};
DEFINE_BUFFER(mupq_coins, "coins", CRYPTO_KEYPAIRCOINBYTES);

int scheme_secret_key(void)
{
    return crypto_kem_secret_key_derand(mupq_sk.bytes, mupq_coins.bytes);
}
#else
DEFINE_BUFFER(mupq_pk, "pk", MUPQ_PK_BYTES);
DEFINE_BUFFER(mupq_sk, "sk", MUPQ_SK_BYTES);
DEFINE_BUFFER(mupq_ct, "ct", MUPQ_CT_BYTES);
const struct mupq_buffer mupq_new_sk = {"sk", mupq_sk_space + MUPQ_GUARD_BYTES, MUPQ_SK_BYTES};
DEFINE_BUFFER(mupq_coins, "coins", 0);

int scheme_secret_key(void)
{
    return 0;
}
#endif

DEFINE_BUFFER(mupq_sent_ss, "ss", MUPQ_SS_BYTES);
DEFINE_BUFFER(mupq_received_ss, "ss", MUPQ_SS_BYTES);
