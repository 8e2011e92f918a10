// The 12-bit form of polynomials, in which a plane's two rows lie ROW_BYTES apart. Bytes move by
// LDR and STR, which take any alignment.
#include "newhope_m4.inc"

#define ROW_BYTES 192

// ---- Packing ------------------------------------------------------------------------------------

    out .req r0;  pa .req r1;  pe .req r2;  differences .req r3;  recip .req r12;  q .req lr
    x0 .req r4;  x1 .req r5;  t0 .req r6;  t1 .req r7;  turn .req r8;  rounding .req r9
    partial0 .req r10;  partial1 .req r11

// Append the residues in the top halves of `first` and `second` to a row, as its pair k, and store
// or compare any word that this completes. The top half of q is 2^12. Clobbers both.
.macro append_pair first, second, k, row, compare
    lsr.w   \first, \first, #16
    .if \k % 4 == 0
    smlatt  partial\row, \second, q, \first
    .else
    smlatt  \second, \second, q, \first
    append_field \second, \k, 24, partial\row, \first
    .if \compare
    ldr.w   \second, [out, #ROW_BYTES * \row + .Lwhole]
    eor.w   \first, \first, \second
    orr.w   differences, differences, \first
    .else
    str.w   \first, [out, #ROW_BYTES * \row + .Lwhole]
    .endif
    .endif
.endm

.macro pack_sixteen with_error, compare
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    ldr.w   x0, [pa, #8 * \k]
    ldr.w   x1, [pa, #8 * \k + 4]
    .if \with_error
    ldr.w   t0, [pe, #8 * \k]
    ldr.w   t1, [pe, #8 * \k + 4]
    sadd16  x0, x0, t0
    sadd16  x1, x1, t1
    .endif
    modq_freeze t0, x0, x0, recip, q, turn, rounding
    modq_freeze t1, x1, x1, recip, q, turn, rounding
    append_pair t0, t1, \k, 0, \compare
    append_pair x0, x1, \k, 1, \compare
    .endr
    add.w   pa, pa, #64
    .if \with_error
    add.w   pe, pe, #64
    .endif
.endm

// regs: up to 14, s15; 36 bytes of stack
.macro packer name, with_error, compare
saving_function \name, r4-r11
    load_constant q, (Q+(4096<<16))
    load_constant recip, RECIPROCAL
    load_constant turn, MODQ_FREEZE_TURN(Q)
    load_constant rounding, MODQ_FREEZE_ROUNDING(Q)
    .if \compare
    mov.w   differences, #0
    .endif
    sweep   8, out, 24, t0, s15, pack_sixteen \with_error, \compare
    .if \compare
    mov.w   r0, differences
    .endif
restore_and_end
.endm

    packer  plane_pack, 0, 0
    packer  plane_pack_sum, 1, 0
    packer  plane_sum_differs, 1, 1
    unreq   pa, pe, differences, recip, q, x0, x1, t0, t1, turn, rounding, partial0, partial1

// ---- Unpacking ----------------------------------------------------------------------------------

    in .req r1;  x .req r2;  t .req r3;  mask .req r12;  held .req lr
    u0 .req r4;  u1 .req r5;  u2 .req r6;  l0 .req r7;  l1 .req r8;  l2 .req r9     // the two rows
    nibbles .req r10;  top_nibbles .req r11

// Four columns, from three words that each have a halfword of both rows. The last stays in `held`.
.macro four_columns at, h0, h1, h2
    and.w   x, mask, \h0
    str.w   x, [out, #\at]
    and     x, nibbles, \h0, lsr #12
    uxtb16  t, \h1
    orr     x, x, t, lsl #4
    str.w   x, [out, #\at + 4]
    and     x, top_nibbles, \h2, lsl #8
    uxtab16 x, x, \h1, ror #8
    str.w   x, [out, #\at + 8]
    and     held, mask, \h2, lsr #4
.endm

.macro unpack_sixteen
    .irp group, 0, 1
    ldr.w   u0, [in, #12 * \group]
    ldr.w   u1, [in, #12 * \group + 4]
    ldr.w   u2, [in, #12 * \group + 8]
    ldr.w   l0, [in, #12 * \group + ROW_BYTES]
    ldr.w   l1, [in, #12 * \group + ROW_BYTES + 4]
    ldr.w   l2, [in, #12 * \group + ROW_BYTES + 8]
    .if \group
    str.w   held, [out, #28]
    .endif
    pkhbt   held, u0, l0, lsl #16
    pkhtb   l0, l0, u0, asr #16
    pkhbt   u0, u1, l1, lsl #16
    four_columns (32*\group), held, l0, u0
    str.w   held, [out, #32 * \group + 12]
    pkhtb   l1, l1, u1, asr #16
    pkhbt   u1, u2, l2, lsl #16
    pkhtb   l2, l2, u2, asr #16
    four_columns (32*\group+16), l1, u1, l2
    .endr
    str.w   held, [out, #60]
    add.w   in, in, #24
.endm

// regs: all 14, s15; 36 bytes of stack
saving_function columns_unpack, r4-r11
    mov     nibbles, #0x000F000F
    mov     top_nibbles, #0x0F000F00
    add     t, out, r2, lsl #2
    vmov    s15, t
    mvn     mask, #0xF000F000
    sweep_to s15, 2, out, 64, t, unpack_sixteen
restore_and_end
