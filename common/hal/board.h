/* What each file in boards/ supplies. The rest of the HAL is the same on every Cortex-M. */
#ifndef PQCORTEX_BOARD_H
#define PQCORTEX_BOARD_H

#include "hal.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define BIT(n) (1u << (n))
#ifndef BENCHMARK_MHZ /* the build defines it for --mhz */
#define BENCHMARK_MHZ 0
#endif
#define BAUD 38400u

static inline void await_bits(volatile uint32_t *status, uint32_t mask, uint32_t value)
{
    while ((*status & mask) != value) {
    }
}

/* Reading back gives the clock the two cycles it needs before the block is touched. */
static inline void enable_clock(volatile uint32_t *clocks, uint32_t block)
{
    *clocks |= block;
    (void)*clocks;
}

/* Start the clocks and the serial line, whatever state an earlier image left them in. */
void board_setup(enum clock_mode clock);

void board_send(uint8_t byte);

/* Wait until the last byte has left the pin. */
void board_flush(void);

/* Where output goes: that serial line or, with HAL_RTT, the debug probe. */
#ifdef HAL_RTT
void rtt_send(uint8_t byte);
void rtt_flush(void);
#define output_send rtt_send
#define output_flush rtt_flush
#else
#define output_send board_send
#define output_flush board_flush
#endif

/* The next byte received, or -1 if none is waiting. */
int board_receive(void);

/* Only with RAM_CODE: put the hottest code where it was linked for. Start-up code calls this. */
void board_load_code(void);

/* Only where the chip has a random number generator: give it its clocks.
 * This may be called before board_setup. */
void board_clock_rng(void);

#endif
