MEMORY
{
    flash (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}
ENTRY(reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text* .rodata*) } >flash
    .data : ALIGN(4) {
        data_start = .;
        *(.RamFunc*) /* the hottest code, if it was exported with --ram-code */
        *(.data*)
        . = ALIGN(4);
        data_end = .;
    } >ram AT>flash
    .bss : ALIGN(4) { bss_start = .; *(.bss*) . = ALIGN(4); end = .; } >ram
}
data_load = LOADADDR(.data);
stack_top = ORIGIN(ram) + LENGTH(ram);
