/* The ARMv6-M kernels. Every pointer but `key` is word-aligned, and each n is a positive multiple
 * of 16.
 *
 * The core has no signed halfword load with an immediate offset, so all values are kept unsigned. A
 * transform takes "lifted" ones and gives "loose" ones, whose ranges are in contracts.py. */
#ifndef NEWHOPE_USENIX_M0_POLY_H
#define NEWHOPE_USENIX_M0_POLY_H

#include "exchange.h"
#include "sponge.h"

/* The ciphertext's buffer serves as a polynomial too. */
typedef uint16_t __attribute__((may_alias)) coefficient;

/* ntt.S: both take bit-reversed order and give natural order. The inverse gives 0 to q - 1, and
 * takes out the factor that multiply_reversed brings in. */
void poly_ntt(coefficient *a);
void poly_inverse_ntt(coefficient *a);

/* pointwise.S */
void poly_freeze(coefficient *a); /* any values to their residues, 0 to q - 1 */

/* sum = sum + a s, from 0 to q - 1. a is as sampled; sum and s are loose. */
void multiply_add(coefficient *sum, const coefficient *a, const coefficient *s, size_t n);

/* out[32 reversed(i)] = -2^-32 a[i] s[i], lifted, for 32 values of i. a is unpacked; s is loose. */
#define RUN 32
void multiply_reversed(coefficient *out, const coefficient *a, const coefficient *s);

/* 14 bits each. `pack` may write over its input. */
void pack(uint8_t *bytes, const coefficient *a, size_t n);
void unpack(coefficient *a, const uint8_t *bytes, size_t n);

/* sample.S: the values below 5q among a block's 84, unreduced. Returns the end of what it wrote. */
coefficient *uniform_block(coefficient *out, const sponge *block);

/* Store or add 3q plus one binomial sample for each word. */
typedef void noise_step(coefficient *out, const uint32_t *words, size_t n);
noise_step noise_store, noise_add;

/* exchange.c: a whole polynomial of them. */
void poly_noise(coefficient *e, const uint8_t *key, unsigned nonce, noise_step *step);

/* reconcile.S: HelpRec and Rec, for v up to 4q + 16. There are 256 coin bits. */
void make_hints(uint8_t *hints, const coefficient *v, const uint32_t *coins);
void extract_key(agreed_bits *bits, const coefficient *v, const uint8_t *hints);

#endif
