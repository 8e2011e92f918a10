// What ARMv6-M needs several instructions for.
#ifndef ARMV6M_INC
#define ARMV6M_INC
#include "function.inc"

// Save r4 to r11 and lr in 36 bytes, leaving r0 to r3 alone. PUSH reaches only the low registers.
.macro push_all
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    mov     r6, r10
    mov     r7, r11
    push    {r4-r7}
.endm

// Restore them, and return.
.macro pop_all
    pop     {r4-r7}
    mov     r8, r4
    mov     r9, r5
    mov     r10, r6
    mov     r11, r7
    pop     {r4-r7, pc}
.endm

// high = any constant, through the low register t.
.macro load_high high, value, t
    ldr     \t, =\value
    mov     \high, \t
.endm

// Exchange the bits of y under mask with the bits of x that lie distance higher. Clobbers t.
.macro exchange_bits x, y, t, distance, mask
    lsrs    \t, \x, #\distance
    eors    \t, \y
    ands    \t, \mask
    eors    \y, \t
    lsls    \t, #\distance
    eors    \x, \t
.endm

// A conditional branch reaches 256 bytes. This goes on to `target`, up to 2 KB away, unless `cond`.
.macro repeat_unless cond, target
    b\cond  .Ldone\@
    b       \target
.Ldone\@:
.endm
#endif
