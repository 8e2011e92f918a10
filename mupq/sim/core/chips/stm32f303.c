/* The STM32F303RC as a ChipWhisperer's CW308 wires it: a clock on OSC_IN, and the serial line on
 * PA9 and PA10. It has no random number generator. Whatever would misbehave on the chip is a fault
 * here. */
#define HSE_HZ CW308_HZ
#define MAX_HZ (72 * MHZ)
#define APB1_MAX_HZ (36 * MHZ)
#define USART_APB 2
#define TX_PIN 9
#define PIN_FUNCTION 7
#include "stm32/f0_f3.h"

CLOCK_GATE(usart_clocked, APB2ENR, 14)

static void reset(struct machine *m)
{
    CHIP->rcc[CR] = 0x80 | HSION;
    CHIP->rcc[AHBENR] = 0x14;
    CHIP->gpioa[MODER] = 0xA8000000;
    CHIP->flash_acr = 0x30;
}

static const struct memory memories[] = {
    {0x08000000, 256 << 10, BANK_FLASH, false},
    {0x20000000, 40 << 10, BANK_RAM, true},
    {0x10000000, 8 << 10, BANK_CCM, true},
    {0},
};

static const struct device devices[] = {
    {"USART1", 0x40013800, 4 * UART_WORDS, usart_read, usart_write, usart_clocked},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, NULL},
    {"FLASH", 0x40022000, 0x24, flash_read, flash_write, NULL},
    {"GPIOA", 0x48000000, 4 * GPIO_WORDS, port_read, port_write, port_clocked},
    {0},
};

const struct chip stm32f303 = {
    .name = "stm32f303",
    .core = &cortex_m4,
    .memories = memories,
    .devices = devices,
    .state_size = sizeof(struct f0_f3),
    .reset = reset,
};
