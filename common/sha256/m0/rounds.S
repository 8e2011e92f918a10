// SHA-256's schedule and rounds for ARMv6-M, which rotates only by a register.
// time:  constant
// regs:  all but lr. a, b, e and f are in low registers, and c, d, g and h in high ones
// stack: the three arguments and 9 saved registers
#include "armv6m.inc"

// The message schedule ----------------------------------------------------------------------------

    at .req r0;  sum .req r1;  x .req r2;  y .req r3
    by_2 .req r4;  by_7 .req r5;  by_11 .req r6;  by_17 .req r7

// result = word rotated by `second` and by first + second, and shifted, XORed.   clobbers: word
.macro small_sigma result, word, first, second, shift
    movs    \result, \word
    rors    \result, \first
    eors    \result, \word
    rors    \result, \second
    lsrs    \word, #\shift
    eors    \result, \word
.endm

// Make word t, the i-th of a turn, given word t - 16 in r8. That is then word t - 15.
.macro expand i
    ldr     x, [at, #4 * (\i + 14)]
    small_sigma sum, x, by_2, by_17, 10
    add     sum, r8
    ldr     x, [at, #4 * (\i + 1)]
    mov     r8, x
    small_sigma y, x, by_11, by_7, 3
    adds    sum, y
    ldr     x, [at, #4 * (\i + 9)]
    adds    sum, x
    str     sum, [at, #4 * (\i + 16)]
.endm

// The rounds --------------------------------------------------------------------------------------

    words .req r0;  constants .req r1;  t .req r2;  u .req r3

// result = x rotated by i, j and k, XORed.                                       clobbers: u
.macro big_sigma result, x, i, j, k
    movs    \result, \x
    movs    u, #\k - \j
    rors    \result, u
    eors    \result, \x
    movs    u, #\j - \i
    rors    \result, u
    eors    \result, \x
    movs    u, #\i
    rors    \result, u
.endm

// out: the next a to h in b, a, d, c, f, e, h, g
.macro round a, b, c, d, e, f, g, h
    ldm     words!, {t}
    ldm     constants!, {u}
    adds    t, u
    add     t, \h
    mov     \h, \f
    mov     u, \g                       // Ch = (g & ~e) + (f & e)
    bics    u, \e
    adds    t, u
    ands    \f, \e
    adds    t, \f
    big_sigma \f, \e, 6, 11, 25
    adds    t, \f
    mov     \f, \d
    adds    \f, t
    mov     \d, \b
    mov     u, \c                       // Maj = a ^ ((a ^ b) & (a ^ c))
    eors    u, \a
    eors    \b, \a
    ands    u, \b
    eors    u, \a
    adds    t, u
    big_sigma \b, \a, 2, 13, 22
    adds    \b, t
.endm

// Two words of the result: out = state + (first, second), with out in r0 and state in r1.
.macro finish first, second
    ldm     r1!, {r2, r3}
    add     r2, \first
    add     r3, \second
    stm     r0!, {r2, r3}
.endm

// void sha256_rounds(uint32_t out[8], const uint32_t state[8], uint32_t w[64])
function sha256_rounds
    push_all
    push    {r0-r2}
    movs    at, r2
    adds    r2, #4 * 48
    mov     r12, r2
    ldr     x, [at]
    mov     r8, x
    .irp n, 2, 7, 11, 17
    movs    by_\n, #\n
    .endr
1:  .irp i, 0, 1, 2, 3
    expand  \i
    .endr
    adds    at, #4 * 4
    cmp     at, r12
    bne     1b

    ldr     r1, [sp, #4]
    ldm     r1!, {r4-r7}
    mov     r8, r6
    mov     r9, r7
    ldm     r1!, {r6, r7}
    ldm     r1!, {r2, r3}
    mov     r10, r2
    mov     r11, r3
    adds    r0, #4 * 16
    mov     r12, r0
    ldr     words, [sp, #8]
    ldr     constants, =sha256_round_constants
2:  round   r4, r5, r8, r9, r6, r7, r10, r11
    round   r5, r4, r9, r8, r7, r6, r11, r10
    cmp     words, r12
    bne     2b

    pop     {r0-r2}
    finish  r4, r5
    finish  r8, r9
    finish  r6, r7
    finish  r10, r11
    pop_all
endfunction sha256_rounds

    unreq   at, sum, x, y, by_2, by_7, by_11, by_17, words, constants, t, u
