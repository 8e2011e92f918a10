/* The lattice part of ML-DSA, which each implementation supplies. The files beside this one do the
 * rest: seeds, messages, and the checks of keys and encodings. */
#ifndef MLDSA_DSA_H
#define MLDSA_DSA_H

#include <stdint.h>

#include "params.h"
#include "scrub.h"

/* 64 bytes, which the callee may overwrite. */
typedef struct __attribute__((aligned(4))) {
    uint8_t bytes[MLDSA_HASH_BYTES];
} dsa_hash;

/* Write t1, s1, s2 and t0 from rho'. Both keys already hold rho. */
void dsa_keypair(uint8_t *pk, uint8_t *sk, dsa_hash *secret_seed, scrub_mark *deepest);

/* Sign with a key whose s1 and s2 are in range. Returns 1, or 0 after MLDSA_MOST_ATTEMPTS, and sig
 * then holds secrets. Each attempt is one call of a function named `dsa_attempt`. */
int dsa_sign(uint8_t *sig, const uint8_t *mu, dsa_hash *mask_seed, const uint8_t *sk,
             scrub_mark *deepest);

/* 1 if sig is valid, else 0. Its hint is well formed; all else may be hostile. */
int dsa_verify(const uint8_t *sig, dsa_hash *mu, const uint8_t *pk);

/* Profiles count attempts by this name, so the compiler may neither inline nor clone it. */
#ifdef __clang__
#define DSA_ATTEMPT __attribute__((noinline))
#else
#define DSA_ATTEMPT __attribute__((noinline, noclone))
#endif

#endif
