// The frame around every assembly function: its own section, so that the linker can drop it,
// and a type and size, so that profiles and fault reports can name it.
#ifndef FUNCTION_INC
#define FUNCTION_INC
    .syntax unified
    .thumb

// Start a function that only this file calls.
.macro local_function name, place=.text
    .section \place\().\name, "ax", %progbits
    .balign 4
    .type   \name, %function
    .thumb_func
\name:
.endm

.macro function name
    .global \name
    local_function \name
.endm

// The same two for code that --ram-code moves to RAM. Only such code may jump to a label inside it.
// The section's name is one that ST's linker scripts already place.
.macro local_hot_function name
#ifdef RAM_CODE
    local_function \name, .RamFunc.pqcortex
#else
    local_function \name
#endif
.endm

.macro hot_function name
    .global \name
    local_hot_function \name
.endm

// End any kind, placing the constants of its `ldr reg, =value` instructions.
.macro endfunction name
    .ltorg
    .size   \name, . - \name
.endm

// Start a function by pushing the registers `saved` and lr. It ends with `restore_and_end`, which
// pops the same ones to return.
.macro saving_function name, saved:vararg
    function \name
    push    {\saved, lr}
    .macro restore_and_end
    pop     {\saved, pc}
    endfunction \name
    .purgem restore_and_end
    .endm
.endm

// A load or store that is 32 bits wide, whatever the offset's sign. A negative offset has no
// narrow form, and clang refuses `.w` with one.
.macro wide_access op, reg, base, offset:vararg
    .if (\offset) < 0
    \op     \reg, [\base, #\offset]
    .else
    \op\().w \reg, [\base, #\offset]
    .endif
.endm

// Release register names made with .req.
.macro unreq names:vararg
    .irp alias, \names
    .unreq \alias
    .endr
.endm
#endif
