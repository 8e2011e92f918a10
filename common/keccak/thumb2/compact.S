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
    ldr     r5, [sp]
    movs    r1, r0
    movs    r2, #1
    bl      sponge_load
    movs    r0, r5
    movs    r1, #5
    bl      sponge_clear_from
    mov     r0, #1 << 31
    str     r0, [r5, r4]
    movs    r0, r5
    b.w     .Lentered
endfunction sponge_start128

#if BY_TABLES
// Step through the sponge at r0 half a column at a time, with r1 at its entries in .Lplaces.
.macro each_column prepare, word, finish
    adr     r1, .Lplaces
    add     r6, r0, #40
1:  \prepare
    movs    r5, #160
2:  ldrh    r4, [r1], #2
    \word
    subs    r5, #40
    bpl     2b
    \finish
    adds    r0, #4
    cmp     r0, r6
    bne     1b
.endm

.macro place register
    rors    \register, r4
    lsrs    r4, #5
    str     \register, [r7, r4]
.endm

.macro start_parity
    movs    r3, #0
.endm

.macro word_in
    ldr     r2, [r0, r5]
    eors    r3, r2
    place   r2
.endm

.macro parity_in
    ldrh    r4, [r1], #2
    place   r3
.endm

.macro word_out
    lsrs    r2, r4, #5
    ldr     r2, [r7, r2]
    negs    r4, r4
    rors    r2, r4
    str     r2, [r0, r5]
.endm

.macro skip_parity
    adds    r1, #2
.endm
#endif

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
#if BY_TABLES
    mov     r7, sp
    each_column start_parity, word_in, parity_in
    bl      .Ltoggle_sums
#else
    straight_in
#endif
    load_registers
    b       .Lround
    .ltorg
#if BY_TABLES
.Lplaces:
    places
#else
    .balign 16
#endif
.Lround:
    one_round
    add     sp, #4
    cbz     NEXT_CONSTANT, .Lrounds_done
    b.n     .Lround
#if !BY_TABLES
    .org    .Lround + LOOP_LIMIT        // which cannot go backwards, if the loop is too long
#endif
.Lrounds_done:
    store_registers
#if BY_TABLES
    bl      .Ltoggle_sums
    ldr     r0, [sp, #SCRATCH_BYTES + 4]
    mov     r7, sp
    each_column , word_out, skip_parity
#else
    ldrd    r0, r1, [sp, #SCRATCH_BYTES + 4]
    straight_out
#endif
.Ldone:
    add     sp, #SCRATCH_BYTES + 12
    pop     {r4-r11, pc}
#if BY_TABLES
.Ltoggle_sums:
    toggle_sums
    bx      lr
#endif
endfunction sponge_permute

    .section .rodata.keccak_constants, "a", %progbits
    .balign 4
    .type   keccak_constants, %object
keccak_constants:
    round_constants
    .size   keccak_constants, . - keccak_constants
