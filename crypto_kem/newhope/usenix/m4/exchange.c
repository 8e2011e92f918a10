/* The exchange with two polynomials on the stack. */
#include "chacha20.h"
#include "parts.h"

/* How deep below a step's own frame secrets may lie. */
#define SAMPLING_STACK (SCRUB_PERMUTATION + 632)
#define ARITHMETIC_STACK 128

#define COUNTER 12

int exchange_misaligned(const void *one, const void *other)
{
    (void)one, (void)other;
    return 0;
}

/* Samples 64 * block and on, which are those of ChaCha20's blocks 4 * block and on. */
static MERGED void noise_block(int8_t out[64], chacha20 *stream, unsigned block)
{
    uint32_t words[64];
    stream->word[COUNTER] = 4 * block;
    chacha20_blocks(words, stream, 4);
    noise_from_words(out, words);
}

SEPARATE void transformed_noise(poly *e, const uint8_t *key, unsigned nonce)
{
    chacha20 stream;
    noise_pair pair;
    chacha20_start(&stream, key, nonce);
#pragma GCC unroll 1
    for (unsigned i = 0; i < PAIRS; i++) {
        noise_block((int8_t *)&pair, &stream, i);
        noise_block((int8_t *)&pair + 64, &stream, i + PAIRS);
        ntt_start(e, &pair, i);
    }
    ntt_finish(e);
}

/* v is in bit-reversed order. */
SEPARATE static void add_noise(poly *v, const uint8_t *key, unsigned nonce)
{
    chacha20 stream;
    int8_t e[64] __attribute__((aligned(4)));
    chacha20_start(&stream, key, nonce);
#pragma GCC unroll 1
    for (unsigned block = 0; block < BLOCKS; block++) {
        noise_block(e, &stream, block);
        entry *first = v->c + reversed(64 * block);
#pragma GCC unroll 4
        for (unsigned i = 0; i < 16; i++) {
            entry *at = first + reversed(4 * i);
            for (unsigned k = 0; k < 4; k++)
                at[(k & 1) << 9 | (k & 2) << 7] += e[4 * i + k];
        }
    }
}

/* message = Uniform(rho) s + e, packed. The uniform polynomial is used as it is squeezed. */
SEPARATE static void share(uint8_t *message, const poly *s, const poly *e, const uint8_t *rho)
{
    sponge state;
    struct __attribute__((aligned(4))) run {
        entry c[64];
    } a[3]; /* a block of SHAKE128 gives up to 84, after up to 63 left over */
    size_t kept = 0;
    sponge_load(state.lane, rho, 4);
    sponge_start128(&state, state.lane, SPONGE_NONCE0, SPONGE_ALL);
    for (unsigned block = 0;; sponge_permute(&state, SPONGE_ALL)) {
        kept = (size_t)(uniform_block((entry *)a + kept, &state) - (entry *)a);
        const struct run *next = a;
        for (; kept >= 64; kept -= 64, next++) {
            block_mask(message + BLOCK_BYTES * block, s->c + 64 * block, next->c,
                       e->c + 64 * block);
            if (++block == BLOCKS)
                return;
        }
        if (next != a)
            a[0] = *next;
    }
}

SEPARATE static void help_reconcile(uint8_t *hints, const poly *v, const uint8_t *tau)
{
    uint32_t coins[CHACHA20_BLOCK_WORDS];
    chacha20 stream;
    chacha20_start(&stream, tau, NEWHOPE_HINT_NONCE);
    chacha20_blocks(coins, &stream, 1);
    make_hints(hints, v, coins);
}

void exchange_secret(uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    poly s;
    transformed_noise(&s, sigma, 0);
    poly_pack(sk, &s);
}

void exchange_offer(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    poly noise[2];
    for (unsigned nonce = 0; nonce < 2; nonce++)
        transformed_noise(&noise[nonce], sigma, nonce);
    poly_pack(sk, &noise[0]);
    share(pk, &noise[0], &noise[1], pk + NEWHOPE_PK_RHO);
}

void exchange_accept(uint8_t *ct, agreed_bits *bits, const uint8_t *pk, const uint8_t *tau,
                     scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    poly noise[2], *v = &noise[0];
    for (unsigned nonce = 0; nonce < 2; nonce++)
        transformed_noise(&noise[nonce], tau, nonce);
    share(ct, &noise[0], &noise[1], pk + NEWHOPE_PK_RHO);
    poly_multiply_packed(v, pk);
    inverse_ntt_start(v);
    inverse_ntt_finish(v);
    add_noise(v, tau, 2);
    help_reconcile(ct + NEWHOPE_POLY_BYTES, v, tau);
    extract_key(bits, v, ct + NEWHOPE_POLY_BYTES);
}

void exchange_finish(agreed_bits *bits, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, ARITHMETIC_STACK);
    poly v;
    poly_product_of_packed(&v, sk, ct);
    inverse_ntt_start(&v);
    inverse_ntt_finish(&v);
    extract_key(bits, &v, ct + NEWHOPE_POLY_BYTES);
}
