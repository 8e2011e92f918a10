/* The encryption scheme: with `beta` NULL the paper's, and with a seed the KEM's. */
#include <string.h>

#include "pke.h"
#include "poly.h"

static int keypair(poly *p, poly *r2, const poly *a, const uint8_t *beta)
{
    poly r1;
    if (poly_noise(&r1, beta, 0) || poly_noise(r2, beta, 1))
        return CRYPTO_ERROR_RANDOM;
    poly_ntt(&r1);
    poly_ntt(r2);
    poly_add_product(&r1, -1, a, r2);
    *p = r1;
    return 0;
}

static int encrypt(poly c[2], const uint8_t *bits, const poly *a, const poly *p,
                   const uint8_t *beta)
{
    poly e[3];
    for (uint8_t k = 0; k < 3; k++) {
        if (poly_noise(&e[k], beta, k))
            return CRYPTO_ERROR_RANDOM;
    }
    for (unsigned i = 0; i < N; i++)
        e[2].c[i] = (int16_t)(e[2].c[i] + RINGLWE_HALF * bit_of(bits, i));
    for (unsigned k = 0; k < 3; k++)
        poly_ntt(&e[k]);
    poly_add_product(&e[1], 1, a, &e[0]);
    poly_add_product(&e[2], 1, p, &e[0]);
    c[0] = e[1];
    c[1] = e[2];
    return 0;
}

/* w = the message bits times RINGLWE_HALF, plus noise. */
static void unmask(poly *w, const poly c[2], const poly *r2)
{
    *w = c[1];
    poly_add_product(w, 1, &c[0], r2);
    poly_inverse_ntt(w);
}

int ringlwe_keypair(poly *p, poly *r2, const poly *a)
{
    return keypair(p, r2, a, NULL);
}

int ringlwe_encrypt(poly c[2], const uint8_t message[RINGLWE_PLAIN_BYTES], const poly *a,
                    const poly *p)
{
    return encrypt(c, message, a, p, NULL);
}

void ringlwe_decrypt(uint8_t message[RINGLWE_PLAIN_BYTES], const poly c[2], const poly *r2)
{
    poly w;
    unmask(&w, c, r2);
    memset(message, 0, RINGLWE_PLAIN_BYTES);
    for (unsigned i = 0; i < N; i++)
        message[i / 8] |= (uint8_t)((Q < 4 * w.c[i] && 4 * w.c[i] < 3 * Q) << i % 8);
}

/* The stack of the steps above, which hold noise and a source of it. */
#define HELPERS_STACK (4 * sizeof(poly) + SCRUB_HASH + 512)

void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *beta, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly a, p, r2;
    ringlwe_uniform(&a, pk + RINGLWE_POLY_BYTES);
    keypair(&p, &r2, &a, beta);
    poly_pack(pk, &p);
    poly_pack(sk, &r2);
}

void pke_encrypt(uint8_t *ct, const uint8_t *message, const uint8_t *beta, const uint8_t *pk,
                 scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly a, p, c[2];
    uint8_t coded[RINGLWE_PLAIN_BYTES];
    ringlwe_uniform(&a, pk + RINGLWE_POLY_BYTES);
    poly_unpack(&p, pk);
    spread(coded, message);
    encrypt(c, coded, &a, &p, beta);
    poly_pack(ct, &c[0]);
    poly_pack(ct + RINGLWE_POLY_BYTES, &c[1]);
}

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    poly c[2], r2, w;
    poly_unpack(&c[0], ct);
    poly_unpack(&c[1], ct + RINGLWE_POLY_BYTES);
    poly_unpack(&r2, sk);
    unmask(&w, c, &r2);
    gather(message, &w);
}
