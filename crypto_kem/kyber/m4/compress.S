// Ciphertexts and messages. A loop body covers 32 coefficients, which fill whole words at any
// width. Bytes move by LDR and STR, which take any alignment.
//
// Compressing to d bits is rounding x 2^d / q modulo 2^d. SMLAW gives that quotient for a signed,
// unreduced x, with f bits of fraction. It is never within 1/2q of a rounding boundary, so the
// result is exact while the error stays below 2^f / 2q units: 0.15 for f = 10, 9.8 for f = 16.
#include "kernel.inc"
#include "thumb2/bits.inc"

#define RATIO(bits) (((1 << (bits)) + Q / 2) / Q) // 2^bits / q, rounded

    bytes .req r0;  a .req r1;  word .req r12;  t .req lr
    x0 .req r4;  x1 .req r5;  x2 .req r6;  x3 .req r7

// ---- Adding noise and compressing ---------------------------------------------------------------

    noise .req r2;  nibbles .req r3;  ratio .req r8;  rounding .req r9;  mask .req r10
    differences .req r11

// With f = d the second result already lies just above where the first belongs. Small widths
// need f = 16, and go one at a time.
.macro compress_pair x, d, f, emit
    smlawb  t, ratio, \x, rounding
    smlawt  \x, ratio, \x, rounding
    lsr.w   t, t, #\f
    .if \f == \d
    bfi     \x, t, #0, #\d
    put_bits \x, (2 * \d), \emit
    .else
    put_bits t, \d, \emit
    lsr.w   \x, \x, #\f
    put_bits \x, \d, \emit
    .endif
.endm

.macro compress_groups d, f, emit
    .set    .Lbit, 0
    .irp group, 0, 1, 2, 3
    ldr.w   nibbles, [noise, #4 * \group]
    strided ldr, a, (16 * \group), 4, x0, x1, x2, x3
    and.w   t, mask, nibbles
    uxtab16 x0, x0, t
    uxtab16 x2, x2, t, ror #8
    and     t, mask, nibbles, lsr #4
    uxtab16 x1, x1, t
    uxtab16 x3, x3, t, ror #8
    .irp x, x0, x1, x2, x3
    compress_pair \x, \d, \f, \emit
    .endr
    .endr
    add.w   bytes, bytes, #4 * \d
    add.w   noise, noise, #16
    add.w   a, a, #64
.endm

// The rounding constant also takes off the bias of 2 that the nibbles bring.
// regs: up to 14, s15; 36 bytes of stack
.macro define_compress name, d, f, emit
function \name
    enter   r4-r11
    load_constant ratio, RATIO(16 + \d + \f)
    load_constant rounding, ((1 << (\f - 1)) - RATIO(1 + \d + \f))
    mov     mask, #0x0F0F0F0F
    mov     differences, #0
    set_end s15, a, POLY_SIZE, t
    repeat_until a, s15, t, 4, compress_groups \d, \f, \emit
    mov     r0, differences
    leave   r4-r11
endfunction \name
.endm

    define_compress poly_compress_u, KYBER_DU, KYBER_DU, store_word
    define_compress poly_compress_v, KYBER_DV, 16, store_word
    define_compress poly_compare_u, KYBER_DU, KYBER_DU, compare_word
    define_compress poly_compare_v, KYBER_DV, 16, compare_word
    unreq   noise, nibbles, ratio, rounding, mask, differences

// ---- Decompressing ------------------------------------------------------------------------------

    scale .req r2;  half .req r3;  u .req r8

// x = the next two values of d bits, decompressed. in: scale = q 2^(16 - d), half = 2^15
.macro decompress_pair x, d
    get_bits t, \d
    get_bits \x, \d
    mla     t, t, scale, half
    mla     \x, \x, scale, half
    pkhtb   \x, \x, t, asr #16
.endm

.macro decompress_groups
    .set    .Lbit, 0
    .irp at, 0, 8, 16, 24, 32, 40, 48, 56
    decompress_pair x0, KYBER_DU
    str.w   x0, [a, #\at]
    decompress_pair x0, KYBER_DU
    str.w   x0, [a, #\at + 4]
    .endr
    add.w   bytes, bytes, #4 * KYBER_DU
    add.w   a, a, #64
.endm

// regs: 8 of 14; 12 bytes of stack
function poly_decompress_u
    push    {r4, r5, lr}
    mov     t, r0
    mov     bytes, r1
    mov     a, t
    load_constant scale, (Q << (16 - KYBER_DU))
    mov.w   half, #0x8000
    add     x1, a, #POLY_SIZE
    repeat_until a, x1, , 4, decompress_groups
    pop     {r4, r5, pc}
endfunction poly_decompress_u

// ---- Messages. Bit 2i of a halfword belongs to a word's low lane, and bit 2i + 1 to its high. ---

    message .req r9;  ratio .req r10;  bits .req r11

.macro decode_pair x, position
    decompress_pair u, KYBER_DV
    ssub16  \x, u, \x
    smlawb  t, ratio, \x, half
    smlawt  \x, ratio, \x, half
    pkhtb   \x, \x, t, asr #16
    .if \position
    and     \x, \x, #0x00010001
    orr     bits, bits, \x, lsl #\position
    .else
    and     bits, \x, #0x00010001
    .endif
.endm

.macro decode_groups
    .set    .Lbit, 0
    .irp at, 0, 32
    .irp position, 0, 8
    strided ldr, a, (\at + 2 * \position), 4, x0, x1, x2, x3
    decode_pair x0, \position
    decode_pair x1, (\position + 2)
    decode_pair x2, (\position + 4)
    decode_pair x3, (\position + 6)
    .endr
    orr     bits, bits, bits, lsr #15
    strh    bits, [message], #2
    .endr
    add.w   bytes, bytes, #4 * KYBER_DV
    add.w   a, a, #64
.endm

// regs: all 14, s15; 36 bytes of stack
function poly_decode_message
    enter   r4-r11
    mov     message, r0
    mov     bytes, r2
    load_constant scale, (Q << (16 - KYBER_DV))
    load_constant ratio, RATIO(33)
    mov.w   half, #0x8000
    set_end s15, a, POLY_SIZE, t
    repeat_until a, s15, t, 4, decode_groups
    leave   r4-r11
endfunction poly_decode_message
    unreq   bytes, a, scale, half, u, message, ratio, bits

    a .req r0;  message .req r1;  ones .req r2;  half_q .req r3;  end .req r8

.macro add_bits x, position
    and.w   t, ones, word, lsr #\position
    mul     t, t, half_q
    sadd16  \x, \x, t
.endm

.macro message_groups
    ldrh    word, [message], #2
    .irp position, 0, 8
    strided ldr, a, (2 * \position), 4, x0, x1, x2, x3
    .if \position == 0
    pkhbt   word, word, word, lsl #15
    .endif
    add_bits x0, \position
    add_bits x1, (\position + 2)
    add_bits x2, (\position + 4)
    strided str, a, (2 * \position), 4, x0, x1, x2
    add_bits x3, (\position + 6)
    str.w   x3, [a, #2 * \position + 12]
    .endr
    add.w   a, a, #32
.endm

// regs: 11 of 14; 24 bytes of stack
function poly_add_message
    push    {r4-r8, lr}
    mov     ones, #0x00010001
    movw    half_q, #(Q + 1) / 2
    add     end, a, #POLY_SIZE
    repeat_until a, end, , 8, message_groups
    pop     {r4-r8, pc}
endfunction poly_add_message
