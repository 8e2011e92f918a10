/* Expanded keys: a key with its matrix, in one layout for every implementation. EXPANDED_VERSION
 * must change if that does. Each coefficient is in [0, q). */
#ifndef MLDSA_EXPANDED_H
#define MLDSA_EXPANDED_H

#include "dsa.h"

#define EXPANDED_VERSION 1
#define EXPANDED_PK_TAG (0x44500000u | MLDSA_K << 8 | EXPANDED_VERSION)
#define EXPANDED_SK_TAG (0x44530000u | MLDSA_K << 8 | EXPANDED_VERSION)

/* The matrix, by coefficient. */
typedef struct __attribute__((may_alias)) {
    int32_t c[MLDSA_N][MLDSA_K][MLDSA_L];
} dsa_matrix;

typedef struct __attribute__((may_alias)) {
    uint32_t tag;
    dsa_matrix a;
    int32_t t1[MLDSA_K][MLDSA_N]; /* transformed */
    uint8_t tr[MLDSA_HASH_BYTES];
    uint8_t pk[MLDSA_PK_BYTES];
} dsa_public_key;

typedef struct __attribute__((may_alias)) {
    uint32_t tag;
    dsa_matrix a;
    uint8_t sk[MLDSA_SK_BYTES];
} dsa_secret_key;

/* What each implementation supplies: a row of key->t1, and dsa_verify and dsa_sign on these keys.
 */
void dsa_transform_t1(int32_t *out, const uint8_t *pk, unsigned row);
int dsa_verify_expanded(const uint8_t *sig, dsa_hash *mu, const dsa_public_key *key);
int dsa_sign_expanded(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed,
                      const dsa_secret_key *key, scrub_mark *deepest);

#endif
