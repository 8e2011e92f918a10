/* The levels of an HSS signature, and the types of their keys. Any field of a signature may be
 * hostile. Only `reader` touches it, and a key inside it is copied before it is checked or used. */
#include "api.h"
#include "lms.h"
#include "sha2_core.h"

#define MOST_LEVELS 8
#define FIRST_SHAKE_ROW 2

/* Types come in four rows, one for each hash: five heights, and four widths of a digit. */
static uint32_t row_of(const uint8_t *key)
{
    return (sha2_load32(key + KEY_ONE_TIME_TYPE) - 1) / 4;
}

/* n is 0 unless both types are known, and lie in `row`. */
static lms_shape shape_of(const uint8_t *key, uint32_t row)
{
    static const uint8_t checksum_digits[2][4] = {{9, 5, 3, 2}, {8, 5, 3, 2}};
    const uint32_t height = sha2_load32(key + KEY_TREE_TYPE) - 5 - 5 * row;
    const uint32_t width = sha2_load32(key + KEY_ONE_TIME_TYPE) - 1 - 4 * row;
    if (row >= 4 || height >= 5 || width >= 4)
        return (lms_shape){0};
    return (lms_shape){row % 2 ? 24 : 32, (uint8_t)(5 * height + 5), (uint8_t)(1 << width),
                       checksum_digits[row % 2][width]};
}

static size_t signature_end(const reader *sig, lms_shape shape)
{
    return sig->offset + 12 + shape.n * (1 + lms_chains(shape) + shape.height);
}

static inline int last_level(reader *sig, const crypto_source *m, const uint8_t *key,
                             lms_shape shape, lms_level *verify)
{
    if (signature_end(sig, shape) != sig->source->length)
        return CRYPTO_ERROR_SIGNATURE;
    return verify(sig, m, key, shape);
}

/* Apart, so that a key with one level needs no stack for the inner keys. */
static __attribute__((noinline)) int many_levels(reader *sig, const crypto_source *m,
                                                 const uint8_t *pk, lms_level *verify)
{
    uint8_t inner[2][KEY_ROOT + LONGEST_HASH];
    const uint8_t *key = pk + 4;
    const uint32_t row = row_of(key);
    lms_shape shape = shape_of(key, row);
    for (uint32_t above = sha2_load32(pk) - 1; above > 0; above--) {
        const crypto_source next = source_in_memory(inner[above % 2], KEY_ROOT + shape.n);
        reader ahead = {sig->source, signature_end(sig, shape), 0};
        reader_copy(&ahead, inner[above % 2], next.length);
        const int status = ahead.status ? ahead.status : verify(sig, &next, key, shape);
        if (status)
            return status;
        *sig = ahead;
        key = inner[above % 2];
        shape = shape_of(key, row);
        if (!shape.n)
            return CRYPTO_ERROR_SIGNATURE;
    }
    return last_level(sig, m, key, shape, verify);
}

static int verify_hss(const crypto_source *source, const crypto_source *m, const uint8_t *pk,
                      lms_level *verify)
{
    const uint32_t inner_keys = sha2_load32(pk) - 1;
    const lms_shape shape = shape_of(pk + 4, row_of(pk + 4));
    reader sig = {source, 0, 0};
    if (inner_keys >= MOST_LEVELS || !shape.n)
        return CRYPTO_ERROR_KEY;
    if (reader_u32(&sig) != inner_keys || sig.status)
        return lms_refusal(&sig);
    if (inner_keys)
        return many_levels(&sig, m, pk, verify);
    return last_level(&sig, m, pk + 4, shape, verify);
}

int crypto_sign_verify_stream(const crypto_source *sig, const crypto_source *m, const uint8_t *pk)
{
    const int shake = row_of(pk + 4) >= FIRST_SHAKE_ROW;
    return verify_hss(sig, m, pk, shake ? lms_level_shake : lms_level_sha256);
}

int crypto_sign_verify_stream_sha256(const crypto_source *sig, const crypto_source *m,
                                     const uint8_t *pk)
{
    if (row_of(pk + 4) >= FIRST_SHAKE_ROW)
        return CRYPTO_ERROR_KEY;
    return verify_hss(sig, m, pk, lms_level_sha256);
}
