/* Cycles of each operation, over MUPQ_ITERATIONS rounds. They include randombytes and one read of
 * the timer, as pqm4's do. With PROFILE_HASHING this is the hashing main: it also sends the
 * cycles that hash_timer.S, or the scheme itself, added to hash_cycles. */
#include "operations.h"
#include "run.h"

#ifdef PROFILE_HASHING
__attribute__((used)) volatile unsigned long long hash_cycles;
#endif

const size_t measured_message_bytes = 59;

static void measure(const struct operation *operation)
{
    if (operation->prepare)
        operation->prepare();
#ifdef PROFILE_HASHING
    hash_cycles = 0;
#endif
    uint64_t start = hal_get_time();
    int status = operation->run();
    uint64_t cycles = hal_get_time() - start;
    run_require(operation->function, status);
    send_figure(operation->name, "cycles", cycles);
#ifdef PROFILE_HASHING
    send_figure(operation->name, "hash cycles", hash_cycles);
#endif
}

int main(void)
{
    run_begin(CLOCK_BENCHMARK);
    for (int round = 0; round < MUPQ_ITERATIONS; round++) {
        for (const struct operation *operation = mupq_operations; operation->name; operation++)
            measure(operation);
        hal_send_str(operations_verdict());
        hal_send_str("+");
    }
    run_end();
}
