/* STM32F303RC. Variables placed in the section .ccmram are not initialised. */
MEMORY
{
    rom (rx) : ORIGIN = 0x08000000, LENGTH = 256K
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 40K
    ccm (rw) : ORIGIN = 0x10000000, LENGTH = 8K
}

INCLUDE sections.ld

SECTIONS
{
    .ccmram (NOLOAD) : { *(.ccmram*) } >ccm
}
