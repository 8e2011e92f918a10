/* The STM32F405, F407, F415 and F417 with 1 MiB of flash, which differ only in blocks that are not
 * modelled. Whatever would misbehave on the chip is a fault here. A chip's file includes this
 * once, after it has defined how its board is wired:
 *
 *   HSE_HZ, HSE_IS_CRYSTAL   what is on OSC_IN
 *   USART_NUMBER             the serial port: 1 on PA9 and PA10, or 2 on PA2 and PA3 */
#include "memory.h"
#include "stm32.h"

#define HSI_HZ (16 * MHZ)

enum { CR, PLLCFGR, CFGR, AHB1ENR = 12, AHB2ENR, APB1ENR = 16, APB2ENR, RCC_WORDS = 36 };
enum { HSION = 1, HSEON = 1 << 16, PLLON = 1 << 24, PLL_FROM_HSE = 1 << 22, VOS = 1 << 14 };
enum { PRFTEN = 1 << 8, ICEN = 1 << 9, DCEN = 1 << 10, ICRST = 1 << 11, DCRST = 1 << 12 };
enum { FROM_HSI, FROM_HSE, FROM_PLL };
enum { TX_PIN = USART_NUMBER == 1 ? 9 : 2, USART_APB = USART_NUMBER == 1 ? 2 : 1 };
enum { SR, DR, BRR, CR1, USART_WORDS = 7 };
enum { RXNE = 1 << 5, TC = 1 << 6, TXE = 1 << 7, RE = 1 << 2, TE = 1 << 3, UE = 1 << 13 };

static const struct memory memories[] = {
    {0x08000000, 1024 << 10, BANK_FLASH, false},
    {0x20000000, 112 << 10, BANK_RAM, true},
    {0x2001C000, 16 << 10, BANK_SLOW_RAM, true},
    {0x10000000, 64 << 10, BANK_CCM, true},
    {0},
};

/* Clocks */

static bool source_runs(const struct stm32 *c, unsigned source)
{
    static const uint32_t switches[4] = {HSION, HSEON, PLLON, 0};
    if (source == FROM_PLL && !(c->rcc[CR] & (c->rcc[PLLCFGR] & PLL_FROM_HSE ? HSEON : HSION)))
        return false;
    return c->rcc[CR] & switches[source];
}

static uint32_t pll_input_hz(const struct stm32 *c)
{
    uint32_t divider = c->rcc[PLLCFGR] & 63;
    return divider < 2 ? 0 : (c->rcc[PLLCFGR] & PLL_FROM_HSE ? HSE_HZ : HSI_HZ) / divider;
}

static uint32_t vco_hz(const struct stm32 *c)
{
    return pll_input_hz(c) * (c->rcc[PLLCFGR] >> 6 & 511);
}

static uint32_t rng_hz(const struct stm32 *c)
{
    uint32_t q = c->rcc[PLLCFGR] >> 24 & 15;
    return source_runs(c, FROM_PLL) && q ? vco_hz(c) / q : 0;
}

static unsigned system_source(const struct stm32 *c)
{
    return c->rcc[CFGR] >> 2 & 3;
}

static uint32_t core_hz(const struct stm32 *c)
{
    uint32_t hz = system_source(c) == FROM_HSI ? HSI_HZ : HSE_HZ;
    if (system_source(c) == FROM_PLL)
        hz = vco_hz(c) / (2 * (c->rcc[PLLCFGR] >> 16 & 3) + 2);
    return after_ahb_divider(hz, c->rcc[CFGR] >> 4);
}

static uint32_t apb_hz(const struct stm32 *c, unsigned bus)
{
    return after_apb_divider(core_hz(c), c->rcc[CFGR] >> (bus == 1 ? 10 : 13));
}

static void check_clocks(struct machine *m)
{
    const struct stm32 *c = CHIP;
    if (c->rcc[CR] & PLLON) {
        REQUIRE(pll_input_hz(c) >= 950000 && pll_input_hz(c) <= 2100000,
                "the PLL's input is %u Hz, outside 0.95 to 2.1 MHz", pll_input_hz(c));
        REQUIRE(vco_hz(c) >= 100 * MHZ && vco_hz(c) <= 432 * MHZ,
                "the PLL's oscillator runs at %u Hz, outside 100 to 432 MHz", vco_hz(c));
        REQUIRE((c->rcc[PLLCFGR] >> 24 & 15) >= 2 && rng_hz(c) <= 48 * MHZ,
                "the PLL's Q output must be divided by 2 or more, to at most 48 MHz");
    }
    uint32_t hz = core_hz(c), needed = (hz - 1) / (30 * MHZ);
    REQUIRE(hz <= (c->pwr[0] & VOS ? 168 : 144) * MHZ,
            "the core clock of %u Hz is too fast for the voltage scale", hz);
    REQUIRE((c->flash_acr & 7) >= needed, "flash latency is %u, but %u Hz needs %u wait states",
            c->flash_acr & 7, hz, needed);
    REQUIRE(apb_hz(c, 1) <= 42 * MHZ, "APB1 runs at %u Hz, above 42 MHz", apb_hz(c, 1));
    REQUIRE(apb_hz(c, 2) <= 84 * MHZ, "APB2 runs at %u Hz, above 84 MHz", apb_hz(c, 2));
}

static uint32_t rcc_read(struct machine *m, uint32_t offset)
{
    const struct stm32 *c = CHIP;
    if (offset / 4 != CR)
        return c->rcc[offset / 4];
    return c->rcc[CR] | source_runs(c, FROM_HSI) << 1 | source_runs(c, FROM_HSE) << 17 |
           source_runs(c, FROM_PLL) << 25;
}

static void rcc_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct stm32 *c = CHIP;
    unsigned source = system_source(c);
    if (offset / 4 == CR) { /* what clocks the core cannot be stopped */
        bool hse = source == FROM_PLL ? c->rcc[PLLCFGR] & PLL_FROM_HSE : source == FROM_HSE;
        value &= ~((HSION | HSEON | PLLON) << 1);
        value |= (hse ? HSEON : HSION) | (source == FROM_PLL ? PLLON : 0);
        if (!HSE_IS_CRYSTAL)
            check_external_clock(m, c->rcc[CR], value);
    } else if (offset / 4 == PLLCFGR) {
        REQUIRE(!(c->rcc[CR] & PLLON) || value == c->rcc[PLLCFGR],
                "PLLCFGR was changed while the PLL runs");
    } else if (offset / 4 == CFGR) {
        value = (value & ~12u) | source << 2;
    }
    c->rcc[offset / 4] = value;
    if (source_runs(c, c->rcc[CFGR] & 3))
        c->rcc[CFGR] = (c->rcc[CFGR] & ~12u) | (c->rcc[CFGR] & 3) << 2;
    check_clocks(m);
}

static uint32_t pwr_read(struct machine *m, uint32_t offset)
{
    return offset ? VOS : CHIP->pwr[0]; /* the status register says that the voltage is ready */
}

static void pwr_write(struct machine *m, uint32_t offset, uint32_t value)
{
    if (offset == 0)
        CHIP->pwr[0] = value;
    check_clocks(m);
}

static void timed_flash_write(struct machine *m, uint32_t offset, uint32_t value)
{
    flash_write(m, offset, value);
    now(m); /* what ran before is timed as before */
    struct flash *f = &m->flash;
    f->wait_states = m->ideal_flash ? 0 : value & 7;
    f->prefetches = value & PRFTEN;
    f->code.on = value & ICEN;
    f->data.on = value & DCEN;
    if ((value & ICRST) && !f->code.on)
        cache_empty(&f->code);
    if ((value & DCRST) && !f->data.on)
        cache_empty(&f->data);
    refresh_fast_paths(m);
}

static uint32_t syscfg_read(struct machine *m, uint32_t offset)
{
    (void)offset;
    return CHIP->remap;
}

static void syscfg_write(struct machine *m, uint32_t offset, uint32_t value)
{
    (void)offset;
    CHIP->remap = value & 3;
    REQUIRE(CHIP->remap % 3 == 0, "only flash and SRAM1 are modelled at address 0");
    map_at_zero(m, &memories[CHIP->remap / 3]);
}

/* Pins and the serial port */

static bool pin_serves_usart(const struct stm32 *c, unsigned pin)
{
    return pin_has_function(c->gpio, pin, 7);
}

static uint32_t usart_read(struct machine *m, uint32_t offset)
{
    const struct stm32 *c = CHIP;
    bool listening = (c->uart[CR1] & (UE | RE)) == (UE | RE) && pin_serves_usart(c, TX_PIN + 1);
    if (offset / 4 == SR)
        return TXE | TC | (listening && uart_has_input(m) ? RXNE : 0);
    if (offset / 4 == DR)
        return listening ? uart_receive(m) : 0;
    return c->uart[offset / 4];
}

static void usart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct stm32 *c = CHIP;
    c->uart[offset / 4] = value;
    if (offset / 4 != DR)
        return;
    REQUIRE((c->uart[CR1] & (UE | TE)) == (UE | TE), "USART%d sends while its transmitter is off",
            USART_NUMBER);
    REQUIRE(c->uart[BRR] >= 16, "USART%d sends with no baud rate set", USART_NUMBER);
    REQUIRE(pin_serves_usart(c, TX_PIN),
            "USART%d sends, but PA%d is not set to alternate function 7", USART_NUMBER, TX_PIN);
    uart_send(m, (uint8_t)value, apb_hz(c, USART_APB) / c->uart[BRR]);
}

#include "rng.h"

static void reset(struct machine *m)
{
    struct stm32 *c = CHIP;
    c->rcc[CR] = 0x80 | HSION;
    c->rcc[PLLCFGR] = 0x24003010;
    c->rcc[AHB1ENR] = 1 << 20;
    c->gpio[MODER] = 0xA8000000;
    c->pwr[0] = VOS;
}

static const struct device devices[] = {
#if USART_NUMBER == 1
    {"USART1", 0x40011000, 4 * USART_WORDS, usart_read, usart_write, APB2ENR, 1 << 4},
#else
    {"USART2", 0x40004400, 4 * USART_WORDS, usart_read, usart_write, APB1ENR, 1 << 17},
#endif
    {"RNG", 0x50060800, 12, rng_read, rng_write, AHB2ENR, 1 << 6},
    {"RCC", 0x40023800, 4 * RCC_WORDS, rcc_read, rcc_write, UNGATED},
    {"PWR", 0x40007000, 8, pwr_read, pwr_write, APB1ENR, 1 << 28},
    {"FLASH", 0x40023C00, 0x18, flash_read, timed_flash_write, UNGATED},
    {"SYSCFG", 0x40013800, 4, syscfg_read, syscfg_write, APB2ENR, 1 << 14},
    {"GPIOA", 0x40020000, 4 * GPIO_WORDS, port_read, port_write, AHB1ENR, 1 << 0},
    {"DBGMCU", 0xE0042004, 4, debug_read, debug_write, UNGATED},
    {0},
};
