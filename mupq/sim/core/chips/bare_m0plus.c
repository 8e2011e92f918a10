/* A Cortex-M0+ with ideal memory, laid out as on QEMU's micro:bit, its one ARMv6-M machine, but
 * larger. The UART is the nRF51's. */
#include "machine.h"

enum {
    START_RX = 0x000,
    START_TX = 0x008,
    RX_READY = 0x108,
    TX_READY = 0x11C,
    ENABLE = 0x500,
    RXD = 0x518,
    TXD = 0x51C,
    BAUD_RATE = 0x524
};
#define ENABLED 4u
#define CLOCK_HZ UINT64_C(16000000)

struct uart {
    bool enabled, receiving, sending, sent;
    uint32_t baud;
};

static uint32_t uart_read(struct machine *m, uint32_t offset)
{
    const struct uart *uart = m->peripherals;
    switch (offset) {
    case RX_READY: return uart->receiving && uart_has_input(m);
    case TX_READY: return uart->sent;
    case RXD: return uart_receive(m);
    default: no_such_register(m, "UART0", offset);
    }
}

static void uart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct uart *uart = m->peripherals;
    switch (offset) {
    case START_RX: uart->receiving = uart->enabled; break;
    case START_TX: uart->sending = uart->enabled; break;
    case RX_READY: break;
    case TX_READY: uart->sent = value; break;
    case ENABLE: uart->enabled = value == ENABLED; break;
    case BAUD_RATE: uart->baud = (uint32_t)(value * CLOCK_HZ >> 32); break;
    case TXD:
        if (uart->sending)
            uart_send(m, (uint8_t)value, uart->baud);
        uart->sent = uart->sending;
        break;
    default: no_such_register(m, "UART0", offset);
    }
}

static const struct memory memories[] = {
    {0x00000000, 4 << 20, BANK_FLASH, false},
    {0x20000000, 4 << 20, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {
    {"UART0", 0x40002000, 0x1000, uart_read, uart_write, UNGATED},
    {0},
};

DEFINE_CHIP(bare_m0plus, "cortex-m0plus", cortex_m0plus, struct uart, NULL);
