/* What the STM32F4's boards share: its clock registers, and the RNG's clock. */
#ifndef PQCORTEX_STM32_F4_H
#define PQCORTEX_STM32_F4_H

#include "board.h"

#define RCC_CR REGISTER(0x40023800)
#define RCC_PLLCFGR REGISTER(0x40023804)
#define RCC_CFGR REGISTER(0x40023808)
#define RCC_AHB1ENR REGISTER(0x40023830)
#define RCC_AHB2ENR REGISTER(0x40023834)
#define FLASH_ACR REGISTER(0x40023C00)
#define GPIOA 0x40020000

#define PLL_ON BIT(24)
#define PLL_FIELDS 0x0F437FFFu
#define CLOCK_GPIOA BIT(0)
#define CLOCK_RNG BIT(6)

/* In RCC_CR, each oscillator's ready flag is the bit above its switch. */
static inline void start_oscillator(uint32_t on)
{
    RCC_CR |= on;
    await_bits(&RCC_CR, on << 1, on << 1);
}

/* The PLL's setting at reset also gives the RNG 48 MHz. */
void board_clock_rng(void)
{
    start_oscillator(PLL_ON);
    enable_clock(&RCC_AHB2ENR, CLOCK_RNG);
}

#endif
