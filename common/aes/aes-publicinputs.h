/* AES for public keys and public data only: on the Cortex-M4 it looks up tables by key and data.
 * The types and functions are those of aes.h, with `_publicinputs` after each name. */
#ifndef AES_PUBLICINPUTS_H
#define AES_PUBLICINPUTS_H

#include "aes.h"

#define DECLARE_PUBLIC_AES(aes, rounds)                                                            \
    typedef struct {                                                                               \
        uint32_t sk_exp[4 * ((rounds) + 1)];                                                       \
    } aes##ctx_publicinputs;                                                                       \
    void aes##_ecb_keyexp_publicinputs(aes##ctx_publicinputs *ctx, const uint8_t *key);            \
    void aes##_ctr_keyexp_publicinputs(aes##ctx_publicinputs *ctx, const uint8_t *key);            \
    void aes##_ecb_publicinputs(uint8_t *out, const uint8_t *in, size_t nblocks,                   \
                                const aes##ctx_publicinputs *ctx);                                 \
    void aes##_ctr_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv,                    \
                                const aes##ctx_publicinputs *ctx);                                 \
    void aes##_ctr_from_publicinputs(uint8_t *out, size_t outlen, const uint8_t *iv,               \
                                     uint32_t counter, const aes##ctx_publicinputs *ctx);          \
    void aes##_ctx_release_publicinputs(aes##ctx_publicinputs *ctx)

DECLARE_PUBLIC_AES(aes128, 10);
DECLARE_PUBLIC_AES(aes192, 12);
DECLARE_PUBLIC_AES(aes256, 14);

#endif
