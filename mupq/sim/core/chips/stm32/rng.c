/* The STM32's random number generator: a seeded, repeatable stream with the chip's pace, its
 * status flags, and the failures that a test may ask for. */
#include "machine.h"

enum { CR = 0, SR = 4, DR = 8 };
enum { RNGEN = 4 };
enum { DRDY = 1, CECS = 2, SECS = 4, CEIS = 32, SEIS = 64 };
#define CLOCKS_PER_WORD 40

/* SplitMix64 */
static uint32_t next_word(struct machine *m)
{
    uint64_t z = m->rng_state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)(z ^ z >> 31);
}

static void start_word(struct machine *m, struct stm32_rng *rng, uint32_t core_hz, uint32_t rng_hz)
{
    rng->ready_at = now(m) + (rng_hz ? (uint64_t)CLOCKS_PER_WORD * core_hz / rng_hz : 0);
}

uint32_t stm32_rng_read(struct machine *m, struct stm32_rng *rng, uint32_t offset, uint32_t core_hz,
                        uint32_t rng_hz)
{
    enum rng_fault failure = m->rng_healthy_words ? RNG_NONE : m->rng_fault;
    uint32_t status = 0;
    if (offset == CR)
        return rng->control;
    if (rng->control & RNGEN) {
        status = (rng_hz < core_hz / 16 ? CECS : 0) | (failure == RNG_SEED_ERROR ? SECS : 0);
        rng->errors |= status << 4;
        if (rng_hz && failure != RNG_NEVER_READY && !(status & SECS) && now(m) >= rng->ready_at)
            status |= DRDY;
    }
    if (offset == SR)
        return status | rng->errors;
    if (offset != DR)
        no_such_register(m, "RNG", offset);
    if (!(status & DRDY))
        return 0;
    if (failure != RNG_REPEATS)
        rng->word = next_word(m);
    m->rng_healthy_words -= m->rng_healthy_words > 0;
    start_word(m, rng, core_hz, rng_hz);
    return rng->word;
}

void stm32_rng_write(struct machine *m, struct stm32_rng *rng, uint32_t offset, uint32_t value,
                     uint32_t core_hz, uint32_t rng_hz)
{
    if (offset == CR) {
        if (value & ~rng->control & RNGEN)
            start_word(m, rng, core_hz, rng_hz);
        rng->control = value;
    } else if (offset == SR) {
        rng->errors &= value & (CEIS | SEIS);
    }
}
