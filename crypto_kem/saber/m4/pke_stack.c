/* The encryption scheme in little stack. Only a sum is ever whole in the transform's form. The two
 * factors of each product are transformed a quarter at a time, the secret again for every row. */
#include "ct.h"
#include "ntt.h"
#include "pke.h"
#include "stream.h"

/* The transform's functions save this much. */
#define KERNEL_STACK 72

typedef void begin(quarter, const uint8_t *, unsigned);
typedef struct __attribute__((may_alias)) {
    quarter a, s;
} factors;
typedef struct {
    uint32_t words[KEPT_WORDS];
} kept;

/* sum = a s if `first`, else sum += a s, from packed polynomials and the ways to unpack them. */
static inline void multiply_in(factors *f, poly *sum, begin *begin_a, const uint8_t *a,
                               begin *begin_s, const void *s, bool first)
{
#pragma GCC unroll 1
    for (unsigned k = 0; k < 4; k++) {
        begin_s(f->s, s, k);
        ntt_middle(f->s, k);
        ntt_end(f->s, k);
        begin_a(f->a, a, k);
        ntt_middle(f->a, k);
        (first ? ntt_end_multiply : ntt_end_multiply_add)(sum->c + k * SABER_N / 4, f->a, f->s, k);
    }
}

/* Not inlined, so that this frame and Keccak's take turns on the same stack. */
static __attribute__((noinline)) void multiply(poly *sum, begin *begin_a, const uint8_t *a,
                                               const kept *s, bool first, scrub_mark *deepest)
{
    scrub_reach(deepest, KERNEL_STACK);
    factors f;
    multiply_in(&f, sum, begin_a, a, ntt_begin_kept, s, first);
}

/* Every coefficient fits in KEPT_BITS, but the sampler's fields may be wider. */
static __attribute__((noinline)) void keep(kept *s, const uint32_t *fields)
{
    if (FIELD_WORDS == KEPT_WORDS) {
        memcpy(s, fields, sizeof *s);
        return;
    }
#pragma GCC unroll 1
    for (uint32_t *out = s->words; out != s->words + KEPT_WORDS; fields += WORDS_PER_SPAN) {
        uint32_t word = 0;
#pragma GCC unroll 16
        for (unsigned i = 0; i < FIELD_SPAN; i++) {
            word = word >> KEPT_BITS | (uint32_t)field_at(fields, i) << (32 - KEPT_BITS);
            if (i % 8 == 7)
                *out++ = word;
        }
    }
}

/* The stream gives the transpose by columns, so all the sums grow together. Both keys are written
 * last, and until then lend their room: sk to the sums, and pk to an entry and to what else fits.
 */
#define BORROWED ((SABER_SK_BYTES - 3) / sizeof(poly))
#define PK_HOLDS_FACTORS (SABER_PK_SEED >= SABER_Q_BYTES + sizeof(factors) + 3)

void pke_keypair(uint8_t *pk, uint8_t *sk, const uint8_t *coins, scrub_mark *deepest)
{
    scrub_reach(deepest, SCRUB_PERMUTATION + KERNEL_STACK);
    poly own[SABER_L - BORROWED], *sums[SABER_L];
    uint32_t fields[SABER_L][FIELD_WORDS];
    uint8_t *entry = word_aligned(pk);
    stream x;

    for (size_t j = 0; j < SABER_L; j++) {
        /* cppcheck-suppress legacyUninitvar ; only its address is taken */
        sums[j] = j < BORROWED ? (poly *)word_aligned(sk) + j : own + (j - BORROWED);
    }
    stream_start(&x, coins, SABER_L * SECRET_LANES);
    for (size_t i = 0; i < SABER_L; i++)
        memcpy(fields[i], next_secret((sampling *)own, &x), sizeof fields[i]);

    stream_start(&x, pk + SABER_PK_SEED, SABER_L * SABER_L * ENTRY_LANES);
#pragma GCC unroll 1
    for (size_t i = 0; i < SABER_L; i++) {
        void *spare = entry + SABER_Q_BYTES;
        const void *s = fields[i];
        _Static_assert(FIELD_WORDS == KEPT_WORDS || !PK_HOLDS_FACTORS, "both would be in `spare`");
        if (FIELD_WORDS != KEPT_WORDS) {
            keep(spare, fields[i]);
            s = spare;
        }
#pragma GCC unroll 1
        for (size_t j = 0; j < SABER_L; j++) {
            next_entry(entry, &x);
            if (PK_HOLDS_FACTORS)
                multiply_in(spare, sums[j], ntt_begin_q, entry, ntt_begin_kept, s, i == 0);
            else
                multiply(sums[j], ntt_begin_q, entry, s, i == 0, deepest);
        }
    }
    for (size_t j = 0; j < SABER_L; j++) {
        ntt_inverse(sums[j]);
        ntt_finish_round(pk + j * SABER_P_BYTES, sums[j]);
    }
    for (size_t i = 0; i < SABER_L; i++)
        fields_pack(sk + i * SABER_Q_BYTES, fields[i]);
}

/* Write the ciphertext to `out` or, if that is NULL, return whether it differs from `expected`.
 * `bytes` has room for an entry, and then takes each piece of ciphertext to compare. */
static inline __attribute__((always_inline)) uint32_t encrypt(uint8_t *out, const uint8_t *expected,
                                                              uint8_t *bytes, const uint8_t *pk,
                                                              const uint8_t *message,
                                                              const uint8_t *coins,
                                                              scrub_mark *deepest)
{
    poly sum;
    kept s[SABER_L];
    uint32_t differs = 0;
    stream x;

    stream_start(&x, coins, SABER_L * SECRET_LANES);
#pragma GCC unroll 1
    for (size_t j = 0; j < SABER_L; j++)
        keep(&s[j], next_secret((sampling *)&sum, &x));

    stream_start(&x, pk + SABER_PK_SEED, SABER_L * SABER_L * ENTRY_LANES);
#pragma GCC unroll 1
    for (size_t at = 0; at < SABER_CT_C; at += SABER_P_BYTES) {
#pragma GCC unroll 1
        for (size_t j = 0; j < SABER_L; j++) {
            next_entry(bytes, &x);
            multiply(&sum, ntt_begin_q, bytes, &s[j], j == 0, deepest);
        }
        ntt_inverse(&sum);
        ntt_finish_round(out ? out + at : bytes, &sum);
        if (!out)
            differs |= ct_differs(bytes, expected + at, SABER_P_BYTES);
    }

#pragma GCC unroll 1
    for (size_t j = 0; j < SABER_L; j++)
        multiply(&sum, ntt_begin_p, pk + j * SABER_P_BYTES, &s[j], j == 0, deepest);
    ntt_inverse(&sum);
    ntt_finish_encrypt(out ? out + SABER_CT_C : bytes, &sum, message);
    if (!out)
        differs |= ct_differs(bytes, expected + SABER_CT_C, SABER_T_BYTES);
    return differs;
}

/* The last piece of b' and c are written after the last entry, which has waited in their room. */
_Static_assert(SABER_P_BYTES + SABER_T_BYTES >= SABER_Q_BYTES, "an entry borrows the end of ct");

__attribute__((nonnull)) void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                          const uint8_t *coins, scrub_mark *deepest)
{
    encrypt(ct, NULL, ct + SABER_CT_BYTES - SABER_Q_BYTES, pk, message, coins, deepest);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    uint8_t bytes[SABER_Q_BYTES] __attribute__((aligned(4)));
    return encrypt(NULL, ct, bytes, pk, message, coins, deepest);
}

/* Not inlined, so that its frame is gone before re-encryption makes a larger one. */
__attribute__((noinline)) void pke_decrypt(uint8_t *message, const uint8_t *ct, const uint8_t *sk,
                                           scrub_mark *deepest)
{
    scrub_reach(deepest, KERNEL_STACK);
    poly sum;
    factors f;
#pragma GCC unroll 1
    for (size_t j = 0; j < SABER_L; j++) {
        const uint8_t *a = ct + j * SABER_P_BYTES, *s = sk + j * SABER_Q_BYTES;
        multiply_in(&f, &sum, ntt_begin_p, a, ntt_begin_q, s, j == 0);
    }
    ntt_inverse(&sum);
    ntt_finish_decrypt(message, &sum, ct + SABER_CT_C);
}
