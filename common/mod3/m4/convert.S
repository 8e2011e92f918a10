// Conversions for multiply.c, on `count` words. Any pointer may be unaligned.
#include "function.inc"

to .req r0; from .req r1; count .req r2; t .req r3

// Apply the macro `convert` to each word: four at a time, then singly.
.macro each_word convert
    subs    count, #4
    blo     2f
    .balign 4
1:  ldr     r5, [from, #4]
    ldr     r6, [from, #8]
    ldr.w   r7, [from, #12]
    ldr     r4, [from], #16
    .irp x, r4, r5, r6, r7
    \convert \x
    .endr
    str     r5, [to, #4]
    str     r6, [to, #8]
    str     r7, [to, #12]
    subs    count, #4
    str     r4, [to], #16
    bhs     1b
2:  adds    count, #4
    beq     4f
3:  ldr     r4, [from], #4
    \convert r4
    str     r4, [to], #4
    subs    count, #1
    bne     3b
4:
.endm

// A byte that is negative borrows from the next.
.macro to_digits x
    and     t, \x, #0x80808080
    sub     \x, \x, t, lsl #1
.endm

// void mod3_to_digits(digits *to, const int8_t *from, size_t count)
function mod3_to_digits
    push    {r4-r7}
    each_word to_digits
    pop     {r4-r7}
    bx      lr
endfunction mod3_to_digits

nibbles .req r8; threes .req r9; ones .req r10; bias .req r11; factor .req r12; fifteen .req lr

// 16 and 4 are 1 modulo 3, and 21/64 is close to 1/3: for x <= 10, bits 4 and 5 of 21x + 25 are
// x + 1 modulo 3.
.macro to_coefficients x
    and     t, nibbles, \x, lsr #4
    mls     \x, t, fifteen, \x          // at most 30
    and     t, \x, #0x1C1C1C1C
    sub.w   \x, \x, t
    add     \x, \x, t, lsr #2           // at most 10
    mla     \x, \x, factor, bias
    and     \x, threes, \x, lsr #4
    usub8   \x, \x, ones
.endm

// void mod3_reduce(int8_t *to, const uint8_t *from, size_t count)
saving_function mod3_reduce, r4-r11
    mov     nibbles, #0x0F0F0F0F
    mov     threes, #0x03030303
    mov     ones, #0x01010101
    mov     bias, #0x19191919
    mov     factor, #21
    mov     fifteen, #15
    each_word to_coefficients
restore_and_end
