/* The encryption scheme of NTRU LPRime. */
#include "aes.h"
#include "pke.h"
#include "poly.h"
#include "randombytes.h"

static void expand(coins *out, const uint8_t key[AES256_KEYBYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    static const uint8_t nonce[AESCTR_NONCEBYTES] = {0};
    aes256ctx aes;
    aes256_ctr_keyexp(&aes, key);
    aes256_ctr(out->bytes, sizeof out->bytes, nonce, &aes);
}

/* Pack Round(small * G), where G is the polynomial that the seed stands for. */
static void multiply_base(uint8_t *out, const poly *small, const uint8_t *seed, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    coins stream;
    poly base, product;
    expand(&stream, seed, deepest);
    poly_uniform(&base, &stream);
    poly_multiply(&product, &base, small, MOD_Q);
    poly_round(&product);
    pack_rounded(out, &product);
}

int pke_keypair(uint8_t pk[NTRUP_PK_BYTES], uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        coins random;
        poly a;
    } s;
    int failed = randombytes(pk, NTRUP_HASH_BYTES) || randombytes(s.random.bytes, 4 * P);
    if (!failed) {
        poly_fixed_weight(&s.a, &s.random);
        pack_small(secret, &s.a);
        multiply_base(pk + NTRUP_HASH_BYTES, &s.a, pk, deepest);
    }
    return failed;
}

int pke_random_message(uint8_t message[NTRUP_MESSAGE_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    return randombytes(message, NTRUP_MESSAGE_BYTES);
}

void pke_encrypt(uint8_t body[NTRUP_BODY_BYTES], const uint8_t message[NTRUP_MESSAGE_BYTES],
                 const uint8_t pk[NTRUP_PK_BYTES], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        uint8_t key[NTRUP_HASH_BYTES];
        coins stream;
        poly b, a, shared;
    } s;
    prefixed_hash(s.key, HASH_SHORT, message, NTRUP_MESSAGE_BYTES);
    expand(&s.stream, s.key, deepest);
    poly_fixed_weight(&s.b, &s.stream);
    multiply_base(body, &s.b, pk, deepest);

    unpack_rounded(&s.a, pk + NTRUP_HASH_BYTES);
    poly_multiply(&s.shared, &s.a, &s.b, MOD_Q);
    uint8_t *tops = body + NTRUP_ROUNDED_BYTES;
    for (int j = 0; j < NTRUP_MESSAGE_BITS; j++) {
        int32_t bit = message[j / 8] >> j % 8 & 1;
        int32_t x = centred(s.shared.c[j] + bit * NTRUP_HALF_Q, MOD_Q);
        int32_t top = (NTRUP_TAU1 * (x + NTRUP_TAU0) + (1 << 14)) >> 15;
        tops[j / 2] = (uint8_t)(j % 2 ? tops[j / 2] | top << 4 : top);
    }
}

void pke_decrypt(uint8_t message[NTRUP_MESSAGE_BYTES], const uint8_t body[NTRUP_BODY_BYTES],
                 const uint8_t secret[NTRUP_SK_PK], scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        poly a, b, shared;
    } s;
    unpack_small(&s.a, secret);
    unpack_rounded(&s.b, body);
    poly_multiply(&s.shared, &s.b, &s.a, MOD_Q);
    const uint8_t *tops = body + NTRUP_ROUNDED_BYTES;
    for (int j = 0; j < NTRUP_MESSAGE_BITS; j++) {
        int32_t top = tops[j / 2] >> 4 * (j % 2) & 15;
        int32_t x = NTRUP_TAU3 * top - NTRUP_TAU2 - s.shared.c[j] + 4 * NTRUP_W + 1;
        uint32_t bit = (uint32_t)centred(x, MOD_Q) >> 31;
        message[j / 8] = (uint8_t)(j % 8 ? message[j / 8] | bit << j % 8 : bit);
    }
}
