/* A Cortex-M33 with ideal memory, laid out as the secure state sees it on QEMU's mps2-an505. */
#define FLASH_AT 0x10000000
#define RAM_AT 0x38000000
#define UART_AT 0x50200000
#include "mps2/mps2.h"

DEFINE_CHIP(bare_m33, "cortex-m33", cortex_m33, uart_registers, NULL);
