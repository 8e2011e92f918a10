#include "operations.h"

#include <string.h>

#include "run.h"
#include "scheme.h"

int verify_copies(const struct mupq_buffer *altered, size_t bit)
{
    static const struct mupq_buffer *const buffers[] = {&mupq_pk, &mupq_message, NULL};
    memcpy(mupq_pk.bytes, mupq_specimen.pk, mupq_pk.size);
    memcpy(mupq_message.bytes, mupq_specimen.message, mupq_message.size);
    if (altered)
        altered->bytes[bit / 8 % altered->size] ^= (uint8_t)(1 << bit % 8);
    guards_set(buffers);
    int status = scheme_verify(mupq_specimen.signature, mupq_specimen.signature_bytes,
                               mupq_message.bytes, mupq_message.size, mupq_pk.bytes);
    guards_require(buffers, "crypto_sign_verify", 0);
    return status;
}

static void send_length(void)
{
    send_figure("message", "bytes", mupq_specimen.message_bytes);
}

static int run_verify(void)
{
    const struct mupq_specimen *s = &mupq_specimen;
    return scheme_verify(s->signature, s->signature_bytes, s->message, s->message_bytes, s->pk);
}

const struct operation mupq_operations[] = {
    {"verify", "crypto_sign_verify", send_length, run_verify},
    {0},
};

/* A refusal has ended the run before this. */
const char *operations_verdict(void)
{
    return "Signature valid!";
}
