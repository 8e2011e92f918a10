/* The serial port of the STM32F0, F3 and L4. The chip says whether its pins reach it, and at what
 * rate its divider makes it run (0 for a divider out of range). */
#include "stm32.h"

enum { CR1, ISR = 7, RDR = 9, TDR };
enum { UE = 1, RE = 1 << 2, TE = 1 << 3, RXNE = 1 << 5, TC = 1 << 6, TXE = 1 << 7 };

uint32_t stm32_uart_read(struct machine *m, const uint32_t *uart, uint32_t offset, bool rx_wired)
{
    bool listening = (uart[CR1] & (UE | RE)) == (UE | RE) && rx_wired;
    if (offset / 4 == ISR)
        return TXE | TC | (listening && uart_has_input(m) ? RXNE : 0);
    if (offset / 4 == RDR)
        return listening ? uart_receive(m) : 0;
    return uart[offset / 4];
}

void stm32_uart_write(struct machine *m, uint32_t *uart, uint32_t offset, uint32_t value,
                      bool tx_wired, uint32_t baud)
{
    REQUIRE(offset / 4 != UART_BRR || !(uart[CR1] & UE) || value == uart[UART_BRR],
            "the UART's baud rate was changed while it is enabled");
    uart[offset / 4] = value;
    if (offset / 4 != TDR)
        return;
    REQUIRE((uart[CR1] & (UE | TE)) == (UE | TE), "the UART sends while its transmitter is off");
    REQUIRE(baud, "the UART sends with no valid baud rate set");
    REQUIRE(tx_wired, "the UART sends, but its TX pin is not set up for it");
    uart_send(m, (uint8_t)value, baud);
}
