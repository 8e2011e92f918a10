/* A bare Cortex-M0+, with the nRF51's UART as QEMU's micro:bit has it. */
#include "board.h"

#define UART_START_RX REGISTER(0x40002000)
#define UART_START_TX REGISTER(0x40002008)
#define UART_RX_READY REGISTER(0x40002108)
#define UART_TX_READY REGISTER(0x4000211C)
#define UART_ENABLE REGISTER(0x40002500)
#define UART_RXD REGISTER(0x40002518)
#define UART_TXD REGISTER(0x4000251C)
#define UART_BAUD_RATE REGISTER(0x40002524)

#define CLOCK_HZ 16000000u
#define UART_ON 4u

void board_setup(enum clock_mode clock)
{
    (void)clock;
    UART_ENABLE = UART_ON;
    UART_BAUD_RATE = ((uint64_t)BAUD << 32) / CLOCK_HZ + 1;
    UART_START_TX = 1;
    UART_START_RX = 1;
}

/* board_send has already waited. */
void board_flush(void) {}

void board_send(uint8_t byte)
{
    UART_TX_READY = 0;
    UART_TXD = byte;
    await_bits(&UART_TX_READY, 1, 1);
}

int board_receive(void)
{
    if (!UART_RX_READY)
        return -1;
    UART_RX_READY = 0;
    return (int)(UART_RXD & 0xFF);
}
