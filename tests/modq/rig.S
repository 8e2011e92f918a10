// Each macro of modq.inc as a function of (words, end, twiddle), applied in place to word pairs.
#include "function.inc"
#include "modq.inc"

    a .req r4;  x .req r5;  w .req r2;  t .req r3;  q .req r6;  half .req r7;  u .req r12

.macro sum_of_products a, b, w, q, half, t
    modq_product \t, \a, \a, \w, \q, \half
    modq_add_product \t, \a, \b, \w
    modq_finish \a, \t, \a, \q, \half
.endm

.macro freeze a, b, w, q, half, t
    load_constant \half, MODQ_FREEZE_TURN(Q)
    load_constant u, MODQ_FREEZE_ROUNDING(Q)
    modq_freeze \t, \b, \b, \w, \q, \half, u
    pkhtb   \b, \b, \t, asr #16
.endm

.macro reduce a, b, w, q, half, t
    load_constant u, (-Q << 16)
    modq_reduce_word \b, \w, u, \t
.endm

.macro rig name, operation, half
saving_function \name, r4-r7
    modq_constants q, \half, Q
1:  ldm     r0, {a, x}
    \operation a, x, w, q, \half, t
    stm     r0!, {a, x}
    cmp     r0, r1
    bne     1b
restore_and_end
.endm

    .irp operation, ct_butterfly, gs_butterfly, sum_of_products, freeze, reduce
    rig     \operation, \operation, half
    .endr
#if Q < 4096
    .irp operation, ct_butterfly, gs_butterfly, sum_of_products
    rig     joint_\operation, \operation, q
    .endr
#endif
