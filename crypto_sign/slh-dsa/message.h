/* Hashing the message: PRF_msg and H_msg of FIPS 205, section 11. */
#ifndef MESSAGE_H
#define MESSAGE_H

#include "crypto_prehash.h"
#include "crypto_source.h"
#include "params.h"
#include "scrub.h"

enum { MESSAGE_PURE, MESSAGE_PREHASHED, MESSAGE_INTERNAL };

/* What is signed, which the standard calls M'. */
typedef struct {
    const crypto_source *body;
    const uint8_t *context;
    size_t context_bytes;
    unsigned form;
    unsigned hash; /* that a prehashed body is a digest of */
} slh_message;

/* The functions below take no other. */
static inline int slh_message_is_proper(const slh_message *message)
{
    if (message->form == MESSAGE_PREHASHED && !prehash_fits(message->hash, message->body->length))
        return 0;
    return message->context_bytes <= 255;
}

/* The body is in memory. */
void slh_randomizer(uint8_t r[SLH_N], const uint8_t key[SLH_N], const uint8_t coins[SLH_N],
                    const slh_message *message, scrub_mark *deepest);

/* Returns 0 or CRYPTO_ERROR_READ. */
int slh_digest(uint8_t digest[SLH_DIGEST_BYTES], const uint8_t r[SLH_N], const uint8_t *pk,
               const slh_message *message);

#endif
