/* The encryption scheme inside the KEM (K-PKE in FIPS 203): what an implementation provides.
 * Pointers may have any alignment. Seeds, coins and messages have KYBER_SEED_BYTES. */
#ifndef KYBER_PKE_H
#define KYBER_PKE_H

#include <stdint.h>

#include "params.h"
#include "scrub.h"

/* Write the vector t of pk, whose rho is already in place, and the first KYBER_SK_PK bytes of sk.
 */
void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest);

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest);

/* 0 if pke_encrypt would give ct, else 1. The answer is secret. */
uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest);

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest);

/* 1 if every 12-bit value of the key's t is below q, else 0. */
int pke_key_is_reduced(const uint8_t *pk);

#endif
