/* Verifying one LMS signature as it is read. Each hash includes this once, so that it gets a frame
 * of its own size and can be linked alone. It first defines:
 *
 *   LEVEL                                the function's name
 *   stream, stream_start, stream_add, stream_finish
 *   chain(x, n, id, q, i, from, to)      the steps of chain i, on n bytes in x */
#include "lms.h"
#include "sha2_core.h"

#include <string.h>

enum { TAG_ENDS = 0x8080, TAG_MESSAGE = 0x8181, TAG_LEAF = 0x8282, TAG_NODE = 0x8383 };

static __attribute__((noinline)) void begin(stream *s, const uint8_t *key, uint32_t number,
                                            unsigned tag)
{
    uint8_t head[22];
    memcpy(head, key + KEY_ID, 16);
    sha2_store32(head + 16, number);
    head[20] = head[21] = (uint8_t)tag;
    stream_start(s, head, sizeof head);
}

static inline unsigned digit(const uint8_t *digits, unsigned i, unsigned bits)
{
    return digits[i * bits / 8] >> (8 - bits - i * bits % 8) & ((1u << bits) - 1);
}

/* Write the checksum of the digest's digits behind them. */
static inline void append_checksum(uint8_t *digits, lms_shape shape)
{
    const unsigned bits = shape.digit_bits;
    unsigned sum = 0;
    for (unsigned i = 0; i * bits < 8u * shape.n; i++)
        sum += (1u << bits) - 1 - digit(digits, i, bits);
    sum <<= 16 - bits * shape.checksum_digits;
    digits[shape.n] = (uint8_t)(sum >> 8);
    digits[shape.n + 1] = (uint8_t)sum;
}

static __attribute__((noinline)) int add_message(stream *s, const crypto_source *m)
{
    reader message = {m, 0, 0};
    const uint8_t *piece;
    for (size_t len; (len = reader_piece(&message, &piece)) > 0;)
        stream_add(s, piece, len);
    return message.status;
}

int LEVEL(reader *sig, const crypto_source *m, const uint8_t *key, lms_shape shape)
{
    const size_t n = shape.n;
    uint8_t read[LONGEST_HASH];
    uint8_t made[LONGEST_HASH + 2]; /* the digits, and then each node on the way to the root */
    stream s;

    const uint32_t q = reader_u32(sig);
    if (reader_u32(sig) != sha2_load32(key + KEY_ONE_TIME_TYPE) || q >> shape.height)
        return lms_refusal(sig);
    reader_copy(sig, read, n);
    begin(&s, key, q, TAG_MESSAGE);
    stream_add(&s, read, n);
    const int status = add_message(&s, m);
    if (status)
        return status;
    stream_finish(&s, made, n);
    append_checksum(made, shape);

    begin(&s, key, q, TAG_ENDS);
    for (unsigned i = 0; i < lms_chains(shape); i++) {
        const unsigned from = digit(made, i, shape.digit_bits), to = (1u << shape.digit_bits) - 1;
        reader_copy(sig, read, n);
        if (from < to)
            chain(read, n, key + KEY_ID, q, i, from, to);
        stream_add(&s, read, n);
    }
    stream_finish(&s, made, n);
    if (reader_u32(sig) != sha2_load32(key + KEY_TREE_TYPE))
        return lms_refusal(sig);

    uint32_t number = (1u << shape.height) + q;
    begin(&s, key, number, TAG_LEAF);
    stream_add(&s, made, n);
    stream_finish(&s, made, n);
    for (; number > 1; number /= 2) {
        reader_copy(sig, read, n);
        begin(&s, key, number / 2, TAG_NODE);
        stream_add(&s, number % 2 ? read : made, n);
        stream_add(&s, number % 2 ? made : read, n);
        stream_finish(&s, made, n);
    }
    return sig->status || memcmp(made, key + KEY_ROOT, n) ? lms_refusal(sig) : 0;
}
