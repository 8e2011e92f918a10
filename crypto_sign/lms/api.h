/* LMS and HSS (RFC 8554, SP 800-208): verifying only.
 *
 * Keys and signatures are in the HSS encoding, and may be of any type. A bare LMS key needs the
 * bytes 00 00 00 01 before it, and its signatures 00 00 00 00. A call returns 0 only for a valid
 * signature, and CRYPTO_ERROR_KEY if the public key has a type that the call does not take. */
#ifndef API_H
#define API_H

#include "crypto_errors.h"
#include "crypto_source.h"

#define CRYPTO_ALGNAME "lms"
#define CRYPTO_PUBLICKEYBYTES 60   /* of a key whose hashes have 24 bytes, only 52 are read */
#define CRYPTO_SECRETKEYBYTES 0    /* nothing here signs */
#define CRYPTO_BYTES 2512          /* for one level with n = 32, h = 10 and w = 4 */
#define CRYPTO_LONGEST_BYTES 74988 /* the longest signature of any type */

CRYPTO_MUST_CHECK int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                         size_t mlen, const uint8_t *pk);

/* The same in pieces. The message is read in order. So is the signature, except that each key
 * inside it is read before the signature on that key. */
CRYPTO_MUST_CHECK int crypto_sign_verify_stream(const crypto_source *sig, const crypto_source *m,
                                                const uint8_t *pk);

/* The same for the SHA-256 types alone, so that a boot ROM need not link Keccak. */
CRYPTO_MUST_CHECK int crypto_sign_verify_stream_sha256(const crypto_source *sig,
                                                       const crypto_source *m, const uint8_t *pk);

#endif
