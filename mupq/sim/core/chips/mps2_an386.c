/* The memory and UART 0 of Arm's MPS2 AN386, so that one image can run both here and on QEMU,
 * which is how the two are compared. It is no timing model of that board. */
#define FLASH_AT 0x00000000
#define RAM_AT 0x20000000
#define UART_AT 0x40004000
#include "mps2/mps2.h"

DEFINE_CHIP(mps2_an386, "mps2-an386", cortex_m4, uart_registers, NULL);
