/* The permutation of the user's own XKCP, whose Arm builds interleave the state as we do. */
#include "KeccakP-1600-SnP.h"
#include "sponge.h"

void sponge_permute(sponge *s, size_t lanes)
{
    (void)lanes;
    KeccakP1600_Permute_24rounds((void *)s);
}
