/* AES for public keys and public data only: on the Cortex-M4 it looks up tables by key and data.
 * The functions are those of aes.h. */
#ifndef AES_PUBLICINPUTS_H
#define AES_PUBLICINPUTS_H

#include "aes.h"

typedef struct {
    uint32_t sk_exp[4 * 11];
} aes128ctx_publicinputs;

void aes128_ecb_keyexp_publicinputs(aes128ctx_publicinputs *ctx, const uint8_t *key);
void aes128_ctr_keyexp_publicinputs(aes128ctx_publicinputs *ctx, const uint8_t *key);
void aes128_ecb_publicinputs(uint8_t *out, const uint8_t *in, size_t nblocks,
                             const aes128ctx_publicinputs *ctx);
void aes128_ctr_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv,
                             const aes128ctx_publicinputs *ctx);
void aes128_ctr_from_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                                  const aes128ctx_publicinputs *ctx);
void aes128_ctx_release_publicinputs(aes128ctx_publicinputs *ctx);

typedef struct {
    uint32_t sk_exp[4 * 13];
} aes192ctx_publicinputs;

void aes192_ecb_keyexp_publicinputs(aes192ctx_publicinputs *ctx, const uint8_t *key);
void aes192_ctr_keyexp_publicinputs(aes192ctx_publicinputs *ctx, const uint8_t *key);
void aes192_ecb_publicinputs(uint8_t *out, const uint8_t *in, size_t nblocks,
                             const aes192ctx_publicinputs *ctx);
void aes192_ctr_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv,
                             const aes192ctx_publicinputs *ctx);
void aes192_ctr_from_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                                  const aes192ctx_publicinputs *ctx);
void aes192_ctx_release_publicinputs(aes192ctx_publicinputs *ctx);

typedef struct {
    uint32_t sk_exp[4 * 15];
} aes256ctx_publicinputs;

void aes256_ecb_keyexp_publicinputs(aes256ctx_publicinputs *ctx, const uint8_t *key);
void aes256_ctr_keyexp_publicinputs(aes256ctx_publicinputs *ctx, const uint8_t *key);
void aes256_ecb_publicinputs(uint8_t *out, const uint8_t *in, size_t nblocks,
                             const aes256ctx_publicinputs *ctx);
void aes256_ctr_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv,
                             const aes256ctx_publicinputs *ctx);
void aes256_ctr_from_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,
                                  const aes256ctx_publicinputs *ctx);
void aes256_ctx_release_publicinputs(aes256ctx_publicinputs *ctx);

#endif
