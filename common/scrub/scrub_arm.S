// The wipe of scrub.h, for every Cortex-M. It pushes zeros, so it never writes below SP.
#include "function.inc"

// What an interrupt may leave below the deepest frame: the core stacks up to 108 bytes, and a
// context switch saves 100 more. The bench takes no interrupts, so its figures leave this out.
#ifndef SCRUB_INTERRUPT_BYTES
#ifdef MUPQ
#define SCRUB_INTERRUPT_BYTES 0
#else
#define SCRUB_INTERRUPT_BYTES 256
#endif
#endif

// int scrub_finish(int status, scrub_mark deepest)
// regs: r1 to r3, r12, s0 to s15 and the flags, which all end public
function scrub_finish
    mov     r3, sp
#if SCRUB_INTERRUPT_BYTES
    ldr     r2, =SCRUB_INTERRUPT_BYTES
    adds    r3, r2
#endif
    subs    r3, r1                      // bytes to go
    bhs     .Lwipe
    movs    r3, #0                      // no frame was reported
.Lwipe:
    // Registers come first: from here on, an interrupt has no secret to stack.
    mov     r12, sp
    movs    r1, #0
#ifdef __ARM_FEATURE_DSP
    msr     APSR_nzcvqg, r1
#else
    msr     APSR_nzcvq, r1
#endif
#ifdef __ARM_FP
    adr     r2, .Lzeros
    vldm    r2, {s0-s15}
    movs    r2, #0
    subs    r3, #256
    blo     2f
1:  .rept 4
    vpush   {s0-s15}
    .endr
    subs    r3, #256
    bhs     1b
2:  adds    r3, #256 - 32
    bmi     4f
3:  vpush   {s0-s7}
    subs    r3, #32
    bhs     3b
4:  adds    r3, #32
#else
    movs    r2, #0
    subs    r3, #64
    blo     2f
1:  .rept 8
    push    {r1, r2}
    .endr
    subs    r3, #64
    bhs     1b
2:  adds    r3, #64
#endif
    beq     6f
5:  push    {r1}
    subs    r3, #4
    bhi     5b
6:  mov     sp, r12
    bx      lr

// void scrub_stack(size_t n), which shares the section
    .global scrub_stack
    .type   scrub_stack, %function
    .thumb_func
scrub_stack:
    movs    r3, r0
    b       .Lwipe
    .size   scrub_stack, . - scrub_stack
#ifdef __ARM_FP
    .balign 4
.Lzeros:
    .space  64
#endif
endfunction scrub_finish
