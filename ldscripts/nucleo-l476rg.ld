/* STM32L476RG. SRAM2 does not adjoin SRAM1 on this chip, so it holds only what is placed in the
 * section .ram2, which is not initialised. */
MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 96K
    ram2 (rwx) : ORIGIN = 0x10000000, LENGTH = 32K
}

INCLUDE sections.ld

SECTIONS
{
    .ram2 (NOLOAD) : { *(.ram2*) } >ram2
}
