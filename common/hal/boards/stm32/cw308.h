/* The clock that a ChipWhisperer gives the STM32 on its CW308. The F3 and F4 agree on these bits,
 * and the board file says where RCC_CR and RCC_CFGR are. */
#ifndef PQCORTEX_STM32_CW308_H
#define PQCORTEX_STM32_CW308_H

#include "board.h"

#define CW308_HZ 7372800u

#define HSE_IS_A_CLOCK BIT(18) /* rather than a crystal */

/* Leaves the PLL off, and every bus undivided. */
static inline void run_from_chipwhisperer(void)
{
    const uint32_t hsi = BIT(0), hse = BIT(16), pll = BIT(24); /* the bit above says "ready" */
    const uint32_t from_hse = 1, source_in_use = 3u << 2;
    RCC_CR |= hsi;
    await_bits(&RCC_CR, hsi << 1, hsi << 1);
    RCC_CFGR &= ~3u;
    await_bits(&RCC_CFGR, source_in_use, 0);
    RCC_CR &= ~pll;
    await_bits(&RCC_CR, pll << 1, 0);
    RCC_CR &= ~hse;
    await_bits(&RCC_CR, hse << 1, 0);
    RCC_CR |= HSE_IS_A_CLOCK;
    RCC_CR |= hse;
    await_bits(&RCC_CR, hse << 1, hse << 1);
    RCC_CFGR = from_hse;
    await_bits(&RCC_CFGR, source_in_use, from_hse << 2);
}

#endif
