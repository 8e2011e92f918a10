/* The encryption scheme inside the KEM: what an implementation provides. Pointers may have any
 * alignment. Seeds, coins and messages have NEWHOPE_SEED_BYTES. */
#ifndef NEWHOPE_PKE_H
#define NEWHOPE_PKE_H

#include <stdint.h>

#include "newhope_layout.h"
#include "scrub.h"

/* The nonces of the noise: the secret, the error of b or u, and the error of v. */
enum { NONCE_SECRET, NONCE_ERROR, NONCE_V_ERROR };

/* Write b to pk, whose rho is already in place, and the first NEWHOPE_SK_PK bytes of sk. The place
 * of the copy of pk in a CCA key may serve as scratch, since the caller fills it afterwards. */
void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest);

/* Write u and v. */
void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest);

/* 0 if pke_encrypt would give the u and v of ct, else 1. The answer is secret. */
uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest);

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest);

#endif
