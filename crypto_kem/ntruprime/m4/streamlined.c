/* The encryption scheme of Streamlined NTRU Prime. */
#include "crypto_declassify.h"
#include "ct.h"
#include "invert.h"
#include "mod3.h"
#include "pke.h"
#include "poly.h"
#include "randombytes.h"

/* The inverse lands where the product needs it, at the start of the workspace. */
typedef union {
    rq_inversion inversion;
    struct {
        workspace w;
        small_poly g;
    };
} division;

/* At most. */
#define MOD3_MULTIPLY_STACK (8 * NTRUP_PADDED + 32)
#define MOD3_INVERT_STACK (3 * NTRUP_PADDED)

STAGE int pke_random_message(uint8_t message[NTRUP_MESSAGE_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    coins random;
    int failed = randombytes((uint8_t *)&random, 4 * P);
    if (!failed)
        short_from_coins(message, &random);
    return failed;
}

/* A small g and its inverse modulo 3, both packed. */
static STAGE int random_unit(uint8_t *g, uint8_t *inverse, scrub_mark *deepest)
{
    scrub_reach(deepest, MOD3_INVERT_STACK);
    struct {
        coins random;
        small_poly g;
    } s;
    uint32_t invertible = 0;
    while (!invertible && !randombytes((uint8_t *)&s.random, 4 * P)) {
        small_from_coins(&s.g, &s.random);
        small_pack(g, &s.g);
        invertible = mod3_invert(s.g.c, s.g.c, P);
        small_pack(inverse, &s.g);

        /* A g with no inverse is thrown away, and says nothing about the next. */
        crypto_declassify(&invertible, sizeof invertible);
    }
    return !invertible;
}

/* pk = g / 3f. */
static STAGE void divide(uint8_t *pk, const uint8_t *g, const uint8_t *f, scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    division s;
    rq_invert_triple(&s.inversion, f);
    small_unpack(&s.g, g);
    rq_prepare(&s.w.factor, &s.g);
    rq_multiply(&s.w.poly, &s.w.factor);
    rq_pack(pk, &s.w.poly);
}

STAGE int pke_keypair(uint8_t pk[NTRUP_PK_BYTES], uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    uint8_t g[NTRUP_SMALL_BYTES];
    int failed =
        random_unit(g, secret + NTRUP_SMALL_BYTES, deepest) || pke_random_message(secret, deepest);
    if (!failed)
        divide(pk, g, secret, deepest);
    return failed;
}

STAGE void pke_encrypt(uint8_t body[NTRUP_BODY_BYTES], const uint8_t message[NTRUP_MESSAGE_BYTES],
                       const uint8_t pk[NTRUP_PK_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    workspace w;
    prepare_packed(&w, message);
    rq_unpack(&w.poly, pk);
    rq_multiply(&w.poly, &w.factor);
    rq_pack_rounded(body, &w.poly);
}

/* e = 3 f c, centred modulo q and then modulo 3. */
static STAGE void noise_times_g(small_poly *e, const uint8_t *body, const uint8_t *f,
                                scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    workspace w;
    prepare_packed(&w, f);
    rq_unpack_rounded(&w.poly, body);
    rq_multiply(&w.poly, &w.factor);
    small_from_triple(e, &w.poly);
}

/* Replace a packed r by w ones, unless it has weight w. A nonzero coefficient is an even field. */
static void enforce_weight(uint8_t *r)
{
    uint32_t zeros = 0;
    for (unsigned i = 0; i < NTRUP_SMALL_BYTES; i += 4) {
        uint32_t word = 0;
        if (i + 4 <= NTRUP_SMALL_BYTES)
            word = *(const loose_word *)(r + i);
        else
            __builtin_memcpy(&word, r + i, NTRUP_SMALL_BYTES % 4);
        word = (word & 0x11111111) + (word >> 2 & 0x11111111);
        zeros += ((word + (word >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
    }

    uint8_t ones[NTRUP_SMALL_BYTES];
    __builtin_memset(ones, 0xAA, NTRUP_W / 4);
    __builtin_memset(ones + NTRUP_W / 4, 0x55, P / 4 - NTRUP_W / 4);
    ones[NTRUP_W / 4] += 0x55 & ((1 << 2 * (NTRUP_W % 4)) - 1);
    ones[P / 4] = 1;
    ct_select(r, ones, sizeof ones, ct_nonzero(zeros - (P - NTRUP_W)));
}

static STAGE void divide_by_g(uint8_t *r, small_poly *e, const uint8_t *inverse,
                              scrub_mark *deepest)
{
    scrub_reach(deepest, MOD3_MULTIPLY_STACK);
    small_poly v;
    small_unpack(&v, inverse);
    mod3_multiply(e->c, e->c, v.c, P);
    small_pack(r, e);
}

STAGE void pke_decrypt(uint8_t message[NTRUP_MESSAGE_BYTES], const uint8_t body[NTRUP_BODY_BYTES],
                       const uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    small_poly e;
    noise_times_g(&e, body, secret, deepest);
    divide_by_g(message, &e, secret + NTRUP_SMALL_BYTES, deepest);
    enforce_weight(message);
}
