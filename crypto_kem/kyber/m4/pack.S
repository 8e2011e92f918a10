// The 12-bit form of keys. Bytes move by LDR and STR, which take any alignment.
#include "kernel.inc"

// ---- Packing ------------------------------------------------------------------------------------

    out .req r0;  pa .req r1;  pb .req r2;  t .req r3;  recip .req r12;  q .req lr
    x0  .req r4;  x1 .req r5; x2 .req r6; x3 .req r7;  y0 .req r8;  y1 .req r9
    turn .req r10; rounding .req r11

// x = the 24 bits of its two residues, after adding y if given. The top half of q is 2^12.
.macro freeze_pair x, y
    .ifb \y
    modq_freeze t, \x, \x, recip, q, turn, rounding
    .else
    smlawb  t, recip, \x, turn          // adding as fractions cannot overflow
    smlawt  \x, recip, \x, turn
    modq_add_product t, \x, \y, recip
    smlabb  t, t, q, rounding
    smlabb  \x, \x, q, rounding
    .endif
    lsr.w   t, t, #16
    smlatt  \x, \x, q, t
.endm

.macro pack_eight group, with_sum
    strided ldr, pa, (16 * \group), 4, x0, x1, x2, x3
    .if \with_sum
    strided ldr, pb, (16 * \group), 4, y0, y1
    freeze_pair x0, y0
    freeze_pair x1, y1
    orr     x0, x0, x1, lsl #24
    strided ldr, pb, (16 * \group + 8), 4, y0, y1
    str.w   x0, [out, #12 * \group]
    freeze_pair x2, y0
    freeze_pair x3, y1
    .else
    freeze_pair x0
    freeze_pair x1
    orr     x0, x0, x1, lsl #24
    str.w   x0, [out, #12 * \group]
    freeze_pair x2
    freeze_pair x3
    .endif
    lsr.w   x1, x1, #8
    orr     x1, x1, x2, lsl #16
    str.w   x1, [out, #12 * \group + 4]
    lsr.w   x2, x2, #16
    orr     x2, x2, x3, lsl #8
    str.w   x2, [out, #12 * \group + 8]
.endm

.macro pack_groups with_sum
    .irp group, 0, 1, 2, 3
    pack_eight \group, \with_sum
    .endr
    add.w   pa, pa, #64
    .if \with_sum
    add.w   pb, pb, #64
    .endif
    add.w   out, out, #48
.endm

// regs: up to 14, s15; 36 bytes of stack
.macro define_pack name, with_sum
function \name
    enter   r4-r11
    load_constant recip, MODQ_RECIPROCAL(Q)
    load_constant q, (Q + (1 << 28))
    load_constant turn, MODQ_FREEZE_TURN(Q)
    load_constant rounding, MODQ_FREEZE_ROUNDING(Q)
    set_end s15, pa, POLY_SIZE, t
    repeat_until pa, s15, t, 4, pack_groups \with_sum
    leave   r4-r11
endfunction \name
.endm

    define_pack poly_pack, 0
    define_pack poly_pack_sum, 1
    unreq   pa, pb, recip, q, x0, x1, x2, x3, y0, y1, turn, rounding

// ---- Unpacking ----------------------------------------------------------------------------------

    in .req r1;  end .req r2;  mask .req r12;  w0 .req r4;  w1 .req r5;  w2 .req r6;  last .req lr

// x = the two 12-bit values at the bottom of `bits`, one to a lane.
.macro spread x, bits
    pkhbt   \x, \bits, \bits, lsl #4
    and.w   \x, \x, mask
.endm

.macro unpack_groups
    .irp group, 0, 1, 2, 3, 4, 5, 6, 7
    strided ldr, in, (12 * \group), 4, w0, w1, w2
    .if \group
    str.w   last, [out, #16 * \group - 4]
    .endif
    spread  t, w0
    str.w   t, [out, #16 * \group]
    lsr.w   t, w0, #24
    orr     t, t, w1, lsl #8
    spread  t, t
    str.w   t, [out, #16 * \group + 4]
    lsr.w   t, w1, #16
    orr     t, t, w2, lsl #16
    spread  t, t
    str.w   t, [out, #16 * \group + 8]
    lsr.w   t, w2, #8
    spread  last, t
    .endr
    str.w   last, [out, #124]
    add.w   in, in, #96
    add.w   out, out, #128
.endm

// regs: 9 of 14; 16 bytes of stack
function quarters_unpack
    push    {r4-r6, lr}
    load_constant mask, 0x0FFF0FFF
    add     end, out, r2, lsl #7
    repeat_until out, end, , 1, unpack_groups
    pop     {r4-r6, pc}
endfunction quarters_unpack
