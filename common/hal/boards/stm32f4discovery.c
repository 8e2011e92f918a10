/* STM32F4DISCOVERY (STM32F407VG): an 8 MHz crystal, and USART2 on PA2 (TX) and PA3 (RX). */
#define USART 0x40004400

#include "stm32/f4.h"
#include "stm32/usart.h"

#define RCC_APB1ENR REGISTER(0x40023840)
#define RCC_APB2ENR REGISTER(0x40023844)
#define SYSCFG_MEMRMP REGISTER(0x40013800)
#define SCB_VTOR REGISTER(0xE000ED08)
#define PWR_CR REGISTER(0x40007000)

#define HSI_ON BIT(0)
#define HSE_ON BIT(16)
#define FROM_HSI 0u
#define FROM_PLL 2u
#define CLOCK_USART2 BIT(17)
#define CLOCK_PWR BIT(28)
#define CLOCK_SYSCFG BIT(14)
#define VOLTAGE_SCALE_1 BIT(14)
#define FLASH_PREFETCH_AND_CACHES (BIT(8) | BIT(9) | BIT(10))

/* The crystal divided to 1 MHz, times n; over p for the core and over q for the RNG's 48 MHz. */
#define PLL(n, p, q) (8u | (n) << 6 | ((p) / 2 - 1) << 16 | BIT(22) | (q) << 24)
#define BUSES(apb1, apb2) ((apb1) << 10 | (apb2) << 13)
#define WHOLE 0u
#define HALF 4u
#define QUARTER 5u

static const struct plan {
    uint32_t pll, buses, wait_states, apb1_hz;
} plans[] = {
    [CLOCK_FAST] = {PLL(336, 2, 7), BUSES(QUARTER, HALF), 5, 42000000},    /* 168 MHz */
    [CLOCK_BENCHMARK] = {PLL(192, 8, 4), BUSES(HALF, WHOLE), 0, 12000000}, /* 24 MHz */
};

static void run_from(uint32_t source)
{
    RCC_CFGR = (RCC_CFGR & ~3u) | source;
    await_bits(&RCC_CFGR, 3u << 2, source << 2);
}

static void start_clocks(const struct plan *plan)
{
    start_oscillator(HSI_ON);
    run_from(FROM_HSI);
    start_oscillator(HSE_ON);
    enable_clock(&RCC_APB1ENR, CLOCK_PWR);
    PWR_CR |= VOLTAGE_SCALE_1;
    RCC_CFGR = plan->buses | FROM_HSI;

    RCC_CR &= ~PLL_ON;
    await_bits(&RCC_CR, PLL_ON << 1, 0);
    RCC_PLLCFGR = (RCC_PLLCFGR & ~PLL_FIELDS) | plan->pll;
    start_oscillator(PLL_ON);

    FLASH_ACR = FLASH_PREFETCH_AND_CACHES | plan->wait_states;
    await_bits(&FLASH_ACR, 7, plan->wait_states);
    run_from(FROM_PLL);
}

static void start_serial(uint32_t bus_hz)
{
    enable_clock(&RCC_AHB1ENR, CLOCK_GPIOA);
    enable_clock(&RCC_APB1ENR, CLOCK_USART2);
    route_pin_pair(GPIOA, 2, 7);
    start_usart(USART_DIVIDER(bus_hz));
}

void board_setup(enum clock_mode clock)
{
    const struct plan *plan = &plans[BENCHMARK_MHZ == 168 ? CLOCK_FAST : clock];
    start_clocks(plan);
    start_serial(plan->apb1_hz);
}

#ifdef RAM_CODE
#define FLASH_START 0x08000000u
#define SRAM1_START 0x20000000u
#define SRAM1_AT_ZERO 3u
extern const uint32_t _hot_code_load[], _hot_code_start[], _hot_code_end[];

/* The core fetches at full speed only below 0x20000000, so SRAM1 is shown at 0. The vector table
 * was seen there, and must be named where it really is. */
__attribute__((noinline, used)) void board_load_code(void)
{
    const uint32_t *from = _hot_code_load;
    for (uintptr_t to = (uintptr_t)_hot_code_start; to < (uintptr_t)_hot_code_end; to += 4)
        REGISTER(SRAM1_START + to) = *from++;
    SCB_VTOR = FLASH_START;
    enable_clock(&RCC_APB2ENR, CLOCK_SYSCFG);
    SYSCFG_MEMRMP = SRAM1_AT_ZERO;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
}
#endif
