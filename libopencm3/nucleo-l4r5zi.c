/* common/hal/boards/nucleo-l4r5zi.c, written on libopencm3. The library has no call for the
 * regulator's boost mode, so the fast clock is 80 MHz here. */
#include <libopencm3/stm32/pwr.h>

#define SERIAL LPUART1
#include "serial.h"

void board_setup(enum clock_mode clock)
{
    int fast = clock == CLOCK_FAST;
    start_oscillator(RCC_HSI16);
    rcc_set_sysclk_source(RCC_CFGR_SW_HSI16);
    rcc_wait_for_sysclk_status(RCC_HSI16);
    rcc_osc_off(RCC_PLL);
    while (rcc_is_osc_ready(RCC_PLL)) {
    }
    rcc_set_main_pll(RCC_PLLCFGR_PLLSRC_HSI16, 1, 10, 0, 0,
                     fast ? RCC_PLLCFGR_PLLR_DIV2 : RCC_PLLCFGR_PLLR_DIV8);
    start_oscillator(RCC_PLL);
    flash_set_ws(fast ? 3 : 0);
    flash_prefetch_enable();
    rcc_set_sysclk_source(RCC_CFGR_SW_PLL);
    rcc_wait_for_sysclk_status(RCC_PLL);
    rcc_ahb_frequency = rcc_apb1_frequency = rcc_apb2_frequency = fast ? 80000000 : 20000000;

    rcc_periph_clock_enable(RCC_PWR);
    PWR_CR2 |= PWR_CR2_IOSV;
    rcc_periph_clock_enable(RCC_GPIOG);
    rcc_periph_clock_enable(RCC_LPUART1);
    start_serial(GPIOG, GPIO_AF8, GPIO7 | GPIO8);
}

void board_clock_rng(void)
{
    start_oscillator(RCC_HSI48);
    rcc_periph_clock_enable(RCC_RNG);
}
