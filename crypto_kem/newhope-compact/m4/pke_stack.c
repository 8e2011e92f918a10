/* The encryption scheme with one polynomial on the stack. It is multiplied in place, by half of the
 * public polynomial at a time, and the error is added to it a plane at a time. Key generation keeps
 * even that half in sk. */
#include "steps.h"

typedef struct __attribute__((may_alias)) {
    expander x;
    union {
        entry half[NEWHOPE_N / 2 + SURPLUS];
        plane error;

        /* A packed operand comes 32 columns at a time, which leaves room for a secret's lanes. */
        struct {
            entry columns[64];
            sponge_lane secret[16];
        } planes[PLANES];
    };
} scratch;
_Static_assert(sizeof(scratch) + 3 <= NEWHOPE_PK_BYTES, "the scratch must fit sk");

static MERGED void sample_transformed(plane *out, expander *x, unsigned nonce, unsigned i)
{
    sample_plane(out, x, nonce, i);
    ntt_finish(out);
}

static MERGED void sample_secret(poly *out, expander *x)
{
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++)
        sample_transformed(&out->p[i], x, NONCE_SECRET, i);
}

static MERGED void multiply_by_public(poly *a, scratch *s)
{
#pragma GCC unroll 1
    for (unsigned half = 0; half < 2; half++) {
#pragma GCC unroll 1
        for (unsigned row = 0; row < NEWHOPE_ROWS; row++)
            sample_uniform(s->half + row / 2 * 128 + row % 2, &s->x, 2 * row + half);
        columns_multiply(a, s->half, 64 * half, 64);
    }
}

/* Uses only the `columns` of each of the scratch's planes. */
static SEPARATE void multiply_by_packed(poly *a, const uint8_t *b, entry *half)
{
#pragma GCC unroll 1
    for (unsigned first = 0; first < 128; first += 32) {
        for (unsigned i = 0; i < PLANES; i++)
            columns_unpack(half + 128 * i, b + i * PLANE_BYTES + first * NEWHOPE_Q_BITS / 8, 32);
        columns_multiply(a, half, first, 32);
    }
}

SEPARATE void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    scratch *s = align_up(sk + NEWHOPE_SK_PK);
    poly a;
    expander_load(&s->x, sigma, pk);
    sample_secret(&a, &s->x);
    store_secret(sk, &a, sigma);
    multiply_by_public(&a, s);
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++) {
        sample_transformed(&s->error, &s->x, NONCE_ERROR, i);
        plane_pack_sum(pk + i * PLANE_BYTES, &a.p[i], &s->error);
    }
}

typedef struct {
    scratch s;
    poly a;
} workspace;

static SEPARATE void transform_secret(workspace *w)
{
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++) {
        ntt_start(&w->a.p[i], w->s.planes[i].secret);
        ntt_finish(&w->a.p[i]);
    }
}

/* Each product overwrites the secret, so its lanes are kept and it is transformed twice. */
SEPARATE uint32_t encrypt_or_compare(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                     const uint8_t *coins, int compare, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    workspace w;
    expander_load(&w.s.x, coins, pk);
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++) {
        squeeze_noise(&w.s.x, NONCE_SECRET, i);
        memcpy(w.s.planes[i].secret, w.s.x.state.lane, sizeof w.s.planes[i].secret);
    }
    transform_secret(&w);
    multiply_by_packed(&w.a, pk, w.s.half);
    uint32_t differences = make_v(ct, compare, &w.a, message, &w.s.x);

    transform_secret(&w);
    multiply_by_public(&w.a, &w.s);
#pragma GCC unroll 1
    for (unsigned i = 0; i < PLANES; i++) {
        sample_transformed(&w.s.error, &w.s.x, NONCE_ERROR, i);
        differences |= make_u(ct, compare, i, &w.a.p[i], &w.s.error);
    }
    return differences;
}

SEPARATE void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                          scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION);
    workspace w;
    if (NEWHOPE_SHORT_SK) {
        sponge_load(w.s.x.seed, sk, 4);
        sample_secret(&w.a, &w.s.x);
    } else {
        poly_unpack(&w.a, sk);
    }
    /* cppcheck-suppress uninitvar ; the buffer is scratch, which the callee fills */
    multiply_by_packed(&w.a, ct, w.s.half);
    poly_inverse_ntt(&w.a);
    poly_decode(message, &w.a, ct + NEWHOPE_CT_V);
}
