/* For the bootloader, and with code_start defined, for the application. The first five sectors of
 * flash hold the bootloader and its key, and must be write-protected. */
trusted_key = 0x0801F000;
slot = 0x08020000;
slot_end = 0x08100000;
stack_top = 0x20020000;
ENTRY(reset)

SECTIONS
{
    .text (DEFINED(code_start) ? code_start : 0x08000000) : {
        KEEP(*(.vectors)) *(.text* .rodata*)
    }
    code_end = .;
    .variables 0x20000000 : { *(.data* .bss*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
ASSERT(SIZEOF(.variables) == 0, "add code to reset() that sets up variables")
ASSERT(DEFINED(code_start) || code_end <= trusted_key, "the bootloader runs into its key")
