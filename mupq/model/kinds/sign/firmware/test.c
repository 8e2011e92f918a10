/* Thirty checks, as in pqm4: fifteen signatures under their own key, and fifteen under another.
 * Before them, an altered signature must be refused. */
#include "run.h"
#include "scheme.h"

#define ROUNDS 15
#define MESSAGE_BYTES 32

int main(void)
{
    run_begin(CLOCK_FAST);
    choose_message(MESSAGE_BYTES);
    checked_keypair();
    checked_sign();
    mupq_sm.bytes[mupq_smlen / 2] ^= 1;
    if (checked_open())
        hal_send_str("ERROR crypto_sign_open accepted an altered signature");

    for (int round = 0; round < ROUNDS; round++) {
        choose_message(MESSAGE_BYTES);
        checked_sign();
        hal_send_str(checked_open() ? "OK signature" : "ERROR a true signature was refused");
        checked_sign();
        checked_keypair();
        hal_send_str(checked_open() ? "ERROR a signature passed under another key"
                                    : "OK wrong key");
        hal_send_str("+");
    }
    run_end();
}
