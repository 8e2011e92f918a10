/* The STM32L476RG as the NUCLEO-L476RG wires it: no crystal, and the probe's serial port on PA2
 * and PA3. Whatever would misbehave on the chip is a fault here. */
#define L4_PLUS 0
#define UART "USART2", 0x40004400
#define UART_GATE APB1ENR1, 1 << 17
#define PORT "GPIOA", 0x48000000
#define PORT_GATE AHB2ENR, 1 << 0
#define PORT_MODER 0xABFFFFFF
#define TX_PIN 2
#include "stm32/l4.h"

static bool pin_serves_uart(const struct stm32 *c, unsigned pin)
{
    return pin_has_function(c->gpio, pin, 7);
}

static uint32_t baud_rate(const struct stm32 *c, uint32_t divider)
{
    return divider >= 16 ? apb1_hz(c) / divider : 0;
}

static const struct memory memories[] = {
    {0x08000000, 1024 << 10, BANK_FLASH, false},
    {0x20000000, 96 << 10, BANK_RAM, true},
    {0x10000000, 32 << 10, BANK_RAM + 1, true},
    {0},
};

DEFINE_STM32(stm32l476, cortex_m4);
