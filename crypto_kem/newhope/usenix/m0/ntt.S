// Ten Cooley-Tukey layers in five passes, from bit-reversed order to natural order. The powers of
// gamma are part of the forward twiddles. The inverse is the same code, and then a twist.
//
// A pass makes four outputs, each x0 plus or minus two products of at most (Q - 1)/2. So x0 alone
// decides whether they fit an unsigned halfword. From a lifted input it has room for two passes,
// and passes 3 to 5 first reduce it roughly.
//
// What is multiplied lies within -6,144 .. 70,720, so each fraction is off by less than 2^16.
#include "kernel.inc"
#include "m0_twiddles.inc"

    x0 .req r0;  x1 .req r1;  x2  .req r2;  x3  .req r3
    w  .req r4;  q  .req r5;  ptr .req r6;  far .req r7
    w1 .req r8;  w2 .req r9;  w3  .req r10; step .req r11;  end .req r12;  table .req lr

// Where twiddle i of a column comes from: the registers above, or the table.
.macro held to, i
    mov     \to, w\i
.endm

.macro listed to, i
    mov     \to, table
    ldr     \to, [\to, #12 * .Lindex + 4 * (\i - 1)]
.endm

// Two layers on x0 to x3, in 31 cycles. The results are in x0, x3, x1 and w, in that order.
.macro two_layers twiddle, reduce
    .if \reduce
    lsrs    w, x0, #14
    subs    w, #1
    muls    w, q, w
    subs    x0, x0, w
    .endif
    \twiddle w, 1
    muls    x1, w, x1
    muls    x3, w, x3
    centred_residue x1, q
    centred_residue x3, q
    subs    w, x0, x1
    adds    x0, x0, x1
    subs    x1, x2, x3
    adds    x2, x2, x3
    \twiddle x3, 2
    muls    x2, x3, x2
    \twiddle x3, 3
    muls    x1, x3, x1
    centred_residue x2, q
    centred_residue x1, q
    adds    x3, w, x1
    subs    w, w, x1
    subs    x1, x0, x2
    adds    x0, x0, x2
.endm

// Block i from ptr, whose values are `gap` bytes apart and within reach of an immediate offset.
.macro near_block i, gap
    .irp k, 0, 1, 2, 3
    ldrh    x\k, [ptr, #(4 * \i + \k) * \gap]
    .endr
    two_layers held, 0
    strh    x0, [ptr, #(4 * \i + 0) * \gap]
    strh    x3, [ptr, #(4 * \i + 1) * \gap]
    strh    x1, [ptr, #(4 * \i + 2) * \gap]
    strh    w, [ptr, #(4 * \i + 3) * \gap]
.endm

// One block at ptr, with far = twice the gap. `there` and `back` move ptr by the gap, and `onward`
// from the block's first value to the next block's.
.macro far_block twiddle, there, back, onward
    ldrh    x0, [ptr]
    ldrh    x2, [ptr, far]
    \there
    ldrh    x1, [ptr]
    ldrh    x3, [ptr, far]
    two_layers \twiddle, 1
    strh    x3, [ptr]
    strh    w, [ptr, far]
    \back
    strh    x0, [ptr]
    strh    x1, [ptr, far]
    \onward
.endm

.macro near_blocks gap
    for_each (16 / \gap), near_block, \gap
    adds    ptr, #64
.endm

.macro far_blocks gap
    .rept   4
    far_block held, "adds ptr, #\gap", "subs ptr, #\gap", "add ptr, step"
    .endr
.endm

// One of the first four passes: for each column, its twiddles and then all its blocks.
// ptr starts and ends at the polynomial's start.
.macro pass gap, blocks
    movs    far, #\gap / 2
    lsls    far, far, #2
    lsls    w, far, #1
    mov     step, w
    ldr     w, =POLY_SIZE
    add     w, ptr
    mov     end, w
    movs    w, #\gap
    add     w, ptr
    push    {w}                         // the first value past the last column
.Lcolumn\@:
    mov     w, table
    ldm     w!, {x1-x3}
    mov     table, w
    mov     w1, x1
    mov     w2, x2
    mov     w3, x3
.Lblocks\@:
    \blocks \gap
    .if \gap < 128
    cmp     ptr, end
    repeat_unless hs, .Lblocks\@
    .endif
    adds    ptr, #2
    ldr     x0, [sp]
    movs    w, #1
    lsls    w, w, #11
    subs    ptr, ptr, w
    cmp     ptr, x0
    repeat_unless eq, .Lcolumn\@
    subs    ptr, #\gap
    add     sp, #4
.endm

.macro last_block i
    far_block listed, "add ptr, w1", "add ptr, w2", "adds ptr, #2"
.endm

// (polynomial, table)   regs: all 14; 40 bytes of stack
local_function transform
    push_all
    movs    ptr, r0
    mov     table, r1
    ldr     q, =Q
    pass    2, near_blocks
    b       1f
    .ltorg
1:  pass    8, near_blocks
    pass    32, far_blocks
    b       2f
    .ltorg
2:  pass    128, far_blocks

    // Each column of the last pass has one block, so w1 and w2 can hold the gap and its negative.
    movs    w, #1
    lsls    w, w, #9
    lsls    far, w, #1
    mov     w1, w
    adds    x0, ptr, w
    mov     end, x0
    negs    w, w
    mov     w2, w
    movs    w, #12 * 4
    mov     step, w
3:  for_each 4, last_block
    add     table, step
    cmp     ptr, end
    repeat_unless eq, 3b
    pop_all
endfunction transform

function poly_ntt
    ldr     r1, =forward_twiddles
    ldr     r2, =transform
    bx      r2
endfunction poly_ntt

// Value i from ptr times its twist, which `far` points to. The twists come four at a time.
.macro twist_four i
    ldm     far!, {x0-x3}
    .irp k, 0, 1, 2, 3
    ldrh    w, [ptr, #8 * \i + 2 * \k]
    muls    w, x\k, w
    least_residue w, q, table
    strh    w, [ptr, #8 * \i + 2 * \k]
    .endr
.endm

function poly_inverse_ntt
    push    {r0, r4-r7, lr}
    ldr     r1, =inverse_twiddles
    bl      transform
    pop     {ptr}
    ldr     far, =twists
    ldr     q, =Q
    load_high table, (RAISE << 16), w
    load_high end, POLY_SIZE, w
    add     end, ptr
1:  for_each 4, twist_four
    adds    ptr, #32
    cmp     ptr, end
    bne     1b
    pop     {r4-r7, pc}
endfunction poly_inverse_ntt
