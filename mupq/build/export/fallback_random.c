/* The source of randomness for a firmware that defines randombytes, and not pqcortex_randombytes.
 * A firmware that defines pqcortex_randombytes does not need this file. */
#include <stddef.h>
#include <stdint.h>

int randombytes(uint8_t *out, size_t n);
int pqcortex_randombytes(uint8_t *out, size_t n);

/* NaCl, libsodium and NIST's submissions have a randombytes whose length is 64 bits wide, and the
 * linker cannot tell it from ours. It finds its length in r2 and r3, and ours in r1, so the length
 * goes in both places and either fills exactly n bytes. One that returns void may seem to fail.
 * The pointer is volatile so that link-time optimisation does not see through the cast. */
typedef int either_prototype(uint8_t *out, size_t n, unsigned long long n_again);

__attribute__((weak)) int pqcortex_randombytes(uint8_t *out, size_t n)
{
    either_prototype *volatile fill = (either_prototype *)(void (*)(void))randombytes;
    return fill(out, n, n);
}
