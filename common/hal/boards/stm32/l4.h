/* The clock tree of the STM32L4 and L4+, fed by the internal 16 MHz oscillator. */
#ifndef PQCORTEX_STM32_L4_H
#define PQCORTEX_STM32_L4_H

#include "board.h"

#define RCC_CR REGISTER(0x40021000)
#define RCC_CFGR REGISTER(0x40021008)
#define RCC_PLLCFGR REGISTER(0x4002100C)
#define RCC_AHB2ENR REGISTER(0x4002104C)
#define RCC_APB1ENR1 REGISTER(0x40021058)
#define FLASH_ACR REGISTER(0x40022000)

#define HSI_ON BIT(8)
#define HSI_READY BIT(10)
#define PLL_ON BIT(24)
#define PLL_READY BIT(25)
#define FROM_HSI 1u
#define FROM_PLL 3u
#define SOURCE_IN_USE (3u << 2)
#define CLOCK_RNG BIT(18)
#define FLASH_PREFETCH_AND_CACHES (BIT(8) | BIT(9) | BIT(10))

/* HSI times n, over r. */
#define PLL(n, r) (2u | (n) << 8 | BIT(24) | ((r) / 2 - 1) << 25)

static inline void start_hsi(void)
{
    RCC_CR |= HSI_ON;
    await_bits(&RCC_CR, HSI_READY, HSI_READY);
}

/* `setting` is the source and the bus dividers. */
static inline void run_from(uint32_t setting)
{
    RCC_CFGR = setting;
    await_bits(&RCC_CFGR, SOURCE_IN_USE, (setting & 3) << 2);
}

/* The core must not be running from it. */
static inline void restart_pll(uint32_t setting)
{
    RCC_CR &= ~PLL_ON;
    await_bits(&RCC_CR, PLL_READY, 0);
    RCC_PLLCFGR = setting;
    RCC_CR |= PLL_ON;
    await_bits(&RCC_CR, PLL_READY, PLL_READY);
}

static inline void set_wait_states(uint32_t count)
{
    FLASH_ACR = FLASH_PREFETCH_AND_CACHES | count;
    await_bits(&FLASH_ACR, 15, count);
}

#endif
