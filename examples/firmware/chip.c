/* The least that an STM32F407 needs: a reset handler, and a source of randomness. */
#include "pqcortex.h"

#define IO(address) (*(volatile uint32_t *)(address))
#define CPACR IO(0xE000ED88)
#define DBGMCU_CR IO(0xE0042004)
#define RCC_CR IO(0x40023800)
#define RCC_AHB2ENR IO(0x40023834)
#define RNG_CR IO(0x50060800)
#define RNG_SR IO(0x50060804)
#define RNG_DR IO(0x50060808)

extern uint32_t data_load[], data_start[], data_end[], bss_start[], end[], stack_top[];
int main(void);
void reset(void);

static void stop(void)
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
#ifdef __ARM_FP
    CPACR |= 0xFu << 20; /* the tuned code keeps values in FP registers */
    __asm__ volatile("dsb\n\tisb");
#endif
    for (uint32_t *from = data_load, *to = data_start; to != data_end;)
        *to++ = *from++;
    for (uint32_t *word = bss_start; word != end; word++)
        *word = 0;
    RCC_CR |= 1u << 24; /* the PLL, as it is set at reset, clocks the generator */
    while (!(RCC_CR & 1u << 25)) {
    }
    RCC_AHB2ENR |= 1u << 6;
    (void)RCC_AHB2ENR;
    RNG_CR = 1u << 2;
    main();
    stop();
}

/* Fails on an error flag, a wait that does not end, or a word equal to the one before.
 * The first word of a call serves only for that comparison. */
int pqcortex_randombytes(uint8_t *out, size_t n)
{
    uint32_t word = 0;
    for (size_t i = 0; i < n + 4; i++) {
        if (i % 4 == 0) {
            uint32_t last = word, status = 0;
            for (int polls = 0; polls < 10000 && status == 0; polls++)
                status = RNG_SR;
            if (status != 1 || (word = RNG_DR) == last)
                return -1;
        }
        if (i >= 4)
            out[i - 4] = (uint8_t)(word >> 8 * (i % 4));
    }
    return 0;
}
