/* STM32F0DISCOVERY (STM32F051R8): the internal 8 MHz oscillator, and USART2 on PA2 (TX) and
 * PA3 (RX). The chip has no random number generator. */
#define USART 0x40004400

#include "stm32/usart.h"

#define RCC_CR REGISTER(0x40021000)
#define RCC_CFGR REGISTER(0x40021004)
#define RCC_AHBENR REGISTER(0x40021014)
#define RCC_APB1ENR REGISTER(0x4002101C)
#define FLASH_ACR REGISTER(0x40022000)
#define GPIOA 0x48000000

#define PLL_INPUT_HZ 4000000u
#define PLL_ON BIT(24)
#define PLL_READY BIT(25)
#define PLL_TIMES(factor) (((factor) - 2) << 18)
#define FROM_PLL 2u
#define SOURCE_IN_USE (3u << 2)
#define CLOCK_GPIOA BIT(17)
#define CLOCK_USART2 BIT(17)
#define FLASH_PREFETCH BIT(4)

#define PLAN(hz, wait_states) {PLL_TIMES((hz) / PLL_INPUT_HZ), wait_states, (hz) / BAUD}

static const struct plan {
    uint32_t pll, wait_states, baud_divider;
} plans[] = {
    [CLOCK_FAST] = PLAN(48000000, 1),
    [CLOCK_BENCHMARK] = PLAN(24000000, 0),
};

void board_setup(enum clock_mode clock)
{
    const struct plan *plan = &plans[clock];
    RCC_CFGR &= ~3u;
    await_bits(&RCC_CFGR, SOURCE_IN_USE, 0);
    RCC_CR &= ~PLL_ON;
    await_bits(&RCC_CR, PLL_READY, 0);
    RCC_CFGR = plan->pll;
    RCC_CR |= PLL_ON;
    await_bits(&RCC_CR, PLL_READY, PLL_READY);
    FLASH_ACR = FLASH_PREFETCH | plan->wait_states;
    RCC_CFGR = plan->pll | FROM_PLL;
    await_bits(&RCC_CFGR, SOURCE_IN_USE, FROM_PLL << 2);

    enable_clock(&RCC_AHBENR, CLOCK_GPIOA);
    enable_clock(&RCC_APB1ENR, CLOCK_USART2);
    route_pin_pair(GPIOA, 2, 1);
    start_usart(plan->baud_divider);
}
