/* The stack of a permutation that the user brings. */
#include "scrub.h"
#include "sponge.h"

#define START_FRAME 40 /* of sponge_start128 or sponge_start256, which call it */

/* The build gives the size as this symbol's address, if the simulator has the platform. */
extern const char measured_permutation_stack[] __attribute__((weak));

size_t sponge_stack(void)
{
    size_t measured = (uintptr_t)measured_permutation_stack;
    return measured ? measured + START_FRAME : sizeof(sponge) + 64;
}
