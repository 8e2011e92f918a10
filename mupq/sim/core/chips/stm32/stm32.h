/* What the STM32 chips have in common: bus dividers, pin ports, and the newer serial port. */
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

/* For a file that defines CHIP as its state, with the array `rcc` in it. */
#define CLOCK_GATE(name, word, bit)                                                                \
    static bool name(const struct machine *m)                                                      \
    {                                                                                              \
        return CHIP->rcc[word] >> (bit) & 1;                                                       \
    }

/* DBGMCU_CR, for a file whose CHIP has `debug_control`. It only holds its value. */
#define DEBUG_CONTROL                                                                              \
    static uint32_t debug_read(struct machine *m, uint32_t offset)                                 \
    {                                                                                              \
        (void)offset;                                                                              \
        return CHIP->debug_control;                                                                \
    }                                                                                              \
    static void debug_write(struct machine *m, uint32_t offset, uint32_t value)                    \
    {                                                                                              \
        (void)offset;                                                                              \
        CHIP->debug_control = value;                                                               \
    }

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

enum { MODER, ODR = 5, BSRR, AFRL = 8, GPIO_WORDS = 10 };

static inline void gpio_write(uint32_t *port, uint32_t offset, uint32_t value)
{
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

/* The USART and LPUART of the F0, F3 and L4, in uart.c. */
enum { UART_BRR = 3, UART_WORDS = 12 };
uint32_t stm32_uart_read(struct machine *m, const uint32_t *uart, uint32_t offset, bool rx_wired);
void stm32_uart_write(struct machine *m, uint32_t *uart, uint32_t offset, uint32_t value,
                      bool tx_wired, uint32_t baud);

#endif
