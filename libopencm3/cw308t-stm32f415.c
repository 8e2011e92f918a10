/* common/hal/boards/cw308t-stm32f415.c, written on libopencm3. */
#include "cw308.h"

/* The PLL's setting at reset gives the RNG 48 MHz. */
void board_clock_rng(void)
{
    start_oscillator(RCC_PLL);
    rcc_periph_clock_enable(RCC_RNG);
}
