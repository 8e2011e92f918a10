/* The permutation of the file that KECCAK names. The build renames its KeccakF1600_StatePermute,
 * since keccakf1600.c has that name for ours. */
#include "sponge.h"

void supplied_KeccakF1600_StatePermute(uint64_t *state);

void sponge_permute(sponge *s, size_t lanes)
{
    (void)lanes;
    supplied_KeccakF1600_StatePermute((void *)s);
}
