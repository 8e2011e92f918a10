/* The tuned verifiers' UseHint, with a hint on each of `count` numbers. */
#include "tuned/verify.h"

void use_hints(int32_t *x, unsigned count)
{
    static const uint8_t first_only[MLDSA_HINT_BYTES] = {[MLDSA_OMEGA] = 1};
    for (unsigned n = 0; n < count; n++)
        follow_hints((poly *)(x + n), first_only, 0);
}
