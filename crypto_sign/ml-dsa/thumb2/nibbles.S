// Rejection sampling of the secrets, straight from the bit-interleaved Keccak state.
#include "crypto_declassify.h"
#include "function.inc"
#include "params.h"
#include "sponge.inc"

    out .req r0;  enough .req r1;  lane .req r2;  end .req r12;  t .req lr
    e   .req r3;  o      .req r4;  drop_e .req r5;  drop_o .req r6

// Bit 3 of each nibble of `drop` says if that of x is dropped: if it is 15, or above 8.
.macro mark drop, x
    and     \drop, \x, #0x77777777
#if MLDSA_ETA == 2
    add     \drop, \drop, #0x11111111
#else
    add     \drop, \drop, #0x77777777
#endif
    and.w   \drop, \drop, \x
    and     \drop, \drop, #0x88888888
.endm

// Which nibbles are dropped says nothing about those that are kept. A release takes an address, so
// for the check the marks go through the stack.
.macro release_marks
#ifdef DECLASSIFY_MARKS
    push    {drop_e, drop_o}
    mov     r5, sp
    movs    r6, #8
    crypto_declassify r5, r6
    pop     {drop_e, drop_o}
#endif
.endm

// IT costs nothing after the 16-bit shift.
.macro keep x, drop, more
    lsrs.n  \drop, \drop, #4
    it      cc
    strbcc  \x, [out], #1
    .if \more
    lsr.w   \x, \x, #4
    .endif
.endm

// uint8_t *keep_nibbles(uint8_t *out, const uint8_t *enough, const sponge *s)
// in:   any state; out < enough
// out:  up to 15 bytes past `enough`
// regs: 9 of 14, no FPU; 16 bytes of stack
function keep_nibbles
    push.w  {r4-r6, lr}
    add     end, lane, #8 * SPONGE_SHAKE256_LANES
1:  ldrd    e, o, [lane], #8
    lane_to_nibbles e, o, t
    mark    drop_e, e
    mark    drop_o, o
    release_marks
    .irp    more, 1, 1, 1, 1, 1, 1, 1, 0
    keep    e, drop_e, \more
    keep    o, drop_o, \more
    .endr
    cmp.n   out, enough
    it      lo
    cmplo.w lane, end
    blo.w   1b
    pop     {r4-r6, pc}
endfunction keep_nibbles
