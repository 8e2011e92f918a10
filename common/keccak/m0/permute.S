// Keccak-f[1600] for ARMv6-M. The rounds go back and forth between two copies of the state on the
// stack, which SP-relative loads reach without a pointer. gen_permute.py describes a round.
#include "armv6m.inc"
#include "keccak_round.inc"

    .equ HERE, 0
    .equ THERE, 200
    .equ SPILLED, 400                   // two of theta's words
    .equ CONSTANTS, 408                 // points to those of the next two rounds
    .equ STATE, 412
    .equ FRAME, 416

// void sponge_permute(sponge *s, size_t lanes): always makes all lanes
// regs: all 14; 452 bytes of stack, which keep the last two states
function sponge_permute
    push_all
    sub     sp, #FRAME
    str     r0, [sp, #STATE]
    copy_in HERE
    ldr     r0, =round_constants
    b       1f
    .ltorg
1:  str     r0, [sp, #CONSTANTS]
    round   HERE, THERE, 0
    round   THERE, HERE, 8
    ldr     r0, [sp, #CONSTANTS]
    adds    r0, #16
    ldr     r1, =round_constants + 8 * 24
    cmp     r0, r1
    repeat_unless eq, 1b
    ldr     r0, [sp, #STATE]
    copy_out HERE
    add     sp, #FRAME
    pop_all
endfunction sponge_permute

// size_t sponge_stack(void)
function sponge_stack
    ldr     r0, =FRAME + 4 * 9
    bx      lr
endfunction sponge_stack
