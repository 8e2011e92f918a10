/* Hashes and X25519, which cost no flash unless they are called. They take constant time, and wipe
 * their stack and registers as they return; a state is yours to wipe. Byte buffers may have any
 * alignment. */
#ifndef PQCORTEX_EXPORTED_H
#define PQCORTEX_EXPORTED_H

#include "fips202.h"
#include "sha2.h"
#include "x25519.h"

#define CRYPTO_X25519_BYTES X25519_BYTES /* of each key, and of the shared secret */

/* SHA-3 and SHAKE (FIPS 202) in one call. `out` may overlap `in`.
 * A digest has as many bits as its name says. */
void exported_sha3_256(uint8_t *out, const uint8_t *in, size_t inlen);
void exported_sha3_384(uint8_t *out, const uint8_t *in, size_t inlen);
void exported_sha3_512(uint8_t *out, const uint8_t *in, size_t inlen);
void exported_shake128(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);
void exported_shake256(uint8_t *out, size_t outlen, const uint8_t *in, size_t inlen);

/* In pieces of any length: init, absorb any number of times, finalize, and for SHAKE squeeze. */
void exported_sha3_256_inc_init(sha3_256incctx *state);
void exported_sha3_256_inc_absorb(sha3_256incctx *state, const uint8_t *in, size_t inlen);
void exported_sha3_256_inc_finalize(uint8_t *out, sha3_256incctx *state);
void exported_sha3_384_inc_init(sha3_384incctx *state);
void exported_sha3_384_inc_absorb(sha3_384incctx *state, const uint8_t *in, size_t inlen);
void exported_sha3_384_inc_finalize(uint8_t *out, sha3_384incctx *state);
void exported_sha3_512_inc_init(sha3_512incctx *state);
void exported_sha3_512_inc_absorb(sha3_512incctx *state, const uint8_t *in, size_t inlen);
void exported_sha3_512_inc_finalize(uint8_t *out, sha3_512incctx *state);
void exported_shake128_inc_init(shake128incctx *state);
void exported_shake128_inc_absorb(shake128incctx *state, const uint8_t *in, size_t inlen);
void exported_shake128_inc_finalize(shake128incctx *state);
void exported_shake128_inc_squeeze(uint8_t *out, size_t outlen, shake128incctx *state);
void exported_shake256_inc_init(shake256incctx *state);
void exported_shake256_inc_absorb(shake256incctx *state, const uint8_t *in, size_t inlen);
void exported_shake256_inc_finalize(shake256incctx *state);
void exported_shake256_inc_squeeze(uint8_t *out, size_t outlen, shake256incctx *state);

/* SHA-2 (FIPS 180-4) in one call. `out` may overlap `in`.
 * A digest has as many bits as its name says. */
void exported_sha224(uint8_t *out, const uint8_t *in, size_t inlen);
void exported_sha256(uint8_t *out, const uint8_t *in, size_t inlen);
void exported_sha384(uint8_t *out, const uint8_t *in, size_t inlen);
void exported_sha512(uint8_t *out, const uint8_t *in, size_t inlen);

/* In pieces: init, any number of whole blocks (of 64 bytes, or 128 from SHA-384 up), and then
 * finalize with the rest, of any length. */
void exported_sha224_inc_init(sha224ctx *state);
void exported_sha224_inc_blocks(sha224ctx *state, const uint8_t *in, size_t nblocks);
void exported_sha224_inc_finalize(uint8_t *out, sha224ctx *state, const uint8_t *in, size_t inlen);
void exported_sha256_inc_init(sha256ctx *state);
void exported_sha256_inc_blocks(sha256ctx *state, const uint8_t *in, size_t nblocks);
void exported_sha256_inc_finalize(uint8_t *out, sha256ctx *state, const uint8_t *in, size_t inlen);
void exported_sha384_inc_init(sha384ctx *state);
void exported_sha384_inc_blocks(sha384ctx *state, const uint8_t *in, size_t nblocks);
void exported_sha384_inc_finalize(uint8_t *out, sha384ctx *state, const uint8_t *in, size_t inlen);
void exported_sha512_inc_init(sha512ctx *state);
void exported_sha512_inc_blocks(sha512ctx *state, const uint8_t *in, size_t nblocks);
void exported_sha512_inc_finalize(uint8_t *out, sha512ctx *state, const uint8_t *in, size_t inlen);

#endif
