/* The end of every decapsulation of ML-KEM. */
#ifndef KYBER_REJECTION_H
#define KYBER_REJECTION_H

#include "ct.h"
#include "sponge.h"
#include "transform.h"

/* J(z | ct). Not inlined, so that its sponge is off the stack during re-encryption. */
static __attribute__((noinline)) void rejection_secret(uint8_t *ss, const uint8_t *z,
                                                       const uint8_t *ct)
{
    sponge state;
    sponge_clear(&state);
    size_t at = sponge_absorb(&state, SPONGE_SHAKE256, z, KYBER_SEED_BYTES, 0);
    at = sponge_absorb(&state, SPONGE_SHAKE256, ct, KYBER_CT_BYTES, at);
    sponge_finish(&state, SPONGE_SHAKE256, at, KYBER_SEED_BYTES / 8);
    sponge_read(ss, state.lane, KYBER_SEED_BYTES / 8);
}

/* The session's key, or if `rejected` is 1 an unrelated secret. */
static inline void accept_or_reject(uint8_t *ss, const session *s, uint32_t rejected,
                                    const uint8_t *z, const uint8_t *ct)
{
    rejection_secret(ss, z, ct);
    ct_select(ss, s->key, KYBER_SEED_BYTES, rejected ^ 1);
}

#endif
