// Between polynomials and bytes, at any width; poly.h has the ranges.
#include "kernel.inc"

// ---- Encoding and decoding. Bytes move in pairs, by LDRH and STRH, which take any alignment. ----

    a .req r0;  bytes .req r1;  d .req r2;  scale .req r3
    bits .req r4;  held .req r5;  x .req r6;  t .req r7;  end .req r12;  mask .req lr

// A scale of 2^12 in place of q leaves a value of 12 bits as it is.
// regs: 10 of 14; 20 bytes of stack
function poly_add_decoded
    push    {r4-r7, lr}
    movw    scale, #Q
    cmp     d, #12
    it      eq
    moveq   scale, #1 << 12
    movs    t, #1
    lsls    t, d
    sub     mask, t, #1
    add     end, a, #POLY_SIZE
    movs    bits, #0
    movs    held, #0
1:  ldrh    t, [bytes], #2
    lsls    t, held
    orrs    bits, t
    adds    held, #16
2:  subs    t, held, d
    bmi     1b
    mov     held, t
    and     x, bits, mask
    lsrs    bits, d
    muls    x, scale, x
    lsrs    x, d                        // the carry is the rounding
    ldrh    t, [a]
    adcs    x, t
    strh    x, [a], #2
    cmp     a, end
    bne     2b
    pop     {r4-r7, pc}
endfunction poly_add_decoded
    unreq   a, bytes, scale, mask

    bytes .req r0;  a .req r1;  q .req r3
    half .req r8;  differences .req r9;  one .req r10;  ratio .req r11;  rest .req lr

// The top d bits of ratio r + r / 2, rounded, are the residue r compressed: with the half, the ratio
// is 0.09 above 2^32 / q. A ratio of 2^20 leaves r as it is.
// regs: all 14; 40 bytes of stack
function poly_encode
    push    {r3-r11, lr}                // with `compare` on top
    movw    q, #Q
    ldr     one, =(SCALED(1) * Q_INVERSE) & 0xFFFFFFFF
    ldr     ratio, =ROUNDING_RATIO
    cmp     d, #12
    it      eq
    moveq   ratio, #1 << 20
    rsb     rest, d, #32
    mov     half, #1 << 31
    lsr     half, half, d
    add     end, a, #POLY_SIZE
    movs    bits, #0
    movs    held, #0
    mov     differences, bits
1:  ldrh    x, [a], #2
    mul     x, x, one
    to_residue x, q
    add     t, half, x, lsr #1
    mla     x, x, ratio, t
    lsr     x, x, rest
    lsls    x, held
    orrs    bits, x
    adds    held, d
    cmp     held, #16
    blo     1b
    subs    held, #16
    ldr     t, [sp]
    cbnz    t, 2f
    strh    bits, [bytes]
2:  ldrh    t, [bytes]
    eors    t, bits
    orr     differences, differences, t
    adds    bytes, #2
    lsrs    bits, #16
    cmp     a, end
    bne     1b
    uxth    r0, differences
    pop     {r3-r11, pc}
endfunction poly_encode
    unreq   bytes, a, q, d, bits, held, x, t, end, half, differences, one, ratio, rest

// ---- Sampling -----------------------------------------------------------------------------------

    a .req r0;  in .req r1;  at .req r2;  x .req r3;  sum .req r4;  t .req r5;  ones .req r6

// Two coefficients, whose bits start each lane of x: add the first eta, and take off the next eta.
.macro add_two eta
    .set    .Lbit, 0
    .rept   \eta
    and     t, ones, x, lsr #.Lbit
    adds    sum, t
    and     t, ones, x, lsr #.Lbit + \eta
    subs    sum, t
    .set    .Lbit, .Lbit + 1
    .endr
    stm     a!, {sum}
.endm

// regs: r0 to r6; 16 bytes of stack
function poly_add_noise2
    push    {r4-r6, lr}
    mov     ones, #0x00010001
    movs    at, #0                      // in bytes
1:  ldrb    x, [in, at]
    ldr     sum, [a]
    orr     x, x, x, lsl #12
    add_two 2
    adds    at, #1
    cmp     at, #KYBER_N / 2
    bne     1b
    pop     {r4-r6, pc}
endfunction poly_add_noise2

function poly_add_noise3
    push    {r4-r6, lr}
    mov     ones, #0x00010001
    movs    at, #0                      // in bits
1:  lsrs    t, at, #3
    ldrh    x, [in, t]
    ldr     sum, [a]
    and     t, at, #7
    lsrs    x, t
    lsrs    t, x, #6
    bfi     x, t, #16, #6
    add_two 3
    adds    at, #12
    cmp     at, #6 * KYBER_N
    bne     1b
    pop     {r4-r6, pc}
endfunction poly_add_noise3
    unreq   a, at, x, sum, t, ones

    out .req r0;  length .req r2;  x .req r3;  pair .req r4;  q .req r5

// Its bytes are public, so stores may depend on them.
// regs: r0 to r5; 12 bytes of stack
function sample_uniform
    push    {r4, r5, lr}
    movw    q, #Q
1:  ldr     pair, [in], #3
    .irp at, 0, 12
    ubfx    x, pair, #\at, #12
    cmp     x, q
    it      lo
    strhlo  x, [out], #2
    .endr
    subs    length, #3
    bne     1b
    pop     {r4, r5, pc}
endfunction sample_uniform
