/* The hottest code is linked for the bottom of SRAM1 as seen from address 0, where it runs with no
 * wait states. board_load_code puts it there. No function gets the null pointer's address. */
.hot_code 8 : ALIGN(8) {
    _hot_code_start = .;
    *(.RamFunc*)
    . = ALIGN(8);
} AT>rom
_hot_code_end = ADDR(.hot_code) + SIZEOF(.hot_code);
_hot_code_load = LOADADDR(.hot_code);
ASSERT(_hot_code_end <= 24K, "the hot code overflows its 24 KB of SRAM1")
