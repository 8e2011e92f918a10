#include "binding.h"

__attribute__((used)) const uint32_t scheme_sizes[] = {MANIFEST_OUT};

MUPQ_ENTRY int scheme_digest(uint8_t *out)
{
    return crypto_digest(out);
}
