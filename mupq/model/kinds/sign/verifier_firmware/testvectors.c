/* The key, the message and the status: for the specimen, and with each of the two altered. */
#include "run.h"
#include "scheme.h"

int main(void)
{
    const struct mupq_buffer *const altered[] = {NULL, &mupq_message, &mupq_pk};
    run_begin(CLOCK_FAST);
    for (size_t i = 0; i < sizeof altered / sizeof *altered; i++) {
        const uint8_t status = (uint8_t)verify_copies(altered[i], 0);
        send_buffer(&mupq_pk);
        send_buffer(&mupq_message);
        send_hex(&status, 1);
        if ((status == 0) != !altered[i])
            hal_send_str("ERROR crypto_sign_verify gave the wrong verdict");
    }
    run_end();
}
