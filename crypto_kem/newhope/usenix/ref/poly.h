/* The reference's parts. Its ring is that of the later NewHope. */
#ifndef NEWHOPE_USENIX_REF_POLY_H
#define NEWHOPE_USENIX_REF_POLY_H

#include "exchange.h"
#include "newhope_ref.h"

#define N NEWHOPE_N
#define Q NEWHOPE_Q

/* 1 if a < b, else 0, for values below 2^31. */
static inline uint32_t is_below(uint32_t a, uint32_t b)
{
    return ct_barrier((a - b) >> 31);
}

/* reconcile.c: HelpRec and Rec. */
void hint(poly *c, const poly *v, const uint8_t *key);
void extract(agreed_bits *bits, const poly *v, const poly *c);

#endif
