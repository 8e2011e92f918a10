/* An STM32F407 from reset to 168 MHz, on its internal oscillator, and on into the application. */
#include "chip.h"

#include <stdint.h>

#define IO(address) (*(volatile uint32_t *)(address))
#define VTOR IO(0xE000ED08)
#define CPACR IO(0xE000ED88)
#define DBGMCU_CR IO(0xE0042004)
#define RCC_CR IO(0x40023800)
#define RCC_PLLCFGR IO(0x40023804)
#define RCC_CFGR IO(0x40023808)
#define FLASH_ACR IO(0x40023C00)

#define PLL_ON (1u << 24)
#define PLL_READY (1u << 25)
#define PLL_168_MHZ                                                                                \
    (8u | 168u << 6 | 7u << 24 | 1u << 29) /* 16 MHz / 8 * 168 / 2; bit 29 stays                   \
                                            */
#define BUSES_42_AND_84_MHZ (5u << 10 | 4u << 13)
#define FROM_PLL 2u
#define WAIT_STATES 5u
#define PREFETCH_AND_CACHES (7u << 8)

extern uint32_t stack_top[];
void reset(void);

static __attribute__((noreturn)) void stop(void)
{
    DBGMCU_CR |= 1; /* DBG_SLEEP: a probe can still reach the sleeping chip, to flash it */
    for (;;)
        __asm__ volatile("cpsid i\n\twfi");
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {reset, stop, stop}};

void reset(void)
{
    CPACR |= 0xFu << 20; /* Keccak and SHA-512 keep values in FP registers */
    __asm__ volatile("dsb\n\tisb");
    RCC_PLLCFGR = PLL_168_MHZ;
    RCC_CR |= PLL_ON;
    FLASH_ACR = PREFETCH_AND_CACHES | WAIT_STATES;
    while (!(RCC_CR & PLL_READY) || (FLASH_ACR & 7) != WAIT_STATES) {
    }
    RCC_CFGR = BUSES_42_AND_84_MHZ;
    RCC_CFGR = BUSES_42_AND_84_MHZ | FROM_PLL;
    while ((RCC_CFGR >> 2 & 3) != FROM_PLL) {
    }
    boot();
}

void start_application(const void *vector_table)
{
    const uint32_t *words = vector_table;
    VTOR = (uintptr_t)words;
    __asm__ volatile("dsb\n\tmsr msp, %0\n\tbx %1" : : "r"(words[0]), "r"(words[1]));
    __builtin_unreachable();
}

/* A product would fall back to another slot here, or wait for an update. */
void refuse(int reason)
{
    (void)reason;
    stop();
}
