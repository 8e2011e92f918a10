/* A Cortex-M3 with ideal memory, laid out as on QEMU's mps2-an385. */
#include "cmsdk/uart.h"

static const struct memory memories[] = {
    {0x00000000, 4 << 20, BANK_FLASH, false},
    {0x20000000, 4 << 20, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {CMSDK_UART(0x40004000), {0}};

const struct chip bare_m3 = {
    .name = "cortex-m3",
    .core = &cortex_m3,
    .memories = memories,
    .devices = devices,
    .state_size = CMSDK_UART_BYTES,
};
