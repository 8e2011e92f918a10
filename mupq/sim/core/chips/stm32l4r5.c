/* The STM32L4R5ZI as the NUCLEO-L4R5ZI wires it: no crystal, and the probe's serial port on PG7
 * and PG8. Whatever would misbehave on the chip is a fault here. */
#include "stm32/stm32.h"

#define MSI_HZ (4 * MHZ) /* its rate at reset; other ranges are not modelled */
#define HSI_HZ (16 * MHZ)
#define HSI48_HZ (48 * MHZ)

enum { CR, CFGR = 2, PLLCFGR, AHB2ENR = 19, APB1ENR1 = 22, APB1ENR2, CCIPR = 34, CRRCR = 38 };
enum { RCC_WORDS = 40 };
enum { MSION = 1, MSIRGSEL = 8, HSION = 1 << 8, PLLON = 1 << 24, PLLREN = 1 << 24, HSI48ON = 1 };
enum { MSIRDY = 2, HSIRDY = 1 << 10, PLLRDY = 1 << 25, HSI48RDY = 2 };
enum { FROM_MSI, FROM_HSI, FROM_HSE, FROM_PLL };
enum { PWR_CR1, PWR_CR2, PWR_CR5 = 32, PWR_WORDS };
enum { VOS = 3 << 9, RANGE_1 = 1 << 9, IOSV = 1 << 9, R1MODE = 1 << 8 };

struct l4r5 {
    uint32_t rcc[RCC_WORDS], pwr[PWR_WORDS], gpiog[GPIO_WORDS], uart[UART_WORDS], flash_acr;
    uint32_t debug_control;
    struct stm32_rng rng;
};

#define CHIP ((struct l4r5 *)m->peripherals)

static unsigned pll_source(const struct l4r5 *c)
{
    return ((c->rcc[PLLCFGR] & 3) - 1) & 3; /* FROM_PLL stands for none */
}

static uint32_t oscillator_hz(const struct l4r5 *c, unsigned source)
{
    if (source == FROM_MSI)
        return c->rcc[CR] & MSION ? MSI_HZ : 0;
    return source == FROM_HSI && c->rcc[CR] & HSION ? HSI_HZ : 0;
}

static uint32_t pll_input_hz(const struct l4r5 *c)
{
    return oscillator_hz(c, pll_source(c)) / ((c->rcc[PLLCFGR] >> 4 & 15) + 1);
}

static uint32_t vco_hz(const struct l4r5 *c)
{
    return c->rcc[CR] & PLLON ? pll_input_hz(c) * (c->rcc[PLLCFGR] >> 8 & 127) : 0;
}

/* 0 if the source does not run. */
static uint32_t source_hz(const struct l4r5 *c, unsigned source)
{
    if (source != FROM_PLL)
        return oscillator_hz(c, source);
    return c->rcc[PLLCFGR] & PLLREN ? vco_hz(c) / (2 * (c->rcc[PLLCFGR] >> 25 & 3) + 2) : 0;
}

static uint32_t core_hz(const struct l4r5 *c)
{
    return after_ahb_divider(source_hz(c, c->rcc[CFGR] >> 2 & 3), c->rcc[CFGR] >> 4);
}

static void check_clocks(struct machine *m)
{
    const struct l4r5 *c = CHIP;
    REQUIRE(!(c->rcc[CR] & MSIRGSEL) && !(c->rcc[CCIPR] & (3 << 10 | 3 << 26)),
            "only the MSI range, LPUART clock and RNG clock chosen at reset are modelled");
    if (c->rcc[CR] & PLLON) {
        REQUIRE(pll_input_hz(c) >= 2660000, "the PLL's input is %u Hz, outside 2.66 to 16 MHz",
                pll_input_hz(c));
        REQUIRE(vco_hz(c) >= 64 * MHZ && vco_hz(c) <= 344 * MHZ,
                "the PLL's oscillator runs at %u Hz, outside 64 to 344 MHz", vco_hz(c));
    }
    bool range_1 = (c->pwr[PWR_CR1] & VOS) == RANGE_1;
    uint32_t hz = core_hz(c), needed = (hz - 1) / ((range_1 ? 20 : 8) * MHZ);
    REQUIRE(hz, "the core's clock was stopped");
    REQUIRE(hz <= (range_1 ? (c->pwr[PWR_CR5] & R1MODE ? 80 : 120) : 26) * MHZ,
            "the core clock of %u Hz is too fast for the voltage range", hz);
    REQUIRE((c->flash_acr & 15) >= needed, "flash latency is %u, but %u Hz needs %u wait states",
            c->flash_acr & 15, hz, needed);
}

static uint32_t rcc_read(struct machine *m, uint32_t offset)
{
    const struct l4r5 *c = CHIP;
    uint32_t value = c->rcc[offset / 4];
    if (offset / 4 == CRRCR)
        return value & HSI48ON ? value | HSI48RDY : value;
    if (offset / 4 == CR)
        value |=
            (value & MSION ? MSIRDY : 0) | (value & HSION ? HSIRDY : 0) | (vco_hz(c) ? PLLRDY : 0);
    return value;
}

static void rcc_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct l4r5 *c = CHIP;
    uint32_t before = core_hz(c);
    if (offset / 4 == CR)
        value &= ~(MSIRDY | HSIRDY | PLLRDY);
    else if (offset / 4 == CRRCR)
        value &= HSI48ON;
    else if (offset / 4 == CFGR)
        value = (value & ~12u) | (c->rcc[CFGR] & 12);
    else if (offset / 4 == PLLCFGR) /* only its outputs may be switched meanwhile */
        REQUIRE(!(c->rcc[CR] & PLLON) || !((value ^ c->rcc[PLLCFGR]) & ~0x01110000u),
                "PLLCFGR was changed while the PLL runs");
    c->rcc[offset / 4] = value;
    if (source_hz(c, c->rcc[CFGR] & 3))
        c->rcc[CFGR] = (c->rcc[CFGR] & ~12u) | (c->rcc[CFGR] & 3) << 2;
    check_clocks(m);
    REQUIRE(core_hz(c) <= 80 * MHZ || core_hz(c) <= 2 * before,
            "a core clock above 80 MHz must be reached by way of half that rate");
}

static uint32_t pwr_read(struct machine *m, uint32_t offset)
{
    return CHIP->pwr[offset / 4];
}

static void pwr_write(struct machine *m, uint32_t offset, uint32_t value)
{
    CHIP->pwr[offset / 4] = value;
    check_clocks(m);
}

static uint32_t flash_read(struct machine *m, uint32_t offset)
{
    (void)offset;
    return CHIP->flash_acr;
}

static void flash_write(struct machine *m, uint32_t offset, uint32_t value)
{
    (void)offset;
    CHIP->flash_acr = value;
    check_clocks(m);
}

static uint32_t gpiog_read(struct machine *m, uint32_t offset)
{
    return CHIP->gpiog[offset / 4];
}

static void gpiog_write(struct machine *m, uint32_t offset, uint32_t value)
{
    gpio_write(CHIP->gpiog, offset, value);
}

/* Port G has a supply of its own, and stays isolated until that is declared valid. */
static bool pin_serves_uart(const struct l4r5 *c, unsigned pin)
{
    return c->pwr[PWR_CR2] & IOSV && pin_has_function(c->gpiog, pin, 8);
}

static uint32_t lpuart_read(struct machine *m, uint32_t offset)
{
    return stm32_uart_read(m, CHIP->uart, offset, pin_serves_uart(CHIP, 8));
}

static void lpuart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct l4r5 *c = CHIP;
    uint64_t hz = after_apb_divider(core_hz(c), c->rcc[CFGR] >> 8);
    uint32_t divider = c->uart[UART_BRR];
    uint32_t baud = divider >= 0x300 && divider < 1 << 20 ? (uint32_t)(256 * hz / divider) : 0;
    stm32_uart_write(m, c->uart, offset, value, pin_serves_uart(c, 7), baud);
}

static uint32_t rng_hz(const struct l4r5 *c)
{
    return c->rcc[CRRCR] & HSI48ON ? HSI48_HZ : 0;
}

static uint32_t rng_read(struct machine *m, uint32_t offset)
{
    return stm32_rng_read(m, &CHIP->rng, offset, core_hz(CHIP), rng_hz(CHIP));
}

static void rng_write(struct machine *m, uint32_t offset, uint32_t value)
{
    stm32_rng_write(m, &CHIP->rng, offset, value, core_hz(CHIP), rng_hz(CHIP));
}

DEBUG_CONTROL
CLOCK_GATE(gpiog_clocked, AHB2ENR, 6)
CLOCK_GATE(rng_clocked, AHB2ENR, 18)
CLOCK_GATE(pwr_clocked, APB1ENR1, 28)
CLOCK_GATE(lpuart_clocked, APB1ENR2, 0)

static void reset(struct machine *m)
{
    struct l4r5 *c = CHIP;
    c->rcc[CR] = 0x60 | MSION;
    c->rcc[PLLCFGR] = 0x1000;
    c->pwr[PWR_CR1] = RANGE_1;
    c->pwr[PWR_CR5] = R1MODE;
    c->gpiog[MODER] = 0xFFFFFFFF;
    c->flash_acr = 0x600;
}

static const struct memory memories[] = {
    {0x08000000, 2048 << 10, BANK_FLASH, false},
    {0x20000000, 192 << 10, BANK_RAM, true},
    {0x20030000, 64 << 10, BANK_SLOW_RAM, true},
    {0x20040000, 384 << 10, BANK_SLOW_RAM + 1, true},
    {0},
};

static const struct device devices[] = {
    {"LPUART1", 0x40008000, 4 * UART_WORDS, lpuart_read, lpuart_write, lpuart_clocked},
    {"RNG", 0x50060800, 12, rng_read, rng_write, rng_clocked},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, NULL},
    {"PWR", 0x40007000, 4 * PWR_WORDS, pwr_read, pwr_write, pwr_clocked},
    {"FLASH", 0x40022000, 4, flash_read, flash_write, NULL},
    {"GPIOG", 0x48001800, 4 * GPIO_WORDS, gpiog_read, gpiog_write, gpiog_clocked},
    {"DBGMCU", 0xE0042004, 4, debug_read, debug_write, NULL},
    {0},
};

const struct chip stm32l4r5 = {
    .name = "stm32l4r5",
    .core = &cortex_m4,
    .memories = memories,
    .devices = devices,
    .state_size = sizeof(struct l4r5),
    .reset = reset,
};
