#include "operations.h"

#include <string.h>

#include "randombytes.h"
#include "run.h"
#include "scheme.h"

size_t mupq_smlen;

static uint8_t message[MUPQ_LONGEST_MESSAGE];
static size_t message_length, opened_length;

/* The part of mupq_sm that this message may fill. */
static struct mupq_buffer signed_message;
static const struct mupq_buffer *const buffers[] = {&mupq_pk, &mupq_sk, &signed_message, NULL};

void choose_message(size_t length)
{
    message_length = length;
    run_require("randombytes", randombytes(message, length));
    signed_message = mupq_sm;
    signed_message.size -= MUPQ_LONGEST_MESSAGE - length;
    guards_set(buffers);
}

static int run_keypair(void)
{
    return scheme_keypair(mupq_pk.bytes, mupq_sk.bytes);
}

static int run_sign(void)
{
    return scheme_sign(mupq_sm.bytes, &mupq_smlen, message, message_length, mupq_sk.bytes);
}

static int run_open(void)
{
    uint8_t *sm = mupq_sm.bytes;
    return scheme_open(sm, &opened_length, sm, mupq_smlen, mupq_pk.bytes);
}

static int message_came_back(void)
{
    return opened_length == message_length && !memcmp(mupq_sm.bytes, message, message_length);
}

void checked_keypair(void)
{
    guards_require(buffers, "crypto_sign_keypair", run_keypair());
}

void require_room(const struct mupq_buffer *sm, size_t smlen)
{
    if (smlen > sm->size) {
        hal_send_str("ERROR crypto_sign gave a length above CRYPTO_BYTES plus the message's");
        run_end();
    }
}

void checked_sign(void)
{
    guards_require(buffers, "crypto_sign", run_sign());
    require_room(&signed_message, mupq_smlen);
}

int checked_open(void)
{
    int status = run_open();
    guards_require(buffers, "crypto_sign_open", 0);
    if (status == 0 && !message_came_back()) {
        hal_send_str("ERROR crypto_sign_open accepted, but gave another message than was signed");
        run_end();
    }
    return status == 0;
}

static void choose_measured_message(void)
{
    choose_message(measured_message_bytes);
    send_figure("message", "bytes", measured_message_bytes);
}

const struct operation mupq_operations[] = {
    {"keypair", "crypto_sign_keypair", NULL, run_keypair},
    {"sign", "crypto_sign", choose_measured_message, run_sign},
    {"verify", "crypto_sign_open", NULL, run_open},
    {0},
};

const char *operations_verdict(void)
{
    return message_came_back() ? "Signature valid!" : "ERROR the message did not come back";
}
