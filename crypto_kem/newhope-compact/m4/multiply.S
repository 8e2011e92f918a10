// Products of columns, modulo X^ROWS - r. The words a_0, a_1, ... and b_0, b_1, ... of a column
// hold its coefficients in pairs, so each dual multiply adds two terms to a coefficient of the
// product. Terms that wrap round are summed first, and reduced once before their product with r.
//
// Reductions are Montgomery's. Their factor of 2^-16 is the one that the scheme gives its public
// polynomial; after other products the inverse transform takes it off.
#include "newhope_m4.inc"
#include "multiply_tables.inc"

#define PLANES (N / 256)

    pa .req r0;  pb .req r1;  moduli .req r2;  roots .req r3;  sum .req r12;  t .req lr
    a_0 .req r4;  a_1 .req r5;  a_2 .req r6;   a_3 .req r7
    b_0 .req r8;  b_1 .req r9;  b_2 .req r10;  b_3 .req r11

// The top half of out = sum / 2^16 modulo q, at most |sum| / 2^16 + q/2 in size.
.macro montgomery out=sum
    smulbt  t, sum, moduli
    smlabb  \out, t, moduli, sum
.endm

// sum = the top half of x, times this column's root and 2^16.
.macro times_root x, column
    .if \column % 2
    smultt  sum, \x, roots
    .else
    smultb  sum, \x, roots
    .endif
.endm

// Add to sum, or start it with, each a_i b_j with i + j = `total`. `cross` is x or blank.
.macro add_terms total, cross
    .irp i, 0, 1, 2, 3
    .irp j, 0, 1, 2, 3
    .if \i + \j == \total && \i < PLANES && \j < PLANES
    .if .Lstarted
    smlad\cross sum, a_\i, b_\j, sum
    .else
    smuad\cross sum, a_\i, b_\j
    .endif
    .set    .Lstarted, 1
    .endif
    .endr
    .endr
.endm

// The top half of out = one coefficient of the product's word in this plane.
.macro coefficient out, plane, column, cross
    .set    .Lstarted, 0
    .if \plane < PLANES - 1
    add_terms (\plane+PLANES), \cross
    montgomery
    times_root sum, \column
    .endif
    add_terms \plane, \cross
    montgomery \out
.endm

// Pair each even coefficient of a with the odd one below it: for the first, r times the last.
.macro shift_pairs column, last, lower:vararg
    times_root \last, \column
    montgomery
    shift_down \last, \lower, sum
.endm

.macro shift_down word, below, rest:vararg
    pkhbt   \word, \word, \below
    .ifnb \rest
    shift_down \below, \rest
    .endif
.endm

// A result is the top half of its sum. So the odd coefficients of a word come first, and wait for
// the even ones: in a register that a shorter column leaves free, or else in place with junk below
// them.
#if PLANES < 4
#define WAITING 2
#else
#define WAITING 0
#endif
    odd_0 .req a_3;  odd_1 .req b_3

// Store the word or halfword that sum holds for this plane.
.macro store_even plane, column
    .if \plane < WAITING
    str.w   sum, [pa, #4 * (\column) + 512 * \plane]
    .else
    strh.w  sum, [pa, #4 * (\column) + 512 * \plane]
    .endif
.endm

// The last plane's result stays in sum, for the next column to store.
.macro multiply_column column
    .irp i, 0, 1, 2, 3
    .if \i < PLANES
    ldr.w   b_\i, [pb, #4 * (\column + NEWHOPE_OPERAND_COLUMNS * \i)]
    ldr.w   a_\i, [pa, #4 * \column + 512 * \i]
    .endif
    .endr
    .if \column
    store_even (PLANES-1), (\column-1)
    .endif

    .irp plane, 0, 1, 2, 3
    .if \plane < WAITING
    coefficient odd_\plane, \plane, \column, x
    .elseif \plane < PLANES
    coefficient sum, \plane, \column, x
    str.w   sum, [pa, #4 * \column + 512 * \plane]
    .endif
    .endr

#if PLANES == 2
    shift_pairs \column, a_1, a_0
#elif PLANES == 3
    shift_pairs \column, a_2, a_1, a_0
#else
    shift_pairs \column, a_3, a_2, a_1, a_0
#endif
    .irp plane, 0, 1, 2, 3
    .if \plane < PLANES
    coefficient sum, \plane, \column
    .if \plane < WAITING
    pkhtb   sum, odd_\plane, sum, asr #16
    .else
    lsr.w   sum, sum, #16
    .endif
    .endif
    .if \plane < PLANES - 1
    store_even \plane, \column
    .endif
    .endr
.endm

// Two planes leave a register for the address of the roots. With more, it waits in s2.
#if PLANES == 2
#define COLUMNS 8
    table .req a_2

.macro some_columns
    .irp column, 0, 2, 4, 6
    ldr.w   roots, [table, #2 * \column]
    multiply_column \column
    multiply_column (\column+1)
    .endr
    store_even 1, 7
    add.w   table, table, #16
    add.w   pb, pb, #32
.endm
#else
#define COLUMNS 4
    table .req t

.macro some_columns
    ldrd    roots, sum, [table], #8
    vmov    s2, table
    vmov    s0, sum
    multiply_column 0
    multiply_column 1
    vmov    roots, s0
    multiply_column 2
    multiply_column 3
    store_even (PLANES-1), 3
    vmov    table, s2
    add.w   pb, pb, #16
.endm
#endif

// regs: up to 14, s0, s2, s15; 36 bytes of stack
saving_function columns_multiply, r4-r11
    add     pa, pa, r2, lsl #2
    add     t, pa, r3, lsl #2
    vmov    s15, t
    point_at table, column_roots
    add     table, table, r2, lsl #1
    load_constant moduli, (Q+(MINUS_Q_INVERSE<<16))
    sweep_to s15, 4, pa, (4*COLUMNS), sum, some_columns
restore_and_end
