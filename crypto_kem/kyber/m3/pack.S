// Keys, ciphertexts and messages. A loop body covers whole words of the bytes.
#include "kernel.inc"
#include "thumb2/bits.inc"
    pack_tables

    bytes .req r0;  a .req r1;  word .req r12;  t .req lr
    x0 .req r4;  x1 .req r5;  x2 .req r6;  x3 .req r7

// ---- Keys ---------------------------------------------------------------------------------------

    other .req r2;  end .req r3;  q .req r8;  one .req r9;  unscale .req r10;  u .req r11

// Append the residue of the fraction x.
.macro put_residue x
    lsr.w   \x, \x, #12
    mul     \x, \x, q
    lsr.w   \x, \x, #20
    put_bits \x, 12, store_word
.endm

.macro pack_sixteen with_sum
    .set    .Lbit, 0
    .irp first, 0, 4, 8, 12
    load_coefficients a, \first, x0, x1, x2, x3
    .if \with_sum
    load_coefficients other, \first, t, u
    pack_sum x0, t
    pack_sum x1, u
    load_coefficients other, (\first + 2), t, u
    pack_sum x2, t
    pack_sum x3, u
    .else
    .irp x, x0, x1, x2, x3
    mul     \x, \x, one
    put_residue \x
    .endr
    .endif
    .endr
    add.w   bytes, bytes, #24
    add.w   a, a, #32
    .if \with_sum
    add.w   other, other, #32
    .endif
.endm

.macro pack_sum x, y
    mul     \x, \x, unscale
    mla     \x, \y, one, \x
    put_residue \x
.endm

// poly_pack_sum takes the scale factor of poly_dot off a.      in: x >= 512
// regs: up to 14; 36 bytes of stack
.macro define_pack name, with_sum
function \name
    push    {r4-r11, lr}
    movw    q, #Q
    load_constant one, ONE
    .if \with_sum
    load_constant unscale, UNSCALE
    .endif
    add     end, a, #POLY_SIZE
    repeat_until a, end, , 4, pack_sixteen \with_sum
    pop     {r4-r11, pc}
endfunction \name
.endm

    define_pack poly_pack, 0
    define_pack poly_pack_sum, 1
    unreq   other, end, q, one, unscale, u

// ---- Adding noise and compressing ---------------------------------------------------------------

    noise .req r2;  nibbles .req r3;  ratio .req r8;  rounding .req r9;  mask .req r10
    differences .req r11

.macro put_rounded x, d, emit
    mla     \x, \x, ratio, rounding
    lsr.w   \x, \x, #32 - \d
    put_bits \x, \d, \emit
.endm

.macro compress_groups d, emit
    .set    .Lbit, 0
    .irp group, 0, 1, 2, 3
    ldr.w   nibbles, [noise, #4 * \group]
    strided ldr, a, (16 * \group), 4, x0, x1, x2, x3
    and.w   t, mask, nibbles
    add.w   x0, x0, t
    .irp i, 1, 2, 3
    and     t, mask, nibbles, lsr #4 * \i
    add.w   x\i, x\i, t
    .endr
    .irp x, x0, x1, x2, x3
    uxth.w  t, \x
    put_rounded t, \d, \emit
    lsr.w   \x, \x, #16
    put_rounded \x, \d, \emit
    .endr
    .endr
    add.w   bytes, bytes, #4 * \d
    add.w   noise, noise, #16
    add.w   a, a, #64
.endm

// The offset takes off q, and the bias of 2 that the nibbles bring.
// in: 1664 <= x <= 4993 for u, and up to 6658 for v
// regs: up to 14, s15; 36 bytes of stack
.macro define_compress name, d, emit
function \name
    enter   r4-r11
    load_constant ratio, ROUNDING_RATIO
    load_constant rounding, ROUNDING_OFFSET(\d, Q + 2)
    mov     mask, #0x000F000F
    mov     differences, #0
    set_end s15, a, POLY_SIZE, t
    repeat_until a, s15, t, 2, compress_groups \d, \emit
    mov     r0, differences
    leave   r4-r11
endfunction \name
.endm

    define_compress poly_compress_u, KYBER_DU, store_word
    define_compress poly_compress_v, KYBER_DV, store_word
    define_compress poly_compare_u, KYBER_DU, compare_word
    define_compress poly_compare_v, KYBER_DV, compare_word
    unreq   noise, nibbles, ratio, rounding, mask, differences

// ---- Unpacking and decompressing ----------------------------------------------------------------

    unreq   bytes, a
    a .req r0;  bytes .req r1;  end .req r2;  q .req r3;  half .req r4

// 32 values of d bits. Any other width than 12 is decompressed.
.macro unpack_group d
    .set    .Lbit, 0
    .set    .Lat, 0
    .rept   32
    get_bits t, \d
    .if \d < 12
    mla     t, t, q, half
    lsr.w   t, t, #\d
    .endif
    strh.w  t, [a, #.Lat]
    .set    .Lat, .Lat + 2
    .endr
    add.w   bytes, bytes, #4 * \d
    add.w   a, a, #64
.endm

// out: x < 2^12
// regs: 5 of 14; 4 bytes of stack
function quarters_unpack
    push    {lr}
    add     end, a, r2, lsl #7
    repeat_until a, end, , 2, unpack_group 12
    pop     {pc}
endfunction quarters_unpack

// out: 5q <= x < 6q
// regs: 7 of 14; 8 bytes of stack
function poly_decompress_u
    push    {r4, lr}
    movw    q, #Q
    load_constant half, ((2 * U_BIAS + 1) << (KYBER_DU - 1))
    add     end, a, #POLY_SIZE
    repeat_until a, end, , 2, unpack_group KYBER_DU
    pop     {r4, pc}
endfunction poly_decompress_u
    unreq   a, bytes, end, half

// ---- Messages -----------------------------------------------------------------------------------

    message .req r0;  a .req r1;  bytes .req r2
    half .req r8;  ratio .req r9;  rounding .req r10;  bits .req r11

.macro decode_groups
    .set    .Lbit, 0
    .irp first, 0, 4, 8, 12, 16, 20, 24, 28
    load_coefficients a, \first, x0, x1, x2, x3
    .irp i, 0, 1, 2, 3
    get_bits t, KYBER_DV
    mla     t, t, q, half
    rsb     t, x\i, t, lsr #KYBER_DV
    mla     t, t, ratio, rounding
    lsr.w   t, t, #31
    bfi     bits, t, #\first + \i, #1
    .endr
    .endr
    str     bits, [message], #4
    add.w   bytes, bytes, #4 * KYBER_DV
    add.w   a, a, #64
.endm

// in: x <= 4993
// regs: all 14, s15; 36 bytes of stack
function poly_decode_message
    enter   r4-r11
    movw    q, #Q
    mov     half, #1 << (KYBER_DV - 1)
    load_constant ratio, ROUNDING_RATIO
    mov     rounding, #ROUNDING_OFFSET(1, 0)
    set_end s15, a, POLY_SIZE, t
    repeat_until a, s15, t, 2, decode_groups
    leave   r4-r11
endfunction poly_decode_message
    unreq   message, a, bytes, half, ratio, rounding, bits, q

    a .req r0;  message .req r1;  ones .req r2;  half_q .req r3;  end .req r8

// Bit 2i of a byte belongs to the low lane of word i, and bit 2i + 1 to its high.
.macro message_byte
    ldrb    word, [message], #1
    strided ldr, a, 0, 4, x0, x1, x2, x3
    orr     word, word, word, lsl #15
    .irp i, 0, 1, 2, 3
    and.w   t, ones, word, lsr #2 * \i
    mla     x\i, t, half_q, x\i
    .endr
    strided str, a, 4, 4, x1, x2, x3
    str     x0, [a], #16
.endm

// in: 1664 <= x <= 4993      out: 1664 <= x <= 6658
// regs: 11 of 14; 24 bytes of stack
function poly_add_message
    push    {r4-r8, lr}
    mov     ones, #0x00010001
    movw    half_q, #(Q + 1) / 2
    add     end, a, #POLY_SIZE
    repeat_until a, end, , 8, message_byte
    pop     {r4-r8, pc}
endfunction poly_add_message
