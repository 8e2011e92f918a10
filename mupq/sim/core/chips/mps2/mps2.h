/* Ideal memory and UART 0, as on Arm's MPS2 boards. A chip's file includes this once, after it has
 * defined the addresses FLASH_AT, RAM_AT and UART_AT. */
#include "machine.h"

enum { DATA, STATE, CONTROL, DIVIDER = 4 };
enum { SEND = 1, RECEIVE = 2 };
#define CLOCK_HZ 25000000u

typedef uint32_t uart_registers[DIVIDER + 1];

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
    {FLASH_AT, 4 << 20, BANK_FLASH, false},
    {RAM_AT, 4 << 20, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {
    {"UART0", UART_AT, sizeof(uart_registers), uart_read, uart_write, UNGATED},
    {0},
};
