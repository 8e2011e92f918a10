/* The clocks, flash interface, port A and serial port that the STM32F0 and F3 share. A chip's file
 * includes this once, after it has defined:
 *
 *   HSE_HZ                 the clock that the board feeds to OSC_IN, or 0
 *   MAX_HZ, APB1_MAX_HZ    the chip's limits
 *   USART_APB              the serial port's bus: 1 for USART2, or 2 for USART1
 *   PORT_MODER, FLASH_ACR  what those registers hold at reset
 *   TX_PIN, PIN_FUNCTION   its pins on port A: RX is the one after TX */
#include "stm32.h"
#include "uart.h"

#define HSI_HZ (8 * MHZ)

enum { CR, CFGR, AHBENR = 5, APB2ENR, APB1ENR, CFGR2 = 11, CFGR3, RCC_WORDS = 14 };
enum { HSION = 1, HSEON = 1 << 16, PLLON = 1 << 24 };
enum { PLL_FROM_HSE = 1 << 16, PLL_FIELDS = 0x3F << 16 };
enum { FROM_HSI, FROM_HSE, FROM_PLL };

static uint32_t hse_hz(const struct stm32 *c)
{
    return c->rcc[CR] & HSEON ? HSE_HZ : 0;
}

/* 0 if the PLL is off, or waits for an input. */
static uint32_t pll_hz(const struct stm32 *c)
{
    unsigned factor = (c->rcc[CFGR] >> 18 & 15) + 2;
    unsigned divider = ((c->rcc[CFGR2] & 15) | (c->rcc[CFGR] >> 17 & 1)) + 1;
    uint32_t input = c->rcc[CFGR] & PLL_FROM_HSE ? hse_hz(c) / divider : HSI_HZ / 2;
    return c->rcc[CR] & PLLON ? input * (factor > 16 ? 16 : factor) : 0;
}

static uint32_t source_hz(const struct stm32 *c, unsigned source)
{
    const uint32_t rates[4] = {[FROM_HSI] = HSI_HZ, [FROM_HSE] = hse_hz(c), [FROM_PLL] = pll_hz(c)};
    return rates[source];
}

static unsigned system_source(const struct stm32 *c)
{
    return c->rcc[CFGR] >> 2 & 3;
}

static uint32_t apb_hz(const struct stm32 *c, unsigned bus)
{
    uint32_t core_hz = after_ahb_divider(source_hz(c, system_source(c)), c->rcc[CFGR] >> 4);
    return after_apb_divider(core_hz, c->rcc[CFGR] >> (bus == 1 ? 8 : 11));
}

static void check_clocks(struct machine *m)
{
    const struct stm32 *c = CHIP;
    uint32_t pll = pll_hz(c), hz = source_hz(c, system_source(c)), needed = (hz - 1) / (24 * MHZ);
    REQUIRE(!(c->rcc[CFGR3] & 3), "only USART1's clock chosen at reset is modelled");
    REQUIRE(!pll || (pll >= 16 * MHZ && pll <= MAX_HZ),
            "the PLL runs at %u Hz, outside 16 to %u MHz", pll, MAX_HZ / MHZ);
    REQUIRE((c->flash_acr & 7) >= needed, "flash latency is %u, but %u Hz needs %s",
            c->flash_acr & 7, hz, needed == 1 ? "a wait state" : "2 wait states");
    REQUIRE(apb_hz(c, 1) <= APB1_MAX_HZ, "APB1 runs at %u Hz, above %u MHz", apb_hz(c, 1),
            APB1_MAX_HZ / MHZ);
}

static uint32_t rcc_read(struct machine *m, uint32_t offset)
{
    uint32_t running = HSION | (hse_hz(CHIP) ? HSEON : 0) | (pll_hz(CHIP) ? PLLON : 0);
    return CHIP->rcc[offset / 4] | (offset / 4 == CR ? running << 1 : 0);
}

static void rcc_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct stm32 *c = CHIP;
    uint32_t *config = &c->rcc[CFGR];
    if (offset / 4 == CR) { /* what clocks the core cannot be stopped */
        bool pll = system_source(c) == FROM_PLL;
        bool hse = pll ? *config & PLL_FROM_HSE : system_source(c) == FROM_HSE;
        value &= ~((HSEON | PLLON) << 1);
        value |= HSION | (hse ? HSEON : 0) | (pll ? PLLON : 0);
        if (HSE_HZ)
            check_external_clock(m, c->rcc[CR], value);
    } else if (offset / 4 == CFGR || offset / 4 == CFGR2) {
        uint32_t changed = (value ^ c->rcc[offset / 4]) & (offset / 4 == CFGR ? PLL_FIELDS : 15);
        REQUIRE(!(c->rcc[CR] & PLLON) || !changed, "the PLL's settings were changed while it runs");
    }
    c->rcc[offset / 4] = offset / 4 == CFGR ? (value & ~12u) | (*config & 12) : value;
    if (source_hz(c, *config & 3))
        *config = (*config & ~12u) | (*config & 3) << 2;
    check_clocks(m);
}

static bool pin_serves_uart(const struct stm32 *c, unsigned pin)
{
    return pin_has_function(c->gpio, pin, PIN_FUNCTION);
}

static uint32_t baud_rate(const struct stm32 *c, uint32_t divider)
{
    return divider >= 16 ? apb_hz(c, USART_APB) / divider : 0;
}

static void reset(struct machine *m)
{
    CHIP->rcc[CR] = 0x80 | HSION;
    CHIP->rcc[AHBENR] = 0x14;
    CHIP->gpio[MODER] = PORT_MODER;
    CHIP->flash_acr = FLASH_ACR;
}

static const struct device devices[] = {
#if USART_APB == 1
    {"USART2", 0x40004400, 4 * UART_WORDS, uart_read, uart_write, APB1ENR, 1 << 17},
#else
    {"USART1", 0x40013800, 4 * UART_WORDS, uart_read, uart_write, APB2ENR, 1 << 14},
#endif
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, UNGATED},
    {"FLASH", 0x40022000, 0x24, flash_read, flash_write, UNGATED},
    {"GPIOA", 0x48000000, 4 * GPIO_WORDS, port_read, port_write, AHBENR, 1 << 17},
    {0},
};
