/* The permutation of the file that KECCAK names. The build renames its KeccakF1600_StatePermute,
 * since keccakf1600.c has that name for ours. */
#include "sponge.h"

void supplied_KeccakF1600_StatePermute(uint64_t *state);

void sponge_permute(sponge *s, size_t lanes)
{
    (void)lanes;
    supplied_KeccakF1600_StatePermute((void *)s);
}

/* The file does not say. `pqcortex ct` shows whether it needs more than a copy of the state. */
size_t sponge_stack(void)
{
    return sizeof(sponge) + 64;
}
