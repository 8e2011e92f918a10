// ChaCha20 with no rotation instructions: a word of the second or fourth row is kept unrotated, and
// whatever reads it next rotates it for free. Those rows and the first stay in registers. Two words
// of the third row wait in FP registers, and change places with the others once a round.
#include "function.inc"

    x0  .req r0;  x1  .req r1;  x2  .req r2;  x3  .req r3
    x4  .req r4;  x5  .req r5;  x6  .req r6;  x7  .req r7
    x12 .req r8;  x13 .req r9;  x14 .req r10; x15 .req r11
    left .req r12;  right .req lr       // words 8 and 9, or 10 and 11

// The rotations to the right that the second and fourth rows owe after a quarter round.
#define B_OWES 25
#define D_OWES 24

// `owing` is 0 in the first round, where nothing is owed yet.
.macro quarter_round a, b, c, d, owing
    add.w   \a, \a, \b, ror #B_OWES * \owing
    eor.w   \d, \a, \d, ror #D_OWES * \owing
    add.w   \c, \c, \d, ror #16
    eor.w   \b, \c, \b, ror #B_OWES * \owing
    add.w   \a, \a, \b, ror #20
    eor.w   \d, \a, \d, ror #16
    add.w   \c, \c, \d, ror #D_OWES
    eor.w   \b, \c, \b, ror #20
.endm

.macro exchange to_left, to_right, from_left, from_right
    vmov    \to_left, left
    vmov    \to_right, right
    vmov    left, \from_left
    vmov    right, \from_right
.endm

// Words 8 to 11 wait in s16 to s19, but 10 and 11 are first taken from the input.
.macro double_round owing=1, word10=s18, word11=s19
    quarter_round x0, x4, left, x12, \owing
    quarter_round x1, x5, right, x13, \owing
    exchange s16, s17, \word10, \word11
    quarter_round x2, x6, left, x14, \owing
    quarter_round x3, x7, right, x15, \owing
    quarter_round x0, x5, left, x15, 1
    quarter_round x1, x6, right, x12, 1
    exchange s18, s19, s16, s17
    quarter_round x2, x7, left, x13, 1
    quarter_round x3, x4, right, x14, 1
.endm

// Store word i of the block, which is x rotated plus the input, at `left`. Clobbers right.
.macro emit i, x, owed
    vmov    right, s\i
    add.w   right, right, \x, ror #\owed
    str.w   right, [left, #4 * \i]
.endm

// regs: all 14; the input in s0 to s15, s16 to s19 as above, out in s20, count in s21
// 60 bytes of stack
saving_function chacha20_blocks, r4-r11
    vpush   {s16-s21}
    vmov    s20, s21, r0, r2
    vldm    r1, {s0-s15}
    ldr     r0, [r1, #4 * 12]
    add     r0, r0, r2
    str     r0, [r1, #4 * 12]
    .balign 4
1:  .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15
    vmov    x\i, s\i
    .endr
    vmov    left, right, s8, s9
    double_round 0, s10, s11
    .rept   9
    double_round
    .endr

    vmov    s16, s17, left, right
    vmov    left, s20
    .irp i, 0, 1, 2, 3
    emit    \i, x\i, 0
    .endr
    .irp i, 4, 5, 6, 7
    emit    \i, x\i, B_OWES
    .endr
    vmov    x0, x1, s16, s17
    vmov    x2, x3, s18, s19
    emit    8, x0, 0
    emit    9, x1, 0
    emit    10, x2, 0
    emit    11, x3, 0
    .irp i, 12, 13, 14, 15
    emit    \i, x\i, D_OWES
    .endr

    vmov    r0, s12
    vmov    r1, s21
    add.w   left, left, #64
    adds    r0, #1
    subs    r1, #1
    vmov    s12, r0
    vmov    s20, s21, left, r1
    bne.w   1b
    vpop    {s16-s21}
restore_and_end
