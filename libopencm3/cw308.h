/* board_setup for either CW308 target, on libopencm3. The ChipWhisperer resets the chip before
 * each run, so this starts from the state at reset. */
#ifndef PQCORTEX_OPENCM3_CW308_H
#define PQCORTEX_OPENCM3_CW308_H

#include <libopencm3/stm32/gpio.h>
#include <libopencm3/stm32/rcc.h>

#define SERIAL USART1
#include "serial.h"

void board_setup(enum clock_mode clock)
{
    (void)clock;
    rcc_osc_bypass_enable(RCC_HSE);
    rcc_osc_on(RCC_HSE);
    rcc_wait_for_osc_ready(RCC_HSE);
    rcc_set_sysclk_source(RCC_CFGR_SW_HSE);
    rcc_wait_for_sysclk_status(RCC_HSE);
    rcc_ahb_frequency = rcc_apb1_frequency = rcc_apb2_frequency = 7372800;

    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART1);
    gpio_set_af(GPIOA, GPIO_AF7, GPIO9 | GPIO10);
    gpio_mode_setup(GPIOA, GPIO_MODE_AF, GPIO_PUPD_NONE, GPIO9 | GPIO10);
    start_serial();
}

#endif
