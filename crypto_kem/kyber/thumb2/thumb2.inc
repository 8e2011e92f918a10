// What every Thumb-2 kernel of the family starts from. poly.h says what the functions do.
// Instructions that also have a 16-bit form carry .w, so that loops stay word-aligned.
#include "function.inc"
#include "modq.inc"
#include "params.h"

#define Q KYBER_Q
#define POLY_SIZE (2 * KYBER_N)

// Words that no core register can hold wait in the slots s0 to s15. With KYBER_FPU these are the FP
// registers. Otherwise they are on the stack, in 64 bytes that a function has between `enter` and
// `leave`; the figures beside the functions leave those out.
#ifdef KYBER_FPU
.macro enter registers:vararg
    push    {\registers, lr}
.endm

.macro leave registers:vararg
    pop     {\registers, pc}
.endm

.macro park slot, reg
    vmov    \slot, \reg
.endm

.macro recall reg, slot
    vmov    \reg, \slot
.endm

// Fill eight slots from a table. Clobbers r4 to r11 and `table`.
.macro park_eight first, last, table
    vldm    \table, {\first-\last}
.endm
#else
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .equ    .Lslot_s\i, 4 * \i
    .endr

.macro enter registers:vararg
    push    {\registers, lr}
    sub     sp, #64
.endm

.macro leave registers:vararg
    add     sp, #64
    pop     {\registers, pc}
.endm

.macro park slot, reg
    str.w   \reg, [sp, #.Lslot_\slot]
.endm

.macro recall reg, slot
    ldr.w   \reg, [sp, #.Lslot_\slot]
.endm

.macro park_eight first, last, table
    ldm     \table, {r4-r11}
    add     \table, sp, #.Lslot_\first
    stm     \table, {r4-r11}
.endm
#endif

// Run the macro `body`, which advances ptr, until ptr reaches end. If t is given, end is a slot
// and t is scratch. UNROLL=1 runs `copies` bodies per branch.
.macro repeat_until ptr, end, t, copies, body:vararg
    .balign 4
.Lrepeat\@:
    .rept 1 + UNROLL * (\copies - 1)
    \body
    .endr
    .ifb \t
    teq     \ptr, \end
    .else
    recall  \t, \end
    teq     \ptr, \t
    .endif
    bne.w   .Lrepeat\@
.endm

// A literal pool would be out of reach of the unrolled functions.
.macro load_address reg, symbol
    movw    \reg, #:lower16:\symbol
    movt    \reg, #:upper16:\symbol
.endm

// Slot `end` = ptr + length. Clobbers t.
.macro set_end end, ptr, length, t
    add     \t, \ptr, #\length
    park    \end, \t
.endm

// Load or store (op) the registers at ptr + first, ptr + first + stride, and so on.
.macro strided op, ptr, first, stride, registers:vararg
    .set    .Loffset, \first
    .irp register, \registers
    wide_access \op, \register, \ptr, .Loffset
    .set    .Loffset, .Loffset + \stride
    .endr
.endm
