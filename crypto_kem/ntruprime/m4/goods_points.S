// The products of goods.c, modulo w^3 - 1.
#include "function.inc"
#include "modq.inc"

#define PRIME 6984193
#define LENGTH 1536

// The prime is 1 - e with e a multiple of 2^9. So e^4 is 0 modulo 2^32, and 1/(1 - e) is a short sum.
#define E (1 - PRIME)
#define MINUS_INVERSE (-(1 + E) * ((1 + E * E) & 0xFFFFFFFF))

    u_ptr .req r0;  t_ptr .req r1;  prime .req r2;  inverse .req r3;  end .req lr
    u0 .req r4;  u1 .req r5;  u2 .req r6;  t0 .req r7;  t1 .req r8;  t2 .req r9
    low .req r10;  high .req r11;  m .req r12

// Store (u0 x + u1 y + u2 z) / 2^32 modulo the prime, by Montgomery's method.
// Operands are below 2^27, so the sum fits; gen_goods.py carries the bound of the result on.
.macro three_products x, y, z, offset
    smull   low, high, u0, \x
    smlal   low, high, u1, \y
    smlal   low, high, u2, \z
    mul     m, low, inverse
    smlal   low, high, m, prime
    .ifnb \offset
    str.w   high, [u_ptr, #\offset]
    .endif
.endm

.macro load_point offset
    .set    .Lat, \offset
    .irp pair, "u0, t0", "u1, t1", "u2, t2"
    load_pair \pair, .Lat
    .set    .Lat, .Lat + 4
    .endr
.endm

.macro load_pair u, t, offset
    ldr.w   \u, [u_ptr, #\offset]
    ldr.w   \t, [t_ptr, #\offset]
.endm

// void ntt_multiply(rq_poly *a, const rq_factor *t)
// time: constant.  regs: all 14, no FPU; leaf, 36 bytes of stack
saving_function ntt_multiply, r4-r11
    load_constant prime, PRIME
    load_constant inverse, MINUS_INVERSE
    add.w   u_ptr, u_ptr, #LENGTH
    add.w   t_ptr, t_ptr, #LENGTH
    add.w   end, u_ptr, #4 * LENGTH
1:  .irp at, 0, 12, 24, 36, 48, 60, 72, 84
    load_point \at
    .if \at                             // a store is free after the loads
    str.w   high, [u_ptr, #\at - 4]
    .endif
    three_products t0, t2, t1, \at
    three_products t1, t0, t2, (\at + 4)
    three_products t2, t1, t0
    .endr
    str.w   high, [u_ptr, #92]
    add.w   u_ptr, u_ptr, #96
    add.w   t_ptr, t_ptr, #96
    teq     u_ptr, end
    bne.w   1b
restore_and_end
