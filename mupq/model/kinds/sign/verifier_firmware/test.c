/* Thirty checks: the specimen, and then 29 times with a bit of its message or its key flipped. */
#include "run.h"
#include "scheme.h"

#define CHECKS 30
#define BIT_STEP 83

int main(void)
{
    run_begin(CLOCK_FAST);
    hal_send_str(verify_copies(NULL, 0) ? "ERROR a true signature was refused" : "OK signature");
    for (size_t i = 1; i < CHECKS; i++) {
        const int status = verify_copies(i % 2 ? &mupq_message : &mupq_pk, BIT_STEP * i);
        hal_send_str(status ? "OK altered" : "ERROR an altered message or key was accepted");
    }
    run_end();
}
