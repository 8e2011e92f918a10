/* The deterministic encryption scheme that each implementation provides, and kem.c wraps.
 * Pointers may have any alignment. A function that returns int gives 0, or nonzero if
 * randombytes failed. */
#ifndef NTRUP_PKE_H
#define NTRUP_PKE_H

#include <stdint.h>

#include "params.h"
#include "scrub.h"
#include "sha2.h"

/* For scrub_reach: the stack of prefixed_hash and sha512_half. */
#define SHA512_STACK 928

int pke_keypair(uint8_t pk[NTRUP_PK_BYTES], uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest);
int pke_random_message(uint8_t message[NTRUP_MESSAGE_BYTES], scrub_mark *deepest);
void pke_encrypt(uint8_t body[NTRUP_BODY_BYTES], const uint8_t message[NTRUP_MESSAGE_BYTES],
                 const uint8_t pk[NTRUP_PK_BYTES], scrub_mark *deepest);

/* Every body gives some valid message. */
void pke_decrypt(uint8_t message[NTRUP_MESSAGE_BYTES], const uint8_t body[NTRUP_BODY_BYTES],
                 const uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest);

/* The first byte of every hash's input says what the hash is for. */
enum { HASH_REJECTED, HASH_SESSION, HASH_CONFIRM, HASH_MESSAGE, HASH_PUBLIC_KEY, HASH_SHORT };

static inline void prefixed_hash(uint8_t out[NTRUP_HASH_BYTES], uint8_t prefix, const uint8_t *in,
                                 size_t length)
{
    sha512_half(out, &prefix, 1, in, length);
}

#endif
