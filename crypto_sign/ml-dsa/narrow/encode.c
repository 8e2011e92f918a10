/* Encodings of keys and of z. tuned/kernels.h says what each function does. Any bytes are taken. */
#include "fields.h"

/* r = radix r + top + sign times the field. */
static NO_FRAME void unpack(poly *r, const uint8_t *in, unsigned bits, int32_t top, int32_t sign,
                            int32_t radix)
{
    const unsigned run = bits % 2 ? 8 : 4;
    EACH_RUN (int32_t, x, r, run) {
        UNROLLED (i, run)
            x[i] = radix * x[i] + top + sign * (int32_t)get_field(in, i, bits);
        in += run * bits / 8;
    }
}

/* The least stack takes this for every entry of the matrix, so it reads words where it can. */
void unpack_z(poly *r, const uint8_t *in)
{
    typedef uint32_t __attribute__((may_alias)) word;
    const unsigned bits = MLDSA_Z_BITS, run = bits % 4 ? 16 : 8;
    const int32_t top = (int32_t)ct_barrier(MLDSA_GAMMA1);
    if ((uintptr_t)in % 4) {
        unpack(r, in, bits, top, -1, 0);
        return;
    }
    const word *words = (const word *)in;
    EACH_RUN (int32_t, x, r, run) {
        uint32_t latest = 0;
        UNROLLED (i, run) {
            const unsigned used = i * bits % 32;
            if (used == 0)
                latest = *words++;
            uint32_t field;
            if (used + bits <= 32) {
                field = latest << (32 - used - bits) >> (32 - bits);
            } else {
                field = latest >> used;
                latest = *words++;
                field |= latest << (64 - used - bits) >> (32 - bits);
            }
            x[i] = top - (int32_t)field;
        }
    }
}

void unpack_t0(poly *r, const uint8_t *in)
{
    unpack(r, in, MLDSA_T0_BITS, 1 << (MLDSA_T0_BITS - 1), -1, 0);
}

void unpack_t1(poly *r, const uint8_t *in)
{
    unpack(r, in, MLDSA_T1_BITS, 0, 1, 0);
}

void unpack_secret(poly *r, const uint8_t *in)
{
    unpack(r, in, MLDSA_S_BITS, MLDSA_ETA, -1, 0);
}

void append_secret(poly *r, const uint8_t *in, int32_t radix)
{
    unpack(r, in, MLDSA_S_BITS, MLDSA_ETA, -1, radix);
}

void pack_t(uint8_t *t1, uint8_t *t0, const poly *t)
{
    EACH_RUN (const int32_t, x, t, 8) {
        uint32_t high = 0, low = 0;
        UNROLLED (i, 8) {
            /* The low 13 bits of t + 4095 are the complement of 4096 - t0. */
            uint32_t raised =
                (uint32_t)x[i] + (ct_barrier((uint32_t)(x[i] >> 31)) & MLDSA_Q) + 4095;
            high = put_field(t1, i, MLDSA_T1_BITS, high, raised >> MLDSA_T0_BITS);
            low = put_field(t0, i, MLDSA_T0_BITS, low, ~raised & 8191);
        }
        t1 += MLDSA_T1_BITS;
        t0 += MLDSA_T0_BITS;
    }
}
