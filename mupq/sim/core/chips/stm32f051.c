/* The STM32F051R8 as the STM32F0DISCOVERY wires it: no crystal, and a serial adapter on PA2 and
 * PA3. It has no random number generator. Whatever would misbehave on the chip is a fault here. */
#include "stm32/stm32.h"

#define HSI_HZ (8 * MHZ)

enum { CR, CFGR, AHBENR = 5, APB1ENR = 7, RCC_WORDS = 14 };
enum { HSION = 1, PLLON = 1 << 24, PLL_FROM_HSE = 1 << 16, PLL_FIELDS = 0x3F << 16 };
enum { FROM_HSI, FROM_PLL = 2 };

struct f051 {
    uint32_t rcc[RCC_WORDS], gpioa[GPIO_WORDS], usart[UART_WORDS], flash_acr;
};

#define CHIP ((struct f051 *)m->peripherals)

/* 0 if the PLL is off, or waits for the crystal that the board lacks. */
static uint32_t pll_hz(const struct f051 *c)
{
    unsigned factor = (c->rcc[CFGR] >> 18 & 15) + 2;
    if (!(c->rcc[CR] & PLLON) || (c->rcc[CFGR] & PLL_FROM_HSE))
        return 0;
    return HSI_HZ / 2 * (factor > 16 ? 16 : factor);
}

static bool on_pll(const struct f051 *c)
{
    return (c->rcc[CFGR] >> 2 & 3) == FROM_PLL;
}

static uint32_t system_hz(const struct f051 *c)
{
    return on_pll(c) ? pll_hz(c) : HSI_HZ;
}

static void check_clocks(struct machine *m)
{
    uint32_t pll = pll_hz(CHIP);
    REQUIRE(!pll || (pll >= 16 * MHZ && pll <= 48 * MHZ),
            "the PLL runs at %u Hz, outside 16 to 48 MHz", pll);
    REQUIRE(system_hz(CHIP) <= 24 * MHZ || (CHIP->flash_acr & 7),
            "flash latency is 0, but %u Hz needs a wait state", system_hz(CHIP));
}

static uint32_t rcc_read(struct machine *m, uint32_t offset)
{
    uint32_t ready = HSION << 1 | (pll_hz(CHIP) ? PLLON << 1 : 0);
    return CHIP->rcc[offset / 4] | (offset / 4 == CR ? ready : 0);
}

static void rcc_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct f051 *c = CHIP;
    uint32_t *config = &c->rcc[CFGR];
    if (offset / 4 == CR) /* what clocks the core cannot be stopped */
        value = (value & ~(PLLON << 1)) | HSION | (on_pll(c) ? PLLON : 0);
    if (offset / 4 == CFGR) {
        REQUIRE(!(c->rcc[CR] & PLLON) || !((value ^ *config) & PLL_FIELDS),
                "the PLL's settings were changed while it runs");
        value = (value & ~12u) | (*config & 12);
    }
    c->rcc[offset / 4] = value;
    unsigned wanted = *config & 3;
    if (wanted == FROM_HSI || (wanted == FROM_PLL && pll_hz(c)))
        *config = (*config & ~12u) | wanted << 2;
    check_clocks(m);
}

static uint32_t *flash_register(struct machine *m, uint32_t offset)
{
    if (offset)
        no_such_register(m, "FLASH", offset);
    return &CHIP->flash_acr;
}

static uint32_t flash_read(struct machine *m, uint32_t offset)
{
    return *flash_register(m, offset);
}

static void flash_write(struct machine *m, uint32_t offset, uint32_t value)
{
    *flash_register(m, offset) = value;
    check_clocks(m);
}

static uint32_t port_read(struct machine *m, uint32_t offset)
{
    return CHIP->gpioa[offset / 4];
}

static void port_write(struct machine *m, uint32_t offset, uint32_t value)
{
    gpio_write(CHIP->gpioa, offset, value);
}

static uint32_t usart_read(struct machine *m, uint32_t offset)
{
    return stm32_uart_read(m, CHIP->usart, offset, pin_has_function(CHIP->gpioa, 3, 1));
}

static void usart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct f051 *c = CHIP;
    uint32_t config = c->rcc[CFGR], divider = c->usart[UART_BRR];
    uint32_t bus_hz = after_apb_divider(after_ahb_divider(system_hz(c), config >> 4), config >> 8);
    stm32_uart_write(m, c->usart, offset, value, pin_has_function(c->gpioa, 2, 1),
                     divider >= 16 ? bus_hz / divider : 0);
}

CLOCK_GATE(port_clocked, AHBENR, 17)
CLOCK_GATE(usart_clocked, APB1ENR, 17)

static void reset(struct machine *m)
{
    CHIP->rcc[CR] = 0x80 | HSION;
    CHIP->rcc[AHBENR] = 0x14;
    CHIP->gpioa[MODER] = 0x28000000;
}

static const struct memory memories[] = {
    {0x08000000, 64 << 10, BANK_FLASH, false},
    {0x20000000, 8 << 10, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {
    {"USART2", 0x40004400, 4 * UART_WORDS, usart_read, usart_write, usart_clocked},
    {"RCC", 0x40021000, 4 * RCC_WORDS, rcc_read, rcc_write, NULL},
    {"FLASH", 0x40022000, 0x24, flash_read, flash_write, NULL},
    {"GPIOA", 0x48000000, 4 * GPIO_WORDS, port_read, port_write, port_clocked},
    {0},
};

const struct chip stm32f051 = {
    .name = "stm32f051",
    .core = &cortex_m0,
    .memories = memories,
    .devices = devices,
    .state_size = sizeof(struct f051),
    .reset = reset,
};
