/* common/hal/boards/nucleo-l476rg.c, written on libopencm3. */
#define SERIAL USART2
#include "serial.h"

/* 80 MHz for the core, and 40 MHz for the RNG. */
static void start_pll(void)
{
    if (rcc_is_osc_ready(RCC_PLL))
        return;
    start_oscillator(RCC_HSI16);
    rcc_set_main_pll(RCC_PLLCFGR_PLLSRC_HSI16, 1, 10, 0, RCC_PLLCFGR_PLLQ_DIV4,
                     RCC_PLLCFGR_PLLR_DIV2);
    RCC_PLLCFGR |= RCC_PLLCFGR_PLLQEN;
    start_oscillator(RCC_PLL);
}

void board_setup(enum clock_mode clock)
{
    int fast = clock == CLOCK_FAST;
    start_pll();
    rcc_set_sysclk_source(RCC_CFGR_SW_HSI16);
    rcc_wait_for_sysclk_status(RCC_HSI16);
    flash_set_ws(fast ? 4 : 0);
    flash_prefetch_enable();
    if (fast) {
        rcc_set_sysclk_source(RCC_CFGR_SW_PLL);
        rcc_wait_for_sysclk_status(RCC_PLL);
    }
    rcc_ahb_frequency = rcc_apb1_frequency = rcc_apb2_frequency = fast ? 80000000 : 16000000;

    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    start_serial(GPIOA, GPIO_AF7, GPIO2 | GPIO3);
}

void board_clock_rng(void)
{
    start_pll();
    rcc_set_clock48_source(RCC_CCIPR_CLK48SEL_PLL);
    rcc_periph_clock_enable(RCC_RNG);
}
