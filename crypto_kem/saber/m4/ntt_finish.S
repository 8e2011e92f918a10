// The last factor of the inverse transform, joined with rounding and packing.
//
// Barrett's product is the integer coefficient itself, with no correction: that has size at most
// 0.469 M, and for what ntt_inverse gives the quotient is off by less than 0.011.
// time: constant. regs: all 14, s0 and s1. Packed bytes may have any alignment.
#include "kernel.inc"

    untwist_table

    out .req r0;  sum .req r1;  table .req r2;  t .req r3
    x0 .req r4;   x1 .req r5;   x2 .req r6;     x3 .req r7
    w .req r8;    wm .req r9;   modulus .req r10;  offset .req r11
    out_word .req r12;  in_word .req lr

#define IN s1

// Clobbers `free`.
.macro fetch_word index, free
    vmov    \free, IN
    ldr.w   in_word, [\free, #4 * \index]
.endm

// x -= the input's field at that position, as the top bits of a number modulo p.
// The bits above the field are multiples of p, and need no mask.
.macro subtract_field x, position, width
    .if \position % 32 == 0
    fetch_word (\position / 32), t
    sub     \x, \x, in_word, lsl #SABER_EP - \width
    .else
    lsr.w   t, in_word, #\position % 32
    .if \position % 32 + \width > 32
    fetch_word (\position / 32 + 1), in_word
    orr     t, t, in_word, lsl #32 - \position % 32
    .endif
    sub     \x, \x, t, lsl #SABER_EP - \width
    .endif
.endm

// Append the `width` bits of x below bit `top` to the output. Clobbers x.
.macro append x, position, width, top
    .if \position % 32 == 0
    ubfx    out_word, \x, #\top - \width, #\width
    .else
    ubfx    \x, \x, #\top - \width, #\width
    orr     out_word, out_word, \x, lsl #\position % 32
    .endif
    .if \position % 32 + \width >= 32
    str.w   out_word, [out, #4 * (\position / 32)]
    .endif
    .if \position % 32 + \width > 32
    lsr.w   out_word, \x, #32 - \position % 32
    .endif
.endm

// Write the top `out_bits` of the `bits` low bits of sum + rounding - 2^(bits - in_bits) in.
// A round takes 32 coefficients, which fill whole words.
.macro finish name, out_bits, bits, rounding, in_bits
saving_function \name, r4-r11
    .if \in_bits
    vmov    IN, r2
    .endif
    point_at table, untwist
    load_constant modulus, NTT_MODULUS
    movw    offset, #\rounding
    mark_end s0, sum, POLY_SIZE, t
1:  .set    .Li, 0
    .rept   8
    ldr.w   w, [table, #2 * .Li]
    ldr.w   wm, [table, #2 * .Li + 4]
    .irp k, 0, 1, 2, 3
    ldr.w   x\k, [sum, #4 * (.Li + \k)]
    .endr
    .irp k, 0, 1, 2, 3
    multiply_onto x\k, offset, w, wm, modulus, t
    .if \in_bits
    subtract_field x\k, (.Li * \in_bits), \in_bits
    .endif
    append  x\k, (.Li * \out_bits), \out_bits, \bits
    .set    .Li, .Li + 1
    .endr
    .endr
    .if \in_bits
    vmov    t, IN
    add.w   t, t, #4 * \in_bits
    vmov    IN, t
    .endif
    add.w   out, out, #4 * \out_bits
    add.w   table, table, #64
    add.w   sum, sum, #128
    loop_until sum, s0, t, 1b
restore_and_end
.endm

    finish  ntt_finish_round, SABER_EP, SABER_EQ, (SABER_H1), 0
    finish  ntt_finish_encrypt, SABER_ET, SABER_EP, (SABER_H1), 1
    finish  ntt_finish_decrypt, 1, SABER_EP, (SABER_H2), SABER_ET
