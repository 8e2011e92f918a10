/* What the boards on libopencm3 share, for a board file that defines SERIAL. */
#ifndef PQCORTEX_OPENCM3_SERIAL_H
#define PQCORTEX_OPENCM3_SERIAL_H

#include <libopencm3/stm32/flash.h>
#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>
#include <libopencm3/stm32/usart.h>

#include "board.h"

static inline void start_oscillator(enum rcc_osc oscillator)
{
    rcc_osc_on(oscillator);
    rcc_wait_for_osc_ready(oscillator);
}

/* The clocks of the port and of SERIAL must be on. */
static void start_serial(uint32_t port, uint8_t function, uint16_t pins)
{
    gpio_set_af(port, function, pins);
    gpio_mode_setup(port, GPIO_MODE_AF, GPIO_PUPD_NONE, pins);
    usart_disable(SERIAL);
    usart_set_baudrate(SERIAL, BAUD);
    usart_set_databits(SERIAL, 8);
    usart_set_parity(SERIAL, USART_PARITY_NONE);
    usart_set_stopbits(SERIAL, USART_STOPBITS_1);
    usart_set_mode(SERIAL, USART_MODE_TX_RX);
    usart_enable(SERIAL);
}

void board_send(uint8_t byte)
{
    usart_send_blocking(SERIAL, byte);
}

void board_flush(void)
{
    while (!usart_get_flag(SERIAL, USART_FLAG_TC)) {
    }
}

int board_receive(void)
{
    return usart_get_flag(SERIAL, USART_FLAG_RXNE) ? usart_recv(SERIAL) & 0xFF : -1;
}

#endif
