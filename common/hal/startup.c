/* From reset to main. */
#include "cortex.h"

typedef void (*handler)(void);

extern uint32_t _data_load[], _data_start[], _data_end[], _bss_start[], _bss_end[];
extern handler __init_array_start[], __init_array_end[];

int main(void);

/* The configurable faults stay disabled, so all of them arrive as a hard fault.
 * No device interrupt is ever enabled, so the table ends with SysTick. */
__attribute__((section(".vectors"), used)) const struct {
    uint32_t *stack;
    handler reset, faults[13], systick;
} vector_table = {
    _stack_top,
    reset_handler,
    {[0 ... 12] = hard_fault_handler},
    sys_tick_handler,
};

/* Kept apart from reset_handler, which must not touch an FP register before it enables them. */
__attribute__((noinline)) static void start(void)
{
    for (uint32_t *to = _data_start, *from = _data_load; to != _data_end;)
        *to++ = *from++;
    for (uint32_t *to = _bss_start; to != _bss_end;)
        *to++ = 0;
#ifdef RAM_CODE
    board_load_code();
#endif
    for (handler *constructor = __init_array_start; constructor != __init_array_end; constructor++)
        (*constructor)();
    main();
    hal_halt();
}

void reset_handler(void)
{
#ifdef __ARM_FP
    SCB_CPACR |= CPACR_FPU_ON;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
#endif
    start();
}
