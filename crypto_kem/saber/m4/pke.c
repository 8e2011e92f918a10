/* The encryption scheme on the Cortex-M4. The matrix is never stored: each entry is squeezed,
 * multiplied and forgotten. Re-encryption is compared a polynomial at a time. */
#include "pke.h"

#include "ct.h"
#include "stream.h"

/* The stream gives the transpose by columns, so all the sums grow together and one secret at a time
 * is enough. The last sum borrows the rest of sk, where there is room for it. */
#define BORROWED (SABER_SK_BYTES - SABER_SK_PK >= sizeof(poly) + 3)

void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, RING_STACK);
    struct {
        poly s, own[SABER_L - BORROWED];
    } secrets;
    uint8_t *entry = word_aligned(pk); /* b is written last */
    stream x;

    poly *sums[SABER_L];
    for (size_t j = 0; j < SABER_L - BORROWED; j++)
        sums[j] = &secrets.own[j];
    if (BORROWED)
        sums[SABER_L - 1] = (poly *)word_aligned(sk + SABER_SK_PK);

    stream_start(&x, coins, SABER_L * SECRET_LANES);
    for (size_t i = 0; i < SABER_L; i++)
        fields_pack(sk + i * SABER_Q_BYTES, next_secret((sampling *)sums[0], &x));

    stream_start(&x, pk + SABER_PK_SEED, SABER_L * SABER_L * ENTRY_LANES);
#pragma GCC unroll 1
    for (size_t i = 0; i < SABER_L; i++) {
        secret_from_key(&secrets.s, sk + i * SABER_Q_BYTES);
        for (size_t j = 0; j < SABER_L; j++) {
            next_entry(entry, &x);
            multiply_q(sums[j], entry, &secrets.s, i == 0);
        }
    }
    for (size_t j = 0; j < SABER_L; j++)
        finish_round(pk + j * SABER_P_BYTES, sums[j]);
}

/* Write the ciphertext to `out` or, if that is NULL, return whether it differs from `expected`. */
static uint32_t encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *pk,
                        const uint8_t *message, const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, RING_STACK);
    struct {
        poly s[SABER_L], sum;
        uint8_t bytes[SABER_Q_BYTES]; /* an entry, or a piece of ciphertext to compare */
    } w;
    uint32_t differs = 0;
    stream x;

    stream_start(&x, coins, SABER_L * SECRET_LANES);
    for (size_t j = 0; j < SABER_L; j++)
        secret_from_fields(&w.s[j], next_secret((sampling *)&w.sum, &x));

    stream_start(&x, pk + SABER_PK_SEED, SABER_L * SABER_L * ENTRY_LANES);
#pragma GCC unroll 1
    for (size_t at = 0; at < SABER_CT_C; at += SABER_P_BYTES) {
        for (size_t j = 0; j < SABER_L; j++) {
            next_entry(w.bytes, &x);
            multiply_q(&w.sum, w.bytes, &w.s[j], j == 0);
        }
        finish_round(out ? out + at : w.bytes, &w.sum);
        if (!out)
            differs |= ct_differs(w.bytes, expected + at, SABER_P_BYTES);
    }

    for (size_t j = 0; j < SABER_L; j++)
        multiply_p(&w.sum, pk + j * SABER_P_BYTES, &w.s[j], j == 0);
    finish_encrypt(out ? out + SABER_CT_C : w.bytes, &w.sum, message);
    if (!out)
        differs |= ct_differs(w.bytes, expected + SABER_CT_C, SABER_T_BYTES);

    return differs;
}

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    encrypt(ct, NULL, pk, message, coins, deepest);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    return encrypt(NULL, ct, pk, message, coins, deepest);
}

/* Not inlined, so that its frame is gone before re-encryption makes a larger one. */
__attribute__((noinline)) void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                                           scrub_mark *deepest)
{
    scrub_reach(deepest, RING_STACK);
    struct {
        poly s, sum;
    } w;
    for (size_t j = 0; j < SABER_L; j++) {
        secret_from_key(&w.s, sk + j * SABER_Q_BYTES);
        multiply_p(&w.sum, ct + j * SABER_P_BYTES, &w.s, j == 0);
    }
    finish_decrypt(message, &w.sum, ct + SABER_CT_C);
}
