// The least firmware that is preempted: each tick saves a task's whole context on its stack.
    .syntax unified
    .thumb
    .section .vectors, "a"
    .word   stack_top, reset
    .space  4 * 13
    .word   tick

    .text
    .global reset, start_ticks, pqcortex_randombytes, randombytes, ticks
    .thumb_func
reset:
    b       reset

    .thumb_func
randombytes:
    .thumb_func
pqcortex_randombytes:                   // the test answers in its place
    udf     #0

    .thumb_func
start_ticks:                            // (period)
    ldr     r1, =0xE000E010
    str     r0, [r1, #4]
    str     r0, [r1, #8]
    movs    r0, #7
    str     r0, [r1]
    bx      lr

    .thumb_func
tick:
    push    {r4-r11, lr}
    vpush   {s16-s31}
    ldr     r0, =ticks
    ldr     r1, [r0]
    adds    r1, #1
    str     r1, [r0]
    vpop    {s16-s31}
    pop     {r4-r11, pc}

    .bss
    .balign 4
ticks:
    .space  4
