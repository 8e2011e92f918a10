#include "function.inc"

// void mod3_gather(int8_t *out, const int8_t *a, size_t step, size_t n, size_t words)
// out[i] = a[-i step mod n] for i < 4 * words, with 0 <= step < n.
// time: constant; the indices are public

out .req r0; a .req r1; step .req r2; n .req r3; end .req r12

.macro retreat to, from
    subs    \to, \from, step
    it      mi
    addmi   \to, \to, n
.endm

function mod3_gather
    push    {r4-r8}
    ldr     end, [sp, #20]
    add     end, out, end, lsl #2
    movs    r4, #0
    .balign 4
1:  retreat r5, r4
    retreat r6, r5
    retreat r7, r6
    ldrb.w  r8, [a, r4]
    ldrb    r5, [a, r5]
    ldrb    r6, [a, r6]
    ldrb    r4, [a, r7]
    orr     r8, r8, r5, lsl #8
    orr     r8, r8, r6, lsl #16
    orr     r8, r8, r4, lsl #24
    retreat r4, r7
    str     r8, [out], #4
    cmp     out, end
    bne     1b
    pop     {r4-r8}
    bx      lr
endfunction mod3_gather
