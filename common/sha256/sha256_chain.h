/* The hash chains of SLH-DSA and LMS, whose steps each hash a head and then a value, in one block.
 * Only the head's last byte changes, so much of a step is done once for the whole chain. */
#ifndef SHA256_CHAIN_H
#define SHA256_CHAIN_H

#include "sha2_core.h"

typedef struct {
    uint32_t head[6]; /* big-endian words, padded with zeros */
    uint32_t bits;    /* the length of all that a step hashes, earlier blocks included */
} sha256_chain_start;

/* Replace x, `steps` times, by the first n bytes of the hash of head || x, continued from `state`.
 * After each step the head's last byte goes up by one, and must not wrap while steps remain.
 * steps > 0, and the time depends on nothing else. x may have any alignment. */
typedef void sha256_chain(uint8_t *x, const uint32_t state[8], const sha256_chain_start *start,
                          unsigned steps);

/* By the bytes of the head, and n. */
sha256_chain sha256_chain_22_16, sha256_chain_22_24, sha256_chain_22_32;
sha256_chain sha256_chain_23_24, sha256_chain_23_32;

#endif
