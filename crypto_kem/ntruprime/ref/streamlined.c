/* The encryption scheme of Streamlined NTRU Prime. */
#include "crypto_declassify.h"
#include "ct.h"
#include "pke.h"
#include "poly.h"
#include "randombytes.h"

static int random_short(poly *a, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    coins random;
    int failed = randombytes(random.bytes, sizeof random.bytes);
    if (!failed)
        poly_fixed_weight(a, &random);
    return failed;
}

/* A small g, and its inverse modulo 3. */
static int random_unit(poly *g, poly *inverse, scrub_mark *deepest)
{
    scrub_reach(deepest, INVERSION_STACK);
    coins random;
    uint32_t invertible = 0;
    while (!invertible && !randombytes(random.bytes, sizeof random.bytes)) {
        poly_ternary(g, &random);
        *inverse = *g;
        invertible = poly_invert(inverse, MOD_3);

        /* A g with no inverse is thrown away, and says nothing about the next. */
        crypto_declassify(&invertible, sizeof invertible);
    }
    return !invertible;
}

int pke_keypair(uint8_t pk[NTRUP_PK_BYTES], uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    scrub_reach(deepest, INVERSION_STACK);
    struct {
        poly f, g, v, h;
    } s;
    int failed = random_unit(&s.g, &s.v, deepest) || random_short(&s.f, deepest);
    if (!failed) {
        pack_small(secret, &s.f);
        pack_small(secret + NTRUP_SMALL_BYTES, &s.v);
        poly_scale(&s.f, 3, MOD_Q);
        poly_invert(&s.f, MOD_Q); /* R/q is a field */
        poly_multiply(&s.h, &s.f, &s.g, MOD_Q);
        pack_full(pk, &s.h);
    }
    return failed;
}

int pke_random_message(uint8_t message[NTRUP_MESSAGE_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly r;
    int failed = random_short(&r, deepest);
    if (!failed)
        pack_small(message, &r);
    return failed;
}

void pke_encrypt(uint8_t body[NTRUP_BODY_BYTES], const uint8_t message[NTRUP_MESSAGE_BYTES],
                 const uint8_t pk[NTRUP_PK_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        poly r, h, c;
    } s;
    unpack_small(&s.r, message);
    unpack_full(&s.h, pk);
    poly_multiply(&s.c, &s.h, &s.r, MOD_Q);
    poly_round(&s.c);
    pack_rounded(body, &s.c);
}

/* Replace r by w ones, unless it has weight w. */
static void enforce_weight(poly *r)
{
    uint32_t weight = 0;
    for (int i = 0; i < P; i++)
        weight += (uint32_t)r->c[i] & 1;
    int32_t wrong = -(int32_t)ct_nonzero(weight - NTRUP_W);
    for (int i = 0; i < P; i++)
        r->c[i] = (int16_t)((r->c[i] & ~wrong) | ((i < NTRUP_W) & wrong));
}

void pke_decrypt(uint8_t message[NTRUP_MESSAGE_BYTES], const uint8_t body[NTRUP_BODY_BYTES],
                 const uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        poly f, v, c, e, r;
    } s;
    unpack_small(&s.f, secret);
    unpack_small(&s.v, secret + NTRUP_SMALL_BYTES);
    unpack_rounded(&s.c, body);
    poly_multiply(&s.e, &s.c, &s.f, MOD_Q);
    poly_scale(&s.e, 3, MOD_Q);
    poly_scale(&s.e, 1, MOD_3);
    poly_multiply(&s.r, &s.e, &s.v, MOD_3);
    enforce_weight(&s.r);
    pack_small(message, &s.r);
}
