/* Keccak-f[1600] in portable C, step by step as in FIPS 202, section 3.2. */
#include "ct.h"
#include "interleave.h"
#include "scrub.h"

#define SAVED_REGISTERS 40 /* by sponge_permute, and by a helper that is not inlined */

static inline uint64_t rotate(uint64_t x, unsigned n)
{
    return x << n | x >> (-n & 63);
}

static void theta(uint64_t a[25])
{
    uint64_t parity[7]; /* of columns 4, 0, 1, 2, 3, 4, 0 */
    for (unsigned x = 0; x < 5; x++)
        parity[x + 1] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    parity[0] = parity[5];
    parity[6] = parity[1];
    for (unsigned x = 0; x < 5; x++) {
        uint64_t d = parity[x] ^ rotate(parity[x + 2], 1);
        for (unsigned i = x; i < 25; i += 5)
            a[i] ^= d;
    }
}

/* Pi moves the 24 outer lanes in one cycle, along which rho's offsets are triangular numbers. */
static void rho_pi(uint64_t a[25])
{
    unsigned x = 1, y = 0, offset = 0;
    uint64_t moving = a[1];
    for (unsigned t = 1; t <= 24; t++) {
        unsigned next_y = 2 * x + 3 * y;
        while (next_y >= 5)
            next_y -= 5;
        x = y;
        y = next_y;
        offset += t;
        uint64_t displaced = a[x + 5 * y];
        a[x + 5 * y] = rotate(moving, offset & 63);
        moving = displaced;
    }
}

static void chi(uint64_t a[25])
{
    for (uint64_t *row = a; row < a + 25; row += 5) {
        const uint64_t b[7] = {row[0], row[1], row[2], row[3], row[4], row[0], row[1]};
        for (unsigned x = 0; x < 5; x++)
            row[x] = b[x] ^ (~b[x + 1] & b[x + 2]);
    }
}

/* Add the round constant, seven outputs of a shift register, and return the register. */
static unsigned iota(uint64_t a[25], unsigned lfsr)
{
    for (unsigned j = 0; j < 7; j++) {
        a[0] ^= (uint64_t)(lfsr & 1) << ((1u << j) - 1);
        lfsr = (lfsr << 1) ^ (lfsr >> 7) * 0x171;
    }
    return lfsr;
}

/* Returns where its frame ends. With no lanes, that is all it does. */
static __attribute__((noinline)) scrub_mark permute(sponge *s, size_t lanes)
{
    scrub_mark end = scrub_here();
    if (lanes == 0)
        return end;
    uint64_t a[25];
    for (unsigned i = 0; i < 25; i++)
        a[i] = lane_value(s->lane[i]);
    for (unsigned round = 0, lfsr = 1; round < 24; round++) {
        theta(a);
        rho_pi(a);
        chi(a);
        lfsr = iota(a, lfsr);
    }
    /* The other lanes stay stale, so that a caller who reads them fails here as on any target. */
    for (size_t i = 0; i < lanes; i++)
        s->lane[i] = lane_interleave((uint32_t)a[i], (uint32_t)(a[i] >> 32));
    return end;
}

void sponge_permute(sponge *s, size_t lanes)
{
    permute(s, lanes);
}

size_t sponge_stack(void)
{
    /* The barrier stops the compiler from making a smaller copy for these arguments. */
    uint32_t none = ct_barrier(0);
    return scrub_here() - permute((sponge *)(uintptr_t)none, none) + SAVED_REGISTERS;
}
