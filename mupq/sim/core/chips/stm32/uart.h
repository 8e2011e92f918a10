/* The serial port of the STM32F0, F3 and L4. A chip includes this once, after it has defined
 * TX_PIN, and says whether a pin reaches the port and at what rate a divider makes it run (0 for
 * one out of range). RX is the pin after TX. */
static bool pin_serves_uart(const struct stm32 *c, unsigned pin);
static uint32_t baud_rate(const struct stm32 *c, uint32_t divider);

enum { CR1, UART_BRR = 3, ISR = 7, RDR = 9, TDR, UART_WORDS = 12 };
enum { UE = 1, RE = 1 << 2, TE = 1 << 3, RXNE = 1 << 5, TC = 1 << 6, TXE = 1 << 7 };

static uint32_t uart_read(struct machine *m, uint32_t offset)
{
    const uint32_t *uart = CHIP->uart;
    bool listening = (uart[CR1] & (UE | RE)) == (UE | RE) && pin_serves_uart(CHIP, TX_PIN + 1);
    if (offset / 4 == ISR)
        return TXE | TC | (listening && uart_has_input(m) ? RXNE : 0);
    if (offset / 4 == RDR)
        return listening ? uart_receive(m) : 0;
    return uart[offset / 4];
}

static void uart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    uint32_t *uart = CHIP->uart, baud = baud_rate(CHIP, uart[UART_BRR]);
    REQUIRE(offset / 4 != UART_BRR || !(uart[CR1] & UE) || value == uart[UART_BRR],
            "the UART's baud rate was changed while it is enabled");
    uart[offset / 4] = value;
    if (offset / 4 != TDR)
        return;
    REQUIRE((uart[CR1] & (UE | TE)) == (UE | TE), "the UART sends while its transmitter is off");
    REQUIRE(baud, "the UART sends with no valid baud rate set");
    REQUIRE(pin_serves_uart(CHIP, TX_PIN), "the UART sends, but its TX pin is not set up for it");
    uart_send(m, (uint8_t)value, baud);
}
