/* CW308T-STM32F415 (STM32F415RG): the ChipWhisperer's clock, and its serial line on USART1, PA9
 * (TX) and PA10 (RX). */
#define USART 0x40011000

#include "stm32/f4.h"
/* After the registers that it uses. */
#include "stm32/cw308.h"
#include "stm32/usart.h"

#define RCC_APB2ENR REGISTER(0x40023844)
#define CLOCK_USART1 BIT(4)

/* As at reset: the internal oscillator over 16, times 192, and over 4 for the RNG's 48 MHz. */
#define PLL_FOR_RNG (16u | 192u << 6 | 4u << 24)

void board_setup(enum clock_mode clock)
{
    (void)clock;
    run_from_chipwhisperer();
    RCC_PLLCFGR = (RCC_PLLCFGR & ~PLL_FIELDS) | PLL_FOR_RNG;
    start_oscillator(PLL_ON);
    FLASH_ACR = 0; /* no wait states and, as in pqm4, no caches */
    enable_clock(&RCC_AHB1ENR, CLOCK_GPIOA);
    enable_clock(&RCC_APB2ENR, CLOCK_USART1);
    route_pin_pair(GPIOA, 9, 7);
    start_usart(USART_DIVIDER(CW308_HZ));
}
