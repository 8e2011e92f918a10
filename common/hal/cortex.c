/* Set-up, the cycle timer and the final stop, on any Cortex-M. */
#include "cortex.h"

#define TIMER_BITS 24
#define TIMER_MASK (BIT(TIMER_BITS) - 1)

/* Without this bit, a sleeping STM32F4 or L4 stops the bus clock that a probe needs to flash it.
 * The F0 has no such bit, and needs none. */
#define DBGMCU_CR REGISTER(0xE0042004)
#define DBG_SLEEP BIT(0)

extern const uint8_t _image_id_start[], _image_id_end[];

static volatile uint32_t timer_wraps;

void sys_tick_handler(void)
{
    timer_wraps++;
}

void hal_setup(const enum clock_mode clock)
{
    board_setup(clock);
    SYSTICK_CONTROL = 0;
    SYSTICK_RELOAD = TIMER_MASK;
    SYSTICK_VALUE = 0;
    SCB_ICSR = ICSR_SYSTICK_CLEAR;
    timer_wraps = 0;
    SYSTICK_CONTROL = SYSTICK_ENABLE | SYSTICK_INTERRUPT | SYSTICK_CORE_CLOCK;
    __asm__ volatile("cpsie i" ::: "memory");
}

/* SysTick counts down and raises its exception on reaching 0, so 0 opens a period.
 * A wrap whose handler has not run yet shows as pending, and may be later than the first read. */
__attribute__((noinline)) uint64_t hal_get_time(void)
{
    for (;;) {
        uint32_t handled = timer_wraps, wraps = handled, value = SYSTICK_VALUE;
        if (SCB_ICSR & ICSR_SYSTICK_PENDING) {
            value = SYSTICK_VALUE;
            wraps++;
        }
        if (handled == timer_wraps)
            return (uint64_t)wraps << TIMER_BITS | (-value & TIMER_MASK);
    }
}

const uint8_t *hal_get_image_id(size_t *length)
{
    *length = (uintptr_t)_image_id_end - (uintptr_t)_image_id_start;
    return _image_id_start;
}

void hal_halt(void)
{
    output_flush();
    __asm__ volatile("cpsid i" ::: "memory");
    SYSTICK_CONTROL = 0;
    SCB_ICSR = ICSR_SYSTICK_CLEAR;
#if defined(STM32F4) || defined(STM32L4)
    DBGMCU_CR |= DBG_SLEEP;
#endif
    for (;;)
        __asm__ volatile("wfi");
}
