/* SLH-DSA's sizes (FIPS 205, section 11). A set defines SLH_N, the bytes of a hash; SLH_LAYERS of
 * trees of SLH_HEIGHT; SLH_FORS_TREES of SLH_FORS_HEIGHT; and SLH_SHAKE, as 0 or 1. */
#ifndef PARAMS_H
#define PARAMS_H

#define SLH_CHAINS (2 * SLH_N + 3)
#define SLH_CHAIN_STEPS 15

/* The fields of the message's digest. */
#define SLH_TREE_BITS ((SLH_LAYERS - 1) * SLH_HEIGHT)
#define SLH_FORS_DIGEST_BYTES ((SLH_FORS_TREES * SLH_FORS_HEIGHT + 7) / 8)
#define SLH_TREE_BYTES ((SLH_TREE_BITS + 7) / 8)
#define SLH_LEAF_BYTES ((SLH_HEIGHT + 7) / 8)
#define SLH_DIGEST_BYTES (SLH_FORS_DIGEST_BYTES + SLH_TREE_BYTES + SLH_LEAF_BYTES)

/* A signature is R, then a FORS signature, then one XMSS signature for each layer. */
#define SLH_FORS_BYTES (SLH_N * SLH_FORS_TREES * (1 + SLH_FORS_HEIGHT))
#define SLH_XMSS_BYTES (SLH_N * (SLH_CHAINS + SLH_HEIGHT))
#define SLH_SIGNATURE_BYTES (SLH_N + SLH_FORS_BYTES + SLH_LAYERS * SLH_XMSS_BYTES)

/* The fields of a secret key. The last two are the public key. */
#define SLH_SK_SECRET 0
#define SLH_SK_PRF SLH_N
#define SLH_SK_SEED (2 * SLH_N)
#define SLH_SK_ROOT (3 * SLH_N)

#endif
