/* The application only shows that it ran, with a word at the start of RAM. */
#include <stdint.h>

#define GREETING (*(volatile uint32_t *)0x20000000)

extern uint32_t stack_top[];
void reset(void);

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void);
} vectors = {stack_top, reset};

void reset(void)
{
    GREETING = 0x4F4C4548; /* "HELO" */
    for (;;)
        __asm__ volatile("cpsid i\n\twfi");
}
