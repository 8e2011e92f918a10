/* CW308T-STM32F3 (STM32F303RC): the ChipWhisperer's clock, and its serial line on USART1, PA9 (TX)
 * and PA10 (RX). The chip has no random number generator. */
#define USART 0x40013800
#define GPIOA 0x48000000
#define RCC_CR REGISTER(0x40021000)
#define RCC_CFGR REGISTER(0x40021004)
#define RCC_AHBENR REGISTER(0x40021014)
#define RCC_APB2ENR REGISTER(0x40021018)
#define FLASH_ACR REGISTER(0x40022000)

#include "stm32/cw308.h"
#include "stm32/usart.h"

#define CLOCK_GPIOA BIT(17)
#define CLOCK_USART1 BIT(14)
#define FLASH_PREFETCH BIT(4)

void board_setup(enum clock_mode clock)
{
    (void)clock;
    run_from_chipwhisperer();
    FLASH_ACR = FLASH_PREFETCH;
    enable_clock(&RCC_AHBENR, CLOCK_GPIOA);
    enable_clock(&RCC_APB2ENR, CLOCK_USART1);
    route_pin_pair(GPIOA, 9, 7);
    start_usart(USART_DIVIDER(CW308_HZ));
}
