// The matrix's entries for ARMv6-M. Each block is turned into bytes on the stack, where the
// permutation's frame has just been. The stream is public, so a refusal is a branch.
#include "armv6m.inc"
#include "params.h"
#include "sponge.h"

    a     .req r0;  y  .req r1;  t   .req r2;  bytes .req r3
    q     .req r4;  in .req r5;  low .req r6;  high  .req r7
    state .req r8;  blocks .req r9;  first .req r10;  parked .req r11;  stop .req r12

#define LAST_LANES 15 // MATRIX_LAST_LANES of kernels.h
#define BLOCK_BYTES (8 * SPONGE_SHAKE128_LANES)
#define LAST_BYTES (3 * MLDSA_N - 4 * BLOCK_BYTES)

// Exchange the bits of y under mask with the bits of a that lie distance higher.
.macro exchange distance, mask
    lsrs    t, a, #\distance
    eors    t, y
    ands    t, \mask
    eors    y, t
    lsls    t, #\distance
    eors    a, t
.endm

// Push the lanes from `state` up to `bytes`, each as its bytes 0 2 4 6 1 3 5 7. Clobbers r0 to r7.
.macro push_lanes
    ldr     r4, =0x55555555
    ldr     r5, =0x33333333
    ldr     r6, =0x0F0F0F0F
1:  subs    bytes, #24
    .irp    at, 16, 8, 0
    ldr     a, [bytes, #\at]
    ldr     y, [bytes, #\at + 4]
    exchange 1, r4
    exchange 2, r5
    exchange 4, r6
    push    {a, y}
    .endr
    cmp     bytes, state
    bne     1b
.endm

// Byte n of the stream, counting from the lane at `bytes`.
.macro load_byte reg, n
    ldrb    \reg, [bytes, #(\n) / 8 * 8 + (\n) % 2 * 4 + (\n) % 8 / 2]
.endm

// Candidate n of the eight at `bytes`. The product is that of narrow/modq.h, which must not be
// negative: so the old sum gains 2q, and the new one loses q. `high` is q below its plane.
.macro candidate n, aligned
    load_byte a, (3 * \n + 2)
    load_byte y, (3 * \n + 1)
    load_byte t, (3 * \n)
    lsls    a, #25
    lsrs    a, #9
    lsls    y, #8
    adds    a, y
    adds    a, t
    cmp     a, q
    bhs     2f
    ldm     in!, {y}
    lsrs    t, a, #7
    muls    a, y
    lsrs    y, #8
    muls    y, t
    lsrs    t, y, #18
    lsrs    y, #8
    adds    y, t
    subs    y, #2
    muls    y, q
    subs    a, y
    ldrsb   t, [high, q]
    lsls    t, #16
    adds    a, t
    .if \aligned
    ldrh    t, [low]
    .else
    ldrb    t, [low, #1]
    lsls    t, #8
    adds    a, t
    ldrb    t, [low]
    .endif
    adds    a, t
    lsrs    t, a, #23
    muls    t, q
    subs    a, t
    subs    a, q
    .if \aligned
    strh    a, [low]
    .else
    strb    a, [low]
    lsrs    t, a, #8
    strb    t, [low, #1]
    .endif
    asrs    a, #16
    strb    a, [high, q]
    adds    low, #2
    adds    high, #1
2:
.endm

// All candidates from `bytes` to `stop`.
.macro candidates aligned
1:  .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
    candidate \n, \aligned
    .endr
    adds    bytes, #24
    cmp     bytes, stop
    repeat_unless eq, 1b
.endm

// unsigned sample_multiply_add_slim(sponge *stream, const poly *b, uint8_t *low, uint8_t *high)
// in:   0 <= b[i] <= 1.04q; any sum of 24 bits
// out:  -q <= sum[i] < 0.48q
// regs: all 14; 40 bytes of stack, and the permutation's or 168, whichever is more
function sample_multiply_add_slim
    push_all
    sub     sp, #4
    mov     state, r0
    mov     first, r1
    movs    in, r1
    movs    low, r2
    ldr     q, =MLDSA_Q
    subs    high, r3, q
    movs    t, #4
    mov     blocks, t
    movs    bytes, #BLOCK_BYTES
.Lblock:
    add     bytes, state
    mov     stop, sp
    mov     lr, in
    mov     parked, low
    push_lanes
    mov     bytes, sp
    ldr     q, =MLDSA_Q
    mov     in, lr
    mov     low, parked
    lsrs    t, low, #1
    bcc     .Laligned
    b       .Lunaligned
    .ltorg
.Laligned:
    candidates 1
    b       .Lnext
.Lunaligned:
    candidates 0
.Lnext:
    mov     sp, stop
    mov     r4, blocks
    subs    r4, #1
    bmi     .Ldone
    mov     blocks, r4
    movs    r1, #SPONGE_ALL
    cmp     r4, #0
    bne     1f
    movs    r1, #LAST_LANES
1:  mov     r0, state
    bl      sponge_permute
    movs    bytes, #BLOCK_BYTES
    cmp     r4, #0
    bne     2f
    movs    bytes, #LAST_BYTES
2:  b       .Lblock
.Ldone:
    mov     r0, first
    subs    r0, in, r0
    lsrs    r0, #2
    add     sp, #4
    pop_all
endfunction sample_multiply_add_slim
