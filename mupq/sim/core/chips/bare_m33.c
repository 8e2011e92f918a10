/* A Cortex-M33 with ideal memory, laid out as the secure state sees it on QEMU's mps2-an505. */
#include "cmsdk/uart.h"

static const struct memory memories[] = {
    {0x10000000, 4 << 20, BANK_FLASH, false},
    {0x38000000, 4 << 20, BANK_RAM, true},
    {0},
};

static const struct device devices[] = {CMSDK_UART(0x50200000), {0}};

const struct chip bare_m33 = {
    .name = "cortex-m33",
    .core = &cortex_m33,
    .memories = memories,
    .devices = devices,
    .state_size = CMSDK_UART_BYTES,
};
