/* NIST's known answers: lines of seed, pk, sk, ct and both secrets. The seeds are the first
 * KAT_ENTRIES of NIST's, or those of a user's file, which the build writes to KAT_SEEDS. */
#include "nist_drbg.h"
#include "run.h"
#include "scheme.h"

#ifdef KAT_SEEDS
static const uint8_t seeds[] = {
#include KAT_SEEDS
};

static const uint8_t *seed_of(int entry)
{
    return seeds + entry * DRBG_SEED_BYTES;
}
#else
/* Entries must be asked for in order. */
static const uint8_t *seed_of(int entry)
{
    static struct drbg master;
    static uint8_t seed[DRBG_SEED_BYTES];
    if (entry == 0) {
        for (uint8_t i = 0; i < DRBG_SEED_BYTES; i++)
            seed[i] = i;
        drbg_seed(&master, seed);
    }
    drbg_read(&master, seed, sizeof seed);
    return seed;
}
#endif

int main(void)
{
    run_begin(CLOCK_FAST);
    for (int entry = 0; entry < KAT_ENTRIES; entry++) {
        const uint8_t *seed = seed_of(entry);
        randombytes_seed(seed);
        send_hex(seed, DRBG_SEED_BYTES);
        send_exchange();
        hal_send_str("+");
    }
    run_end();
}
