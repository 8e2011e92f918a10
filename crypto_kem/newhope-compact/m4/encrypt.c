/* Encryption and its check share one body, which each tuned implementation provides. */
#include "ct.h"
#include "steps.h"

void pke_encrypt(uint8_t *ct, const uint8_t *pk, const uint8_t *message, const uint8_t *coins,
                 scrub_mark *deepest)
{
    encrypt_or_compare(ct, pk, message, coins, 0, deepest);
}

uint32_t pke_encryption_differs(const uint8_t *ct, const uint8_t *pk, const uint8_t *message,
                                const uint8_t *coins, scrub_mark *deepest)
{
    return ct_nonzero(encrypt_or_compare((uint8_t *)ct, pk, message, coins, 1, deepest));
}
