/* The source of randomness for a firmware that defines randombytes, and not pqcortex_randombytes.
 * A firmware that defines pqcortex_randombytes does not need this file. */
#include <stddef.h>
#include <stdint.h>

#ifndef PQCORTEX_NO_FALLBACK
int randombytes(uint8_t *out, size_t n);
int pqcortex_randombytes(uint8_t *out, size_t n);

/* NaCl, libsodium and NIST's submissions have a randombytes whose length is 64 bits wide, and the
 * linker cannot tell it from ours. It finds its length in r2 and r3, and ours in r1, so the length
 * goes in both places and either fills exactly n bytes. One that returns void may seem to fail.
 * The pointer is volatile so that link-time optimisation does not see through the cast. */
typedef int either_prototype(uint8_t *out, size_t n, unsigned long long n_again);

/* The linker names this function if it finds no randombytes. A weak reference would always link,
 * but would not draw a randombytes from a library, nor stop a firmware that has no generator. */
static __attribute__((noinline)) int needed_unless_PQCORTEX_NO_FALLBACK(uint8_t *out, size_t n)
{
    either_prototype *volatile fill = (either_prototype *)(void (*)(void))randombytes;
    return fill(out, n, n);
}

__attribute__((weak)) int pqcortex_randombytes(uint8_t *out, size_t n)
{
    return needed_unless_PQCORTEX_NO_FALLBACK(out, n);
}
#endif
