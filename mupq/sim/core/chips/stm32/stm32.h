/* What the STM32 chips have in common: their state, bus dividers, and the plain registers. */
#ifndef SIM_STM32_H
#define SIM_STM32_H

#include "machine.h"

#define MHZ 1000000u
#define CW308_HZ 7372800u /* what a ChipWhisperer feeds its target */

#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fault(m, FAULT_PERIPHERAL, 0, __VA_ARGS__);                                            \
    } while (0)

enum { MODER, ODR = 5, BSRR, AFRL = 8, GPIO_WORDS = 10 };

/* Each family uses what it has. `rcc` comes first, so that its words are the devices' gates. */
struct stm32 {
    uint32_t rcc[40], pwr[33], gpio[GPIO_WORDS], uart[12], flash_acr, remap, debug_control;
    struct rng {
        uint32_t control, errors, word;
        uint64_t ready_at;
    } rng;
};

#define CHIP ((struct stm32 *)m->peripherals)
#define DEFINE_STM32(symbol, core) DEFINE_CHIP(symbol, #symbol, core, struct stm32, reset)

/* The family's limits. */
static void check_clocks(struct machine *m);

/* A clock after the divider that the low four bits of `code` select; three bits for an APB. */
static inline uint32_t after_ahb_divider(uint32_t hz, uint32_t code)
{
    static const uint8_t shifts[16] = {[8] = 1, 2, 3, 4, 6, 7, 8, 9};
    return hz >> shifts[code & 15];
}

static inline uint32_t after_apb_divider(uint32_t hz, uint32_t code)
{
    return hz >> (code & 4 ? (code & 3) + 1 : 0);
}

/* For a write to RCC_CR on a board that feeds OSC_IN a clock, and has no crystal. */
static inline void check_external_clock(struct machine *m, uint32_t before, uint32_t after)
{
    const uint32_t on = 1 << 16, bypass = 1 << 18;
    REQUIRE(!(before & on) || !((before ^ after) & bypass), "HSEBYP was changed while HSE runs");
    REQUIRE(!(after & on) || (after & bypass),
            "HSE was started without HSEBYP, but the board has a clock input and no crystal");
}

static inline uint32_t flash_read(struct machine *m, uint32_t offset)
{
    if (offset)
        no_such_register(m, "FLASH", offset);
    return CHIP->flash_acr;
}

static inline void flash_write(struct machine *m, uint32_t offset, uint32_t value)
{
    if (offset)
        no_such_register(m, "FLASH", offset);
    CHIP->flash_acr = value;
    check_clocks(m);
}

/* DBGMCU_CR only holds its value. */
static inline uint32_t debug_read(struct machine *m, uint32_t offset)
{
    (void)offset;
    return CHIP->debug_control;
}

static inline void debug_write(struct machine *m, uint32_t offset, uint32_t value)
{
    (void)offset;
    CHIP->debug_control = value;
}

static inline uint32_t port_read(struct machine *m, uint32_t offset)
{
    return CHIP->gpio[offset / 4];
}

static inline void port_write(struct machine *m, uint32_t offset, uint32_t value)
{
    uint32_t *port = CHIP->gpio;
    if (offset / 4 == BSRR)
        port[ODR] = (port[ODR] & ~(value >> 16)) | (value & 0xFFFF);
    else
        port[offset / 4] = value;
}

static inline bool pin_has_function(const uint32_t *port, unsigned pin, unsigned function)
{
    return (port[MODER] >> 2 * pin & 3) == 2 &&
           (port[AFRL + pin / 8] >> 4 * (pin % 8) & 15) == function;
}

#endif
