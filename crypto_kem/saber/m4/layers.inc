// Two layers of the transform on four values, with their three twiddles in registers.
// regs: all 14, under the names that use_layer_registers gives
#include "kernel.inc"

.macro use_layer_registers
    ptr .req r0;  table .req r1;  modulus .req lr;  t .req r2
    x0 .req r3;   x1 .req r4;     x2 .req r5;       x3 .req r6
    w1 .req r7;   w1m .req r8;    w2 .req r9;       w2m .req r10;  w3 .req r11;  w3m .req r12
.endm

// In both of these a butterfly leaves a + w b in b, and a - w b in a.
.macro butterfly a, b, w, wm
    multiply_onto \b, \a, \w, \wm, modulus, t
    rsb     \a, \b, \a, lsl #1
.endm

// Fetch the words at ptr + p0, ..., p3. Butterflies then join 0 with 2 and 1 with 3 by w1, 0 with 1
// by w2, and 2 with 3 by w3. out: results 0, 1 and 2 in x3, x2 and x1, and result 3 is 2 x0 - x1.
.macro two_layers p0, p1, p2, p3
    ldr.w   x0, [ptr, #\p0]
    ldr.w   x1, [ptr, #\p1]
    ldr.w   x2, [ptr, #\p2]
    ldr.w   x3, [ptr, #\p3]
    settle  t, ptr
    butterfly x0, x2, w1, w1m
    butterfly x1, x3, w1, w1m
    butterfly x2, x3, w2, w2m
    multiply_onto x1, x0, w3, w3m, modulus, t
.endm

// The same in place: 24 cycles. The last result is owed, in t.
.macro two_layers_in_place p0, p1, p2, p3
    two_layers \p0, \p1, \p2, \p3
    str.w   x3, [ptr, #\p0]
    str.w   x2, [ptr, #\p1]
    str.w   x1, [ptr, #\p2]
    rsb     t, x1, x0, lsl #1
    .set    .Lowed, \p3
.endm

// A pass of `groups` rounds, each with the next twiddles of the table, which then skips `skip`
// bytes. A round runs two_layers_in_place at each offset, with the other three values d1, d2 and d3
// bytes above it, and moves ptr on by `step`.
.macro pass groups, step, skip, d1, d2, d3, offsets:vararg
    mark_end s0, ptr, (\groups * \step), t
1:  ldm     table!, {w1, w1m, w2, w2m, w3, w3m}
    .irp at, \offsets
    two_layers_in_place \at, (\at + \d1), (\at + \d2), (\at + \d3)
    .endr
    settle  t, ptr
    add.w   ptr, ptr, #\step
    .if \skip
    add.w   table, table, #\skip
    .endif
    loop_until ptr, s0, t, 1b
.endm
