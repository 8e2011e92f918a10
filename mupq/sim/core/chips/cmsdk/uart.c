#include "uart.h"
#include "machine.h"

enum { DATA, STATE, CONTROL, DIVIDER = 4 };
enum { SEND = 1, RECEIVE = 2 };
#define CLOCK_HZ 25000000u

uint32_t cmsdk_uart_read(struct machine *m, uint32_t offset)
{
    const uint32_t *uart = m->peripherals;
    if (offset / 4 == STATE)
        return uart_has_input(m) ? uart[CONTROL] & RECEIVE : 0;
    return offset / 4 == DATA ? uart_receive(m) : uart[offset / 4];
}

void cmsdk_uart_write(struct machine *m, uint32_t offset, uint32_t value)
{
    uint32_t *uart = m->peripherals;
    uart[offset / 4] = value;
    if (offset / 4 == DATA && (uart[CONTROL] & SEND) && uart[DIVIDER])
        uart_send(m, (uint8_t)value, CLOCK_HZ / uart[DIVIDER]);
}
