/* board.h's serial line on an STM32, for a board file that defines USART as the port's address. */
#ifndef PQCORTEX_STM32_USART_H
#define PQCORTEX_STM32_USART_H

#include "board.h"

#ifdef STM32F4
#define USART_STATUS REGISTER(USART + 0x00)
#define USART_IN REGISTER(USART + 0x04)
#define USART_OUT USART_IN
#define USART_BRR REGISTER(USART + 0x08)
#define USART_CR1 REGISTER(USART + 0x0C)
#define USART_ON (BIT(2) | BIT(3) | BIT(13))
#else
#define USART_CR1 REGISTER(USART + 0x00)
#define USART_CR3 REGISTER(USART + 0x08)
#define USART_BRR REGISTER(USART + 0x0C)
#define USART_STATUS REGISTER(USART + 0x1C)
#define USART_IN REGISTER(USART + 0x24)
#define USART_OUT REGISTER(USART + 0x28)
#define USART_ON (BIT(0) | BIT(2) | BIT(3))
#define USART_IGNORE_OVERRUN BIT(12)
#endif

#define USART_RECEIVED BIT(5)
#define USART_DONE BIT(6)
#define USART_ROOM BIT(7)

#define USART_DIVIDER(bus_hz) (((bus_hz) + BAUD / 2) / BAUD)

/* Gives `pin` and the one after it, of the port at `gpio`, to an alternate function. The two share
 * a function register, so `pin` is not 7. */
static inline void route_pin_pair(uintptr_t gpio, unsigned pin, uint32_t function)
{
    volatile uint32_t *functions = &REGISTER(gpio + 0x20 + 4 * (pin / 8)), *modes = &REGISTER(gpio);
    *functions = (*functions & ~(0xFFu << 4 * (pin % 8))) | 0x11 * function << 4 * (pin % 8);
    *modes = (*modes & ~(0xFu << 2 * pin)) | 0xAu << 2 * pin;
}

static inline void start_usart(uint32_t divider)
{
    USART_CR1 = 0;
#ifdef USART_IGNORE_OVERRUN
    USART_CR3 = USART_IGNORE_OVERRUN;
#endif
    USART_BRR = divider;
    USART_CR1 = USART_ON;
}

void board_send(uint8_t byte)
{
    await_bits(&USART_STATUS, USART_ROOM, USART_ROOM);
    USART_OUT = byte;
}

void board_flush(void)
{
    await_bits(&USART_STATUS, USART_DONE, USART_DONE);
}

int board_receive(void)
{
    return USART_STATUS & USART_RECEIVED ? (int)(USART_IN & 0xFF) : -1;
}

#endif
