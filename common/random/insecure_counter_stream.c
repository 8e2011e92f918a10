/* randombytes that gives the same bytes on every run. NEVER use it for keys.
 *
 * Test and measurement images use it where the chip has no generator. It only scrambles a counter,
 * so that it adds about as little to a cycle count as a hardware generator would. */
#include "randombytes.h"

#ifndef PQCORTEX_TEST_IMAGE
#error "this randombytes gives fixed bytes: use seeded_chacha20.c, or a source of your own"
#endif

/* The bench finds it by name, to give a run its seed. */
static uint32_t insecure_stream_position;

int randombytes(uint8_t *out, size_t n)
{
    uint32_t x = insecure_stream_position;
    insecure_stream_position += (uint32_t)n;
    for (; n > 0; n--) {
        uint32_t mixed = ++x * 0x9E3779B1u;
        *out++ = (uint8_t)((mixed ^ mixed >> 15) * 0x85EBCA77u >> 24);
    }
    return 0;
}
