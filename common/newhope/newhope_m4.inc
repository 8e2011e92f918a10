// What the assembly of NewHope and NewHope-Compact starts from. Each family's m4/poly.h has the
// functions' contracts. Instructions that have a 16-bit form carry .w, so that loops stay aligned.
//
// A "fraction" is a residue x held as the word 2^32 x / q, give or take a small error. Fractions
// add with no reduction, and a 16-bit x becomes one by a product with RECIPROCAL.
#include "function.inc"
#include "loop.inc"
#include "modq.inc"
#include "newhope_layout.h"

#define N NEWHOPE_N
#define Q NEWHOPE_Q
#define V_BITS NEWHOPE_V_BITS
#define FRACTION(c) MODQ_PLANTARD((c),Q)
#define RECIPROCAL FRACTION(1)

// Append the `width` bits of x to a bit string, as its field k. `partial` holds the string's
// unfinished word. If the field completes that, the word goes to `whole` and .Lwhole is set to its
// byte offset; otherwise .Lwhole is -1.
.macro append_field x, k, width, partial, whole
    .set    .Lbit, (\k) * \width % 32
    .set    .Lwhole, -1
    .if .Lbit == 0
    .ifnc \x, \partial
    mov.w   \partial, \x
    .endif
    .elseif .Lbit + \width < 32
    orr     \partial, \partial, \x, lsl #.Lbit
    .else
    orr     \whole, \partial, \x, lsl #.Lbit
    .set    .Lwhole, (\k) * \width / 32 * 4
    .if .Lbit + \width > 32
    lsr.w   \partial, \x, #32 - .Lbit
    .endif
    .endif
.endm

// ---- Reading the message ------------------------------------------------------------------------

// Decompressing y gives (q - 1) / 2^V_BITS times y read as a signed number, modulo q.
#define MINUS_STEP FRACTION(-((Q-1)>>V_BITS))
#define MINUS_HALF FRACTION(-(Q/2))

// Distances are summed in units of 2^-30 q, from a start that keeps the sum negative up to
// NEWHOPE_THRESHOLD - 1/2. That half is over 40,000 units, and the errors add up to under 20,000.
#define DISTANCE_START (-(((2*NEWHOPE_THRESHOLD-1)<<29)/Q))

// Add to `sum` the distance of x times `unit`, less the decompressed field of y at `bit`, from q/2.
// in: step = MINUS_STEP, turn = MINUS_HALF. Clobbers x and t.
.macro add_distance sum, x, unit, y, bit, step, turn, t
    sbfx    \t, \y, #\bit, #V_BITS
    mla     \t, \t, \step, \turn
    mla     \x, \x, \unit, \t
    eor     \x, \x, \x, asr #31
    add     \sum, \sum, \x, lsr #2
.endm

// Eight fields of the compressed v, which start at bit V_FIRST_BIT of y. Reading one byte early, in
// u, keeps the last word inside the ciphertext.
#define V_FIRST_BIT (32 - 8 * V_BITS)
.macro load_fields y, v, at
    wide_access ldr, \y, \v, \at - V_FIRST_BIT / 8
.endm

// Field k of `out` = the top `bits` bits of `value`. Clobbers value.
.macro append_top out, value, bits, k
    .if \k
    lsr.w   \value, \value, #32 - \bits
    orr     \out, \out, \value, lsl #\bits * \k
    .else
    lsr.w   \out, \value, #32 - \bits
    .endif
.endm

// Store eight compressed fields.
.macro store_fields bits, out, at
    .if V_BITS == 4
    str.w   \bits, [\out, #\at]
    .else
    strh.w  \bits, [\out, #\at]
    lsr.w   \bits, \bits, #16
    strb.w  \bits, [\out, #\at + 2]
    .endif
.endm
