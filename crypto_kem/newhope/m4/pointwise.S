// Products entry by entry, merged with the 14-bit form in which their operands and results travel.
// Sixteen entries fill seven words, which move by LDR and STR since those take any alignment.
#include "newhope_m4.inc"
#include "scale.inc"

#define WIDTH NEWHOPE_Q_BITS
#define SIXTEEN 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

// Load the word in which field k ends, if no earlier field did. Words take the registers in turn.
.macro load_field_word k, from, even, odd
    .set    .Lword, (WIDTH * \k + WIDTH - 1) / 32
    .if 32 * .Lword >= WIDTH * \k
    .if .Lword % 2
    ldr.w   \odd, [\from, #4 * .Lword]
    .else
    ldr.w   \even, [\from, #4 * .Lword]
    .endif
    .endif
.endm

.macro field_of x, bit, word, next
    .if \bit + WIDTH <= 32
    ubfx    \x, \word, #\bit, #WIDTH
    .else
    lsr.w   \x, \word, #\bit
    bfi     \x, \next, #32 - \bit, #\bit + WIDTH - 32
    .endif
.endm

.macro field x, k, even, odd
    .if WIDTH * \k / 32 % 2
    field_of \x, (WIDTH*\k%32), \odd, \even
    .else
    field_of \x, (WIDTH*\k%32), \even, \odd
    .endif
.endm

// ---- Packed operands. Each result is stored after the next entry's loads, where that is free. ---

    out .req r0;  in .req r1;  other .req r2;  x .req r3;  y .req r12;  result .req lr
    q .req r4;  factor .req r5;  in0 .req r6;  in1 .req r7;  other0 .req r8;  other1 .req r9

.macro store_previous k
    .if \k
    strh.w  result, [out, #2 * \k - 2]
    .endif
.endm

.macro multiply_sixteen
    .irp k, SIXTEEN
    load_field_word \k, in, in0, in1
    .if \k % 2 == 0
    ldr.w   y, [out, #2 * \k]
    .endif
    store_previous \k
    field   x, \k, in0, in1
    .if \k % 2 == 0
    smulbb  x, x, y
    .else
    smulbt  x, x, y
    .endif
    mul     x, x, factor
    smmulr  result, x, q
    .endr
    store_previous 16
    add.w   in, in, #2 * WIDTH
.endm

// regs: 9 of 14, s15; 20 bytes of stack
function poly_multiply_packed
    push.w  {r4-r7, lr}
    movw    q, #Q
    load_constant factor, UNSCALE
    sweep   (N/16), out, 32, x, s15, multiply_sixteen
    pop     {r4-r7, pc}
endfunction poly_multiply_packed

// Barrett's quotient of a product below 2^28 errs by under 0.007, so the result is nearly centred.
.macro product_sixteen
    .irp k, SIXTEEN
    load_field_word \k, in, in0, in1
    load_field_word \k, other, other0, other1
    store_previous \k
    field   x, \k, in0, in1
    field   y, \k, other0, other1
    mul     x, x, y
    smmulr  y, x, factor
    mls     result, y, q, x
    .endr
    store_previous 16
    add.w   in, in, #2 * WIDTH
    add.w   other, other, #2 * WIDTH
.endm

// regs: 12 of 14, s15; 28 bytes of stack
saving_function poly_product_of_packed, r4-r9
    movw    q, #Q
    load_constant factor, RECIPROCAL
    sweep   (N/16), out, 32, x, s15, product_sixteen
restore_and_end

    recip .req other0;  all_small .req other1

.macro unmask_sixteen
    .irp k, SIXTEEN
    load_field_word \k, in, in0, in1
    ldrh.w  x, [other, #2 * \k]
    ldrsh.w y, [out, #2 * \k]
    store_previous \k
    mul     x, x, y
    mul     x, x, factor
    field   y, \k, in0, in1
    mls     x, y, recip, x
    smmulr  result, x, q
    sub.w   y, y, q
    and.w   all_small, all_small, y
    .endr
    store_previous 16
    add.w   in, in, #2 * WIDTH
    add.w   other, other, #32
.endm

// regs: 12 of 14, s15; 28 bytes of stack
saving_function block_unmask, r4-r9
    movw    q, #Q
    load_constant factor, UNSCALE
    load_constant recip, RECIPROCAL
    mov     all_small, #1 << 31
    sweep   4, out, 32, x, s15, unmask_sixteen
    eor     r0, all_small, #1 << 31
restore_and_end
    unreq   in, other, x, y, result, q, factor, in0, in1, other0, other1, recip, all_small

// ---- Packed results -----------------------------------------------------------------------------

    secret .req r1;  public .req r2;  error .req r3;  x .req r12;  y .req lr;  z .req r4
    q .req r5;  unscale .req r6;  nudge .req r7;  partial .req r8;  whole .req r9
    expected .req r10;  differences .req r11

// Append value / SCALE, in [0, q), as field k. The nudge of half a residue outweighs the error, so
// the product of the fraction and q can be rounded down. Clobbers value and z.
.macro append_residue value, k
    mla     \value, \value, unscale, nudge
    .if \k
    umull   z, \value, \value, q
    append_field \value, \k, WIDTH, partial, whole
    .else
    umull   z, partial, \value, q
    .set    .Lwhole, -1
    .endif
.endm

// Store or compare the word that the last field completed, if it did.
.macro emit compare
    .if .Lwhole >= 0 && \compare
    ldr.w   expected, [out, #.Lwhole]
    eor.w   expected, expected, whole
    orr.w   differences, differences, expected
    .elseif .Lwhole >= 0
    str.w   whole, [out, #.Lwhole]
    .endif
    .set    .Lwhole, -1
.endm
    .set    .Lwhole, -1

.macro pack_constants
    movw    q, #Q
    load_constant unscale, UNSCALE
    load_constant nudge, (RECIPROCAL/2)
.endm

.macro pack_sixteen
    .irp k, 0, 2, 4, 6, 8, 10, 12, 14
    ldrsh.w x, [secret, #2 * \k]
    ldrsh.w y, [secret, #2 * \k + 2]
    emit    0
    append_residue x, \k
    .set    .Lfirst, .Lwhole
    append_residue y, (\k+1)
    .if .Lfirst >= 0
    .set    .Lwhole, .Lfirst
    .endif
    .endr
    emit    0
    add.w   secret, secret, #32
.endm

// regs: 10 of 14, s15; 28 bytes of stack
saving_function poly_pack, r4-r9
    pack_constants
    sweep   (N/16), out, (2*WIDTH), x, s15, pack_sixteen
restore_and_end

// public secret + error fits a signed word.
.macro mask_sixteen compare
    .irp k, SIXTEEN
    ldrh.w  x, [public, #2 * \k]
    ldrsh.w y, [secret, #2 * \k]
    ldrsh.w z, [error, #2 * \k]
    emit    \compare
    mla     x, x, y, z
    append_residue x, \k
    .endr
    emit    \compare
    add.w   public, public, #32
    add.w   secret, secret, #32
    add.w   error, error, #32
.endm

// regs: 12 of 14, s15; 28 bytes of stack
saving_function block_mask, r4-r9
    pack_constants
    sweep   4, out, (2*WIDTH), x, s15, mask_sixteen 0
restore_and_end

// regs: all 14, s15; 36 bytes of stack
saving_function block_mask_differs, r4-r11
    pack_constants
    mov.w   differences, #0
    sweep   4, out, (2*WIDTH), x, s15, mask_sixteen 1
    mov.w   r0, differences
restore_and_end
