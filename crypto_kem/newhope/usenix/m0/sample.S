// The uniform sampler, which is public, and the binomial one, which is not.
#include "kernel.inc"
#include "sponge.h"

    out .req r0;  in .req r1;  x .req r2;  y .req r3;  t .req r4;  end .req r12

.macro keep_if_small
    cmp     t, lr
    bhs     .Lrejected\@
    strh    t, [out]
    adds    out, #2
.Lrejected\@:
.endm

// Four of the five steps that undo a lane's interleaving already make its halfwords whole.
function uniform_block
    push_all
    ldr     r5, =0x55555555
    ldr     r6, =0x33333333
    load_high r8, 0x0F0F0F0F, t
    load_high r9, 0x00FF00FF, t
    load_high lr, (5 * Q), t
    load_high end, (8 * SPONGE_SHAKE128_LANES), t
    add     end, in
1:  ldm     in!, {x, y}
    exchange_bits x, y, t, 1, r5
    exchange_bits x, y, t, 2, r6
    mov     r7, r8
    exchange_bits x, y, t, 4, r7
    mov     r7, r9
    exchange_bits x, y, t, 8, r7
    uxth    t, x
    keep_if_small
    uxth    t, y
    keep_if_small
    lsrs    t, x, #16
    keep_if_small
    lsrs    t, y, #16
    keep_if_small
    cmp     in, end
    bne     1b
    pop_all
endfunction uniform_block

    pairs .req r4;  nibbles .req r5;  bytes .req r6;  weights .req r7
    rounding .req r8;  lift .req lr

// Count the ones of each byte. One product then adds the two low counts and subtracts the two high
// ones, in its top byte. The lower bytes' sums may be negative, so they are rounded away.
.macro binomial i, adding
    ldm     in!, {x}
    lsrs    y, x, #1
    ands    y, y, pairs
    subs    x, x, y
    lsrs    y, x, #2
    ands    x, x, nibbles
    ands    y, y, nibbles
    adds    x, x, y
    lsrs    y, x, #4
    adds    x, x, y
    ands    x, x, bytes
    muls    x, weights, x
    add     x, rounding
    asrs    x, x, #24
    add     x, lift
    .if \adding
    ldrh    y, [out, #2 * \i]
    adds    x, x, y
    .endif
    strh    x, [out, #2 * \i]
.endm

.macro noise_function name, adding
function \name
    push_all
    lsls    r2, r2, #2
    adds    r2, r2, in
    mov     end, r2
    ldr     pairs, =0x55555555
    ldr     nibbles, =0x33333333
    ldr     bytes, =0x0F0F0F0F
    ldr     weights, =0x01010000 - 0x0101
    load_high rounding, (1 << 23), x
    load_high lift, (3 * Q), x
1:  for_each 16, binomial, \adding
    adds    out, #32
    cmp     in, end
    repeat_unless eq, 1b
    pop_all
endfunction \name
.endm

    noise_function noise_store, 0
    noise_function noise_add, 1
