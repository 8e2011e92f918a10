/* NUCLEO-L4R5ZI: the internal 16 MHz oscillator, and LPUART1 on PG7 (TX) and PG8 (RX), which the
 * board's probe passes on over USB. */
#define USART 0x40008000

#include "stm32/l4.h"
#include "stm32/usart.h"

#define RCC_APB1ENR2 REGISTER(0x4002105C)
#define RCC_CRRCR REGISTER(0x40021098)
#define PWR_CR2 REGISTER(0x40007004)
#define PWR_CR5 REGISTER(0x40007080)
#define GPIOG_MODER REGISTER(0x48001800)
#define GPIOG_AFRL REGISTER(0x48001820)
#define GPIOG_AFRH REGISTER(0x48001824)

#define HSI48_ON BIT(0)
#define HSI48_READY BIT(1)
#define AHB_HALF (8u << 4)
#define CLOCK_GPIOG BIT(6)
#define CLOCK_PWR BIT(28)
#define CLOCK_LPUART1 BIT(0)
#define PORT_G_SUPPLIED BIT(9)
#define NO_BOOST BIT(8)

static const struct plan {
    uint32_t pll, wait_states, hz;
} plans[] = {
    [CLOCK_FAST] = {PLL(15, 2), 5, 120000000},
    [CLOCK_BENCHMARK] = {PLL(10, 8), 0, 20000000},
};

/* The regulator needs a microsecond at half the rate when the core crosses 80 MHz, either way. */
static void pause_at_half_rate(void)
{
    run_from(FROM_PLL | AHB_HALF);
    for (int i = 0; i < 60; i++)
        (void)RCC_CFGR;
}

static void start_clocks(const struct plan *plan)
{
    start_hsi();
    if ((RCC_CFGR & SOURCE_IN_USE) == FROM_PLL << 2)
        pause_at_half_rate();
    run_from(FROM_HSI);
    enable_clock(&RCC_APB1ENR1, CLOCK_PWR);
    PWR_CR5 &= ~NO_BOOST;
    restart_pll(plan->pll);
    set_wait_states(plan->wait_states);
    pause_at_half_rate();
    run_from(FROM_PLL);
}

static void start_serial(uint32_t bus_hz)
{
    PWR_CR2 |= PORT_G_SUPPLIED;
    enable_clock(&RCC_AHB2ENR, CLOCK_GPIOG);
    enable_clock(&RCC_APB1ENR2, CLOCK_LPUART1);
    GPIOG_AFRL = (GPIOG_AFRL & ~0xF0000000u) | 0x80000000u; /* pins 7 and 8: function 8 */
    GPIOG_AFRH = (GPIOG_AFRH & ~0xFu) | 0x8u;
    GPIOG_MODER = (GPIOG_MODER & ~0x3C000u) | 0x28000u; /* and in alternate mode */
    start_usart((uint32_t)(256 * (uint64_t)bus_hz / BAUD));
}

void board_setup(enum clock_mode clock)
{
    start_clocks(&plans[clock]);
    start_serial(plans[clock].hz);
}

void board_clock_rng(void)
{
    RCC_CRRCR |= HSI48_ON;
    await_bits(&RCC_CRRCR, HSI48_READY, HSI48_READY);
    enable_clock(&RCC_AHB2ENR, CLOCK_RNG);
}
