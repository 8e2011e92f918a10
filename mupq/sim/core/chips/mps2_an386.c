/* The memory and UART 0 of Arm's MPS2 AN386, so that one image can run both here and on QEMU,
 * which is how the two are compared. It is no timing model of that board. */
#include "cmsdk/uart.h"

static const struct memory memories[] = {
    {0x00000000, 4 << 20, BANK_FLASH, false},
    {0x20000000, 4 << 20, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {CMSDK_UART(0x40004000), {0}};

const struct chip mps2_an386 = {
    .name = "mps2-an386",
    .core = &cortex_m4,
    .memories = memories,
    .devices = devices,
    .state_size = CMSDK_UART_BYTES,
};
