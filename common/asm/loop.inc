// Counted loops for kernels that have no core register to spare. Every instruction here is 32 bits
// wide, so word-aligned bodies stay aligned.
#ifndef LOOP_INC
#define LOOP_INC

// reg += bytes, for |bytes| < 4096.
.macro advance reg, bytes
    .if (\bytes) > 0
    addw    \reg, \reg, #\bytes
    .elseif (\bytes) < 0
    subw    \reg, \reg, #-(\bytes)
    .endif
.endm

// Expand `body i, arguments` for i from 0 to count - 1.
.macro for_each count, body, arguments:vararg
    .set    .Lindex, 0
    .rept   \count
    .ifb \arguments
    \body   .Lindex
    .else
    \body   .Lindex, \arguments
    .endif
    .set    .Lindex, .Lindex + 1
    .endr
.endm

// Where no register is left for a loop's end, it waits in an FP register. Both clobber t.
.macro mark_end end, ptr, length, t
    addw    \t, \ptr, #\length
    vmov    \end, \t
.endm

.macro loop_until ptr, end, t, label
    vmov    \t, \end
    teq     \ptr, \t
    bne.w   \label
.endm

// Run the macro `body` and add `step` to ptr, until ptr equals the FP register `end`. Clobbers t
// between turns. UNROLL=1 branches only after `copies` turns.
.macro sweep_to end, copies, ptr, step, t, body:vararg
    .balign 4
.Lsweep\@:
    .rept 1 + UNROLL * (\copies - 1)
    \body
    advance \ptr, \step
    .endr
    loop_until \ptr, \end, \t, .Lsweep\@
.endm

// The same for a known count of turns, with `end` as scratch.
.macro sweep count, ptr, step, t, end, body:vararg
    .if \count == 1 || (UNROLL && \count <= 4)
    .rept \count
    \body
    advance \ptr, \step
    .endr
    .else
    mark_end \end, \ptr, ((\count)*(\step)), \t
    .if UNROLL && \count % 4
    .error "unrolling needs a multiple of four turns"
    .endif
    sweep_to \end, 4, \ptr, \step, \t, \body
    .endif
.endm

// A store costs nothing straight after a load. So each step of a pass leaves its last result in a
// register, and the next step stores it behind its own loads. .Lowed is its offset, or -1.
    .set    .Lowed, -1
.macro settle reg, ptr
    .if .Lowed >= 0
    str.w   \reg, [\ptr, #.Lowed]
    .set    .Lowed, -1
    .endif
.endm

// Expand `body offset` for `count` such steps, `step` bytes apart, and store what the last owes.
.macro owing_steps count, step, body, reg, ptr
    .set    .Lstep, 0
    .rept \count
    \body   .Lstep
    .set    .Lstep, .Lstep + \step
    .endr
    settle  \reg, \ptr
.endm

// reg = the address of a table, which a literal pool might be too far away to give.
.macro point_at reg, table
    movw    \reg, #:lower16:\table
    movt    \reg, #:upper16:\table
.endm
#endif
