/* What an implementation provides. Seeds have any alignment. */
#ifndef NEWHOPE_USENIX_EXCHANGE_H
#define NEWHOPE_USENIX_EXCHANGE_H

#include <stdint.h>

#include "params.h"
#include "scrub.h"

/* The bits that both sides agree on, before they are hashed. The first is the lowest of word 0. */
typedef struct {
    uint32_t word[NEWHOPE_SEED_BYTES / 4];
} agreed_bits;

/* Nonzero if these buffers will not do. */
int exchange_misaligned(const void *one, const void *other);

/* The server's first step writes both keys, and finds rho in place at the end of pk.
 * exchange_secret writes the same sk alone. */
void exchange_secret(uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest);
void exchange_offer(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest);

void exchange_accept(uint8_t *ct, agreed_bits *bits, const uint8_t *pk, const uint8_t *tau,
                     scrub_mark *deepest);
void exchange_finish(agreed_bits *bits, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest);

#endif
