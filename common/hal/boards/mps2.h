/* The whole of board.h for Arm's MPS2 boards, as QEMU emulates them: one clock, and UART 0.
 * A board defines UART0, its address, and includes this once. */
#include "board.h"

#define UART_DATA REGISTER(UART0)
#define UART_STATE REGISTER(UART0 + 0x04)
#define UART_CONTROL REGISTER(UART0 + 0x08)
#define UART_DIVIDER REGISTER(UART0 + 0x10)

#define CLOCK_HZ 25000000u
#define UART_SEND BIT(0) /* in the state: that buffer is full; in the control: enabled */
#define UART_RECEIVE BIT(1)

void board_setup(enum clock_mode clock)
{
    (void)clock;
    UART_DIVIDER = CLOCK_HZ / BAUD;
    UART_CONTROL = UART_SEND | UART_RECEIVE;
}

void board_flush(void)
{
    await_bits(&UART_STATE, UART_SEND, 0);
}

void board_send(uint8_t byte)
{
    board_flush();
    UART_DATA = byte;
}

int board_receive(void)
{
    return UART_STATE & UART_RECEIVE ? (int)(UART_DATA & 0xFF) : -1;
}
