/* board_setup for either CW308 target, on libopencm3. The ChipWhisperer resets the chip before
 * each run, so this starts from the state at reset. */
#ifndef PQCORTEX_OPENCM3_CW308_H
#define PQCORTEX_OPENCM3_CW308_H

#define SERIAL USART1
#include "serial.h"

void board_setup(enum clock_mode clock)
{
    (void)clock;
    rcc_osc_bypass_enable(RCC_HSE);
    start_oscillator(RCC_HSE);
    rcc_set_sysclk_source(RCC_CFGR_SW_HSE);
    rcc_wait_for_sysclk_status(RCC_HSE);
    rcc_ahb_frequency = rcc_apb1_frequency = rcc_apb2_frequency = 7372800;

    rcc_periph_clock_enable(RCC_GPIOA);
    rcc_periph_clock_enable(RCC_USART1);
    start_serial(GPIOA, GPIO_AF7, GPIO9 | GPIO10);
}

#endif
