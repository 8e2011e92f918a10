/* A Cortex-M3 with ideal memory, laid out as on QEMU's mps2-an385. */
#define FLASH_AT 0x00000000
#define RAM_AT 0x20000000
#define UART_AT 0x40004000
#include "mps2/mps2.h"

DEFINE_CHIP(bare_m3, "cortex-m3", cortex_m3, uart_registers, NULL);
