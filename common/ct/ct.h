/* Operations on secret bytes. Branches and addresses depend on pointers and lengths alone,
 * and pointers may have any alignment. */
#ifndef PQCORTEX_CT_H
#define PQCORTEX_CT_H

#include <stddef.h>
#include <stdint.h>

/* x, with its range hidden from the compiler, which could otherwise turn a mask into a branch. */
static inline uint32_t ct_barrier(uint32_t x)
{
    __asm__("" : "+r"(x));
    return x;
}

/* 1 if x is not 0, else 0. The barrier comes last, or the compiler would know that it is a bit. */
static inline uint32_t ct_nonzero(uint32_t x)
{
    x = ct_barrier(x);
    return ct_barrier((x | (0u - x)) >> 31);
}

/* a * b modulo 2^64. The Cortex-M3's long multiplies stop early, and on ARMv6-M the compiler's
 * routine branches on a carry, so there it is made of 32-bit products. */
static inline uint64_t ct_multiply(uint64_t a, uint64_t b)
{
#if defined(__arm__) && !defined(__ARM_FEATURE_DSP)
    uint32_t x = (uint32_t)a, y = (uint32_t)b;
    uint32_t first = (x >> 16) * (y & 0xFFFF) + ((x & 0xFFFF) * (y & 0xFFFF) >> 16);
    uint32_t second = (x & 0xFFFF) * (y >> 16) + (first & 0xFFFF);
    uint32_t high = (x >> 16) * (y >> 16) + (first >> 16) + (second >> 16);
    high += (uint32_t)(a >> 32) * y + x * (uint32_t)(b >> 32);
    return (uint64_t)ct_barrier(high) << 32 | x * y;
#else
    return a * b;
#endif
}

/* 1 if a and b differ in any of n bytes, else 0. */
uint32_t ct_differs(const void *a, const void *b, size_t n);

/* Copy n bytes from src to dst if flag is 1; leave dst as it is if flag is 0. */
void ct_select(void *dst, const void *src, size_t n, uint32_t flag);

/* Zero n bytes, even if they are never read again. */
void ct_wipe(void *p, size_t n);

#endif
