// The constant-time AES core for the Cortex-M4; aes_core.h has the layouts and contracts.
// The sliced state is in r0-r7 throughout, and what must outlast an S-box is in s11-s15.
// time: constant for a given key size and length
#include "aes_sbox.inc"
#include "function.inc"

    top .req r8;  top_below .req r9;  sum0 .req r10;  sum1 .req r11;  below .req r12;  tmp .req lr

#define KEY s11                         // the last key of this turn of the loop
#define LAST_KEY s12
#define OUT s13
#define GROUP s14
#define PAIRS s15                       // top half: pairs after this one; bottom: its rotation

#define KEY_BYTES 32
#define GROUP_FIXED 32                  // the offsets in aes_group
#define GROUP_KEYS 64

// Exchange the bits of y under mask with the bits of x that lie distance higher.
.macro exchange x, y, distance, mask
    eor     tmp, \y, \x, lsr #\distance
    and     tmp, tmp, #\mask
    eor.w   \y, \y, tmp
    eor     \x, \x, tmp, lsl #\distance
.endm

.macro exchange_four distance, mask, x0, y0, x1, y1, x2, y2, x3, y3
    exchange \x0, \y0, \distance, \mask
    exchange \x1, \y1, \distance, \mask
    exchange \x2, \y2, \distance, \mask
    exchange \x3, \y3, \distance, \mask
.endm

.macro transpose
    exchange_four 1, 0x55555555, r0, r1, r2, r3, r4, r5, r6, r7
    exchange_four 2, 0x33333333, r0, r2, r1, r3, r4, r6, r5, r7
    exchange_four 4, 0x0F0F0F0F, r0, r4, r1, r5, r2, r6, r3, r7
.endm

// XOR the 8 words at tmp + offset into the state.   clobbers: r8-r11
.macro add_key offset
    add_half_key (\offset), r0, r1, r2, r3
    add_half_key (\offset+16), r4, r5, r6, r7
.endm

.macro add_half_key offset, w, x, y, z
    ldr     r8, [tmp, #\offset]
    ldr     r9, [tmp, #\offset + 4]
    ldr     r10, [tmp, #\offset + 8]
    ldr     r11, [tmp, #\offset + 12]
    eor.w   \w, \w, r8
    eor.w   \x, \x, r9
    eor.w   \y, \y, r10
    eor.w   \z, \z, r11
.endm

// MixColumns, as aes_mix in aes_core.h. The next row of a column lies `step` columns to the right,
// wrapping around within its byte unless `wraps` is 0.

// sum = x + the next row; next = the next row, still to be rotated right by 8 + 2 * step
.macro add_next_row sum, next, x, step, wraps
    .if \wraps
    and     \next, \x, #(0xFF << (2 * \step) & 0xFF) * 0x01010101
    eor.w   \sum, \x, \next
    eor     \next, \next, \sum, ror #24
    eor     \sum, \x, \next, ror #8 + 2 * \step
    .else
    eor     \sum, \x, \x, ror #8 + 2 * \step
    .endif
.endm

// x = carry + the next row + the sum of the two rows after that.   clobbers: tmp
.macro finish_bit x, carry, sum, next, step, wraps
    .if \wraps
    eor     \x, \carry, \next, ror #8 + 2 * \step
    .else
    eor     \x, \carry, \x, ror #8 + 2 * \step
    .endif
    .if \wraps && \step % 2
    and     tmp, \sum, #0xF0F0F0F0
    eor     \x, \x, tmp, ror #20
    and     tmp, \sum, #0x0F0F0F0F
    eor     \x, \x, tmp, ror #12
    .else
    eor     \x, \x, \sum, ror #16 + 4 * (\step % 2)
    .endif
.endm

.macro mix_bit x, carry, sum, step, wraps
    add_next_row \sum, below, \x, \step, \wraps
    finish_bit \x, \carry, \sum, below, \step, \wraps
.endm

.macro mix_columns step, wraps
    add_next_row top, top_below, r7, \step, \wraps
    mix_bit r0, top, sum0, \step, \wraps
    mix_bit r1, sum0, sum1, \step, \wraps
    mix_bit r2, sum1, sum0, \step, \wraps
    mix_bit r3, sum0, sum1, \step, \wraps
    mix_bit r4, sum1, sum0, \step, \wraps
    mix_bit r5, sum0, sum1, \step, \wraps
    mix_bit r6, sum1, sum0, \step, \wraps
    finish_bit r7, sum0, top, top_below, \step, \wraps
    .irp x, r1, r3, r4
    eor.w   \x, \x, top
    .endr
.endm

// End a round whose key lies `back` keys before KEY.
.macro end_round step, back
    mix_columns \step, (\step!=0)
    vmov    tmp, KEY
    add_key -KEY_BYTES*\back
.endm

// Given the GE flags of the odd rows, move those a column to the left.   clobbers: r8
.macro move_odd_rows w, x, y, z
    mov.w   r8, \w
    sel     \w, \x, \w
    sel     \x, \y, \x
    sel     \y, \z, \y
    sel     \z, r8, \z
.endm

// Store one block at r12 + at, given its held columns and the GE flags of the rows that move by two.
.macro store_block at, w, x, y, z
    sel     r8, \x, \z
    sel     r9, \y, \w
    sel     r10, \z, \x
    sel     r11, \w, \y
    str.w   r8, [r12, #\at]
    str.w   r9, [r12, #\at + 4]
    str.w   r10, [r12, #\at + 8]
    str.w   r11, [r12, #\at + 12]
.endm

// void aes_sliced_sbox(uint32_t x[8])
function aes_sliced_sbox
    push    {r0, r4-r11, lr}
    ldm.w   r0, {r0-r7}
    sbox
    ldr.w   r12, [sp], #4
    stm     r12, {r0-r7}
    pop     {r4-r11, pc}
endfunction aes_sliced_sbox

// void aes_transpose(uint32_t x[8])
saving_function aes_transpose, r4-r7
    mov     r12, r0
    ldm.w   r0, {r0-r7}
    transpose
    stm     r12, {r0-r7}
restore_and_end

// void aes_sliced_rounds(uint8_t out[32], const uint32_t x[8], const uint32_t *keys, unsigned rounds)
function aes_sliced_rounds
    push    {r4-r11, lr}
    add     r3, r2, r3, lsl #5
    add.w   r2, r2, #2 * KEY_BYTES
    vmov    KEY, LAST_KEY, r2, r3
    mov.w   r12, #0
    vmov    OUT, r0
    vmov    PAIRS, r12
    teq     r2, r3
    ldm.w   r1, {r0-r7}
    b.w     .Lround_1
endfunction aes_sliced_rounds

// void aes_sliced_finish(uint8_t *out, size_t pairs, const aes_group *group)
saving_function aes_sliced_finish, r4-r11
    vmov    OUT, GROUP, r0, r2
    sub.w   r1, r1, #1
    lsl.w   r12, r1, #16
    add.w   r12, r12, #32 - 6
.Lpair:
    vmov    tmp, GROUP
    vmov    PAIRS, r12
    ldm     tmp, {r0-r7}
    .irp x, r0, r1, r2, r3, r4, r5, r6, r7
    ror.w   \x, \x, r12
    and     \x, \x, #0xC0C0C0C0
    .endr
    ldrd    r8, r9, [tmp, #GROUP_KEYS]
    add     r9, r8, r9, lsl #5
    add.w   r8, r8, #6 * KEY_BYTES
    vmov    KEY, LAST_KEY, r8, r9
    cmp.w   r8, r9
    mix_columns 1, 0                    // from column 3 nothing wraps, and tmp survives
    add_key GROUP_FIXED
    b.w     .Lround_3

    // A turn ends rounds 2 to 5 (mod 4). Its flags are HI if round 4 is the last, and EQ if 6 is.
1:  vmov    r8, r9, KEY, LAST_KEY
    add.w   r8, r8, #4 * KEY_BYTES
    vmov    KEY, r8
    cmp.w   r8, r9
    end_round 1, 4
.Lround_3:
    sbox
    end_round 2, 3
    sbox
    bhi.w   2f
    end_round 3, 2
.Lround_1:
    sbox
    end_round 0, 1
    sbox
    bne.w   1b

2:  vmov    tmp, LAST_KEY
    add_key 0
    transpose

    // Do the ShiftRows that is owed: rows 0 to 3 move by 0, 1, 2, 3 columns, or after 12 rounds by
    // 0, 3, 2, 1. First the odd rows move by one, and then two rows move by two.
    mov     tmp, #0xFF00FF00
    uadd8   r8, tmp, tmp
    move_odd_rows r0, r2, r4, r6
    move_odd_rows r1, r3, r5, r7
    mov     tmp, #0xFF << 24
    it      ne
    lsrne.w tmp, tmp, #16
    nop.n
    orr     tmp, tmp, #0xFF << 16
    uadd8   r8, tmp, tmp
    vmov    r12, OUT
    store_block 0, r0, r2, r4, r6
    store_block 16, r1, r3, r5, r7
    add.w   r12, r12, #32
    vmov    OUT, r12

    vmov    r12, PAIRS
    add.w   r12, r12, #2
    subs    r12, r12, #1 << 16
    bpl.w   .Lpair
restore_and_end
