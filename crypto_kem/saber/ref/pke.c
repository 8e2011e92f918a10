/* The encryption scheme, step by step as specified. */
#include "pke.h"

#include <stddef.h>

#include "ct.h"
#include "fips202.h"
#include "poly.h"

typedef struct {
    poly entry[SABER_L];
} vector;

static void sample_secret(vector *s, const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    uint8_t stream[SABER_L][SABER_POLY_BYTES(SABER_MU)];
    shake128((uint8_t *)stream, sizeof stream, coins, SABER_SEED_BYTES);
    for (size_t i = 0; i < SABER_L; i++)
        poly_binomial(&s->entry[i], stream[i]);
}

/* Write A s, or A^T s, rounded from q to p. */
static void rounded_product(uint8_t *out, const uint8_t *seed, const vector *s, int transposed,
                            scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    uint8_t matrix[SABER_L][SABER_L][SABER_Q_BYTES];
    shake128((uint8_t *)matrix, sizeof matrix, seed, SABER_SEED_BYTES);
    for (size_t i = 0; i < SABER_L; i++) {
        poly a, sum = {{0}};
        for (size_t j = 0; j < SABER_L; j++) {
            poly_unpack(&a, transposed ? matrix[j][i] : matrix[i][j], SABER_EQ);
            poly_multiply_add(&sum, &a, &s->entry[j]);
        }
        poly_round(&sum, SABER_H1, SABER_EQ - SABER_EP);
        poly_pack(out + i * SABER_P_BYTES, &sum, SABER_EP);
    }
}

/* Write the top `out_bits` bits of (b^T s + offset - (p / 2^in_bits) in) mod p, for a packed b.
 * This hides a message, and also recovers it. */
static void exchange(uint8_t *out, unsigned out_bits, const uint8_t *in, unsigned in_bits,
                     const uint8_t *b, const vector *s, unsigned offset, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    poly a, sum = {{0}};
    for (size_t j = 0; j < SABER_L; j++) {
        poly_unpack(&a, b + j * SABER_P_BYTES, SABER_EP);
        poly_multiply_add(&sum, &a, &s->entry[j]);
    }
    poly_unpack(&a, in, in_bits);
    poly_subtract_shifted(&sum, &a, SABER_EP - in_bits);
    poly_round(&sum, offset, SABER_EP - out_bits);
    poly_pack(out, &sum, out_bits);
}

void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins, scrub_mark *deepest)
{
    vector s;
    sample_secret(&s, coins, deepest);
    rounded_product(pk, pk + SABER_PK_SEED, &s, 1, deepest);
    for (size_t i = 0; i < SABER_L; i++)
        poly_pack(sk + i * SABER_Q_BYTES, &s.entry[i], SABER_EQ);
}

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    vector s;
    sample_secret(&s, coins, deepest);
    rounded_product(ct, pk + SABER_PK_SEED, &s, 0, deepest);
    exchange(ct + SABER_CT_C, SABER_ET, message, 1, pk, &s, SABER_H1, deepest);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    uint8_t again[SABER_CT_BYTES];
    pke_encrypt(again, pk, message, coins, deepest);
    uint32_t differs = ct_differs(again, ct, sizeof again);
    return differs;
}

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    vector s;
    for (size_t i = 0; i < SABER_L; i++)
        poly_unpack(&s.entry[i], sk + i * SABER_Q_BYTES, SABER_EQ);
    exchange(message, 1, ct + SABER_CT_C, SABER_ET, ct, &s, SABER_H2, deepest);
}
