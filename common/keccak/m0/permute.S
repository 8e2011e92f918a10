// Keccak-f[1600] for ARMv6-M. gen_permute.py describes the rounds, which go back and forth between
// the stack and the caller's sponge. All lanes are always made.
// time:  constant
// regs:  all 14
// stack: from sp up, the rows of the state (in every other round), the frame, and 9 saved registers
#include "armv6m.inc"
#include "keccak_round.inc"

    .equ ROWS, 200
    .equ D, 0                           // four of theta's words
    .equ CONSTANTS, 16                  // points to those of the next two rounds
    .equ STATE, 20
    .equ FRAME, 24

// Make the frame. clobbers: r4-r7
.macro enter
    push_all
    sub     sp, #FRAME
    str     r0, [sp, #STATE]
.endm

.macro exchange distance, mask
    ldr     r0, =\mask
    exchange_bits r5, r6, r1, \distance, r0
.endm

// void sponge_start256(sponge *s, const sponge_lane seed[4], uint32_t nonce, size_t lanes)
function sponge_start256
    movs    r3, #0
    mov     r12, r3
    ldr     r3, =.Lpadded + 1
    bx      r3
endfunction sponge_start256

// void sponge_start128(sponge *s, const sponge_lane seed[4], uint32_t nonce, size_t lanes)
function sponge_start128
    load_high r12, 0x80000000, r3
.Lpadded:
    enter
    movs    r7, r1
    mov     r8, r12                     // the last padding bit is here, in lane 20,
    load_high r9, 0x80000000, r0
    add     r9, r8                      // or here, in lane 16
    uxth    r5, r2
    lsrs    r6, r2, #16
    exchange 8, 0x00FF00FF
    exchange 4, 0x0F0F0F0F
    exchange 2, 0x33333333
    exchange 1, 0x55555555
    seed_rows
    ldr     r5, =keccak_rounds
    bx      r5
endfunction sponge_start128

// void sponge_permute(sponge *s, size_t lanes)
function sponge_permute
    enter
    movs    r7, r0
    copy_in
    ldr     r5, =keccak_rounds
    bx      r5
endfunction sponge_permute

// The rest of any of the three, given the rows on the stack and the last of them in r0-r4.
local_function keccak_rounds
    ldr     r5, =keccak_constants
    b       1f
    .ltorg
1:  str     r5, [sp, #ROWS + CONSTANTS]
    round_to_sponge
    add     sp, #ROWS
    round_to_stack
    ldr     r5, [sp, #ROWS + CONSTANTS]
    adds    r5, #16
    ldr     r6, =keccak_constants + 8 * 24
    cmp     r5, r6
    repeat_unless eq, 1b
    ldr     r7, [sp, #ROWS + STATE]
    copy_out
    add     sp, #FRAME
    pop_all
endfunction keccak_rounds

// size_t sponge_stack(void)
function sponge_stack
    ldr     r0, =ROWS + FRAME + 4 * 9
    bx      lr
endfunction sponge_stack

    round_constants
