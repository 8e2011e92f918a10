// Keccak-f[1600] for Thumb-2 as a loop of one round, which fits a cache of 1 KB. gen_compact.py
// writes its parts. sp rises by a word in each round, which brings the next constant within reach.
// time:  constant for a given count of lanes
// regs:  all 14
// stack: from sp up, SCRATCH_BYTES, the constants and a zero, the state's address, the count of
//        lanes, and 9 saved registers
#include "function.inc"
#include "keccak_compact.inc"
#include "sponge.h"

#define CONSTANTS_BYTES (4 * 25)
#define LOOP_LIMIT (1024 - 12)          // the core fetches three words ahead

// size_t sponge_stack(void)
function sponge_stack
    movw    r0, #SCRATCH_BYTES + CONSTANTS_BYTES + 4 * 11
    bx      lr
endfunction sponge_stack

// void sponge_start256(sponge *s, const sponge_lane seed[4], uint32_t nonce, size_t lanes)
hot_function sponge_start256
    mov     r12, #8 * SPONGE_SHAKE256_LANES - 4
    b.w     .Lstart
endfunction sponge_start256

// void sponge_start128(sponge *s, const sponge_lane seed[4], uint32_t nonce, size_t lanes)
hot_function sponge_start128
    mov     r12, #8 * SPONGE_SHAKE128_LANES - 4
.Lstart:
    push    {r0, r3, r4-r11, lr}
    ldm     r1, {r4-r11}
    stm     r0!, {r4-r11}
    movs    r3, #0
    strd    r2, r3, [r0]
    mov     r4, r12                     // where the last padding bit goes
    movs    r1, r0
    movs    r2, #1
    bl      sponge_load
    ldr     r0, [sp]
    add     r5, r0, #8 * 5
    .irp    zero, r1, r2, r3, r6
    movs    \zero, #0
    .endr
    .rept   10
    stm     r5!, {r1-r3, r6}
    .endr
    mov     r1, #1 << 31
    str     r1, [r0, r4]
    b.w     .Lentered
endfunction sponge_start128

// void sponge_permute(sponge *s, size_t lanes)
hot_function sponge_permute
    push    {r0, r1, r4-r11, lr}
.Lentered:
    ldr     r1, =keccak_constants + 4 * 24
    movs    r2, #0
    push    {r2}
    .rept   2
    ldmdb   r1!, {r2-r12, lr}
    push    {r2-r12, lr}
    .endr
    sub     sp, #SCRATCH_BYTES
    way_in
    b       .Lround
    .ltorg
    .balign 16
.Lround:
    one_round
    add     sp, #4
    cbz     NEXT_CONSTANT, .Lrounds_done
    b.n     .Lround
    .org    .Lround + LOOP_LIMIT        // which cannot go backwards, if the loop is too long
.Lrounds_done:
    store_registers
    ldrd    r0, r1, [sp, #SCRATCH_BYTES + 4]
    way_out
.Ldone:
    add     sp, #SCRATCH_BYTES + 12
    pop     {r4-r11, pc}
endfunction sponge_permute

    round_constants
