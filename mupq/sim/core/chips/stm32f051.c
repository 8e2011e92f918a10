/* The STM32F051R8 as the STM32F0DISCOVERY wires it: no crystal, and a serial adapter on PA2 and
 * PA3. It has no random number generator. Whatever would misbehave on the chip is a fault here. */
#define HSE_HZ 0
#define MAX_HZ (48 * MHZ)
#define APB1_MAX_HZ MAX_HZ
#define USART_APB 1
#define TX_PIN 2
#define PIN_FUNCTION 1
#include "stm32/f0_f3.h"

CLOCK_GATE(usart_clocked, APB1ENR, 17)

static void reset(struct machine *m)
{
    CHIP->rcc[CR] = 0x80 | HSION;
    CHIP->rcc[AHBENR] = 0x14;
    CHIP->gpioa[MODER] = 0x28000000;
}

static const struct memory memories[] = {
    {0x08000000, 64 << 10, BANK_FLASH, false},
    {0x20000000, 8 << 10, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {
    {"USART2", 0x40004400, 4 * UART_WORDS, usart_read, usart_write, usart_clocked},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, NULL},
    {"FLASH", 0x40022000, 0x24, flash_read, flash_write, NULL},
    {"GPIOA", 0x48000000, 4 * GPIO_WORDS, port_read, port_write, port_clocked},
    {0},
};

const struct chip stm32f051 = {
    .name = "stm32f051",
    .core = &cortex_m0,
    .memories = memories,
    .devices = devices,
    .state_size = sizeof(struct f0_f3),
    .reset = reset,
};
