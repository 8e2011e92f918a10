// Noise and the matrix, straight from the bit-interleaved Keccak state.
#include "kernel.inc"

    out .req r0;  t .req r3;  e .req r4;  o .req r5

// ---- Noise of width 2 ---------------------------------------------------------------------------

    lane .req r1;  u .req r2;  ones .req r6;  twos .req r7;  end .req r12

// A coefficient is b0 + b1 - b2 - b3. The even word has its b0 and b2 side by side, and the odd
// word b1 and b3. Counting b2 and b3 inverted adds the bias of 2.
.macro count_pairs x, upper
    mvns    \upper, \x
    lsrs    \upper, #1
    ands    \upper, ones
    ands    \x, ones
    adds    \x, \upper
    lsrs    \upper, \x, #2
    ands    \upper, twos
    ands    \x, twos
.endm

// regs: r0 to r7, r12; 20 bytes of stack
function noise2_from_lanes
    push    {r4-r7, lr}
    ldr     ones, =0x55555555
    ldr     twos, =0x33333333
    set_end end, out, (KYBER_N / 2), t
1:  ldm     lane!, {e, o}
    count_pairs e, t
    count_pairs o, u
    adds    e, o                        // the even coefficients
    adds    t, u                        // the odd ones
    strh    e, [out]
    strh    t, [out, #2]
    lsrs    e, #16
    lsrs    t, #16
    strh    e, [out, #4]
    strh    t, [out, #6]
    adds    out, #8
    cmp     out, end
    bne     1b
    pop     {r4-r7, pc}
endfunction noise2_from_lanes
    unreq   u, ones, twos

// ---- Noise of width 3 ---------------------------------------------------------------------------

    sums .req r2;  lowest .req r6;  alternate .req r7

// x = 24 bits from bit `at` of the even (parity 0) or the odd stream of three lanes, and junk.
.macro load_stream x, parity, at
    ldr     \x, [lane, #\at / 32 * 8 + 4 * \parity]
    .if \at % 32
    lsrs    \x, #\at % 32
    .endif
    .if \at % 32 > 8
    ldr     t, [lane, #\at / 32 * 8 + 4 * \parity + 8]
    lsls    t, #32 - \at % 32
    orrs    \x, t
    .endif
.endm

.macro count op, x, bit
    lsrs    t, \x, #\bit
    ands    t, lowest
    \op     sums, t
.endm

// Four coefficients, six bits apart in x, of which the last two move into the gaps.
.macro store_four x, at
    ands    \x, alternate
    lsrs    t, \x, #9
    orrs    \x, t
    strh    \x, [out, #\at]
.endm

// A coefficient is b0 + b1 + b2 - b3 - b4 - b5, of which the even stream has b0, b2 and b4.
// regs: r0 to r7, r12; 20 bytes of stack
function noise3_from_lanes
    push    {r4-r7, lr}
    ldr     lowest, =0x249249
    ldr     alternate, =0x1C71C7
    lsls    r2, #3
    add     r2, lane
    mov     end, r2
1:  .irp i, 0, 1, 2, 3
    load_stream e, 0, (24 * \i)
    load_stream o, 1, (24 * \i)
    lsls    sums, lowest, #1
    adds    sums, lowest                // the bias of 3
    count   adds, e, 1
    count   subs, o, 1
    count   subs, e, 2
    count   subs, o, 2
    ands    e, lowest
    ands    o, lowest
    adds    sums, e
    adds    sums, o
    lsrs    o, sums, #3
    store_four sums, (4 * \i)
    store_four o, (4 * \i + 2)
    .endr
    adds    out, #16
    adds    lane, #24
    cmp     lane, end
    repeat_unless eq, 1b
    pop     {r4-r7, pc}
endfunction noise3_from_lanes
    unreq   lane, end, sums, lowest, alternate

// ---- The matrix. Its stream is public, so branches may depend on it. ----------------------------

    q .req r1;  lane .req r2;  spare .req r6;  mask .req r7;  enough .req r12;  end .req lr

// Exchange the bits of o under `pattern` with the bits of e that lie `distance` higher.
.macro exchange distance, pattern
    lsrs    t, e, #\distance
    eors    t, o
    .if \distance == 16
    uxth    t, t
    .else
    ldr     mask, =\pattern
    ands    t, mask
    .endif
    eors    o, t
    lsls    t, #\distance
    eors    e, t
.endm

.macro keep
    cmp     t, q
    bhs     9f
    strh    t, [out]
    adds    out, #2
9:
.endm

// The candidates that end in `word`. The first has its low .Lheld bits in `spare`.
.macro candidates word
    .if .Lheld
    lsls    t, \word, #20 + .Lheld
    lsrs    t, #20
    orrs    t, spare
    keep
    .endif
    .set    .Lat, (12 - .Lheld) % 12
    .rept   2
    .if .Lat < 20
    lsls    t, \word, #20 - .Lat
    lsrs    t, #20
    .else
    lsrs    t, \word, #20
    .endif
    keep
    .set    .Lat, .Lat + 12
    .endr
    .set    .Lheld, 32 - .Lat
    .if .Lheld
    lsrs    spare, \word, #.Lat
    .endif
.endm

// out: x < q
// regs: r0 to r7, r12, lr; 24 bytes of stack
function sample_uniform
    push    {r2, r4-r7, lr}
    mov     enough, r1
    mov     end, r3
    ldr     lane, [r2]
    load_q  q
    .set    .Lheld, 0
1:  .rept   3
    ldm     lane!, {e, o}
    exchange 1, 0x55555555
    exchange 2, 0x33333333
    exchange 4, 0x0F0F0F0F
    exchange 8, 0x00FF00FF
    exchange 16
    candidates e
    candidates o
    .endr
    cmp     out, enough
    bhs     2f
    cmp     lane, end
    repeat_unless hs, 1b
2:  pop     {r3}
    str     lane, [r3]
    pop     {r4-r7, pc}
endfunction sample_uniform
