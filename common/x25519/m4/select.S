#include "function.inc"

// void x25519_select(x25519_element entry[3], const uint32_t *comb, uint32_t index)
// For each word of an entry, the comb has that of entry 0, and then what entries 1 to 7 add to it.
// regs: r5 to r11 are 1 for the entry that is wanted, and 0 for the others
saving_function x25519_select, r4-r11
    mov.w   r3, #1
    lsl.w   r3, r3, r2
    .set    .Lentry, 1
    .irp wanted, r5, r6, r7, r8, r9, r10, r11
    ubfx    \wanted, r3, #.Lentry, #1
    .set    .Lentry, .Lentry + 1
    .endr
    add.w   lr, r0, #3 * 32
1:  .rept 4
    ldm.w   r1!, {r2, r3, r4, r12}
    mla     r2, r3, r5, r2
    mla     r2, r4, r6, r2
    mla     r12, r12, r7, r2
    ldm.w   r1!, {r2, r3, r4}
    mla     r12, r2, r8, r12
    mla     r12, r3, r9, r12
    mla     r12, r4, r10, r12
    ldr.w   r2, [r1], #4
    mla     r12, r2, r11, r12
    str.w   r12, [r0], #4
    .endr
    teq     r0, lr
    bne.w   1b
restore_and_end
