#include "matrix.h"

#define PER_BLOCK (8 * SPONGE_SHAKE128_LANES / 3)
#define FIRST_MISSING (4 * PER_BLOCK + 8 * MATRIX_LAST_LANES / 3)

OWN_FRAME int32_t matrix_next(matrix_stream *s)
{
    for (;;) {
        unsigned index = MLDSA_N + s->taken++;
        if (index == FIRST_MISSING) {
            /* Once in 10^11 entries. The fifth block was cut short, so make it again, whole. */
            sponge_start128(&s->state, s->rho, s->nonce | SPONGE_NONCE2(0, 0), SPONGE_ALL);
            for (unsigned block = 1; block < 5; block++)
                sponge_permute(&s->state, SPONGE_ALL);
        } else if (index % PER_BLOCK == 0) {
            sponge_permute(&s->state, SPONGE_ALL);
        }
        uint8_t b[3];
        sponge_read_bytes(b, &s->state, 3 * (index % PER_BLOCK), sizeof b);
        int32_t candidate = b[0] | b[1] << 8 | (b[2] & 0x7F) << 16;
        if (candidate < MLDSA_Q)
            return candidate;
    }
}

OWN_FRAME void slim_add(uint8_t *low, uint8_t *high, unsigned n, int32_t product)
{
    int32_t sum = low[2 * n] + 256 * low[2 * n + 1] + 65536 * (int8_t)high[n] + product;
    sum -= ((sum + (1 << 22)) >> 23) * MLDSA_Q;
    low[2 * n] = (uint8_t)sum;
    low[2 * n + 1] = (uint8_t)(sum >> 8);
    high[n] = (uint8_t)(sum >> 16);
}
