/* The STM32L4R5ZI as the NUCLEO-L4R5ZI wires it: no crystal, and the probe's serial port on PG7
 * and PG8. Whatever would misbehave on the chip is a fault here. */
#define L4_PLUS 1
#define PORT_MODER 0xFFFFFFFF
#include "stm32/l4.h"

/* Port G has a supply of its own, and stays isolated until that is declared valid. */
static bool pin_serves_uart(const struct l4 *c, unsigned pin)
{
    return c->pwr[PWR_CR2] & IOSV && pin_has_function(c->gpio, pin, 8);
}

static uint32_t lpuart_read(struct machine *m, uint32_t offset)
{
    return stm32_uart_read(m, CHIP->uart, offset, pin_serves_uart(CHIP, 8));
}

static void lpuart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct l4 *c = CHIP;
    uint64_t hz = apb1_hz(c);
    uint32_t divider = c->uart[UART_BRR];
    uint32_t baud = divider >= 0x300 && divider < 1 << 20 ? (uint32_t)(256 * hz / divider) : 0;
    stm32_uart_write(m, c->uart, offset, value, pin_serves_uart(c, 7), baud);
}

CLOCK_GATE(gpiog_clocked, AHB2ENR, 6)
CLOCK_GATE(lpuart_clocked, APB1ENR2, 0)

static const struct memory memories[] = {
    {0x08000000, 2048 << 10, BANK_FLASH, false},
    {0x20000000, 192 << 10, BANK_RAM, true},
    {0x20030000, 64 << 10, BANK_SLOW_RAM, true},
    {0x20040000, 384 << 10, BANK_SLOW_RAM + 1, true},
    {0},
};

static const struct device devices[] = {
    {"LPUART1", 0x40008000, 4 * UART_WORDS, lpuart_read, lpuart_write, lpuart_clocked},
    {"RNG", 0x50060800, 12, rng_read, rng_write, rng_clocked},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, NULL},
    {"PWR", 0x40007000, 4 * PWR_WORDS, pwr_read, pwr_write, pwr_clocked},
    {"FLASH", 0x40022000, 4, flash_read, flash_write, NULL},
    {"GPIOG", 0x48001800, 4 * GPIO_WORDS, port_read, port_write, gpiog_clocked},
    {"DBGMCU", 0xE0042004, 4, debug_read, debug_write, NULL},
    {0},
};

const struct chip stm32l4r5 = {
    .name = "stm32l4r5",
    .core = &cortex_m4,
    .memories = memories,
    .devices = devices,
    .state_size = sizeof(struct l4),
    .reset = reset,
};
