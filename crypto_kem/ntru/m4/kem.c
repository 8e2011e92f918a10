/* The KEM. The output buffers hold small polynomials until their real contents are ready. */
#include <string.h>

#include "api.h"
#include "mod3.h"
#include "poly.h"
#include "randombytes.h"
#include "scrub.h"
#include "sponge.h"
#include "words.h"

#define N NTRU_N
#define MESSAGE_BYTES (2 * NTRU_TERNARY_BYTES)

/* The stack below a function that has two polynomials. A product lies deepest. */
#define HELPERS_STACK (POLY_MULTIPLY_STACK + 16)
#define INVERT_FRAME 48

OWN_FRAME static void pack_with_inverse(uint8_t *sk, const int8_t *f)
{
    __attribute__((aligned(4))) int8_t inverse[SMALL_BYTES];
    ternary_pack(sk, f);
    mod3_invert_cyclic(inverse, f, N);
    ternary_reduce_phi(inverse);
    ternary_pack(sk + NTRU_SK_F_INVERSE, inverse);
}

/* out = -3 g, or for HRSS -3 (x - 1) g. The sign is for pack_quotients. g may be out->room[1]. */
static void scale_g(poly *out, const int8_t *g)
{
    uint32_t before = 0;
    for (int i = 0; i < SMALL_BYTES; i += 4) {
        uint32_t word = load_word(g + i);
        uint32_t once = NTRU_HRSS ? __usub8(word, word << 8 | before >> 24) : __usub8(0, word);
        store_word(out->room[1] + i, __uadd8(once, __uadd8(once, once)));
        before = word;
    }
    poly_from_small(out, out->room[1]);
}

/* One inverse, v = -1 / (g f), gives both h = -v g g and 1/h = -v f f. Each negation comes free
 * with a reduction modulo Phi. On entry g is in h and f in h_inverse; h then keeps g f, and v. */
OWN_FRAME static void pack_quotients(uint8_t *h, uint8_t *h_inverse, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK + INVERT_FRAME);
    const int8_t *f = (const int8_t *)h_inverse;
    uint8_t packed_g[NTRU_TERNARY_BYTES];
    poly v, t;
    ternary_pack(packed_g, (const int8_t *)h);
    scale_g(&v, (const int8_t *)h);
    poly_from_small(&t, f);
    poly_multiply(t.c, v.c);
    poly_pack(h, &t);
    poly_invert(&v, &t, h);

    poly_from_small(&t, f);
    poly_multiply(t.c, v.c);
    poly_subtract_from(&v, 0);
    poly_pack(h, &v);
    poly_from_small(&v, f);
    poly_multiply(t.c, v.c);
    poly_subtract_from(&t, 0);
    poly_pack(h_inverse, &t);

    ternary_unpack(t.room[1], packed_g);
    scale_g(&t, t.room[1]);
    poly_unpack(&v, h);
    v.c[N - 1] = 0;
    poly_multiply(v.c, t.c);
    poly_multiply(v.c, t.c);
    poly_pack(h, &v);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    int8_t *f = (int8_t *)sk + NTRU_SK_H_INVERSE, *g = (int8_t *)pk;
    int failed = sample_pair(f, g) || randombytes(sk + NTRU_SK_Z, NTRU_Z_BYTES);
    if (failed) {
        ct_wipe(pk, CRYPTO_PUBLICKEYBYTES);
        ct_wipe(sk, CRYPTO_SECRETKEYBYTES);
    } else {
        if (NTRU_HRSS) {
            sample_make_plus(f);
            sample_make_plus(g);
        }
        pack_with_inverse(sk, f);
        pack_quotients(pk, sk + NTRU_SK_H_INVERSE, deepest);
    }
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

OWN_FRAME static void hash_message(uint8_t *ss, const int8_t *r, const int8_t *m)
{
    __attribute__((aligned(4))) uint8_t message[MESSAGE_BYTES];
    sponge s;
    ternary_pack(message, r);
    ternary_pack(message + NTRU_TERNARY_BYTES, m);
    sponge_hash(&s, SPONGE_SHA3_256, message, sizeof message, NTRU_SS_BYTES / 8);
    sponge_read(ss, s.lane, NTRU_SS_BYTES / 8);
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly c, h;
    int8_t *r = c.room[1], *m = (int8_t *)ct;
    if (sample_pair(r, m))
        return CRYPTO_ERROR_RANDOM;
    hash_message(ss, r, m);
    poly_from_small(&c, r);
    poly_unpack(&h, pk);
    poly_multiply(c.c, h.c);
    if (NTRU_HRSS)
        ternary_lift(m);
    poly_add_small(&c, m);
    poly_pack(ct, &c);
    return 0;
}

/* ss = H(z | ct) if `invalid` is 1, else H(message). The message is the shorter, so its blocks
 * can take the place of the other's last ones, on a cleared state: one pass serves both. */
OWN_FRAME static void hash_either(uint8_t *ss, const uint8_t *message, const uint8_t *z,
                                  const uint8_t *ct, uint32_t invalid)
{
    enum {
        RATE = SPONGE_RATE(SPONGE_SHA3_256),
        SHARED = (MESSAGE_BYTES / RATE + 1) * RATE,
        CT_HEAD = ((NTRU_Z_BYTES + NTRU_POLY_BYTES) / RATE + 1) * RATE - SHARED - NTRU_Z_BYTES,
        CT_TAIL = NTRU_POLY_BYTES - CT_HEAD,
    };
    sponge s;
    sponge_clear(&s);
    size_t at = sponge_absorb(&s, SPONGE_SHA3_256, z, NTRU_Z_BYTES, 0);
    sponge_absorb(&s, SPONGE_SHA3_256, ct, CT_HEAD, at);
    uint32_t keep = ct_barrier(-invalid);
    for (int i = 0; i < SPONGE_ALL; i++) {
        s.lane[i].even &= keep;
        s.lane[i].odd &= keep;
    }

    __attribute__((aligned(4))) uint8_t blocks[SHARED];
    ct_wipe(blocks, sizeof blocks);
    for (int i = 0; i < MESSAGE_BYTES; i += 4)
        store_word(blocks + i, load_word(message + i) & ~keep);
    blocks[MESSAGE_BYTES] = SPONGE_PAD_SHA3 & ~keep;
    ct_select(blocks, ct + CT_HEAD, CT_TAIL, invalid);
    blocks[CT_TAIL] |= SPONGE_PAD_SHA3 & keep;
    blocks[SHARED - 1] |= 0x80;
    for (int i = 0; i < SHARED; i += RATE) {
        sponge_add(s.lane, blocks + i, RATE / 8);
        sponge_permute(&s, i + RATE < SHARED ? SPONGE_ALL : NTRU_SS_BYTES / 8);
    }
    sponge_read(ss, s.lane, NTRU_SS_BYTES / 8);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly c, t;
    __attribute__((aligned(4))) uint8_t message[MESSAGE_BYTES];
    int8_t *small = t.room[0], *key = t.room[1];
    uint32_t wrong = (uint32_t)ct[NTRU_POLY_BYTES - 1] >> (8 - NTRU_SPARE_BITS);

    /* m = (c f modulo q) / f modulo 3 */
    poly_unpack(&c, ct);
    ternary_unpack(key, sk);
    poly_from_small(&t, key);
    poly_multiply(t.c, c.c);
    small_from_poly(small, &t);
    ternary_unpack(key, sk + NTRU_SK_F_INVERSE);
    mod3_multiply_cyclic(small, small, key, N);
    ternary_reduce_phi(small);
    ternary_pack(message + NTRU_TERNARY_BYTES, small);
    if (NTRU_HRSS)
        ternary_lift(small);
    else
        wrong |= ternary_weight_error(small);

    /* r = (c - lift(m)) / h */
    poly_subtract_small(&c, small);
    poly_unpack(&t, sk + NTRU_SK_H_INVERSE);
    t.c[N - 1] = 0;
    poly_multiply(t.c, c.c);
    wrong |= ternary_from_poly(small, &t);
    ternary_pack(message, small);

    hash_either(ss, message, sk + NTRU_SK_Z, ct, ct_nonzero(wrong));
    return 0;
}

#include "crypto_kem_entries.h"
