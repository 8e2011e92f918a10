/* The exchange, step by step. */
#include "poly.h"

/* The stack of the deepest helpers, which hash into a buffer. */
#define HELPERS_STACK (SCRUB_HASH + 512)

int exchange_misaligned(const void *one, const void *other)
{
    (void)one, (void)other;
    return 0;
}

/* One side's message, a s + e, and its secret s. */
static void share(uint8_t *message, poly *s, const uint8_t *rho, const uint8_t *key,
                  scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly b, e;
    transformed_noise(s, key, 0);
    transformed_noise(&e, key, 1);
    poly_uniform(&b, rho);
    poly_multiply(&b, s);
    poly_add(&b, &e);
    poly_pack(message, &b, NEWHOPE_Q_BITS);
}

/* v = the other side's message times s, as coefficients. */
static void combine(poly *v, const uint8_t *message, const poly *s)
{
    poly_unpack(v, message, NEWHOPE_Q_BITS);
    poly_multiply(v, s);
    poly_inverse(v);
}

void exchange_secret(uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly s;
    transformed_noise(&s, sigma, 0);
    poly_pack(sk, &s, NEWHOPE_Q_BITS);
}

void exchange_offer(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    poly s;
    share(pk, &s, pk + NEWHOPE_POLY_BYTES, sigma, deepest);
    poly_pack(sk, &s, NEWHOPE_Q_BITS);
}

void exchange_accept(uint8_t *ct, agreed_bits *bits, const uint8_t *pk, const uint8_t *tau,
                     scrub_mark *deepest)
{
    poly t, v, e, c;
    share(ct, &t, pk + NEWHOPE_POLY_BYTES, tau, deepest);
    combine(&v, pk, &t);
    poly_noise(&e, tau, 2);
    poly_add(&v, &e);
    hint(&c, &v, tau);
    poly_pack(ct + NEWHOPE_POLY_BYTES, &c, 2);
    extract(bits, &v, &c);
}

void exchange_finish(agreed_bits *bits, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly s, v, c;
    poly_unpack(&s, sk, NEWHOPE_Q_BITS);
    combine(&v, ct, &s);
    poly_unpack(&c, ct + NEWHOPE_POLY_BYTES, 2);
    extract(bits, &v, &c);
}
