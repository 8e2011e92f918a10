/* The permutation of the user's own XKCP, whose Arm builds interleave the state as we do. */
#include "KeccakP-1600-SnP.h"
#include "scrub.h"
#include "sponge.h"

void sponge_permute(sponge *s, size_t lanes)
{
    (void)lanes;
    KeccakP1600_Permute_24rounds((void *)s);
}

/* XKCP does not say. `pqcortex ct` shows whether yours needs more than a copy of the state. */
size_t sponge_stack(void)
{
    return sizeof(sponge) + 16;
}
