// Rejection sampling of the matrix, straight from the bit-interleaved Keccak state.
#include "kernel.inc"
#include "thumb2/matrix.inc"

    x .req r12

.macro load_constants
    movw    q, #Q
.endm

// A candidate with `bits` bits from bit `at` of `word`, and the rest from bit `from` of `next`.
.macro candidate word, at, bits=12, next, from=0
    ubfx    x, \word, #\at, #\bits
    .if \from
    lsr.w   t, \next, #\from
    bfi     x, t, #\bits, #12 - \bits
    .elseif \bits < 12
    bfi     x, \next, #\bits, #12 - \bits
    .endif
    keep    x, x, q
.endm

// The four in three halfwords, each given as its register and first bit.
.macro three_halfwords a, a_at, b, b_at, c, c_at
    candidate \a, \a_at
    candidate \a, (\a_at + 12), 4, \b, \b_at
    candidate \b, (\b_at + 8), 8, \c, \c_at
    candidate \c, (\c_at + 4)
.endm

.macro three_lanes
    ldm     lane!, {e0, o0, e1, o1, e2, o2}
    .irp i, 0, 1, 2
    lane_to_halfwords e\i, o\i, t
    .endr
    three_halfwords e0, 0, o0, 0, e0, 16
    three_halfwords o0, 16, e1, 0, o1, 0
    three_halfwords e1, 16, o1, 16, e2, 0
    three_halfwords o2, 0, e2, 16, o2, 16
.endm

    define_sample_whole
