/* Two exchanges on the fixed random stream, in pqm4's format. */
#include "run.h"
#include "scheme.h"

#define ROUNDS 2

int main(void)
{
    run_begin(CLOCK_FAST);
    for (int round = 0; round < ROUNDS; round++) {
        send_exchange();
    }
    run_end();
}
