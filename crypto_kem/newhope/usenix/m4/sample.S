// The uniform sampler, which is public, and the binomial one, which is not.
#include "function.inc"
#include "params.h"
#include "sponge.inc"

    out .req r0;  in .req r1;  limit .req r2;  x .req r3;  end .req r12;  nibbles .req lr

// Keep the halfword of `word` at bit `at` if it is small enough. It is stored either way.
.macro keep_if_small word, at
    uxth.w  x, \word, ror #\at
    strh.n  x, [out]
    cmp.n   x, limit
    it      lo
    addlo.n out, #2
.endm

.macro four_candidates even, odd
    lane_to_halfwords_rotated r10, \even, \odd, nibbles
    keep_if_small r10, 0
    keep_if_small \odd, 8
    keep_if_small r10, 16
    keep_if_small \odd, 24
.endm

saving_function uniform_block, r4-r10
    lane_select_constants nibbles
    movw    limit, #NEWHOPE_UNIFORM_BOUND
    add     end, in, #8 * SPONGE_SHAKE128_LANES
    .balign 4
1:  ldm     in!, {r4-r9}
    four_candidates r4, r5
    four_candidates r6, r7
    four_candidates r8, r9
    teq     in, end
    bne.w   1b
restore_and_end
    unreq   limit, x, nibbles

    t .req r2;  u .req r3;  excess .req lr

// Each nibble of x = the number of its ones.
.macro count_nibbles x
    and     t, \x, #0xAAAAAAAA
    sub     \x, \x, t, lsr #1
    and     t, \x, #0xCCCCCCCC
    and     \x, \x, #0x33333333
    add     \x, \x, t, lsr #2
.endm

// Bytes 0 and 2 of x = the samples of the words x and y, plus 16. The other two bytes are junk.
.macro two_samples x, y
    count_nibbles \x
    count_nibbles \y
    pkhtb   u, \y, \x, asr #16
    pkhbt   \x, \x, \y, lsl #16
    add     \x, \x, #0x44444444
    sub.w   \x, \x, u                   // nibbles from 0 to 8
    and     t, \x, #0xF0F0F0F0
    and     \x, \x, #0x0F0F0F0F
    add     \x, \x, t, lsr #4
    add     \x, \x, \x, lsr #8
.endm

.macro four_samples x0, x1, x2, x3
    two_samples \x0, \x2
    two_samples \x1, \x3
    uxtb16  \x0, \x0
    uxtb16  \x1, \x1
    orr     \x0, \x0, \x1, lsl #8
    ssub8   \x0, \x0, excess
    str     \x0, [out], #4
.endm

saving_function noise_from_words, r4-r11
    add     end, out, #64
    mov     excess, #0x10101010
1:  ldm     in!, {r4-r11}
    four_samples r4, r5, r6, r7
    four_samples r8, r9, r10, r11
    teq     out, end
    bne.w   1b
restore_and_end
