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

#define DECLARE_AES(aes, words, suffix)                                                            \
    typedef struct {                                                                               \
        uint32_t sk_exp[words];                                                                    \
    } aes##ctx##suffix;                                                                            \
    void aes##_ecb_keyexp##suffix(aes##ctx##suffix *ctx, const uint8_t *key);                      \
    void aes##_ctr_keyexp##suffix(aes##ctx##suffix *ctx, const uint8_t *key);                      \
    void aes##_ecb##suffix(uint8_t *out, const uint8_t *in, size_t nblocks,                        \
                           const aes##ctx##suffix *ctx);                                           \
    void aes##_ctr##suffix(uint8_t *out, size_t outlen, const uint8_t *iv,                         \
                           const aes##ctx##suffix *ctx);                                           \
    void aes##_ctr_from##suffix(uint8_t *out, size_t outlen, const uint8_t *iv, uint32_t counter,  \
                                const aes##ctx##suffix *ctx);                                      \
    void aes##_ctx_release##suffix(aes##ctx##suffix *ctx)

DECLARE_AES(aes128, 8 * 11, ); /* aes128ctx, aes128_ecb_keyexp, aes128_ecb and so on */
DECLARE_AES(aes192, 8 * 13, );
DECLARE_AES(aes256, 8 * 15, );

#endif
