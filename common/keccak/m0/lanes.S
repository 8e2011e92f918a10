// Whole lanes to and from bytes on ARMv6-M; sponge.h has the contracts.
// time: constant for a given length. Single bytes serve any alignment, and putting each in its
// place does two of the five exchanges of interleave.h.
#include "armv6m.inc"
#include "sponge.h"

    out  .req r0;  in    .req r1;  t       .req r2;  even .req r3;  odd .req r4
    bits .req r5;  pairs .req r6;  nibbles .req r7;  end  .req r12

// void sponge_clear(sponge *s)
function sponge_clear
    movs    r1, #0
    ldr     r2, =sponge_clear_from
    bx      r2
endfunction sponge_clear

// void sponge_clear_from(sponge *s, size_t first)
function sponge_clear_from
    movs    r2, #0
    movs    r3, #0
    lsls    r1, #3
    adds    r0, r1
    lsrs    r1, #2                      // a lane takes 2 bytes of code
    add     pc, r1
    mov     r8, r8                      // never runs; the assemblers spell `nop` differently
    .rept   SPONGE_ALL
    stm     r0!, {r2, r3}
    .endr
    bx      lr
endfunction sponge_clear_from

// word = every other byte of a lane.
.macro load_bytes word, first
    ldrb    \word, [in, #\first]
    .irp    i, 2, 4, 6
    ldrb    t, [in, #\first + \i]
    lsls    t, #4 * \i
    orrs    \word, t
    .endr
.endm

.macro store_bytes word, first
    strb    \word, [out, #\first]
    .irp    i, 2, 4, 6
    lsrs    \word, #8
    strb    \word, [out, #\first + \i]
    .endr
.endm

.macro interleave
    load_bytes even, 0
    load_bytes odd, 1
    adds    in, #8
    exchange_bits even, odd, t, 4, nibbles
    exchange_bits even, odd, t, 2, pairs
    exchange_bits even, odd, t, 1, bits
.endm

.macro load_lane
    interleave
    stm     out!, {even, odd}
.endm

.macro add_lane
    interleave
    ldr     t, [out]
    eors    even, t
    ldr     t, [out, #4]
    eors    odd, t
    stm     out!, {even, odd}
.endm

.macro read_lane
    ldm     in!, {even, odd}
    exchange_bits even, odd, t, 1, bits
    exchange_bits even, odd, t, 2, pairs
    exchange_bits even, odd, t, 4, nibbles
    store_bytes even, 0
    store_bytes odd, 1
    adds    out, #8
.endm

// The body of a function of (out, in, count).
.macro each_lane lane
    lsls    r2, #3
    beq     2f
    push    {r4-r7}
    adds    r2, in
    mov     end, r2
    ldr     bits, =0x55555555
    ldr     pairs, =0x33333333
    ldr     nibbles, =0x0F0F0F0F
1:  \lane
    cmp     in, end
    bne     1b
    pop     {r4-r7}
2:  bx      lr
.endm

// void sponge_load(sponge_lane *out, const uint8_t *in, size_t count)
function sponge_load
    each_lane load_lane
endfunction sponge_load

// void sponge_add(sponge_lane *out, const uint8_t *in, size_t count)
function sponge_add
    each_lane add_lane
endfunction sponge_add

// void sponge_read(uint8_t *out, const sponge_lane *in, size_t count)
function sponge_read
    each_lane read_lane
endfunction sponge_read

    unreq   out, in, t, even, odd, bits, pairs, nibbles, end
