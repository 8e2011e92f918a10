// Times calls from a scheme into the hashing modules, without rebuilding either.
// The linker sends each such call to a stub (mupq/build/steps/hash_stubs.py writes them), which pushes
// r0 and r1, puts the real function's address in r0, and comes here. Only ARMv6-M is used.
#include "function.inc"

    .section .bss.hash_timer, "aw", %nobits
    .balign 4
caller:                                 // the return address of the call being timed, or 0
    .space 4

// hash_cycles = hash_cycles (op) the time.  clobbers: r0-r3, r12, lr
.macro account low, high
    bl      hal_get_time
    mov     r2, r0
    mov     r3, r1
    ldr     r0, =hash_cycles
    ldr     r1, [r0]
    \low    r1, r1, r2
    str     r1, [r0]
    ldr     r1, [r0, #4]
    \high   r1, r1, r3
    str     r1, [r0, #4]
.endm

// The real function sees the stack as the scheme left it, so it may take any number of arguments.
function hash_timer
    mov     r12, r0
    ldr     r0, =caller
    ldr     r1, [r0]
    cmp     r1, #0
    beq     1f
    pop     {r0, r1}                    // one hash calling another is already on the clock
    bx      r12

1:  mov     r1, lr
    str     r1, [r0]
    mov     r0, r12
    push    {r0-r3}
    account subs, sbcs
    pop     {r0-r3}
    mov     r12, r0
    pop     {r0, r1}
    blx     r12

    push    {r0, r1}
    account adds, adcs
    ldr     r0, =caller
    ldr     r2, [r0]
    movs    r1, #0
    str     r1, [r0]
    pop     {r0, r1}
    bx      r2
endfunction hash_timer
