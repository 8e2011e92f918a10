/* One level of an HSS signature. */
#ifndef LMS_H
#define LMS_H

#include "crypto_errors.h"
#include "reader.h"

/* The fields of an LMS public key. */
#define KEY_TREE_TYPE 0
#define KEY_ONE_TIME_TYPE 4
#define KEY_ID 8
#define KEY_ROOT 24

#define LONGEST_HASH 32

typedef struct {
    uint8_t n, height, digit_bits;
    uint8_t checksum_digits;
} lms_shape;

static inline unsigned lms_chains(lms_shape shape)
{
    return (8u * shape.n >> __builtin_ctz(shape.digit_bits)) + shape.checksum_digits;
}

static inline int lms_refusal(const reader *sig)
{
    return sig->status ? sig->status : CRYPTO_ERROR_SIGNATURE;
}

/* Read one LMS signature, and verify it. `shape` is what the key's types stand for. */
typedef int lms_level(reader *sig, const crypto_source *m, const uint8_t *key, lms_shape shape);
lms_level lms_level_sha256, lms_level_shake;

#endif
