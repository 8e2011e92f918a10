/* Bit fields, a byte at a time. Loops are unrolled until the fields end on a byte, so the counts
 * below are constants. */
#ifndef MLDSA_FIELDS_H
#define MLDSA_FIELDS_H

#include "modq.h"

/* Field i. */
static NO_FRAME uint32_t get_field(const uint8_t *in, unsigned i, unsigned bits)
{
    const unsigned first = i * bits / 8, skip = i * bits % 8;
    uint32_t x = 0;
    UNROLLED (at, (skip + bits + 7) / 8)
        x |= (uint32_t)in[first + at] << 8 * at;
    return x << (32 - skip - bits) >> (32 - bits);
}

/* Store the bytes that field i completes. `rest` is what the call for the field before returned.
 * A value that is too large spoils later fields. */
static NO_FRAME uint32_t put_field(uint8_t *out, unsigned i, unsigned bits, uint32_t rest,
                                   uint32_t value)
{
    const unsigned first = i * bits / 8, skip = i * bits % 8;
    uint32_t x = (skip ? rest : 0) | value << skip;
    UNROLLED (at, (skip + bits) / 8) {
        out[first + at] = (uint8_t)x;
        x >>= 8;
    }
    return x;
}

#endif
