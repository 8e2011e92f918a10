// Keccak-f[1600] for Thumb-2. gen_permute.py writes the rounds; this file joins them.
//
// A first round moves the state into scratch space on the stack, so that the inner rounds need no
// register for a pointer. The last round moves it back.
// time:  constant for a given count of lanes
// regs:  all 14, and s0-s15 in the tuning for an FPU
// stack: from sp up, SCRATCH_BYTES, the state's address, the count of lanes, and 9 saved registers
#include "function.inc"
#include "keccak_rounds.inc"
#include "sponge.inc"

// Make the frame, given the register that has the count of lanes. clobbers: r4
.macro enter lanes
    push    {r0, \lanes, r4-r11, lr}
    sub.w   sp, sp, #SCRATCH_BYTES
#if !UNROLL
    movw    r4, #:lower16:keccak_constants - TABLE_BIAS
    movt    r4, #:upper16:keccak_constants - TABLE_BIAS
    str.w   r4, TABLE_POINTER
#endif
.endm

// size_t sponge_stack(void)
function sponge_stack
    movs    r0, #SCRATCH_BYTES + 4 * 11
    bx      lr
endfunction sponge_stack

// void sponge_permute(sponge *s, size_t lanes)
hot_function sponge_permute
    enter   r1
    mov.w   DENSE_STATE, r0
    dense_first_round
    b.w     .Lsecond_round
endfunction sponge_permute

// void sponge_start256(sponge *s, const sponge_lane seed[4], uint32_t nonce, size_t lanes)
hot_function sponge_start256
    mov.w   r12, #0
    b.w     .Lpadded
endfunction sponge_start256

// void sponge_start128(sponge *s, const sponge_lane seed[4], uint32_t nonce, size_t lanes)
hot_function sponge_start128
    mov.w   r12, #1 << 31               // the last padding bit is here, in lane 20,
.Lpadded:
    enter   r3
    eor     lr, r12, #1 << 31           // or here, in lane 16
    uxth.w  r0, r2
    lsr.w   r3, r2, #16
    lane_from_halfwords r0, r3, r2
    sparse_first_round
    b.w     .Lsecond_round
endfunction sponge_start128

local_hot_function keccak_rounds
#if UNROLL
.Lsecond_round:
    inner_rounds_unrolled
#else
1:  inner_pass_2                        // 22 rounds are five and a half turns
    inner_pass_3
.Lsecond_round:
    inner_pass_0
    inner_pass_1
    bcs.w   1b
#endif
    last_round
.Ldone:
    add.w   sp, sp, #SCRATCH_BYTES + 8
    pop     {r4-r11, pc}
endfunction keccak_rounds

#if !UNROLL
    round_constants
#endif
