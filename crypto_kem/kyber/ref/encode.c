/* Packing and rounding: FIPS 203, section 4.2.1. */
#include "ct.h"
#include "poly.h"

/* Writes the low `bits` bits of each coefficient, least significant first. */
void poly_pack(uint8_t *out, const poly *a, unsigned bits)
{
    uint32_t pending = 0;
    unsigned count = 0;
    for (unsigned i = 0; i < KYBER_N; i++) {
        pending |= (a->c[i] & ((1u << bits) - 1)) << count;
        for (count += bits; count >= 8; count -= 8, pending >>= 8)
            *out++ = (uint8_t)pending;
    }
}

/* A 12-bit value of q or more counts as its residue. */
void poly_unpack(poly *r, const uint8_t *in, unsigned bits)
{
    uint32_t pending = 0;
    unsigned count = 0;
    for (unsigned i = 0; i < KYBER_N; i++, count -= bits, pending >>= bits) {
        for (; count < bits; count += 8)
            pending |= (uint32_t)*in++ << count;
        r->c[i] = mod_q(pending & ((1u << bits) - 1));
    }
}

void poly_compress(uint8_t *out, const poly *a, unsigned bits)
{
    poly rounded;
    for (unsigned i = 0; i < KYBER_N; i++)
        rounded.c[i] = (uint16_t)divide_by_q(((uint32_t)a->c[i] << bits) + KYBER_Q / 2);
    poly_pack(out, &rounded, bits);
}

/* The barrier keeps a compiler that sees a one-bit message from branching on it. */
void poly_decompress(poly *r, const uint8_t *in, unsigned bits)
{
    poly_unpack(r, in, bits);
    for (unsigned i = 0; i < KYBER_N; i++)
        r->c[i] = (uint16_t)((ct_barrier(r->c[i]) * KYBER_Q + (1u << (bits - 1))) >> bits);
}
