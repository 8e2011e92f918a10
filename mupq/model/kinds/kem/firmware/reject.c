/* Decapsulates altered ciphertexts, for the host to judge. Sends sk, ct and ss, then a line
 * "<byte> <bit> <secret>" for each alteration: first the edges of the ciphertext's fields, then
 * every byte, for as long as REJECT_CYCLES allows. */
#include "run.h"
#include "scheme.h"

#ifndef REJECT_CYCLES
#define REJECT_CYCLES 0
#endif

/* A comparison that skips a byte shows only if the altered ciphertext still decrypts to the same
 * message, so the bit must be a low one of its coefficient. One of these is, at any usual width. */
static const uint8_t bits[] = {0, 4, 2};

static void alter(size_t byte, uint8_t bit)
{
    mupq_ct.bytes[byte] ^= (uint8_t)(1 << bit);
    run_doubtful_decaps();
    mupq_ct.bytes[byte] ^= (uint8_t)(1 << bit);
    hal_send_number(byte);
    send_text(" ");
    hal_send_number(bit);
    send_text(" ");
    send_buffer(&mupq_received_ss);
}

int main(void)
{
    run_begin(CLOCK_FAST);
    run_exchange();
    send_buffer(&mupq_sk);
    send_buffer(&mupq_ct);
    send_buffer(&mupq_sent_ss);

    size_t start = 0;
    for (const size_t *length = mupq_ct_fields; *length != 0; start += *length++) {
        alter(start, 0);
        alter(start + *length - 1, 0);
    }
    alter(mupq_ct.size - 1, 7); /* where packing leaves spare bits */

    for (size_t i = 0; i < sizeof bits * mupq_ct.size; i++) {
        if (hal_get_time() > REJECT_CYCLES)
            break;
        alter(i % mupq_ct.size, bits[i / mupq_ct.size]);
    }
    run_end();
}
