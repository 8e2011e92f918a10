/* What each floating-point instruction does. The host's IEEE 754 arithmetic does the rounding;
 * NaNs, flush-to-zero and the cumulative flags follow the Arm rules. */
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "isa/execute.h"
#include "machine.h"

#define SIGN 0x80000000u
#define INFINITE 0x7F800000u
#define QUIET 0x00400000u
#define DEFAULT_NAN (INFINITE | QUIET)

enum { INVALID = 1, BY_ZERO = 2, OVERFLOWED = 4, UNDERFLOWED = 8, INEXACT = 16, DENORMAL = 128 };
enum { FLUSH = 1 << 24, USE_DEFAULT_NAN = 1 << 25, ALTERNATIVE_HALF = 1 << 26 };
enum rounding { NEAREST, UPWARD, DOWNWARD, TOWARD_ZERO, TIES_AWAY };
enum operation { ADD, MULTIPLY, DIVIDE, ROOT, FUSED };

static enum rounding rounding(const uint32_t *fpscr)
{
    return *fpscr >> 22 & 3;
}

static bool is_nan(uint32_t x)
{
    return (x & ~SIGN) > INFINITE;
}

static bool is_signalling(uint32_t x)
{
    return is_nan(x) && !(x & QUIET);
}

static double unpack(uint32_t *fpscr, uint32_t x)
{
    float value;
    if ((*fpscr & FLUSH) && !(x & INFINITE) && (x & ~SIGN)) {
        *fpscr |= DENORMAL;
        x &= SIGN;
    }
    memcpy(&value, &x, sizeof value);
    return value;
}

/* Rounds to an integer. */
static double round_whole(double x, enum rounding mode)
{
    switch (mode) {
    case UPWARD: return ceil(x);
    case DOWNWARD: return floor(x);
    case TOWARD_ZERO: return trunc(x);
    case TIES_AWAY: return round(x);
    default: return nearbyint(x);
    }
}

/* Rounds to a format with `digits` significant bits and the given smallest normal exponent. */
static double round_to(uint32_t *fpscr, double x, int digits, int least, enum rounding mode)
{
    if (x == 0 || isinf(x))
        return x;
    bool tiny = ilogb(x) < least;
    int unit = (tiny ? least : ilogb(x)) - digits + 1;
    double rounded = ldexp(round_whole(ldexp(x, -unit), mode), unit);
    if (rounded != x)
        *fpscr |= INEXACT | (tiny ? UNDERFLOWED : 0);
    return rounded;
}

static double limit(uint32_t *fpscr, double x, double largest, enum rounding mode)
{
    if (isinf(x) || fabs(x) <= largest)
        return x;
    *fpscr |= OVERFLOWED | INEXACT;
    return copysign(mode == NEAREST || mode == (x > 0 ? UPWARD : DOWNWARD) ? INFINITY : largest, x);
}

static uint32_t pack(uint32_t *fpscr, double x, enum rounding mode)
{
    if ((*fpscr & FLUSH) && x != 0 && fabs(x) < FLT_MIN) {
        *fpscr |= UNDERFLOWED;
        x = copysign(0, x);
    }
    float value = (float)limit(fpscr, round_to(fpscr, x, 24, -126, mode), FLT_MAX, mode);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The result in double precision, rounded to odd, so that rounding it again is exact. */
static double compute(uint32_t *fpscr, enum operation operation, double a, double b, double c)
{
    volatile double x = a, y = b, z = c, result;
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(FE_TOWARDZERO);
    switch (operation) {
    case ADD: result = x + y; break;
    case MULTIPLY: result = x * y; break;
    case DIVIDE: result = x / y; break;
    case ROOT: result = sqrt(x); break;
    default: result = x + y * z; /* the product is exact */
    }
    int raised = fetestexcept(FE_INEXACT | FE_DIVBYZERO);
    fesetround(FE_TONEAREST);
    double value = result;
    if (raised & FE_DIVBYZERO)
        *fpscr |= BY_ZERO;
    if (value == 0 && rounding(fpscr) == DOWNWARD && (operation == ADD || operation == FUSED))
        return -(-a - (operation == ADD ? b : b * c));
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits |= (raised & FE_INEXACT) != 0;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* Unused operands are 0. FUSED gives a + b * c. */
static uint32_t operate(uint32_t *fpscr, enum operation operation, uint32_t a, uint32_t b,
                        uint32_t c)
{
    const uint32_t operands[3] = {a, b, c};
    double x = unpack(fpscr, a), y = unpack(fpscr, b), z = unpack(fpscr, c);
    bool bad_product = operation == FUSED && ((isinf(y) && z == 0) || (y == 0 && isinf(z)));
    for (unsigned n = 0; n < 6; n++) { /* a signalling NaN wins over a quiet one */
        uint32_t operand = operands[n % 3];
        if (n < 3 ? is_signalling(operand) : is_nan(operand) && !bad_product) {
            *fpscr |= n < 3 ? INVALID : 0;
            return *fpscr & USE_DEFAULT_NAN ? DEFAULT_NAN : operand | QUIET;
        }
    }
    double result = compute(fpscr, operation, x, y, z);
    if (isnan(result)) {
        *fpscr |= INVALID;
        return DEFAULT_NAN;
    }
    return pack(fpscr, result, rounding(fpscr));
}

static void compare(uint32_t *fpscr, uint32_t a, uint32_t b, bool signal)
{
    double x = unpack(fpscr, a), y = unpack(fpscr, b);
    uint32_t nzcv = x == y ? 6 : x < y ? 8 : x > y ? 2 : 3;
    if (is_signalling(a) || is_signalling(b) || (signal && nzcv == 3))
        *fpscr |= INVALID;
    *fpscr = (*fpscr & 0x0FFFFFFF) | nzcv << 28;
}

/* How an instruction rounds to a whole number. */
static enum rounding whole_rounding(const uint32_t *fpscr, const struct insn *i)
{
    static const enum rounding directed[4] = {TIES_AWAY, NEAREST, UPWARD, DOWNWARD};
    if (i->variant & VAR_DIRECTED)
        return directed[i->shift];
    return i->variant & VAR_TRUNCATE ? TOWARD_ZERO : rounding(fpscr);
}

static uint32_t to_whole(uint32_t *fpscr, const struct insn *i, uint32_t bits)
{
    if (is_nan(bits))
        return operate(fpscr, ADD, bits, 0, 0);
    double x = unpack(fpscr, bits), whole = round_whole(x, whole_rounding(fpscr, i));
    if (whole != x && (i->variant & VAR_EXACT))
        *fpscr |= INEXACT;
    return pack(fpscr, whole, NEAREST);
}

/* A number wins over a quiet NaN, and +0 is greater than -0. */
static uint32_t extreme(uint32_t *fpscr, uint32_t a, uint32_t b, bool minimum)
{
    if (is_signalling(a) || is_signalling(b) || (is_nan(a) && is_nan(b)))
        return operate(fpscr, ADD, a, b, 0);
    double x = unpack(fpscr, is_nan(a) ? b : a), y = unpack(fpscr, is_nan(b) ? a : b);
    bool less = x < y || (x == y && signbit(x));
    return pack(fpscr, less == minimum ? x : y, NEAREST);
}

static uint32_t to_fixed(uint32_t *fpscr, const struct insn *i, uint32_t bits)
{
    bool is_signed = i->variant & VAR_SIGNED;
    double high = ldexp(1, (int)i->imm - is_signed) - 1, low = is_signed ? -high - 1 : 0;
    double x = ldexp(unpack(fpscr, bits), i->amount);
    double whole = round_whole(x, whole_rounding(fpscr, i));
    if (isnan(x) || whole > high || whole < low) {
        *fpscr |= INVALID;
        whole = isnan(x) ? 0 : whole > high ? high : low;
    } else if (whole != x) {
        *fpscr |= INEXACT;
    }
    return (uint32_t)(int64_t)whole;
}

static uint32_t from_fixed(uint32_t *fpscr, const struct insn *i, uint32_t bits)
{
    unsigned spare = 32 - i->imm;
    double x = i->variant & VAR_SIGNED ? (double)((int32_t)(bits << spare) >> spare)
                                       : (double)(bits << spare >> spare);
    return pack(fpscr, ldexp(x, -i->amount), i->variant & VAR_NEAREST ? NEAREST : rounding(fpscr));
}

static uint32_t to_half(uint32_t *fpscr, uint32_t bits)
{
    uint32_t sign = bits >> 16 & 0x8000, before = *fpscr;
    bool alternative = *fpscr & ALTERNATIVE_HALF;
    if (is_nan(bits)) {
        *fpscr |= alternative || is_signalling(bits) ? INVALID : 0;
        if (alternative)
            return sign;
        return *fpscr & USE_DEFAULT_NAN ? 0x7E00 : sign | 0x7E00 | (bits >> 13 & 0x1FF);
    }
    double x = round_to(fpscr, unpack(fpscr, bits), 11, -14, rounding(fpscr));
    if (alternative && fabs(x) > 131008) {
        *fpscr = before | INVALID;
        return sign | 0x7FFF;
    }
    x = fabs(alternative ? x : limit(fpscr, x, 65504, rounding(fpscr)));
    if (isinf(x))
        return sign | 0x7C00;
    int exponent = x < 0x1p-14 ? -14 : ilogb(x);
    return sign | (((exponent + 14) << 10) + (uint32_t)ldexp(x, 10 - exponent));
}

static uint32_t from_half(uint32_t *fpscr, uint32_t bits)
{
    uint32_t sign = (bits & 0x8000) << 16, fraction = bits & 0x3FF;
    int exponent = bits >> 10 & 31;
    if (exponent == 31 && !(*fpscr & ALTERNATIVE_HALF)) {
        uint32_t wide = sign | INFINITE | fraction << 13;
        return fraction ? operate(fpscr, ADD, wide, 0, 0) : wide;
    }
    double x = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    return sign | pack(fpscr, x, NEAREST);
}

void execute_fp(struct machine *m, const struct insn *i)
{
    uint32_t *r = m->r, *fpscr = &r[R_FPSCR], *d = &r[i->rd], a = r[i->rn], b = r[i->rm];
    uint32_t negate = i->variant & VAR_NEGATE ? SIGN : 0;
    uint32_t addend = r[i->ra] ^ (i->variant & VAR_NEGATE_A ? SIGN : 0);
    switch (i->op) {
    case OP_VMLA:
        *d = operate(fpscr, ADD, addend, operate(fpscr, MULTIPLY, a, b, 0) ^ negate, 0);
        break;
    case OP_VFMA: *d = operate(fpscr, FUSED, addend, a ^ negate, b); break;
    case OP_VMUL: *d = operate(fpscr, MULTIPLY, a, b, 0) ^ negate; break;
    case OP_VADD: *d = operate(fpscr, ADD, a, is_nan(b) ? b : b ^ negate, 0); break;
    case OP_VDIV: *d = operate(fpscr, DIVIDE, a, b, 0); break;
    case OP_VSQRT: *d = operate(fpscr, ROOT, b, 0, 0); break;
    case OP_VCMP: compare(fpscr, a, b, i->variant & VAR_SIGNAL); break;
    case OP_VMSR: *fpscr = a & 0xF7C0009F; break;
    case OP_VMRS_FLAGS: write_apsr(m, (a & 0xF0000000) | r[R_Q] << 27, true, false); break;
    case OP_VSEL: *d = condition_holds(r, i->imm) ? a : b; break;
    case OP_VMINMAX: *d = extreme(fpscr, a, b, i->variant & VAR_MINIMUM); break;
    case OP_VRINT: *d = to_whole(fpscr, i, b); break;
    case OP_VCVT_TO_FIXED: *d = to_fixed(fpscr, i, b); break;
    case OP_VCVT_FROM_FIXED: *d = from_fixed(fpscr, i, b); break;
    case OP_VCVT_TO_HALF:
        *d = (a & 0xFFFF0000 >> i->amount) | to_half(fpscr, b) << i->amount;
        break;
    case OP_VCVT_FROM_HALF: *d = from_half(fpscr, b >> i->amount); break;
    }
}
