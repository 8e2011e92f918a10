/* The encryption scheme of NTRU LPRime. */
#include <stdbool.h>

#include "aes-publicinputs.h"
#include "aes.h"
#include "crypto_declassify.h"
#include "pke.h"
#include "poly.h"
#include "randombytes.h"

#define AES_STACK 256 /* below a public key schedule */

static const uint8_t nonce[AESCTR_NONCEBYTES] = {0};

/* Pack Round(w->factor * G), where G is the polynomial that the public seed stands for. */
static void multiply_base(uint8_t *out, workspace *w, const uint8_t *seed, scrub_mark *deepest)
{
    scrub_reach(deepest, AES_STACK > ROUTINE_STACK ? AES_STACK : ROUTINE_STACK);
    aes256ctx_publicinputs aes;
    aes256_ctr_keyexp_publicinputs(&aes, seed);
    aes256_ctr_publicinputs((uint8_t *)&w->random, (P + 3) / 4 * 16, nonce, &aes);
    uniform_from_coins(w);
    rq_multiply(&w->poly, &w->factor);
    rq_pack_rounded(out, &w->poly);
}

STAGE int pke_keypair(uint8_t pk[NTRUP_PK_BYTES], uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    workspace w;
    int failed = randombytes(pk, NTRUP_HASH_BYTES) || randombytes((uint8_t *)&w.random, 4 * P);
    if (!failed) {
        /* The seed is the first part of the public key. */
        crypto_declassify(pk, NTRUP_HASH_BYTES);
        short_from_coins(secret, &w.random);
        prepare_packed(&w, secret);
        multiply_base(pk + NTRUP_HASH_BYTES, &w, pk, deepest);
    }
    return failed;
}

int pke_random_message(uint8_t message[NTRUP_MESSAGE_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, 0);
    return randombytes(message, NTRUP_MESSAGE_BYTES);
}

/* The short polynomial that the message stands for. */
static void hash_to_short(uint8_t *out, workspace *w, const uint8_t *message, scrub_mark *deepest)
{
    scrub_reach(deepest, SHA512_STACK);
    struct __attribute__((may_alias)) {
        aes256ctx aes;
        uint8_t key[NTRUP_HASH_BYTES];
    } *s = (void *)&w->factor; /* which is not in use yet */
    prefixed_hash(s->key, HASH_SHORT, message, NTRUP_MESSAGE_BYTES);
    aes256_ctr_keyexp(&s->aes, s->key);
    aes256_ctr((uint8_t *)&w->random, sizeof w->random, nonce, &s->aes);
    short_from_coins(out, &w->random);
}

/* w->poly = the first 256 terms of rounded * small. w->factor may be `prepared` for it already. */
static void share(workspace *w, const uint8_t *rounded, const uint8_t *small, bool prepared)
{
#ifdef NTRUP_LEADING
    (void)prepared;
    rq_unpack_rounded(&w->poly, rounded);
    rq_multiply_leading(w, small);
#else
    if (!prepared)
        prepare_packed(w, small);
    rq_unpack_rounded(&w->poly, rounded);
    rq_multiply(&w->poly, &w->factor);
#endif
}

/* x / q modulo 1, in signed units of 2^-32, plus a quarter of 1 / q. For |x| < 2^16 the error is
 * under 2^15, less than that quarter: so the sign is that of the centred residue. */
static int32_t fraction(int32_t x)
{
    const uint32_t unit = (uint32_t)(((UINT64_C(1) << 32) + Q / 2) / Q);
    return (int32_t)((uint32_t)x * unit + unit / 4);
}

static uint32_t top_bits(int32_t x, uint32_t bit)
{
    int32_t centred = (int32_t)((int64_t)fraction(x + (int32_t)bit * NTRUP_HALF_Q) * Q >> 32);
    return (uint32_t)(NTRUP_TAU1 * centred + (NTRUP_TAU1 * NTRUP_TAU0 + (1 << 14))) >> 15;
}

STAGE void pke_encrypt(uint8_t body[NTRUP_BODY_BYTES], const uint8_t message[NTRUP_MESSAGE_BYTES],
                       const uint8_t pk[NTRUP_PK_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    workspace w;
    uint8_t b[NTRUP_SMALL_BYTES];
    hash_to_short(b, &w, message, deepest);
    prepare_packed(&w, b);
    multiply_base(body, &w, pk, deepest);
    share(&w, pk + NTRUP_HASH_BYTES, b, true);
    loose_word *tops = (loose_word *)(body + NTRUP_ROUNDED_BYTES);
    for (unsigned i = 0; i < NTRUP_MESSAGE_BYTES; i++) {
        uint32_t word = 0;
#pragma GCC unroll 8
        for (unsigned k = 0; k < 8; k++)
            word |= top_bits(w.poly.c[8 * i + k], message[i] >> k & 1) << 4 * k;
        tops[i] = word;
    }
}

STAGE void pke_decrypt(uint8_t message[NTRUP_MESSAGE_BYTES], const uint8_t body[NTRUP_BODY_BYTES],
                       const uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    scrub_reach(deepest, ROUTINE_STACK);
    workspace w;
    share(&w, body, secret, false);
    const loose_word *tops = (const loose_word *)(body + NTRUP_ROUNDED_BYTES);
    for (unsigned i = 0; i < NTRUP_MESSAGE_BYTES; i++) {
        uint32_t word = tops[i], byte = 0;
#pragma GCC unroll 8
        for (unsigned k = 0; k < 8; k++) {
            int32_t level = NTRUP_TAU3 * (int32_t)(word >> 4 * k & 15) - NTRUP_TAU2;
            byte |= (uint32_t)fraction(level - w.poly.c[8 * i + k] + 4 * NTRUP_W + 1) >> 31 << k;
        }
        message[i] = (uint8_t)byte;
    }
}
