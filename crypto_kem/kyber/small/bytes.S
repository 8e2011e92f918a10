// Between polynomials and bytes, at any width; poly.h has the ranges.
#include "kernel.inc"

// ---- Encoding and decoding. Bytes move in pairs, by LDRH and STRH, which take any alignment. ----

    a .req r0;  bytes .req r1;  d .req r2;  scale .req r3
    bits .req r4;  held .req r5;  x .req r6;  t .req r7;  end .req r12;  mask .req lr

// Keys are the most of what is decoded, and have a faster loop of their own.
// regs: 10 of 14; 20 bytes of stack
function poly_add_decoded
    push    {r4-r7, lr}
    add     end, a, #POLY_SIZE
    cmp     d, #12
    beq     3f
    movw    scale, #Q
    movs    t, #1
    lsls    t, d
    sub     mask, t, #1
    movs    bits, #0
    movs    held, #0
1:  cmp     held, d
    bhs     2f
    ldrh    t, [bytes], #2
    lsls    t, held
    orrs    bits, t
    adds    held, #16
2:  subs    held, d
    and     x, bits, mask
    lsrs    bits, d
    muls    x, scale, x
    lsrs    x, d                        // the carry is the rounding
    ldrh    t, [a]
    adcs    x, t
    strh    x, [a], #2
    cmp     a, end
    bne     1b
    pop     {r4-r7, pc}
3:  ldrb    t, [bytes, #2]
    ldr     x, [a]
    ldrh    bits, [bytes], #3
    lsrs    held, bits, #12
    bfi     bits, held, #16, #4
    bic     bits, bits, #0xF000
    adds    x, bits
    add     x, x, t, lsl #20
    stm     a!, {x}
    cmp     a, end
    bne     3b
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

    out .req r0;  length .req r2;  x .req r3;  first .req r4;  q .req r5;  second .req r12

.macro candidate word, at
    ubfx    x, \word, #\at, #12
    cmp     x, q
    it      lo
    strhlo  x, [out], #2
.endm

// Its bytes are public, so stores may depend on them.
// regs: r0 to r5, r12; 12 bytes of stack
function sample_uniform
    push    {r4, r5, lr}
    movw    q, #Q
1:  ldr     second, [in, #2]
    ldr     first, [in], #6
    candidate first, 0
    candidate first, 12
    candidate second, 8
    candidate second, 20
    subs    length, #6
    bne     1b
    pop     {r4, r5, pc}
endfunction sample_uniform
