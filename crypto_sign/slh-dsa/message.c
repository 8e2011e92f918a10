#include "message.h"

#include "reader.h"
#include "stream.h"

#define MESSAGE_STACK 160 /* add_message, and what slh_digest needs beyond slh_randomizer */

static int add_message(stream *s, const slh_message *message)
{
    const uint8_t head[] = {(uint8_t)message->form, (uint8_t)message->context_bytes};
    if (message->form != MESSAGE_INTERNAL)
        stream_add(s, head, sizeof head);
    if (message->context_bytes)
        stream_add(s, message->context, message->context_bytes);
    if (message->form == MESSAGE_PREHASHED) {
        const uint8_t identifier[] = {PREHASH_IDENTIFIER(message->hash)};
        stream_add(s, identifier, sizeof identifier);
    }
    reader body = {message->body, 0, 0};
    const uint8_t *piece;
    for (size_t len; (len = reader_piece(&body, &piece)) > 0;)
        stream_add(s, piece, len);
    return body.status;
}

static int start_digest(stream *s, const uint8_t *r, const uint8_t *pk, const slh_message *message)
{
    stream_start(s);
    stream_add(s, r, SLH_N);
    stream_add(s, pk, 2 * SLH_N);
    return add_message(s, message);
}

#if SLH_SHAKE

void slh_randomizer(uint8_t r[SLH_N], const uint8_t key[SLH_N], const uint8_t coins[SLH_N],
                    const slh_message *message, scrub_mark *deepest)
{
    stream s;
    scrub_reach(deepest, STREAM_STACK + MESSAGE_STACK);
    stream_start(&s);
    stream_add(&s, key, SLH_N);
    stream_add(&s, coins, SLH_N);
    add_message(&s, message);
    stream_finish(&s, r, SLH_N);
}

int slh_digest(uint8_t digest[SLH_DIGEST_BYTES], const uint8_t r[SLH_N], const uint8_t *pk,
               const slh_message *message)
{
    stream s;
    const int status = start_digest(&s, r, pk, message);
    stream_finish(&s, digest, SLH_DIGEST_BYTES);
    return status;
}

#else

/* One of the two hashes of HMAC. */
static void start_keyed(stream *s, const uint8_t key[SLH_N], uint8_t pad)
{
    stream_start(s);
    for (size_t i = 0; i < STREAM_BLOCK_BYTES; i++) {
        const uint8_t byte = i < SLH_N ? key[i] ^ pad : pad;
        stream_add(s, &byte, 1);
    }
}

void slh_randomizer(uint8_t r[SLH_N], const uint8_t key[SLH_N], const uint8_t coins[SLH_N],
                    const slh_message *message, scrub_mark *deepest)
{
    uint8_t inner[STREAM_HASH_BYTES];
    stream s;
    scrub_reach(deepest, STREAM_STACK + MESSAGE_STACK);
    start_keyed(&s, key, 0x36);
    stream_add(&s, coins, SLH_N);
    add_message(&s, message);
    stream_finish(&s, inner, sizeof inner);
    start_keyed(&s, key, 0x5C);
    stream_add(&s, inner, sizeof inner);
    stream_finish(&s, r, SLH_N);
}

int slh_digest(uint8_t digest[SLH_DIGEST_BYTES], const uint8_t r[SLH_N], const uint8_t *pk,
               const slh_message *message)
{
    uint8_t inner[STREAM_HASH_BYTES + 4]; /* and the counter of MGF1 */
    stream s;
    const int status = start_digest(&s, r, pk, message);
    stream_finish(&s, inner, STREAM_HASH_BYTES);
    for (size_t at = 0; at < SLH_DIGEST_BYTES; at += STREAM_HASH_BYTES) {
        const size_t left = SLH_DIGEST_BYTES - at;
        sha2_store32(inner + STREAM_HASH_BYTES, (uint32_t)(at / STREAM_HASH_BYTES));
        stream_start(&s);
        stream_add(&s, r, SLH_N);
        stream_add(&s, pk, SLH_N);
        stream_add(&s, inner, sizeof inner);
        stream_finish(&s, digest + at, left < STREAM_HASH_BYTES ? left : STREAM_HASH_BYTES);
    }
    return status;
}

#endif
