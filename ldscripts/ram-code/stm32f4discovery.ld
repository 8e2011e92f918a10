/* STM32F407VG with --ram-code. Data and stack go to the CCM, where they never contend with
 * fetches from SRAM1. An image linked with `wide_ram` defined gets what the code leaves of SRAM. */
MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    ram (rw) : ORIGIN = DEFINED(wide_ram) ? 0x20006000 : 0x10000000,
               LENGTH = DEFINED(wide_ram) ? 104K : 64K
}

INCLUDE sections.ld
