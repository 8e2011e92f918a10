/* The exchange with one polynomial on the stack. The uniform polynomial is used as it is squeezed,
 * noise is made a few blocks at a time, and the client's second polynomial lives in its own
 * message, whose 2,048 bytes are exactly enough. */
#include <string.h>

#include "chacha20.h"
#include "poly.h"

#define N NEWHOPE_N
#define PACKED(n) ((n) / 16 * 28)

#define NOISE_BLOCKS 8
#define NOISE_RUN (NOISE_BLOCKS * CHACHA20_BLOCK_WORDS)

/* What a block of SHAKE128 can give, with what the block before left over. */
#define CANDIDATES (84 + 15)

/* The stack below a step's own frame, with and without sampling. */
#define SAMPLING_STACK (4 * NOISE_RUN + sizeof(chacha20) + CHACHA20_STACK + 100)
#define ARITHMETIC_STACK 256

#define ALIGNED __attribute__((aligned(4)))
#define OWN_FRAME __attribute__((noinline))

int exchange_misaligned(const void *one, const void *other)
{
    return ((uintptr_t)one | (uintptr_t)other) % 4 != 0;
}

OWN_FRAME void poly_noise(coefficient *e, const uint8_t *key, unsigned nonce, noise_step *step)
{
    chacha20 stream;
    uint32_t words[NOISE_RUN];
    chacha20_start(&stream, key, nonce);
#pragma GCC unroll 1
    for (coefficient *end = e + N; e != end; e += NOISE_RUN) {
        chacha20_blocks(words, &stream, NOISE_BLOCKS);
        step(e, words, NOISE_RUN);
    }
}

static void transformed_noise(coefficient *e, const uint8_t *key, unsigned nonce)
{
    poly_noise(e, key, nonce, noise_store);
    poly_ntt(e);
}

/* A transformed secret: all its values, or else its packed form and room for a part of them. */
typedef struct {
    coefficient *values;
    const uint8_t *packed;
} secret;

static const coefficient *part_of(secret s, size_t at, size_t n)
{
    if (!s.packed)
        return s.values + at;
    unpack(s.values, s.packed + PACKED(at), n);
    return s.values;
}

/* message = Uniform(rho) s + e, packed. It destroys e, which may be the message's own buffer. */
OWN_FRAME static void share(uint8_t *message, coefficient *e, secret s, const uint8_t *rho)
{
    sponge state;
    ALIGNED coefficient a[CANDIDATES];
    size_t done = 0, kept = 0;
    sponge_load(state.lane, rho, 4);
    sponge_start128(&state, state.lane, SPONGE_NONCE0, SPONGE_ALL);
    for (;; sponge_permute(&state, SPONGE_ALL)) {
        kept = (size_t)(uniform_block(a + kept, &state) - a);
        size_t n = kept < N - done ? kept / 16 * 16 : N - done;
        if (n > 0)
            multiply_add(e + done, a, part_of(s, done, n), n);
        if ((done += n) == N)
            break;
        kept -= n;
        for (size_t i = 0; i < kept; i++)
            a[i] = ((volatile coefficient *)a)[n + i]; /* a call of memmove would be slower */
    }
    pack(message, e, N);
}

/* v = the other side's message times s, as coefficients. */
OWN_FRAME static void combine(coefficient *v, const uint8_t *message, secret s)
{
    ALIGNED coefficient theirs[RUN];
#pragma GCC unroll 1
    for (size_t i = 0; i < N / RUN; i++) {
        size_t reversed = (i & 1) << 4 | (i & 2) << 2 | (i & 4) | (i & 8) >> 2 | i >> 4;
        unpack(theirs, message + PACKED(RUN) * i, RUN);
        multiply_reversed(v + reversed, theirs, part_of(s, RUN * i, RUN));
    }
    poly_inverse_ntt(v);
}

OWN_FRAME static void help_reconcile(uint8_t *hints, const coefficient *v, const uint8_t *tau)
{
    chacha20 stream;
    uint32_t coins[CHACHA20_BLOCK_WORDS];
    chacha20_start(&stream, tau, NEWHOPE_HINT_NONCE);
    chacha20_blocks(coins, &stream, 1);
    make_hints(hints, v, coins);
}

static void make_secret(uint8_t *sk, coefficient *work, const uint8_t *sigma)
{
    transformed_noise(work, sigma, 0);
    poly_freeze(work);
    pack(sk, work, N);
}

void exchange_secret(uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    ALIGNED coefficient s[N];
    make_secret(sk, s, sigma);
}

void exchange_offer(uint8_t *pk, uint8_t *sk, const uint8_t *sigma, scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    ALIGNED coefficient work[N], part[CANDIDATES / 16 * 16];
    make_secret(sk, work, sigma);
    transformed_noise(work, sigma, 1);
    share(pk, work, (secret){part, sk}, pk + NEWHOPE_POLY_BYTES);
}

void exchange_accept(uint8_t *ct, agreed_bits *bits, const uint8_t *pk, const uint8_t *tau,
                     scrub_mark *deepest)
{
    scrub_reach(deepest, SAMPLING_STACK);
    ALIGNED coefficient t[N];
    ALIGNED uint8_t hints[NEWHOPE_HINT_BYTES];
    coefficient *work = (coefficient *)ct;
    transformed_noise(t, tau, 0);

    combine(work, pk, (secret){t, NULL});
    poly_noise(work, tau, 2, noise_add);
    help_reconcile(hints, work, tau);
    extract_key(bits, work, hints);

    transformed_noise(work, tau, 1);
    share(ct, work, (secret){t, NULL}, pk + NEWHOPE_POLY_BYTES);
    memcpy(ct + NEWHOPE_POLY_BYTES, hints, sizeof hints);
}

void exchange_finish(agreed_bits *bits, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, ARITHMETIC_STACK);
    ALIGNED coefficient v[N + RUN];
    combine(v, ct, (secret){v + N, sk});
    extract_key(bits, v, ct + NEWHOPE_POLY_BYTES);
}
