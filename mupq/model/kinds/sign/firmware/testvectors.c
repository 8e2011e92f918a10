/* Messages of 0, 1, 2, 4 ... 1024 bytes on the fixed random stream, in pqm4's format. */
#include "run.h"
#include "scheme.h"

int main(void)
{
    run_begin(CLOCK_FAST);
    for (size_t length = 0; length <= MUPQ_LONGEST_MESSAGE; length = length ? 2 * length : 1) {
        choose_message(length);
        checked_keypair();
        send_buffer(&mupq_pk);
        send_buffer(&mupq_sk);
        checked_sign();
        send_hex(mupq_sm.bytes, mupq_smlen);
        if (!checked_open())
            hal_send_str("ERROR a true signature was refused");
    }
    run_end();
}
