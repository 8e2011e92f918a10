/* The encryption scheme inside the KEM: what an implementation provides.
 * Pointers may have any alignment. Coins and messages have SABER_SEED_BYTES. */
#ifndef SABER_PKE_H
#define SABER_PKE_H

#include <stdint.h>

#include "params.h"
#include "scrub.h"

/* Write the vector b of pk, whose seed is already in place, and the first SABER_SK_PK bytes of sk.
 * The rest of sk may serve as scratch, and the caller overwrites it. */
void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins, scrub_mark *deepest);

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest);

/* 0 if pke_encrypt would give ct, else 1. The answer is secret. */
uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest);

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest);

#endif
