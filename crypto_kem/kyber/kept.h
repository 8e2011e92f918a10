/* What an implementation of ML-KEM provides beside pke.h, for keys that are kept as a seed or with
 * their matrix. */
#ifndef KYBER_KEPT_H
#define KYBER_KEPT_H

#include "pke.h"

/* The transpose of the matrix A, as FIPS 203 samples it: in order, and in [0, q). */
typedef struct __attribute__((aligned(4), may_alias)) {
    int16_t entry[KYBER_K][KYBER_K][KYBER_N];
} pke_matrix;

/* The two halves of pke_keypair, each on its own. */
void pke_public_key(uint8_t *pk, const uint8_t *sigma, scrub_mark *deepest);
void pke_secret_vector(uint8_t *s, const uint8_t *sigma, scrub_mark *deepest);

/* pke_encrypt and pke_encryption_differs, with the matrix of pk at hand. */
void pke_encrypt_expanded(uint8_t *ct, const uint8_t *pk, const pke_matrix *matrix,
                          const uint8_t *message, const uint8_t *coins, scrub_mark *deepest);
uint32_t pke_expanded_encryption_differs(const uint8_t *ct, const uint8_t *pk,
                                         const pke_matrix *matrix, const uint8_t *message,
                                         const uint8_t *coins, scrub_mark *deepest);

#endif
