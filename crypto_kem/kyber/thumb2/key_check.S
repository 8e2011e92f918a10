// The modulus check of a public key.
#include "thumb2.inc"

// Add 2^12 - q to every value at once, as one long number. A value of q or more is the only thing
// that can start a carry into the next, and that carry shows in the next one's lowest bit: as the
// addend is odd, the bit changes exactly when no carry arrives.
#define LOWEST_0 0x01001001 // the values' lowest bits, in each of three words
#define LOWEST_1 0x10010010
#define LOWEST_2 0x00100100
#define EXCESS (4096 - Q)

    in .req r0;  end .req r1;  w0 .req r2;  w1 .req r12;  w2 .req lr;  t .req r3
    addend0  .req r4;  addend1  .req r5;  addend2  .req r6
    changed0 .req r7;  changed1 .req r8;  changed2 .req r9

.macro check_groups
    .irp at, 0, 12, 24, 36, 48, 60, 72, 84
    strided ldr, in, \at, 4, w0, w1, w2
    .irp i, 0, 1, 2
    adcs.w  t, w\i, addend\i
    eor.w   t, t, w\i
    and.w   changed\i, changed\i, t
    .endr
    .endr
    add.w   in, in, #96
.endm

// regs: 12 of 14, and the carry flag throughout; 28 bytes of stack
function pke_key_is_reduced
    push    {r4-r9, lr}
    load_constant addend0, (EXCESS * LOWEST_0)
    load_constant addend1, (EXCESS * LOWEST_1 + (EXCESS >> 8))
    load_constant addend2, (EXCESS * LOWEST_2 + (EXCESS >> 4))
    load_constant changed0, LOWEST_0
    load_constant changed1, LOWEST_1
    load_constant changed2, LOWEST_2
    adds    end, in, #KYBER_PK_RHO      // clears the carry
    repeat_until in, end, , 4, check_groups
    orr     t, changed0, changed1
    orr     t, t, changed2
    sbc     w0, w0, w0                  // all ones, unless the last value carried
    ands    t, t, w0
    cmp     t, #LOWEST_0 | LOWEST_1 | LOWEST_2
    ite     eq
    moveq   r0, #1
    movne   r0, #0
    pop     {r4-r9, pc}
endfunction pke_key_is_reduced
