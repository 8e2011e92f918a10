/* The layout of every image. A board's script defines the regions `rom` and `ram`, then includes
 * this one. Data lies at the bottom of `ram`, then the heap; the stack comes down from the top. */
ENTRY(reset_handler)
EXTERN(vector_table)

SECTIONS
{
    .vectors : { KEEP(*(.vectors)) } >rom
    INCLUDE image_id.ld
    INCLUDE hot_code.ld
    .text : { *(.text .text.*) } >rom
    .rodata : { *(.rodata .rodata.*) } >rom
    .init_array : ALIGN(4) {
        __init_array_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        __init_array_end = .;
    } >rom
    .ARM.exidx : { *(.ARM.exidx*) } >rom

    .data : ALIGN(8) {
        _data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        _data_end = .;
    } >ram AT>rom
    _data_load = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(8) {
        _bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        _bss_end = .;
    } >ram
    end = .;
}

_ram_start = ORIGIN(ram);
_stack_limit = end;
_stack_top = ORIGIN(ram) + LENGTH(ram);
