// Layers 3 to 6 of the transform, and the products in its factors.
// Sums are never reduced: a layer adds at most 0.69 M to a public value, and 0.51 M to a secret.
// time: constant
#include "layers.inc"

    middle_twiddles_table
    end_twiddles_table
    use_layer_registers

saving_function ntt_middle, r4-r11
    point_at_quarter table, middle_twiddles, 24, r1, t
    load_constant modulus, NTT_MODULUS
    pass    QUARTERS, 256, 0, 64, 128, 192, 0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60
restore_and_end

saving_function ntt_end, r4-r11
    point_at_quarter table, end_twiddles, 160, r1, t
    load_constant modulus, NTT_MODULUS
    pass    (4 * QUARTERS), 64, 16, 16, 32, 48, 0, 4, 8, 12
restore_and_end

// ---- The last two layers, joined with the products ----------------------------------------------
//
// A round takes 16 coefficients through two layers into s0-s15, and multiplies the four blocks
// that result. The products have their own names for the registers, but for modulus.

    sum .req r0;  secret .req r1;  low .req r2;  m_inverse .req r12
    y0 .req r3;   y1 .req r4;      y2 .req r5;   y3 .req r6         // start as the secret's block
    u0 .req r7;   u1 .req r8;      u2 .req r9;   u3 .req r10        // start as the public block
    high .req r11

#define ZETAS s16-s19
#define PUBLIC s20
#define SUM s21
#define TABLE s22
#define M_INVERSE s23
#define END s24
#define KEPT s16-s24

// Coefficient i of the four blocks goes to the FP registers named.
.macro layers_into at, first, second, third, fourth
    two_layers \at, (\at + 16), (\at + 32), (\at + 48)
    rsb     x0, x1, x0, lsl #1
    vmov    \first, x3
    vmov    \second, x2
    vmov    \third, x1
    vmov    \fourth, x0
.endm

// top = top:low / 2^32 mod M, of size at most |top| + 1 + M/2, and low = 0. Clobbers scratch.
.macro montgomery top, scratch
    mul     \scratch, low, m_inverse
    smlal   low, \top, \scratch, modulus
.endm

// With `adds`, a coefficient's old value is the top word of its sum of products, over the zero
// that the reduction before left in low.
.macro fetch_old adds, top, at
    .if \adds
    ldr.w   \top, [sum, #\at]
    .endif
.endm

.macro first_product adds, top, x, y
    .if \adds
    smlal   low, \top, \x, \y
    .else
    smull   low, \top, \x, \y
    .endif
.endm

// One product modulo x^4 - zeta, of the public block p0..p3 and the secret's block at that offset.
// Comments call the two a and s, and their plain product c. Coefficient 0 is owed, in u3.
.macro block adds, at, zeta, p0, p1, p2, p3
    .irp k, 0, 1, 2, 3
    ldr.w   y\k, [secret, #\at + 4 * \k]
    .endr
    fetch_old \adds, high, (\at + 12)
    settle  u3, sum
    vmov    u0, \p0
    vmov    u1, \p1
    vmov    u2, \p2
    vmov    u3, \p3
    first_product \adds, high, u0, y3
    smlal   low, high, u1, y2
    smlal   low, high, u2, y1
    smlal   low, high, u3, y0
    montgomery high, u0
    str.w   high, [sum, #\at + 12]      // c3

    smull   low, high, u3, y3
    montgomery high, u0                 // high = c6
    smull   low, u1, u1, y3
    smlal   low, u1, u2, y2
    smlal   low, u1, u3, y1
    montgomery u1, u0                   // u1 = c4
    smull   low, u3, u3, y2
    smlal   low, u3, u2, y3
    montgomery u3, y3                   // u3 = c5

    fetch_old \adds, y3, (\at + 8)
    vmov    u0, \zeta
    first_product \adds, y3, u0, high
    vmov    high, \p0                   // high = a0
    smlal   low, y3, high, y2
    vmov    y2, \p1                     // y2 = a1
    smlal   low, y3, y2, y1
    smlal   low, y3, u2, y0
    montgomery y3, u2
    fetch_old \adds, u2, (\at + 4)
    str.w   y3, [sum, #\at + 8]         // c2 + zeta c6

    first_product \adds, u2, u0, u3
    smlal   low, u2, high, y1
    smlal   low, u2, y2, y0
    montgomery u2, y3
    fetch_old \adds, u3, \at
    str.w   u2, [sum, #\at + 4]         // c1 + zeta c5

    first_product \adds, u3, u0, u1
    smlal   low, u3, high, y0
    montgomery u3, y3                   // c0 + zeta c4
    .set    .Lowed, \at
.endm

// regs: all 14, and s0-s24; 72 bytes of stack
.macro end_multiply name, adds
saving_function \name, r4-r11
    vpush   {KEPT}
    vmov    SUM, r0
    mov.w   ptr, r1
    mov.w   secret, r2
    mark_end END, secret, (QUARTERS * POLY_SIZE / 4), t
    load_constant t, NTT_MINUS_INVERSE
    vmov    M_INVERSE, t
    point_at_quarter t, end_twiddles, 160, r3, r4
    load_constant modulus, NTT_MODULUS
1:  ldm     t!, {w1, w1m, w2, w2m, w3, w3m}
    vldm    t!, {ZETAS}
    vmov    TABLE, t
    layers_into 0, s0, s4, s8, s12
    layers_into 4, s1, s5, s9, s13
    layers_into 8, s2, s6, s10, s14
    layers_into 12, s3, s7, s11, s15
    add.w   ptr, ptr, #64
    vmov    PUBLIC, ptr
    vmov    sum, SUM
    vmov    m_inverse, M_INVERSE
    .if \adds
    mov.w   low, #0
    .endif
    block   \adds, 0, s16, s0, s1, s2, s3
    block   \adds, 16, s17, s4, s5, s6, s7
    block   \adds, 32, s18, s8, s9, s10, s11
    block   \adds, 48, s19, s12, s13, s14, s15
    settle  u3, sum
    add.w   sum, sum, #64
    add.w   secret, secret, #64
    vmov    SUM, sum
    vmov    ptr, PUBLIC
    vmov    t, TABLE
    loop_until secret, END, x0, 1b
    vpop    {KEPT}
restore_and_end
.endm

    end_multiply ntt_end_multiply, 0
    end_multiply ntt_end_multiply_add, 1
