// Keys, ciphertexts and messages. A loop body covers 8 coefficients, which fill whole bytes at any
// width.
#include "kernel.inc"
    pack_tables

    bits .req r4;  x .req r5;  t .req r6

// ---- A stream of bits at `bytes`. The assembler counts the bytes done, and the bits held. --------

.macro start_stream
    .set    .Ldone, 0
    .set    .Lheld, 0
.endm

// Append `value`, which has `width` bits and is clobbered. At most 32 may be held.
.macro put_bits value, width
    .if .Lheld
    lsls    \value, #.Lheld
    orrs    bits, \value
    .else
    movs    bits, \value
    .endif
    .set    .Lheld, .Lheld + \width
.endm

// Give each whole byte that is held to the macro `emit`.
.macro flush emit
    .rept   .Lheld / 8
    \emit
    .set    .Ldone, .Ldone + 1
    .set    .Lheld, .Lheld - 8
    .if .Lheld
    lsrs    bits, #8
    .endif
    .endr
.endm

.macro store_byte
    strb    bits, [bytes, #.Ldone]
.endm

// Only the low byte of `differences` counts.
.macro compare_byte
    ldrb    t, [bytes, #.Ldone]
    eors    t, bits
    orrs    differences, t
.endm

// x = the next `width` bits. Clobbers t.
.macro get_bits width
    .rept   (\width - .Lheld + 7) / 8
    .if .Lheld
    ldrb    t, [bytes, #.Ldone]
    lsls    t, #.Lheld
    orrs    bits, t
    .else
    ldrb    bits, [bytes, #.Ldone]
    .endif
    .set    .Ldone, .Ldone + 1
    .set    .Lheld, .Lheld + 8
    .endr
    .set    .Lheld, .Lheld - \width
    .if .Lheld
    lsls    x, bits, #32 - \width
    lsrs    x, #32 - \width
    lsrs    bits, #\width
    .else
    movs    x, bits
    .endif
.endm

// ---- Packing ------------------------------------------------------------------------------------

    bytes .req r0;  a .req r1;  q .req r2;  ratio .req r3;  end .req r12

// in: any
// regs: r0 to r6, r12; 16 bytes of stack
function poly_pack
    push    {r4-r6, lr}
    load_q  q
    ldr     ratio, =ONE
    set_end end, a, POLY_SIZE, t
    start_stream
1:  .irp at, 0, 4, 8, 12
    ldrh    bits, [a, #\at]
    muls    bits, ratio, bits
    to_residue bits, q
    .set    .Lheld, 12
    ldrh    x, [a, #\at + 2]
    muls    x, ratio, x
    to_residue x, q
    put_bits x, 12
    flush   store_byte
    .endr
    adds    bytes, #12
    adds    a, #16
    cmp     a, end
    bne     1b
    pop     {r4-r6, pc}
endfunction poly_pack
    unreq   q

// ---- Adding noise and compressing ---------------------------------------------------------------

    nibbles .req r2;  differences .req r7;  noise .req lr;  rounding .req r8;  mask .req r9

.macro put_rounded lane, d
    muls    \lane, ratio, \lane
    add     \lane, rounding
    lsrs    \lane, #32 - \d
    put_bits \lane, \d
.endm

// The offset takes off q, and the bias of 2 that the nibbles bring.
// in: 1664 <= x <= 4993 for u, and up to 6658 for v
// regs: r0 to r9, r12, lr; 28 bytes of stack
.macro define_compress name, d, emit
function \name
    push    {r4-r7, lr}
    mov     r4, r8
    mov     r5, r9
    push    {r4, r5}
    mov     noise, r2
    load_high rounding, ROUNDING_OFFSET(\d, Q + 2), t
    movs    differences, #0
    ldr     ratio, =ROUNDING_RATIO
    load_high mask, 0x000F000F, t
    set_end end, a, POLY_SIZE, t
    start_stream
1:  mov     t, noise
    ldm     t!, {nibbles}
    mov     noise, t
    .irp shift, 0, 4, 8, 12
    .if \shift
    lsrs    nibbles, #4
    .endif
    mov     t, mask
    ands    t, nibbles
    ldm     a!, {x}
    adds    x, t
    uxth    t, x
    put_rounded t, \d
    lsrs    x, #16
    put_rounded x, \d
    flush   \emit
    .endr
    adds    bytes, #\d
    cmp     a, end
    repeat_unless eq, 1b
    uxtb    r0, differences
    pop     {r4, r5}
    mov     r8, r4
    mov     r9, r5
    pop     {r4-r7, pc}
endfunction \name
.endm

    define_compress poly_compress_u, KYBER_DU, store_byte
    define_compress poly_compress_v, KYBER_DV, store_byte
    define_compress poly_compare_u, KYBER_DU, compare_byte
    define_compress poly_compare_v, KYBER_DV, compare_byte
    unreq   bytes, a, ratio, nibbles, mask, noise, rounding, differences

// ---- Unpacking and decompressing ----------------------------------------------------------------

    a .req r0;  bytes .req r1;  q .req r2;  half .req r3;  mask .req r2

// word = the two values in the three bytes from `at`, one to a lane. Clobbers r3 and r7.
.macro unpack_pair word, at
    ldrb    \word, [bytes, #\at + 1]
    lsls    r3, \word, #4
    orrs    \word, r3
    ands    \word, mask
    ldrb    r3, [bytes, #\at + 2]
    lsls    r3, #12
    orrs    \word, r3
    lsls    \word, #8
    ldrb    r3, [bytes, #\at]
    orrs    \word, r3
.endm

// out: x < 2^12
// regs: r0 to r7, r12; 20 bytes of stack
function quarters_unpack
    push    {r4-r7, lr}
    lsls    r2, #7
    add     r2, a
    mov     end, r2
    ldr     mask, =0x0F0F
1:  .irp i, 4, 5, 6, 7
    unpack_pair r\i, (3 * (\i - 4))
    .endr
    stm     a!, {r4-r7}
    adds    bytes, #12
    cmp     a, end
    bne     1b
    pop     {r4-r7, pc}
endfunction quarters_unpack

// out: 5q <= x < 6q
// regs: r0 to r6, r12; 16 bytes of stack
function poly_decompress_u
    push    {r4-r6, lr}
    load_q  q
    ldr     half, =(2 * U_BIAS + 1) << (KYBER_DU - 1)
    set_end end, a, POLY_SIZE, t
    start_stream
1:  .irp at, 0, 2, 4, 6, 8, 10, 12, 14
    get_bits KYBER_DU
    muls    x, q, x
    adds    x, half
    lsrs    x, #KYBER_DU
    strh    x, [a, #\at]
    .endr
    adds    bytes, #KYBER_DU
    adds    a, #16
    cmp     a, end
    bne     1b
    pop     {r4-r6, pc}
endfunction poly_decompress_u
    unreq   a, bytes, q, half, mask

// ---- The modulus check --------------------------------------------------------------------------

    bytes .req r0;  addend .req r1;  carries .req r2

// Add 2^12 - q to two values at once. Only one of q or more can carry out, into bit 12 or 24.
// regs: r0 to r2, r5, r6, r12; 16 bytes of stack
function pke_key_is_reduced
    push    {r4-r6, lr}
    ldr     addend, =(4096 - Q) * 0x1001
    ldr     t, =KYBER_PK_RHO
    add     t, bytes
    mov     end, t
    movs    carries, #0
1:  .irp at, 0, 3, 6, 9, 12, 15, 18, 21
    ldrb    x, [bytes, #\at]
    .irp i, 1, 2
    ldrb    t, [bytes, #\at + \i]
    lsls    t, #8 * \i
    orrs    x, t
    .endr
    adds    t, x, addend
    eors    t, x
    eors    t, addend
    orrs    carries, t
    .endr
    adds    bytes, #24
    cmp     bytes, end
    bne     1b
    ldr     r0, =1 << 12 | 1 << 24
    ands    r0, carries
    subs    r0, #1
    lsrs    r0, #31
    pop     {r4-r6, pc}
endfunction pke_key_is_reduced
    unreq   bytes, addend, carries

// ---- Messages -----------------------------------------------------------------------------------

    byte .req r0;  a .req r1;  bytes .req r2;  q .req r3;  ratio .req r7;  message .req lr

// The bit is the top one of (v - a) ratio + 2^30.      in: x <= 4993
// regs: r0 to r7, r12, lr; 20 bytes of stack
function poly_decode_message
    push    {r4-r7, lr}
    mov     message, r0
    load_q  q
    ldr     ratio, =ROUNDING_RATIO
    set_end end, a, POLY_SIZE, t
    start_stream
1:  movs    byte, #0
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    get_bits KYBER_DV
    muls    x, q, x
    adds    x, #1 << (KYBER_DV - 1)
    lsrs    x, #KYBER_DV
    ldrh    t, [a, #2 * \i]
    subs    x, t
    muls    x, ratio, x
    lsls    t, x, #1
    eors    x, t
    lsrs    x, #31
    .if \i
    lsls    x, #\i
    .endif
    orrs    byte, x
    .endr
    mov     t, message
    strb    byte, [t]
    adds    t, #1
    mov     message, t
    adds    bytes, #KYBER_DV
    adds    a, #16
    cmp     a, end
    repeat_unless eq, 1b
    pop     {r4-r7, pc}
endfunction poly_decode_message
    unreq   byte, a, bytes, q, ratio, message

    a .req r0;  message .req r1;  ones .req r2;  half_q .req r3

// Bit 2i of a byte belongs to the low lane of word i, and bit 2i + 1 to its high.
// in: 1664 <= x <= 4993      out: 1664 <= x <= 6658
// regs: r0 to r6, r12; 16 bytes of stack
function poly_add_message
    push    {r4-r6, lr}
    ldr     ones, =0x00010001
    ldr     half_q, =(Q + 1) / 2
    set_end end, a, POLY_SIZE, t
1:  ldrb    bits, [message]
    adds    message, #1
    lsls    t, bits, #17
    lsls    bits, #2
    orrs    bits, t
    .irp shift, 2, 4, 6, 8
    lsrs    t, bits, #\shift
    ands    t, ones
    muls    t, half_q, t
    ldr     x, [a]
    adds    x, t
    stm     a!, {x}
    .endr
    cmp     a, end
    bne     1b
    pop     {r4-r6, pc}
endfunction poly_add_message
