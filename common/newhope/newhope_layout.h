/* The constants and byte layouts of NewHope and NewHope-Compact, for C and assembly. A family's
 * manifest defines:
 *
 *   NEWHOPE_N, NEWHOPE_Q  the degree and the modulus
 *   NEWHOPE_Q_BITS        bits of a packed residue
 *   NEWHOPE_V_BITS        bits kept of each coefficient of the ciphertext's v
 *   NEWHOPE_DOMAIN_BYTES  1 if each hash input starts with a byte that names its purpose, else 0
 *   NEWHOPE_CCA           1 for the actively secure KEM, 0 for the passively secure one
 *   NEWHOPE_SHORT_SK      optional: 1 if the secret key holds the seed of s in place of s */
#ifndef NEWHOPE_LAYOUT_H
#define NEWHOPE_LAYOUT_H

#ifndef NEWHOPE_SHORT_SK
#define NEWHOPE_SHORT_SK 0
#endif

/* The length of every seed, hash, message, tag and shared secret. */
#define NEWHOPE_SEED_BYTES 32

/* A halfword of the public polynomial's stream is kept if it is below this multiple of q. */
#define NEWHOPE_UNIFORM_BOUND (65536 / NEWHOPE_Q * NEWHOPE_Q)

/* Each message bit is spread over this many coefficients, and reads as 1 if their distances from
 * floor(q/2) sum to less than the threshold. */
#define NEWHOPE_COPIES (NEWHOPE_N / 256)
#define NEWHOPE_THRESHOLD (NEWHOPE_COPIES * NEWHOPE_Q / 4)

/* Public key: b | rho. */
#define NEWHOPE_POLY_BYTES (NEWHOPE_N * NEWHOPE_Q_BITS / 8)
#define NEWHOPE_PK_RHO NEWHOPE_POLY_BYTES
#define NEWHOPE_PK_BYTES (NEWHOPE_PK_RHO + NEWHOPE_SEED_BYTES)

/* Secret key: s or its seed sigma, then for CCA pk | H(pk) | z. */
#define NEWHOPE_SK_PK (NEWHOPE_SHORT_SK ? NEWHOPE_SEED_BYTES : NEWHOPE_POLY_BYTES)
#define NEWHOPE_SK_HASH (NEWHOPE_SK_PK + NEWHOPE_PK_BYTES)
#define NEWHOPE_SK_Z (NEWHOPE_SK_HASH + NEWHOPE_SEED_BYTES)
#define NEWHOPE_SK_BYTES (NEWHOPE_CCA ? NEWHOPE_SK_Z + NEWHOPE_SEED_BYTES : NEWHOPE_SK_PK)

/* Ciphertext: u | v, then for CCA a tag. */
#define NEWHOPE_V_BYTES (NEWHOPE_N * NEWHOPE_V_BITS / 8)
#define NEWHOPE_CT_V NEWHOPE_POLY_BYTES
#define NEWHOPE_CT_TAG (NEWHOPE_CT_V + NEWHOPE_V_BYTES)
#define NEWHOPE_CT_BYTES (NEWHOPE_CT_TAG + NEWHOPE_CCA * NEWHOPE_SEED_BYTES)

#endif
