/* The parameters and byte layouts of one set, for C and assembly. The manifest defines MLDSA_K and
 * MLDSA_L, the rows and columns of the matrix. Names are those of FIPS 204, table 1. */
#ifndef MLDSA_PARAMS_H
#define MLDSA_PARAMS_H

#define MLDSA_N 256
#define MLDSA_Q 8380417

#if MLDSA_K == 4 && MLDSA_L == 4
#define MLDSA_ETA 2
#define MLDSA_TAU 39
#define MLDSA_OMEGA 80
#elif MLDSA_K == 6 && MLDSA_L == 5
#define MLDSA_ETA 4
#define MLDSA_TAU 49
#define MLDSA_OMEGA 55
#elif MLDSA_K == 8 && MLDSA_L == 7
#define MLDSA_ETA 2
#define MLDSA_TAU 60
#define MLDSA_OMEGA 75
#else
#error "MLDSA_K and MLDSA_L must be 4 and 4, 6 and 5, or 8 and 7"
#endif

/* The bits of a packed coefficient, and the number of values that one of w1 can take. */
#if MLDSA_K == 4
#define MLDSA_Z_BITS 18
#define MLDSA_W1_BITS 6
#define MLDSA_W1_VALUES 44
#else
#define MLDSA_Z_BITS 20
#define MLDSA_W1_BITS 4
#define MLDSA_W1_VALUES 16
#endif
#define MLDSA_S_BITS (2 + MLDSA_ETA / 2)
#define MLDSA_T0_BITS 13
#define MLDSA_T1_BITS 10

#define MLDSA_BETA (MLDSA_TAU * MLDSA_ETA)
#define MLDSA_GAMMA1 (1 << (MLDSA_Z_BITS - 1))
#define MLDSA_GAMMA2 ((MLDSA_Q - 1) / (2 * MLDSA_W1_VALUES))

/* The least limit that FIPS 204 allows. A true key passes it once in 2^256 signatures. */
#define MLDSA_MOST_ATTEMPTS 821

#define MLDSA_SEED_BYTES 32 /* xi, rho, K and rnd */
#define MLDSA_HASH_BYTES 64 /* tr, mu, rho' and rho'' */
#define MLDSA_S_BYTES (32 * MLDSA_S_BITS)
#define MLDSA_T0_BYTES (32 * MLDSA_T0_BITS)
#define MLDSA_T1_BYTES (32 * MLDSA_T1_BITS)
#define MLDSA_Z_BYTES (32 * MLDSA_Z_BITS)
#define MLDSA_W1_BYTES (32 * MLDSA_W1_BITS)
#define MLDSA_CHALLENGE_BYTES (8 * MLDSA_K)
#define MLDSA_HINT_BYTES (MLDSA_OMEGA + MLDSA_K)

/* Public key: rho | t1. */
#define MLDSA_PK_T1 MLDSA_SEED_BYTES
#define MLDSA_PK_BYTES (MLDSA_PK_T1 + MLDSA_K * MLDSA_T1_BYTES)

/* Secret key: rho | K | tr | s1 | s2 | t0. */
#define MLDSA_SK_KEY MLDSA_SEED_BYTES
#define MLDSA_SK_TR (MLDSA_SK_KEY + MLDSA_SEED_BYTES)
#define MLDSA_SK_S1 (MLDSA_SK_TR + MLDSA_HASH_BYTES)
#define MLDSA_SK_S2 (MLDSA_SK_S1 + MLDSA_L * MLDSA_S_BYTES)
#define MLDSA_SK_T0 (MLDSA_SK_S2 + MLDSA_K * MLDSA_S_BYTES)
#define MLDSA_SK_BYTES (MLDSA_SK_T0 + MLDSA_K * MLDSA_T0_BYTES)

/* Signature: the challenge's seed | z | the hint. */
#define MLDSA_SIG_Z MLDSA_CHALLENGE_BYTES
#define MLDSA_SIG_HINT (MLDSA_SIG_Z + MLDSA_L * MLDSA_Z_BYTES)
#define MLDSA_SIG_BYTES (MLDSA_SIG_HINT + MLDSA_HINT_BYTES)

#endif
