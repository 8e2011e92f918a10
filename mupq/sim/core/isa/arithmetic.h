/* The arithmetic of the instruction set, as functions of values and flags. */
#ifndef SIM_ARITHMETIC_H
#define SIM_ARITHMETIC_H

#include "insn.h"

static inline uint32_t rotate(uint32_t x, unsigned amount)
{
    return x >> (amount & 31) | x << (-amount & 31);
}

/* For amounts up to 32. */
static inline uint32_t shift_by(uint32_t x, unsigned type, unsigned amount, uint32_t carry)
{
    if (type == ROR)
        return rotate(x, amount);
    if (type == LSL)
        return (uint32_t)((uint64_t)x << amount);
    if (type == ASR)
        return (uint32_t)((int64_t)(int32_t)x >> amount);
    return type == LSR ? (uint32_t)((uint64_t)x >> amount) : x >> 1 | carry << 31;
}

/* The last bit shifted out, for amounts from 1 up. */
static inline uint32_t shift_carry(uint32_t x, unsigned type, unsigned amount)
{
    switch (type) {
    case LSL: return amount > 32 ? 0 : x >> (32 - amount) & 1;
    case LSR: return amount > 32 ? 0 : x >> (amount - 1) & 1;
    case ASR: return x >> (amount > 32 ? 31 : amount - 1) & 1;
    case ROR: return x >> ((amount - 1) & 31) & 1;
    default: return x & 1;
    }
}

static inline int32_t half(uint32_t x, bool top)
{
    return (int16_t)(top ? x >> 16 : x);
}

static inline uint32_t pack_halves(uint32_t low, uint32_t high)
{
    return (low & 0xFFFF) | high << 16;
}

static inline uint32_t swap_bytes_in_halves(uint32_t x)
{
    return (x & 0x00FF00FF) << 8 | (x >> 8 & 0x00FF00FF);
}

static inline uint32_t reverse_bits(uint32_t x)
{
    x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
    x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
    return __builtin_bswap32((x & 0x0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F));
}

/* Clamps x to `bits` bits, and sets *saturated if that changed it. */
static inline uint32_t saturate(int64_t x, unsigned bits, bool is_signed, uint32_t *saturated)
{
    int64_t high = (INT64_C(1) << (bits - is_signed)) - 1, low = is_signed ? -high - 1 : 0;
    *saturated |= x > high || x < low;
    return (uint32_t)(x > high ? high : x < low ? low : x);
}

static inline uint32_t byte_mask(uint32_t ge)
{
    return (ge * 0x00204081 & 0x01010101) * 0xFF;
}

static inline uint32_t absolute_differences(uint32_t a, uint32_t b)
{
    uint32_t sum = 0;
    for (unsigned at = 0; at < 32; at += 8)
        sum += __builtin_abs((int)(a >> at & 0xFF) - (int)(b >> at & 0xFF));
    return sum;
}

/* The fields of the parallel additions and subtractions, as they are encoded. */
enum { ADD8, ADD16, ASX, SUB8 = 4, SUB16, SAX };
enum { WRAPPING, SATURATING, HALVING, UNSIGNED_LANES = 4 };

static inline __attribute__((always_inline)) uint32_t parallel(uint32_t a, uint32_t b,
                                                               unsigned pattern,
                                                               unsigned arithmetic, uint32_t *ge)
{
    unsigned bits = pattern & 3 ? 16 : 8, mask = (1u << bits) - 1;
    bool is_signed = !(arithmetic & UNSIGNED_LANES), exchange = pattern & 2;
    uint32_t result = 0, new_ge = 0, unused = 0;
    if (exchange)
        b = rotate(b, 16);
    for (unsigned at = 0; at < 32; at += bits) {
        int32_t sign = is_signed << (bits - 1);
        int32_t x = (int32_t)((a >> at & mask) ^ sign) - sign;
        int32_t y = (int32_t)((b >> at & mask) ^ sign) - sign;
        bool subtract = (pattern >> 2) ^ (exchange && at == 0);
        int32_t lane = subtract ? x - y : x + y;
        bool greater_or_equal = is_signed || subtract ? lane >= 0 : lane > (int32_t)mask;
        new_ge |= greater_or_equal * (bits == 8 ? 1u : 3u) << at / 8;
        if ((arithmetic & 3) == SATURATING)
            lane = (int32_t)saturate(lane, bits, is_signed, &unused);
        else if ((arithmetic & 3) == HALVING)
            lane >>= 1;
        result |= (lane & mask) << at;
    }
    if ((arithmetic & 3) == WRAPPING)
        *ge = new_ge;
    return result;
}

#endif
