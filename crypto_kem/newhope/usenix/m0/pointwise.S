// Value-by-value arithmetic, and packing.
#include "kernel.inc"

// Q = 1 + d with d^3 = 0 mod 2^32, so its inverse there is 1 - d + d^2.
#define Q_INVERSE (1 - (Q - 1) + (Q - 1) * (Q - 1))

// What the top half of a word adds to its fraction, beyond what RECIPROCAL times the word gives.
#define TOP_CORRECTION ((MODQ_PLANTARD(65536, Q) - 65536 * RECIPROCAL) & 0xFFFFFFFF)

    out .req r0;  in .req r1;  other .req r2;  x .req r3
    t   .req r4;  q  .req r5;  k .req r6;  k2 .req r7;  end .req r12;  raise .req lr

// end = pointer + the size of as many values as `count` says. Clobbers count.
.macro set_end pointer, count
    lsls    \count, \count, #1
    add     \count, \pointer
    mov     end, \count
.endm

.macro freeze_one i
    ldrh    x, [out, #2 * \i]
    muls    x, k, x
    least_residue x, q, raise
    strh    x, [out, #2 * \i]
.endm

saving_function poly_freeze, r5, r6
    ldr     x, =NEWHOPE_N
    set_end out, x
    ldr     q, =Q
    ldr     k, =RECIPROCAL
    load_high raise, (RAISE << 16), x
1:  for_each 16, freeze_one
    adds    out, #32
    cmp     out, end
    bne     1b
restore_and_end

// The sum fits a word. Each of its halves adds a fraction, and together those
// are off by less than 2^16.
.macro multiply_add_one i
    ldrh    x, [in, #2 * \i]
    ldrh    t, [other, #2 * \i]
    muls    x, t, x
    ldrh    t, [out, #2 * \i]
    adds    x, x, t
    lsrs    t, x, #16
    muls    x, k, x
    muls    t, k2, t
    adds    x, x, t
    least_residue x, q, raise
    strh    x, [out, #2 * \i]
.endm

saving_function multiply_add, r4-r7
    set_end out, r3
    ldr     q, =Q
    ldr     k, =RECIPROCAL
    ldr     k2, =TOP_CORRECTION
    load_high raise, (RAISE << 16), x
1:  for_each 16, multiply_add_one
    adds    out, #32
    adds    in, #32
    adds    other, #32
    cmp     out, end
    repeat_unless eq, 1b
restore_and_end

// Plantard's reduction of a whole word, exact below 2^32 - 2^16 Q. Raising by 1 rounds it, and
// raising by 2 << 16 more lifts the result by 2Q.
.macro multiply_reversed_one i
    .set    .Lfrom, (\i & 1) << 4 | (\i & 2) << 2 | (\i & 4) | (\i & 8) >> 2 | \i >> 4
    ldrh    x, [in, #2 * .Lfrom]
    ldrh    t, [other, #2 * .Lfrom]
    muls    x, t, x
    muls    x, k, x
    lsrs    x, x, #16
    adds    x, x, k2
    muls    x, q, x
    lsrs    x, x, #16
    strh    x, [out]
    adds    out, #64
.endm

saving_function multiply_reversed, r4-r7
    ldr     q, =Q
    ldr     k, =Q_INVERSE
    ldr     k2, =1 + (2 << 16)
    for_each 32, multiply_reversed_one
restore_and_end

    word .req other

.macro pack_one i
    .set    .Lat, 14 * \i % 32
    .if .Lat == 0
    ldrh    word, [in, #2 * \i]
    .else
    ldrh    x, [in, #2 * \i]
    lsls    t, x, #.Lat
    orrs    word, word, t
    .endif
    .if .Lat + 14 >= 32
    stm     out!, {word}
    .endif
    .if .Lat + 14 > 32
    lsrs    word, x, #32 - .Lat
    .endif
.endm

saving_function pack, r4
    set_end in, r2
1:  for_each 16, pack_one
    adds    in, #32
    cmp     in, end
    bne     1b
restore_and_end

.macro unpack_one i
    .set    .Lat, 14 * \i % 32
    .if .Lat == 0
    ldm     in!, {word}
    movs    x, word
    .else
    lsrs    x, word, #.Lat
    .endif
    .if .Lat + 14 > 32
    ldm     in!, {word}
    lsls    t, word, #32 - .Lat
    orrs    x, x, t
    .endif
    ands    x, x, q
    strh    x, [out, #2 * \i]
.endm

saving_function unpack, r4, r5
    set_end out, r2
    ldr     q, =(1 << 14) - 1           // here a mask
1:  for_each 16, unpack_one
    adds    out, #32
    cmp     out, end
    bne     1b
restore_and_end
