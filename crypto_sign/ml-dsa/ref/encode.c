/* Polynomials as bytes, least significant bit first: FIPS 204, section 7.1. */
#include "poly.h"

void poly_pack(uint8_t *out, const poly *a, unsigned bits)
{
    uint32_t pending = 0;
    for (unsigned i = 0, held = 0; i < MLDSA_N; i++) {
        pending |= a->c[i] << held;
        for (held += bits; held >= 8; held -= 8, pending >>= 8)
            *out++ = (uint8_t)pending;
    }
}

void poly_unpack(poly *r, const uint8_t *in, unsigned bits)
{
    uint32_t pending = 0;
    for (unsigned i = 0, held = 0; i < MLDSA_N; i++, held -= bits, pending >>= bits) {
        for (; held < bits; held += 8)
            pending |= (uint32_t)*in++ << held;
        r->c[i] = pending & ((1u << bits) - 1);
    }
}

void poly_pack_signed(uint8_t *out, const poly *a, unsigned bits, uint32_t top)
{
    poly fields;
    for (unsigned i = 0; i < MLDSA_N; i++)
        fields.c[i] = subtract_mod_q(top, a->c[i]);
    poly_pack(out, &fields, bits);
}

void poly_unpack_signed(poly *r, const uint8_t *in, unsigned bits, uint32_t top)
{
    poly_unpack(r, in, bits);
    for (unsigned i = 0; i < MLDSA_N; i++)
        r->c[i] = subtract_mod_q(top, r->c[i]);
}
