// The inverse transform.
//
// It is a cyclic transform of the 64 blocks, decimated in time, so it uses the forward butterfly
// (four instructions, where the usual inverse one takes five) and its first twiddles are 1.
// time: constant
#include "layers.inc"

    inverse_twiddles_table
    use_layer_registers

// Layers 1 and 2, whose twiddles are 1 but for w2. Values grow fourfold.
.macro plain_layers at
    ldr.w   x0, [ptr, #\at]
    ldr.w   x1, [ptr, #\at + 16]
    ldr.w   x2, [ptr, #\at + 32]
    ldr.w   x3, [ptr, #\at + 48]
    settle  t, ptr
    add.w   w3, x0, x1
    sub.w   x0, x0, x1
    add.w   x1, x2, x3
    sub.w   x2, x2, x3
    add.w   x3, w3, x1
    sub.w   x1, w3, x1
    multiply_onto x2, x0, w2, w2m, modulus, t
    str.w   x3, [ptr, #\at]
    str.w   x2, [ptr, #\at + 16]
    str.w   x1, [ptr, #\at + 32]
    rsb     t, x2, x0, lsl #1
    .set    .Lowed, \at + 48
.endm

// Reduce four words to at most 0.7 M, as products with 1. The last is owed, in t.
.macro reduce at
    .irp k, 0, 1, 2, 3
    ldr.w   x\k, [ptr, #\at + 4 * \k]
    .endr
    settle  t, ptr
    .irp k, 0, 1, 2
    smmulr  t, x\k, w1m
    mls     t, t, modulus, x\k
    str.w   t, [ptr, #\at + 4 * \k]
    .endr
    smmulr  t, x3, w1m
    mls     t, t, modulus, x3
    .set    .Lowed, \at + 12
.endm

saving_function ntt_inverse, r4-r11
    point_at table, inverse_twiddles
    load_constant modulus, NTT_MODULUS
    ldm     table!, {w1, w1m, w2, w2m}
    add.w   w3m, ptr, #POLY_SIZE
1:  .irp at, 0, 4, 8, 12, 64, 68, 72, 76
    plain_layers \at
    .endr
    settle  t, ptr
    add.w   ptr, ptr, #128
    teq     ptr, w3m
    bne.w   1b

    // Every later result is one of the first 16 values plus four products, which are small
    // whatever was multiplied. So these are the only values to reduce.
    sub.w   ptr, ptr, #POLY_SIZE
    .irp at, 0, 16, 32, 48
    reduce  \at
    .endr
    settle  t, ptr

    pass    4, 16, 0, 128, 64, 192, 0, 4, 8, 12, 256, 260, 264, 268, 512, 516, 520, 524, 768, 772, 776, 780
    sub.w   ptr, ptr, #64
    pass    16, 16, 0, 512, 256, 768, 0, 4, 8, 12
restore_and_end
