/* The STM32L4R5ZI as the NUCLEO-L4R5ZI wires it: no crystal, and the probe's serial port on PG7
 * and PG8. Whatever would misbehave on the chip is a fault here. */
#define L4_PLUS 1
#define UART "LPUART1", 0x40008000
#define UART_GATE APB1ENR2, 1 << 0
#define PORT "GPIOG", 0x48001800
#define PORT_GATE AHB2ENR, 1 << 6
#define PORT_MODER 0xFFFFFFFF
#define TX_PIN 7
#include "stm32/l4.h"

/* Port G has a supply of its own, and stays isolated until that is declared valid. */
static bool pin_serves_uart(const struct stm32 *c, unsigned pin)
{
    return c->pwr[PWR_CR2] & IOSV && pin_has_function(c->gpio, pin, 8);
}

static uint32_t baud_rate(const struct stm32 *c, uint32_t divider)
{
    uint64_t hz = apb1_hz(c);
    return divider >= 0x300 && divider < 1 << 20 ? (uint32_t)(256 * hz / divider) : 0;
}

static const struct memory memories[] = {
    {0x08000000, 2048 << 10, BANK_FLASH, false},
    {0x20000000, 192 << 10, BANK_RAM, true},
    {0x20030000, 64 << 10, BANK_SLOW_RAM, true},
    {0x20040000, 384 << 10, BANK_SLOW_RAM + 1, true},
    {0},
};

DEFINE_STM32(stm32l4r5, cortex_m4);
