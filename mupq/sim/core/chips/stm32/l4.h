/* The clocks, power control, flash interface, random number generator and one pin port of an
 * STM32L4 with no crystal. A chip's file includes this once, after it has defined:
 *
 *   L4_PLUS           1 for an L4+: it has HSI48, boost mode and faster flash
 *   UART, UART_GATE   the serial port's name and address, and its clock's word and bit
 *   PORT, PORT_GATE   the same for the port of its pins
 *   PORT_MODER        that port's modes at reset
 *   TX_PIN            see uart.h */
#include "stm32.h"
#include "uart.h"

#define MSI_HZ (4 * MHZ) /* its rate at reset; other ranges are not modelled */
#define HSI_HZ (16 * MHZ)
#define HSI48_HZ (48 * MHZ)

enum { CR, CFGR = 2, PLLCFGR, AHB2ENR = 19, APB1ENR1 = 22, APB1ENR2, CCIPR = 34, CRRCR = 38 };
enum { RCC_WORDS = L4_PLUS ? 40 : 38 };
enum { PLLQEN = 1 << 20, RNG_FROM_HSI48 = 0, RNG_FROM_PLL = 2 };
enum { MSION = 1, MSIRGSEL = 8, HSION = 1 << 8, PLLON = 1 << 24, PLLREN = 1 << 24, HSI48ON = 1 };
enum { MSIRDY = 2, HSIRDY = 1 << 10, PLLRDY = 1 << 25, HSI48RDY = 2 };
enum { FROM_MSI, FROM_HSI, FROM_HSE, FROM_PLL };
enum { PWR_CR1, PWR_CR2, PWR_CR5 = 32, PWR_WORDS = L4_PLUS ? 33 : 24 };
enum { VOS = 3 << 9, RANGE_1 = 1 << 9, IOSV = 1 << 9, R1MODE = 1 << 8 };

static unsigned pll_source(const struct stm32 *c)
{
    return ((c->rcc[PLLCFGR] & 3) - 1) & 3; /* FROM_PLL stands for none */
}

static uint32_t oscillator_hz(const struct stm32 *c, unsigned source)
{
    if (source == FROM_MSI)
        return c->rcc[CR] & MSION ? MSI_HZ : 0;
    return source == FROM_HSI && c->rcc[CR] & HSION ? HSI_HZ : 0;
}

static uint32_t pll_input_hz(const struct stm32 *c)
{
    return oscillator_hz(c, pll_source(c)) / ((c->rcc[PLLCFGR] >> 4 & (L4_PLUS ? 15 : 7)) + 1);
}

static uint32_t vco_hz(const struct stm32 *c)
{
    return c->rcc[CR] & PLLON ? pll_input_hz(c) * (c->rcc[PLLCFGR] >> 8 & 127) : 0;
}

/* 0 if the source does not run. */
static uint32_t source_hz(const struct stm32 *c, unsigned source)
{
    if (source != FROM_PLL)
        return oscillator_hz(c, source);
    return c->rcc[PLLCFGR] & PLLREN ? vco_hz(c) / (2 * (c->rcc[PLLCFGR] >> 25 & 3) + 2) : 0;
}

static uint32_t core_hz(const struct stm32 *c)
{
    return after_ahb_divider(source_hz(c, c->rcc[CFGR] >> 2 & 3), c->rcc[CFGR] >> 4);
}

static uint32_t apb1_hz(const struct stm32 *c)
{
    return after_apb_divider(core_hz(c), c->rcc[CFGR] >> 8);
}

static unsigned rng_source(const struct stm32 *c)
{
    return c->rcc[CCIPR] >> 26 & 3;
}

static uint32_t rng_hz(const struct stm32 *c)
{
    if (rng_source(c) == RNG_FROM_HSI48)
        return c->rcc[CRRCR] & HSI48ON ? HSI48_HZ : 0;
    return c->rcc[PLLCFGR] & PLLQEN ? vco_hz(c) / (2 * (c->rcc[PLLCFGR] >> 21 & 3) + 2) : 0;
}

static unsigned wait_states_needed(uint32_t hz, bool range_1)
{
    if (range_1)
        return (hz - 1) / ((L4_PLUS ? 20 : 16) * MHZ);
    unsigned steps = (hz - 1) / ((L4_PLUS ? 8 : 6) * MHZ), most = L4_PLUS ? 2 : 3;
    return steps < most ? steps : most;
}

/* The limits are those that ST's own driver enforces, in stm32l4xx_ll_utils.c. */
static void check_clocks(struct machine *m)
{
    const struct stm32 *c = CHIP;
    REQUIRE(!(c->rcc[CR] & MSIRGSEL) && !(c->rcc[CCIPR] & (3 << 2 | 3 << 10)),
            "only the MSI range and the serial clocks chosen at reset are modelled");
    REQUIRE(rng_source(c) == RNG_FROM_HSI48 || rng_source(c) == RNG_FROM_PLL,
            "only HSI48 and the main PLL are modelled as the RNG's clock");
    REQUIRE(rng_hz(c) <= 48 * MHZ, "the RNG's clock is %u Hz, above 48 MHz", rng_hz(c));
    if (c->rcc[CR] & PLLON) {
        REQUIRE(pll_input_hz(c) >= 4 * MHZ, "the PLL's input is %u Hz, outside 4 to 16 MHz",
                pll_input_hz(c));
        REQUIRE(vco_hz(c) >= 64 * MHZ && vco_hz(c) <= 344 * MHZ,
                "the PLL's oscillator runs at %u Hz, outside 64 to 344 MHz", vco_hz(c));
        REQUIRE((c->rcc[PLLCFGR] >> 8 & 127) >= 8, "the PLL must multiply by 8 or more");
    }
    bool range_1 = (c->pwr[PWR_CR1] & VOS) == RANGE_1, boost = !(c->pwr[PWR_CR5] & R1MODE);
    uint32_t hz = core_hz(c), needed = wait_states_needed(hz, range_1);
    uint32_t latency = c->flash_acr & (L4_PLUS ? 15 : 7);
    REQUIRE(hz, "the core's clock was stopped");
    REQUIRE(hz <= (range_1 ? (boost ? 120 : 80) : 26) * MHZ,
            "the core clock of %u Hz is too fast for the voltage range", hz);
    REQUIRE(latency >= needed, "flash latency is %u, but %u Hz needs %u wait states", latency, hz,
            needed);
}

static uint32_t rcc_read(struct machine *m, uint32_t offset)
{
    const struct stm32 *c = CHIP;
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
    struct stm32 *c = CHIP;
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

#include "rng.h"

static void reset(struct machine *m)
{
    struct stm32 *c = CHIP;
    c->rcc[CR] = 0x60 | MSION;
    c->rcc[PLLCFGR] = 0x1000;
    c->pwr[PWR_CR1] = RANGE_1;
    c->pwr[PWR_CR5] = R1MODE;
    c->gpio[MODER] = PORT_MODER;
    c->flash_acr = 0x600;
}

static const struct device devices[] = {
    {UART, 4 * UART_WORDS, uart_read, uart_write, UART_GATE},
    {"RNG", 0x50060800, 12, rng_read, rng_write, AHB2ENR, 1 << 18},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, UNGATED},
    {"PWR", 0x40007000, 4 * PWR_WORDS, pwr_read, pwr_write, APB1ENR1, 1 << 28},
    {"FLASH", 0x40022000, 4, flash_read, flash_write, UNGATED},
    {PORT, 4 * GPIO_WORDS, port_read, port_write, PORT_GATE},
    {"DBGMCU", 0xE0042004, 4, debug_read, debug_write, UNGATED},
    {0},
};
