/* Output through the debug probe, which polls a ring buffer in RAM. The layout is the one that
 * OpenOCD's `rtt` commands read. Untried on hardware. */
#include "board.h"

#define RING_BYTES 512

static volatile uint8_t ring[RING_BYTES];

__attribute__((used)) volatile struct {
    char id[16];
    uint32_t channels_up, channels_down;
    const char *name;
    volatile uint8_t *buffer;
    uint32_t size, written, read, flags;
} hal_rtt = {"pqcortex RTT", 1, 0, "run", ring, RING_BYTES, 0, 0, 0};

/* Waits while the ring is full, so nothing is lost. */
void rtt_send(uint8_t byte)
{
    uint32_t next = (hal_rtt.written + 1) % RING_BYTES;
    while (next == hal_rtt.read) {
    }
    ring[hal_rtt.written] = byte;
    hal_rtt.written = next;
}

/* The probe may not reach a core that has gone to sleep. */
void rtt_flush(void)
{
    while (hal_rtt.written != hal_rtt.read) {
    }
}
