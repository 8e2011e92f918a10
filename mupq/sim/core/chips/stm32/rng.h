/* The STM32's random number generator: a seeded, repeatable stream with the chip's pace, its
 * status flags, and the failures that a test may ask for. A family includes this once, after its
 * core_hz and rng_hz. */

enum { RNG_CR = 0, RNG_SR = 4, RNG_DR = 8 };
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

static void start_word(struct machine *m)
{
    uint32_t hz = rng_hz(CHIP);
    CHIP->rng.ready_at = now(m) + (hz ? (uint64_t)CLOCKS_PER_WORD * core_hz(CHIP) / hz : 0);
}

static uint32_t rng_read(struct machine *m, uint32_t offset)
{
    enum rng_fault failure = m->rng_healthy_words ? RNG_NONE : m->rng_fault;
    struct rng *rng = &CHIP->rng;
    uint32_t status = 0, hz = rng_hz(CHIP);
    if (offset == RNG_CR)
        return rng->control;
    if (rng->control & RNGEN) {
        status = (hz < core_hz(CHIP) / 16 ? CECS : 0) | (failure == RNG_SEED_ERROR ? SECS : 0);
        rng->errors |= status << 4;
        if (hz && failure != RNG_NEVER_READY && !(status & SECS) && now(m) >= rng->ready_at)
            status |= DRDY;
    }
    if (offset == RNG_SR)
        return status | rng->errors;
    if (offset != RNG_DR)
        no_such_register(m, "RNG", offset);
    if (!(status & DRDY))
        return 0;
    if (failure != RNG_REPEATS)
        rng->word = next_word(m);
    m->rng_healthy_words -= m->rng_healthy_words > 0;
    start_word(m);
    return rng->word;
}

static void rng_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct rng *rng = &CHIP->rng;
    if (offset == RNG_CR) {
        if (value & ~rng->control & RNGEN)
            start_word(m);
        rng->control = value;
    } else if (offset == RNG_SR) {
        rng->errors &= value & (CEIS | SEIS);
    }
}
