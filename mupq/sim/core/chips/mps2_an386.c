/* The memory and UART 0 of Arm's MPS2 AN386, so that one image can run both here and on QEMU,
 * which is how the two are compared. It is no timing model of that board. */
#include "machine.h"

enum { DATA, STATE, CONTROL, DIVIDER = 4, UART_WORDS };
enum { SEND = 1, RECEIVE = 2 };
#define CLOCK_HZ 25000000u

static uint32_t uart_read(struct machine *m, uint32_t offset)
{
    const uint32_t *uart = m->peripherals;
    if (offset / 4 == STATE)
        return uart_has_input(m) ? uart[CONTROL] & RECEIVE : 0;
    return offset / 4 == DATA ? uart_receive(m) : uart[offset / 4];
}

static void uart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    uint32_t *uart = m->peripherals;
    uart[offset / 4] = value;
    if (offset / 4 == DATA && (uart[CONTROL] & SEND) && uart[DIVIDER])
        uart_send(m, (uint8_t)value, CLOCK_HZ / uart[DIVIDER]);
}

static const struct memory memories[] = {
    {0x00000000, 4 << 20, BANK_FLASH, false},
    {0x20000000, 4 << 20, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {
    {"UART0", 0x40004000, 4 * UART_WORDS, uart_read, uart_write, NULL},
    {0},
};

const struct chip mps2_an386 = {
    .name = "mps2-an386",
    .core = &cortex_m4,
    .memories = memories,
    .devices = devices,
    .state_size = 4 * UART_WORDS,
};
