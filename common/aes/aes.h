/* AES encryption in constant time, with the interface that pqm4 gives its schemes.
 *
 * Pointers may have any alignment, and ECB may work in place. CTR writes the key stream of a
 * 12-byte nonce followed by a big-endian 32-bit counter, which wraps without touching the nonce.
 * `_ctr` starts it at 0, and `_ctr_from` at any block; that is fastest for long runs from a
 * multiple of 8. In constant time, two blocks cost the same as one.
 * The two key expansions are the same; `_ctx_release` wipes the keys. */
#ifndef AES_H
#define AES_H

#include <stddef.h>
#include <stdint.h>

#define AES128_KEYBYTES 16
#define AES192_KEYBYTES 24
#define AES256_KEYBYTES 32
#define AESCTR_NONCEBYTES 12
#define AES_BLOCKBYTES 16

typedef struct {
    uint32_t sk_exp[8 * 11];
} aes128ctx;

void aes128_ecb_keyexp(aes128ctx *ctx, const uint8_t *key);
void aes128_ctr_keyexp(aes128ctx *ctx, const uint8_t *key);
void aes128_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const aes128ctx *ctx);
void aes128_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, const aes128ctx *ctx);
void aes128_ctr_from(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                     const aes128ctx *ctx);
void aes128_ctx_release(aes128ctx *ctx);

typedef struct {
    uint32_t sk_exp[8 * 13];
} aes192ctx;

void aes192_ecb_keyexp(aes192ctx *ctx, const uint8_t *key);
void aes192_ctr_keyexp(aes192ctx *ctx, const uint8_t *key);
void aes192_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const aes192ctx *ctx);
void aes192_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, const aes192ctx *ctx);
void aes192_ctr_from(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                     const aes192ctx *ctx);
void aes192_ctx_release(aes192ctx *ctx);

typedef struct {
    uint32_t sk_exp[8 * 15];
} aes256ctx;

void aes256_ecb_keyexp(aes256ctx *ctx, const uint8_t *key);
void aes256_ctr_keyexp(aes256ctx *ctx, const uint8_t *key);
void aes256_ecb(uint8_t *out, const uint8_t *in, size_t nblocks, const aes256ctx *ctx);
void aes256_ctr(uint8_t *out, size_t outlen, const uint8_t *iv, const aes256ctx *ctx);
void aes256_ctr_from(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                     const aes256ctx *ctx);
void aes256_ctx_release(aes256ctx *ctx);

#endif
