/* NUCLEO-L476RG: the internal 16 MHz oscillator, and USART2 on PA2 (TX) and PA3 (RX), which the
 * board's probe passes on over USB. */
#define USART 0x40004400

#include "stm32/l4.h"
#include "stm32/usart.h"

#define RCC_CCIPR REGISTER(0x40021088)
#define GPIOA 0x48000000

#define CLOCK_GPIOA BIT(0)
#define CLOCK_USART2 BIT(17)
#define RNG_SOURCE (3u << 26)
#define RNG_FROM_PLL (2u << 26)

/* 80 MHz for the core, and a Q output of 40 MHz for the RNG: this chip has no HSI48. */
#define PLL_SETTING (PLL(10, 2) | BIT(20) | 1u << 21)

static const struct plan {
    uint32_t source, wait_states, baud_divider;
} plans[] = {
    [CLOCK_FAST] = {FROM_PLL, 4, USART_DIVIDER(80000000)},
    [CLOCK_BENCHMARK] = {FROM_HSI, 0, USART_DIVIDER(16000000)},
};

/* One that already runs as it should is left alone, since the RNG may be using it. */
static void start_pll(void)
{
    if (RCC_CR & PLL_READY && RCC_PLLCFGR == PLL_SETTING)
        return;
    start_hsi();
    if ((RCC_CFGR & SOURCE_IN_USE) == FROM_PLL << 2)
        run_from(FROM_HSI);
    restart_pll(PLL_SETTING);
}

void board_setup(enum clock_mode clock)
{
    const struct plan *plan = &plans[clock];
    start_pll();
    run_from(FROM_HSI);
    set_wait_states(plan->wait_states);
    run_from(plan->source);

    enable_clock(&RCC_AHB2ENR, CLOCK_GPIOA);
    enable_clock(&RCC_APB1ENR1, CLOCK_USART2);
    route_pin_pair(GPIOA, 2, 7);
    start_usart(plan->baud_divider);
}

void board_clock_rng(void)
{
    start_pll();
    RCC_CCIPR = (RCC_CCIPR & ~RNG_SOURCE) | RNG_FROM_PLL;
    enable_clock(&RCC_AHB2ENR, CLOCK_RNG);
}
