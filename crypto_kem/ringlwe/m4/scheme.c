/* The plain scheme and the KEM's form of it, on the tuned kernels. */
#include <string.h>

#include "fips202.h"
#include "pke.h"
#include "poly.h"
#include "randombytes.h"
#include "sponge.h"

/* The KEM wipes what it leaves. The plain scheme does not: it would cost them 3 to 6%. */
#define SAMPLING_STACK (sizeof(seeded_source) + SCRUB_PERMUTATION + 256)

typedef struct {
    word_source source;
    uint32_t words[RINGLWE_DRAW_BYTES / 4];
} random_source;

typedef struct {
    word_source source;
    sponge state;
    uint32_t words[SHAKE256_RATE / 4];
} seeded_source;

static int draw(word_source *source)
{
    uint32_t *words = ((random_source *)source)->words;
    source->next = words;
    source->end = words + RINGLWE_DRAW_BYTES / 4;
    return randombytes((uint8_t *)words, RINGLWE_DRAW_BYTES) ? CRYPTO_ERROR_RANDOM : 0;
}

static int squeeze(word_source *source)
{
    seeded_source *s = (seeded_source *)source;
    if (source->end)
        sponge_permute(&s->state, SPONGE_ALL);
    sponge_read((uint8_t *)s->words, s->state.lane, SPONGE_SHAKE256_LANES);
    source->next = s->words;
    source->end = s->words + SHAKE256_RATE / 4;
    return 0;
}

int ringlwe_noise(poly *e)
{
    random_source s;
    s.source = (word_source){.refill = draw};
    int status = poly_gaussian(e, &s.source);
    if (status)
        memset(e, 0, sizeof *e);
    return status;
}

/* e[k] = the noise of beta and nonce k, for each k below count. */
__attribute__((noinline)) static void seeded_noise(poly *e, unsigned count, const uint8_t *beta)
{
    seeded_source s;
    sponge_lane seed[4];
    sponge_load(seed, beta, 4);
    for (unsigned k = 0; k < count; k++) {
        s.source = (word_source){.refill = squeeze};
        sponge_start256(&s.state, seed, SPONGE_NONCE1(k), SPONGE_ALL);
        poly_gaussian(&e[k], &s.source);
    }
}

void ringlwe_uniform(poly *a, const uint8_t seed[RINGLWE_SEED_BYTES])
{
    sponge state;
    uint16_t block[SHAKE128_RATE / 2];
    int16_t *out = a->c;
    sponge_load(state.lane, seed, 4);
    sponge_start128(&state, state.lane, SPONGE_NONCE0, SPONGE_ALL);
    for (;; sponge_permute(&state, SPONGE_ALL)) {
        sponge_read((uint8_t *)block, state.lane, SPONGE_SHAKE128_LANES);
#pragma GCC unroll 4
        for (unsigned i = 0; i < SHAKE128_RATE / 2; i++) {
            unsigned value = block[i] % (1u << RINGLWE_BITS);
            if (value < RINGLWE_Q) {
                *out++ = (int16_t)value;
                if (out == a->c + RINGLWE_N)
                    return;
            }
        }
    }
}

int ringlwe_keypair(poly *p, poly *r2, const poly *a)
{
    poly noise; /* the noise r1 waits in r2 */
    if (ringlwe_noise(r2) || ringlwe_noise(&noise)) {
        memset(r2, 0, sizeof *r2);
        return CRYPTO_ERROR_RANDOM;
    }
    poly_ntt(p, r2);
    poly_ntt(r2, &noise);
    poly_freeze(r2);
    poly_multiply_subtract(p, a, r2, p);
    return 0;
}

int ringlwe_encrypt(poly c[2], const uint8_t message[RINGLWE_PLAIN_BYTES], const poly *a,
                    const poly *p)
{
    poly e[3], hat[3];
    if (ringlwe_noise(&e[0]) || ringlwe_noise(&e[1]) || ringlwe_noise(&e[2]))
        return CRYPTO_ERROR_RANDOM;
    poly_add_bits(&e[2], message);
    poly_ntt3(hat, e);
    poly_multiply_add(&c[0], a, &hat[0], &hat[1]);
    poly_multiply_add(&c[1], p, &hat[0], &hat[2]);
    return 0;
}

void ringlwe_decrypt(uint8_t message[RINGLWE_PLAIN_BYTES], const poly c[2], const poly *r2)
{
    poly hat, w;
    poly_multiply_add_small(&hat, &c[0], r2, &c[1]);
    poly_inverse_ntt(&w, &hat);
    poly_to_bits(message, &w);
}

void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *beta, scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    poly r[3];
    poly *r1 = &r[2], *r2 = &r[0], *a = &r[1];
    seeded_noise(r, 2, beta);
    poly_ntt(r1, &r[0]);
    poly_ntt(r2, &r[1]);
    poly_freeze(r2);
    poly_pack(sk, r2);
    ringlwe_uniform(a, pk + RINGLWE_POLY_BYTES);
    poly_multiply_subtract(a, a, r2, r1);
    poly_pack(pk, a);
}

void pke_encrypt(uint8_t *ct, const uint8_t *message, const uint8_t *beta, const uint8_t *pk,
                 scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    poly e[3], hat[3];
    uint8_t coded[RINGLWE_PLAIN_BYTES];
    seeded_noise(e, 3, beta);
    spread(coded, message);
    poly_add_bits(&e[2], coded);
    poly_ntt3(hat, e);
    ringlwe_uniform(&e[0], pk + RINGLWE_POLY_BYTES);
    poly_unpack(&e[1], pk);
    for (unsigned k = 0; k < 2; k++) {
        poly_multiply_add(&e[k], &e[k], &hat[0], &hat[k + 1]);
        poly_pack(ct + k * RINGLWE_POLY_BYTES, &e[k]);
    }
}

void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_HASH);
    poly c[2], r2;
    poly_unpack(&c[0], ct);
    poly_unpack(&c[1], ct + RINGLWE_POLY_BYTES);
    poly_unpack(&r2, sk);
    poly_multiply_add_small(&c[0], &c[0], &r2, &c[1]);
    poly_inverse_ntt(&c[1], &c[0]);
    gather(message, &c[1]);
}
