// Both transforms for ARMv6-M, a layer at a time: the four words of a twiddle, a pointer and three
// values fill the low registers. narrow/gen_tables.py explains the product.
#include "armv6m.inc"
#include "params.h"

    ptr  .req r0;  x     .req r1;  h        .req r2;  t    .req r3
    part .req r4;  whole .req r5;  to_whole .req r6;  to_z .req r7
    step .req r9;  stop  .req r10; end      .req r11; q    .req r12; table .req lr
    far  .req r4;  parked_part .req r8  // in a wide layer, whose halves need a pointer each
    first .req r8;  last_table .req r9;  fourth .req r10  // in forward_last

#define POLY_SIZE (4 * MLDSA_N)
#define TWIDDLE_SIZE 16

.macro enter first, direction
    push_all
    load_high table, twiddles + TWIDDLE_SIZE * \first, t
    load_high step, \direction * TWIDDLE_SIZE, t
    load_high q, MLDSA_Q, t
    load_high end, POLY_SIZE, t
    add     end, ptr
    b       1f
    .ltorg
1:
.endm

.macro next_twiddle
    mov     t, table
    ldm     t!, {part, whole, to_whole, to_z}
    add     table, step
.endm

// t = a small number times a power of two.
.macro load_shifted number, shift
    movs    t, #\number
    lsls    t, #\shift
.endm

.macro rewind
    load_shifted POLY_SIZE / 8, 3
    subs    ptr, t
.endm

// x = x times the twiddle, at most (2 + |x| / 2^30) q in size. Leaves q in h, and clobbers t.
.macro product wide=0
    asrs    h, x, #15
    .if \wide
    mov     t, parked_part
    muls    h, t
    .else
    muls    h, part
    .endif
    muls    x, whole
    adds    t, h, x
    asrs    t, #15
    muls    h, to_whole
    adds    t, h
    mov     h, q
    muls    t, h
    muls    x, to_z
    subs    x, t
.endm

// value = its low 23 bits, plus 8191 times the rest. Needs q in h.
.macro shrink value, scratch=t
    asrs    \scratch, \value, #23
    muls    \scratch, h
    subs    \value, \scratch
.endm

// A layer whose butterflies span up to 64 bytes, `bytes` of the polynomial in each turn.
.macro narrow_layer butterfly, span, bytes
1:  .set    .Lat, 0
    .rept   \bytes / (2 * \span)
    next_twiddle
    .rept   \span / 4
    \butterfly .Lat, \span
    .set    .Lat, .Lat + 4
    .endr
    .set    .Lat, .Lat + \span
    .endr
    adds    ptr, #\bytes
    cmp     ptr, end
    repeat_unless eq, 1b
    rewind
.endm

.macro wide_layer butterfly, span, copies=4
1:  next_twiddle
    mov     parked_part, part
    load_shifted \span / 8, 3
    adds    far, ptr, t
    mov     stop, far
2:  .rept   \copies
    \butterfly
    .endr
    cmp     ptr, stop
    bne     2b
    movs    ptr, far
    cmp     ptr, end
    bne     1b
    rewind
.endm

// ---- Forward ------------------------------------------------------------------------------------

.macro forward_wide
    ldr     x, [far]
    product 1
    ldr     t, [ptr]
    adds    h, t, x
    subs    t, x
    stm     ptr!, {h}
    stm     far!, {t}
.endm

.macro forward at, span
    ldr     x, [ptr, #\at + \span]
    product
    ldr     t, [ptr, #\at]
    adds    h, t, x
    subs    t, x
    str     h, [ptr, #\at]
    str     t, [ptr, #\at + \span]
.endm

.macro twiddle_from pointer
    mov     t, \pointer
    ldm     t!, {part, whole, to_whole, to_z}
    mov     \pointer, t
.endm

// The last butterfly of t and the product x, shrunk and stored. The twiddle is no longer needed.
.macro finish_pair
    subs    part, t, x
    adds    x, t
    shrink  x
    shrink  part
    stm     ptr!, {x, part}
.endm

// The last two layers on four neighbours, of which only one waits in memory between them.
.macro forward_last
    twiddle_from table
    ldr     x, [ptr, #8]
    product
    ldr     t, [ptr]
    adds    h, t, x
    subs    t, x
    mov     first, h
    str     t, [ptr, #8]
    ldr     x, [ptr, #12]
    product
    ldr     t, [ptr, #4]
    subs    h, t, x
    mov     fourth, h
    adds    x, t
    twiddle_from last_table
    product
    mov     t, first
    finish_pair
    twiddle_from last_table
    mov     x, fourth
    product
    ldr     t, [ptr]
    finish_pair
.endm

// void poly_ntt(poly *a)
// The layers add up to 17q, so 18q is added to the constant term, which reaches every result and
// is never multiplied. The results are then shrunk.
// regs: all 14; 36 bytes of stack
function poly_ntt
    ldr     x, [ptr]
    ldr     t, =18 * MLDSA_Q
    adds    x, t
    str     x, [ptr]
    enter   0, 1
    wide_layer forward_wide, 512
    wide_layer forward_wide, 256
    wide_layer forward_wide, 128
    narrow_layer forward, 64, 128
    narrow_layer forward, 32, 64
    narrow_layer forward, 16, 64
    load_shifted TWIDDLE_SIZE, 6
    add     t, table
    mov     last_table, t
1:  forward_last
    forward_last
    cmp     ptr, end
    repeat_unless eq, 1b
    pop_all
endfunction poly_ntt

// ---- Inverse ------------------------------------------------------------------------------------

.macro inverse at, span
    ldr     t, [ptr, #\at]
    ldr     x, [ptr, #\at + \span]
    adds    h, t, x
    subs    x, t
    str     h, [ptr, #\at]
    product
    str     x, [ptr, #\at + \span]
.endm

.macro inverse_wide
    ldr     t, [ptr]
    ldr     x, [far]
    adds    h, t, x
    subs    x, t
    stm     ptr!, {h}
    product 1
    stm     far!, {x}
.endm

// x = x / 256, at most q/2 + |x| / 256 in size: Montgomery's way, as q is 1 modulo 256.
.macro divide
    sxtb    t, x
    muls    t, h
    subs    x, t
    asrs    x, #8
.endm

// There is no next twiddle, so the sum waits in `step`.
.macro inverse_last
    ldr     t, [ptr]
    ldr     x, [far]
    adds    h, t, x
    subs    x, t
    mov     step, h
    product 1
    divide
    stm     far!, {x}
    mov     x, step
    shrink  x
    divide
    stm     ptr!, {x}
.endm

// void poly_inverse_ntt(poly *a)
// After four layers the first two of every 16 reach 192q and 18q, and are shrunk. The others are
// below 9.6q, so the last layer reaches 154q.
// regs: all 14; 36 bytes of stack
function poly_inverse_ntt
    enter   254, -1
    narrow_layer inverse, 4, 64
    narrow_layer inverse, 8, 64
    narrow_layer inverse, 16, 64
    narrow_layer inverse, 32, 64
    mov     h, q
1:  ldm     ptr!, {x, part}
    shrink  x
    shrink  part
    subs    ptr, #8
    stm     ptr!, {x, part}
    adds    ptr, #56
    cmp     ptr, end
    bne     1b
    rewind
    narrow_layer inverse, 64, 128
    wide_layer inverse_wide, 128
    wide_layer inverse_wide, 256
    wide_layer inverse_last, 512, 2
    pop_all
endfunction poly_inverse_ntt

#include "tables.inc"
