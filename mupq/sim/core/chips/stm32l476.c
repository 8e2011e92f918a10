/* The STM32L476RG as the NUCLEO-L476RG wires it: no crystal, and the probe's serial port on PA2
 * and PA3. Whatever would misbehave on the chip is a fault here. */
#define L4_PLUS 0
#define PORT_MODER 0xABFFFFFF
#include "stm32/l4.h"

static uint32_t usart_read(struct machine *m, uint32_t offset)
{
    return stm32_uart_read(m, CHIP->uart, offset, pin_has_function(CHIP->gpio, 3, 7));
}

static void usart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct l4 *c = CHIP;
    uint32_t divider = c->uart[UART_BRR], baud = divider >= 16 ? apb1_hz(c) / divider : 0;
    stm32_uart_write(m, c->uart, offset, value, pin_has_function(c->gpio, 2, 7), baud);
}

CLOCK_GATE(gpioa_clocked, AHB2ENR, 0)
CLOCK_GATE(usart_clocked, APB1ENR1, 17)

static const struct memory memories[] = {
    {0x08000000, 1024 << 10, BANK_FLASH, false},
    {0x20000000, 96 << 10, BANK_RAM, true},
    {0x10000000, 32 << 10, BANK_RAM + 1, true},
    {0},
};

static const struct device devices[] = {
    {"USART2", 0x40004400, 4 * UART_WORDS, usart_read, usart_write, usart_clocked},
    {"RNG", 0x50060800, 12, rng_read, rng_write, rng_clocked},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, NULL},
    {"PWR", 0x40007000, 4 * PWR_WORDS, pwr_read, pwr_write, pwr_clocked},
    {"FLASH", 0x40022000, 4, flash_read, flash_write, NULL},
    {"GPIOA", 0x48000000, 4 * GPIO_WORDS, port_read, port_write, gpioa_clocked},
    {"DBGMCU", 0xE0042004, 4, debug_read, debug_write, NULL},
    {0},
};

const struct chip stm32l476 = {
    .name = "stm32l476",
    .core = &cortex_m4,
    .memories = memories,
    .devices = devices,
    .state_size = sizeof(struct l4),
    .reset = reset,
};
