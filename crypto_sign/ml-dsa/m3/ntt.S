// Both transforms for the Cortex-M3, from 32-bit products alone. A butterfly takes 11 cycles, where
// one with long multiplies takes up to 15, so verifying uses them too. narrow/gen_tables.py
// explains the product. Every instruction in a loop is 32 bits wide, so that loops stay aligned.
#include "function.inc"
#include "loop.inc"
#include "params.h"

    ptr  .req r0;  x0    .req r1;  x1 .req r2;  x2 .req r3;  x3  .req r4;  h .req r5;  t .req r6
    part .req r7;  whole .req r8;  z  .req r9;  q  .req r10; end .req r11; stop .req r12
    table .req lr

#define POLY_SIZE (4 * MLDSA_N)
#define TWIDDLE_SIZE 12

.macro enter first
    push.w  {r4-r11, lr}
    point_at table, twiddles + TWIDDLE_SIZE * \first
    movw    q, #MLDSA_Q & 0xFFFF
    movt    q, #MLDSA_Q >> 16
    add     end, ptr, #POLY_SIZE
.endm

// out = x times the twiddle, at most (3/2 + |x| / 2^31) q in size. Clobbers h and t.
.macro product x, out
    asr.w   h, \x, #15
    mul     t, \x, whole
    mla     t, h, part, t
    mul     h, h, whole
    add     h, h, t, asr #15
    mul     \x, \x, z
    mls     \out, h, q, \x
.endm

// x = its low 23 bits, plus 8191 times the rest.
.macro shrink x
    asr.w   t, \x, #23
    mls     \x, t, q, \x
.endm

// Two pairs of neighbours, `span` bytes apart, go through `body`. It leaves the last result in t
// for the next group to store, behind whose loads that takes no time.
.macro group body, at, span, pending
    ldr.w   x0, [ptr, #\at]
    ldr.w   x1, [ptr, #\at + 4]
    ldr.w   x2, [ptr, #\at + \span]
    ldr.w   x3, [ptr, #\at + \span + 4]
    .if \pending
    str.w   t, [ptr, #.Lpending]
    .endif
    \body   \at, \span
    .set    .Lpending, \at + \span + 4
.endm

// `count` groups, each `step` bytes after the last. Then ptr moves on by `bytes`.
.macro groups body, count, step, span, bytes
    .set    .Lat, 0
    .rept   \count
    group   \body, .Lat, \span, .Lat
    .set    .Lat, .Lat + \step
    .endr
    str.w   t, [ptr, #.Lpending]
    add.w   ptr, ptr, #\bytes
.endm

// One layer, whose butterflies span 16 bytes or more.
.macro layer body, twiddle, span
1:  \twiddle
    .if \span <= 32
    groups  \body, (\span / 8), 8, \span, (2 * \span)
    .else
    add     stop, ptr, #\span
2:  groups  \body, 4, 8, \span, 32
    teq     ptr, stop
    bne.w   2b
    add.w   ptr, ptr, #\span
    .endif
    teq     ptr, end
    bne.w   1b
    sub     ptr, ptr, #POLY_SIZE
.endm

// The two layers within four neighbours. `table` walks the twiddles of one, and `stop` the other's.
.macro two_layers body
1:  groups  \body, 4, 16, 8, 64
    teq     ptr, end
    bne.w   1b
    sub     ptr, ptr, #POLY_SIZE
.endm

// ---- Forward ------------------------------------------------------------------------------------

.macro next_twiddle from=table
    ldm.w   \from!, {part, whole, z}
.endm

// The difference goes to `out`.
.macro butterfly x, y, out
    product \y, \y
    add.w   \x, \x, \y
    sub     \out, \x, \y, lsl #1
.endm

.macro forward at, span
    butterfly x0, x2, x2
    str.w   x0, [ptr, #\at]
    str.w   x2, [ptr, #\at + \span]
    butterfly x1, x3, t
    str.w   x1, [ptr, #\at + 4]
.endm

.macro forward_last at, span
    next_twiddle
    butterfly x0, x2, x2
    butterfly x1, x3, x3
    next_twiddle stop
    butterfly x0, x1, x1
    next_twiddle stop
    butterfly x2, x3, x3
    shrink  x0
    str.w   x0, [ptr, #\at]
    shrink  x1
    str.w   x1, [ptr, #\at + 4]
    shrink  x2
    str.w   x2, [ptr, #\at + 8]
    asr.w   t, x3, #23
    mls     t, t, q, x3
.endm

// void poly_ntt(poly *a)
// The layers add up to 12.3q, so 16q is added to the constant term, which reaches every result and
// is never multiplied. The results are then shrunk.
// regs: all 14; 36 bytes of stack
function poly_ntt
    enter   0
    ldr.w   x0, [ptr]
    add     x0, x0, q, lsl #4
    str.w   x0, [ptr]
    .irp    span, 512, 256, 128, 64, 32, 16
    layer   forward, next_twiddle, \span
    .endr
    add     stop, table, #64 * TWIDDLE_SIZE
    two_layers forward_last
    pop     {r4-r11, pc}
endfunction poly_ntt

// ---- Inverse ------------------------------------------------------------------------------------

.macro previous_twiddle from=table
    ldmdb   \from!, {part, whole, z}
.endm

.macro inverse_butterfly x, y
    sub.w   \y, \y, \x
    add     \x, \y, \x, lsl #1
    product \y, \y
.endm

.macro inverse at, span
    inverse_butterfly x0, x2
    str.w   x0, [ptr, #\at]
    str.w   x2, [ptr, #\at + \span]
    add.w   x0, x1, x3
    str.w   x0, [ptr, #\at + 4]
    sub.w   x3, x3, x1
    product x3, t
.endm

.macro inverse_first at, span
    previous_twiddle stop
    inverse_butterfly x0, x1
    previous_twiddle stop
    inverse_butterfly x2, x3
    previous_twiddle
    inverse \at, \span
.endm

// out = x / 256, at most q/2 + |x| / 256 in size: Montgomery's way, as q is 1 modulo 256.
.macro divide x, out
    sxtb.w  t, \x
    mls     \x, t, q, \x
    asr.w   \out, \x, #8
.endm

.macro inverse_last at, span
    inverse_butterfly x0, x2
    inverse_butterfly x1, x3
    shrink  x0
    divide  x0, x0
    str.w   x0, [ptr, #\at]
    shrink  x1
    divide  x1, x1
    str.w   x1, [ptr, #\at + 4]
    divide  x2, x2
    str.w   x2, [ptr, #\at + \span]
    divide  x3, t
.endm

// void poly_inverse_ntt(poly *a)
// After four layers the first of every 16 reaches 192q, and is shrunk. The others are below 12.8q,
// so the last layer reaches 205q.
// regs: all 14; 36 bytes of stack
function poly_inverse_ntt
    enter   127
    add     stop, table, #128 * TWIDDLE_SIZE
    two_layers inverse_first
    layer   inverse, previous_twiddle, 16
    layer   inverse, previous_twiddle, 32
1:  ldr.w   x0, [ptr]
    shrink  x0
    str     x0, [ptr], #64
    teq     ptr, end
    bne.w   1b
    sub     ptr, ptr, #POLY_SIZE
    .irp    span, 64, 128, 256
    layer   inverse, previous_twiddle, \span
    .endr
    layer   inverse_last, previous_twiddle, 512
    pop     {r4-r11, pc}
endfunction poly_inverse_ntt

#include "tables.inc"
