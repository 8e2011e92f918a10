/* For a scheme whose ciphertext and public key both end in a point of a curve, as long as the
 * ciphertext's last field. Zeros there give a secret of zeros, which both parties must refuse. */
#include <string.h>

#include "run.h"
#include "scheme.h"

static int is_blank(const struct mupq_buffer *buffer)
{
    uint8_t any = 0;
    for (size_t i = 0; i < buffer->size; i++)
        any |= buffer->bytes[i];
    return any == 0;
}

static void check(const char *function, int (*run)(void), const struct mupq_buffer *input,
                  const struct mupq_buffer *secret)
{
    const size_t *last = mupq_ct_fields;
    while (last[1] != 0)
        last++;
    memset(input->bytes + input->size - *last, 0, *last);
    memset(secret->bytes, 0, secret->size);
    if (run() == 0 || !is_blank(secret)) {
        send_text("ERROR ");
        send_text(function);
        send_text(" must fail and give no secret if the point is zero, in ");
        hal_send_str(input->name);
    }
}

int main(void)
{
    run_begin(CLOCK_FAST);
    run_exchange();
    check("crypto_kem_dec", run_decaps, &mupq_ct, &mupq_received_ss);
    run_require("crypto_kem_keypair", run_keypair());
    check("crypto_kem_enc", run_encaps, &mupq_pk, &mupq_sent_ss);
    run_end();
}
