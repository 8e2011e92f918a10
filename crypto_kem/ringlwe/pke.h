/* What an implementation provides beside the plain scheme of api.h: its deterministic form, on
 * bytes and with error correction. `beta` is the seed of the noise. */
#ifndef RINGLWE_PKE_H
#define RINGLWE_PKE_H

#include "api.h"
#include "scrub.h"

/* Write the first polynomial of each key. alpha is already in place in pk. */
void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *beta, scrub_mark *deepest);

/* Messages have RINGLWE_MESSAGE_BYTES. */
void pke_encrypt(uint8_t *ct, const uint8_t *message, const uint8_t *beta, const uint8_t *pk,
                 scrub_mark *deepest);
void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest);

#endif
