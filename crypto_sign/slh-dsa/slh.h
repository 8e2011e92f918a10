/* What an implementation gives to sign.c and verify.c: the trees, which sign a digest. */
#ifndef SLH_H
#define SLH_H

#include "params.h"
#include "reader.h"
#include "scrub.h"

/* The types of an address. */
enum { WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF };

/* The public root, from the secret and the seed in `sk`. */
void slh_make_root(uint8_t root[SLH_N], const uint8_t *sk, scrub_mark *deepest);

/* All of a signature but R. The digest is public. */
void slh_sign_digest(uint8_t *sig, const uint8_t digest[SLH_DIGEST_BYTES], const uint8_t *sk,
                     scrub_mark *deepest);

/* Read all of a signature but R, and give the root under which it would be valid. */
void slh_implied_root(uint8_t root[SLH_N], reader *sig, const uint8_t digest[SLH_DIGEST_BYTES],
                      const uint8_t seed[SLH_N]);

#endif
