/* common/hal/boards/stm32f4discovery.c, written on libopencm3. */
#define SERIAL USART2
#include "serial.h"

/* The library's 168 MHz plan, slowed to 24 MHz. */
static struct rcc_clock_scale without_wait_states(struct rcc_clock_scale plan)
{
    plan.plln = 192;
    plan.pllp = 8;
    plan.pllq = 4;
    plan.ppre1 = RCC_CFGR_PPRE_DIV2;
    plan.ppre2 = RCC_CFGR_PPRE_NODIV;
    plan.flash_config &= ~(FLASH_ACR_LATENCY_MASK << FLASH_ACR_LATENCY_SHIFT);
    plan.ahb_frequency = plan.apb2_frequency = 24000000;
    plan.apb1_frequency = 12000000;
    return plan;
}

void board_setup(enum clock_mode clock)
{
    struct rcc_clock_scale plan = rcc_hse_8mhz_3v3[RCC_CLOCK_3V3_168MHZ];
    if (clock == CLOCK_BENCHMARK && BENCHMARK_MHZ != 168)
        plan = without_wait_states(plan);
    rcc_clock_setup_pll(&plan);
    flash_prefetch_enable();

    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART2);
    start_serial(GPIOA, GPIO_AF7, GPIO2 | GPIO3);
}

void board_clock_rng(void)
{
    start_oscillator(RCC_PLL);
    rcc_periph_clock_enable(RCC_RNG);
}
