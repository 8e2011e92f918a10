/* The UART of Arm's MPS2 boards. Its registers are all of machine.peripherals. */
#ifndef SIM_CMSDK_UART_H
#define SIM_CMSDK_UART_H

#include "chips/chip.h"

#define CMSDK_UART_BYTES 20
#define CMSDK_UART(base) {"UART0", base, CMSDK_UART_BYTES, cmsdk_uart_read, cmsdk_uart_write, NULL}

uint32_t cmsdk_uart_read(struct machine *m, uint32_t offset);
void cmsdk_uart_write(struct machine *m, uint32_t offset, uint32_t value);

#endif
