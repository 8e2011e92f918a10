// The product of a stored matrix and a vector, in place, a coefficient at a time. The vector's L
// words stay in registers for all K rows, and each row is summed in 64 bits and reduced once.
#include "kernel.inc"

    v  .req r0;  a  .req r1;  lo .req r2;  hi .req r3;  t0 .req r4;  t1 .req r5;  t2 .req r6
    y0 .req r7;  y1 .req r8;  y2 .req r9;  y3 .req r10; y4 .req r11; y5 .req r12; y6 .req lr
#if MLDSA_L == 7
    q  .req t1;  q_inverse .req t2      // loaded for each row
#else
    q  .req r12; q_inverse .req lr
#endif

#define SLOT_Q_INVERSE 0
#define SLOT_Q 4
#define SLOT_END 8

// An offset reaches four polynomials, so v is moved between the first four and the others.
#define FAR (4 * POLY_SIZE)

// Start row i, and finish the one before it, whose store hides behind the loads.
.macro row i
    ldr.w   lo, [a, #4 * MLDSA_L * \i]
    ldr.w   t0, [a, #4 * MLDSA_L * \i + 4]
    ldr.w   t1, [a, #4 * MLDSA_L * \i + 8]
    ldr.w   t2, [a, #4 * MLDSA_L * \i + 12]
    .if \i
    str.w   hi, [v, #(\i - 1) % 4 * POLY_SIZE]
    .endif
    .if \i == 4
    add     v, v, #FAR
    .endif
    smull   lo, hi, lo, y0
    smlal   lo, hi, t0, y1
    smlal   lo, hi, t1, y2
    smlal   lo, hi, t2, y3
#if MLDSA_L == 5
    ldr.w   t0, [a, #4 * MLDSA_L * \i + 16]
    smlal   lo, hi, t0, y4
#elif MLDSA_L == 7
    ldr.w   t0, [a, #4 * MLDSA_L * \i + 16]
    ldr.w   t1, [a, #4 * MLDSA_L * \i + 20]
    ldr.w   t2, [a, #4 * MLDSA_L * \i + 24]
    smlal   lo, hi, t0, y4
    smlal   lo, hi, t1, y5
    smlal   lo, hi, t2, y6
    ldrd    q_inverse, q, [sp, #SLOT_Q_INVERSE]
#endif
    reduce  lo, hi, t0
.endm

// void matrix_multiply(poly *v, const matrix *a)
// regs: up to 14, no FPU; 48 bytes of stack
hot_function matrix_multiply
    push.w  {r1-r11, lr}
    load_word q, Q
    load_word q_inverse, MINUS_Q_INVERSE
    strd    q_inverse, q, [sp, #SLOT_Q_INVERSE]
    add     t0, a, #4 * MLDSA_K * MLDSA_L * MLDSA_N
    str.w   t0, [sp, #SLOT_END]
#if MLDSA_K > 4
    add     v, v, #FAR
#endif
1:
#if MLDSA_L > 4
    ldr.w   y4, [v]
#if MLDSA_L == 7
    ldr.w   y5, [v, #POLY_SIZE]
    ldr.w   y6, [v, #2 * POLY_SIZE]
#endif
    sub     v, v, #FAR
#endif
    ldr.w   y0, [v]
    ldr.w   y1, [v, #POLY_SIZE]
    ldr.w   y2, [v, #2 * POLY_SIZE]
    ldr.w   y3, [v, #3 * POLY_SIZE]
    .set    .Lrow, 0
    .rept   MLDSA_K
    row     .Lrow
    .set    .Lrow, .Lrow + 1
    .endr
    add     a, a, #4 * MLDSA_K * MLDSA_L
    ldr.w   t0, [sp, #SLOT_END]
    str.w   hi, [v, #(MLDSA_K - 1) % 4 * POLY_SIZE]
    add.w   v, v, #4
    teq     a, t0
    bne.w   1b
    add     sp, #12
    pop     {r4-r11, pc}
endfunction matrix_multiply

// int32_t coefficient_multiply(int32_t entry, int32_t transformed)
    unreq   q, q_inverse
    q .req r2;  q_inverse .req r3
function coefficient_multiply
    load_word q, Q
    load_word q_inverse, MINUS_Q_INVERSE
    smull   r1, r0, r0, r1
    reduce  r1, r0, r12
    bx      lr
endfunction coefficient_multiply
