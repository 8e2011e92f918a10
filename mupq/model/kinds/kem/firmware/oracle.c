/* For the host alone: reads a secret key and then ciphertexts from standard input, as raw bytes,
 * and sends the secret that each decapsulates to. */
#include <stdio.h>

#include "run.h"
#include "scheme.h"

static int receive(const struct mupq_buffer *buffer)
{
    return fread(buffer->bytes, buffer->size, 1, stdin) == 1;
}

int main(void)
{
    run_begin(CLOCK_FAST);
    run_require("reading the secret key", !receive(&mupq_sk));
    while (receive(&mupq_ct)) {
        (void)run_decaps();
        send_buffer(&mupq_received_ss);
    }
    run_end();
}
