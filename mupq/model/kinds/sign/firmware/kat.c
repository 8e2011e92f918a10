/* NIST's known answers: lines of seed, message, pk, sk and signed message. The requests are the
 * first KAT_ENTRIES of NIST's, or those of a user's file, which the build writes to KAT_SEEDS. */
#include <string.h>

#include "nist_drbg.h"
#include "run.h"
#include "scheme.h"

struct request {
    const uint8_t *seed, *message;
    size_t length;
};

#ifdef KAT_SEEDS
/* For each entry: the seed, the message's length in four bytes, and the message. */
static const uint8_t requests[] = {
#include KAT_SEEDS
};

static struct request next_request(void)
{
    static const uint8_t *next = requests;
    uint32_t length;
    memcpy(&length, next + DRBG_SEED_BYTES, sizeof length);
    struct request request = {next, next + DRBG_SEED_BYTES + sizeof length, length};
    next = request.message + length;
    return request;
}
#else
#define MESSAGE_STEP 33

static struct request next_request(void)
{
    static struct drbg master;
    static uint8_t seed[DRBG_SEED_BYTES], message[MESSAGE_STEP * KAT_ENTRIES];
    static size_t length;
    if (length == 0) {
        for (uint8_t i = 0; i < DRBG_SEED_BYTES; i++)
            seed[i] = i;
        drbg_seed(&master, seed);
    }
    length += MESSAGE_STEP;
    drbg_read(&master, seed, sizeof seed);
    drbg_read(&master, message, length);
    return (struct request){seed, message, length};
}
#endif

static void answer(struct request request)
{
    /* These messages outgrow mupq_sm, so the signed one is on the stack. */
    size_t room = scheme_sizes[MUPQ_SIGNATURE_SIZE] + request.length, smlen, opened;
    uint64_t space[(room + 2 * MUPQ_GUARD_BYTES + 7) / 8];
    const struct mupq_buffer sm = {"sm", (uint8_t *)space + MUPQ_GUARD_BYTES, room};
    const struct mupq_buffer *const buffers[] = {&mupq_pk, &mupq_sk, &sm, NULL};

    send_hex(request.seed, DRBG_SEED_BYTES);
    send_text("00"); /* so that an empty message has a line too */
    send_hex(request.message, request.length);
    randombytes_seed(request.seed);
    guards_set(buffers);
    guards_require(buffers, "crypto_sign_keypair", scheme_keypair(mupq_pk.bytes, mupq_sk.bytes));
    send_buffer(&mupq_pk);
    send_buffer(&mupq_sk);
    guards_require(buffers, "crypto_sign",
                   scheme_sign(sm.bytes, &smlen, request.message, request.length, mupq_sk.bytes));
    require_room(&sm, smlen);
    send_hex(sm.bytes, smlen);
    guards_require(buffers, "crypto_sign_open",
                   scheme_open(sm.bytes, &opened, sm.bytes, smlen, mupq_pk.bytes));
    if (opened != request.length || memcmp(sm.bytes, request.message, opened) != 0)
        hal_send_str("ERROR crypto_sign_open gave another message than was signed");
}

int main(void)
{
    run_begin(CLOCK_FAST);
    for (int entry = 0; entry < KAT_ENTRIES; entry++) {
        answer(next_request());
        hal_send_str("+");
    }
    run_end();
}
