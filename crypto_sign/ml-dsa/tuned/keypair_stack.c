/* Key generation in one polynomial. It goes column by column, and each row's running sum waits in
 * the keys themselves: its high plane where t1 will be, and its low plane in a slot of the space
 * that s2 and t0 will share. */
#include "ct.h"
#include "loose_word.h"
#include "streams.h"

#define SLOT_BYTES (MLDSA_S_BYTES + MLDSA_T0_BYTES)
_Static_assert(SLOT_BYTES >= 2 * MLDSA_N && SLOT_BYTES >= SECRET_SCRATCH_BYTES, "a slot's uses");

void dsa_keypair(uint8_t *pk, uint8_t *sk, dsa_hash *secret_seed, scrub_mark *deepest)
{
    scrub_reach(deepest, STREAMS_STACK);
    const sponge_lane *seed = seed_lanes(secret_seed);
    uint8_t *const slots = sk + MLDSA_SK_S2, *const t1 = pk + MLDSA_PK_T1;
    matrix_stream stream;
    poly a;

    ct_wipe(slots, MLDSA_K * SLOT_BYTES);
    ct_wipe(t1, MLDSA_K * MLDSA_T1_BYTES);
    matrix_seed(&stream, pk);
    FOR_EACH (j, MLDSA_L) {
        uint8_t *s1 = sk + MLDSA_SK_S1 + j * MLDSA_S_BYTES;
        sample_secret(s1, (uint8_t *)&a, &stream.state, seed, j);
        unpack_secret(&a, s1);
        poly_ntt(&a);
        FOR_EACH (i, MLDSA_K)
            entry_multiply_add_slim(slots + i * SLOT_BYTES, t1 + i * MLDSA_T1_BYTES, &stream, i, j,
                                    &a);
    }

    /* From the last row up. A freed slot takes its row of s2, and the later rows of s2 slide down
     * to follow it, which uncovers just the place of this row of t0. */
    FOR_EACH (later, MLDSA_K) {
        const unsigned i = MLDSA_K - 1 - later;
        uint8_t *slot = slots + i * SLOT_BYTES;
        slim_load(&a, slot, t1 + i * MLDSA_T1_BYTES);
        poly_inverse_ntt(&a);
        sample_secret(slot, slot, &stream.state, seed, MLDSA_L + i);
        append_secret(&a, slot, 1);
        volatile loose_word *to = (loose_word *)(slot + MLDSA_S_BYTES); /* not memmove's bytes */
        FOR_EACH (n, later * MLDSA_S_BYTES / 4)
            to[n] = to[n + MLDSA_T0_BYTES / 4];
        pack_t(t1 + i * MLDSA_T1_BYTES, sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, &a);
    }
}
