// Whole lanes to and from bytes with Thumb-2, in the least code; sponge.h has the contracts.
// time: constant for a given length. Byte pointers may have any alignment, so they get no LDRD.
#include "function.inc"
#include "sponge.inc"

    out .req r0;  in   .req r1;  count .req r2
    even .req r3; odd  .req r4;  low   .req r5;  high .req r6;  adding .req r7

// void sponge_clear(sponge *s)
hot_function sponge_clear
    movs    r1, #0
    b.w     sponge_clear_from
endfunction sponge_clear

// void sponge_clear_from(sponge *s, size_t first)
hot_function sponge_clear_from
    add     r1, r0, r1, lsl #3
    adds    r0, #8 * SPONGE_ALL
    movs    r2, #0
    movs    r3, #0
    b       2f
1:  stm     r1!, {r2, r3}
2:  cmp     r1, r0
    bne     1b
    bx      lr
endfunction sponge_clear_from

// void sponge_load(sponge_lane *out, const uint8_t *in, size_t count)
hot_function sponge_load
    movs    r3, #0
    b.w     .Lload_or_add
endfunction sponge_load

// void sponge_add(sponge_lane *out, const uint8_t *in, size_t count)
hot_function sponge_add
    movs    r3, #1
.Lload_or_add:
    push    {r4-r7, lr}
    movs    adding, r3
    cbz     count, 3f
1:  ldr     low, [in]
    ldr     odd, [in, #4]
    adds    in, #8
    lane_from_words even, low, odd
    cbz     adding, 2f
    ldrd    low, high, [out]
    eors    even, low
    eors    odd, high
2:  stm     out!, {even, odd}
    subs    count, #1
    bne     1b
3:  pop     {r4-r7, pc}
endfunction sponge_add

// void sponge_read(uint8_t *out, const sponge_lane *in, size_t count)
hot_function sponge_read
    push    {r4, r5}
    cbz     count, 2f
1:  ldm     in!, {even, odd}
    lane_to_words low, even, odd
    str     low, [out]
    str     odd, [out, #4]
    adds    out, #8
    subs    count, #1
    bne     1b
2:  pop     {r4, r5}
    bx      lr
endfunction sponge_read

    unreq   out, in, count, even, odd, low, high, adding
