/* Sampling and encoding for the tuned code, in constant time. Byte strings have any alignment. */
#ifndef NTRUP_M4_POLY_H
#define NTRUP_M4_POLY_H

#include "loose_word.h"
#include "multiply.h"

#define P NTRUP_P
#define Q NTRUP_Q

/* A function with a large frame, which must not join that of its caller: so frames share the
 * stack. */
#define STAGE __attribute__((noinline))

/* The stack of the routines that a stage calls. */
#ifdef NTRUP_PRODUCT_STACK
#define ROUTINE_STACK NTRUP_PRODUCT_STACK
#else
#define ROUTINE_STACK 224
#endif

/* One random word for each coefficient. AES fills whole pairs of blocks, hence the padding. */
typedef struct {
    uint32_t words[(P + 7) / 8 * 8];
} coins;

/* The room for one product. Each view is finished with before the next begins. */
typedef struct {
    union {
        rq_poly poly;
        small_poly small;
        coins random;
    };
    rq_factor factor;
} workspace;

void small_from_coins(small_poly *a, const coins *random);

/* A packed polynomial of weight w. The coins are sorted. */
void short_from_coins(uint8_t out[NTRUP_SMALL_BYTES], coins *random);

/* Turn w->random into w->poly, with coefficients (word mod q) - (q - 1)/2. */
void uniform_from_coins(workspace *w);

/* e = 3a, centred modulo q and then modulo 3. What follows term p - 1 of e is undefined. */
void small_from_triple(small_poly *e, const rq_poly *a);

void small_pack(uint8_t out[NTRUP_SMALL_BYTES], const small_poly *a);
void small_unpack(small_poly *a, const uint8_t in[NTRUP_SMALL_BYTES]);

/* Packing destroys a. rq_pack_rounded first moves each coefficient to a multiple of 3. */
void rq_pack(uint8_t out[NTRUP_FULL_BYTES], rq_poly *a);
void rq_pack_rounded(uint8_t out[NTRUP_ROUNDED_BYTES], rq_poly *a);
void rq_unpack(rq_poly *a, const uint8_t in[NTRUP_FULL_BYTES]);
void rq_unpack_rounded(rq_poly *a, const uint8_t in[NTRUP_ROUNDED_BYTES]);

/* Make w->factor from a packed small polynomial. This overwrites w->poly. */
static inline void prepare_packed(workspace *w, const uint8_t packed[NTRUP_SMALL_BYTES])
{
    small_unpack(&w->small, packed);
    rq_prepare(&w->factor, &w->small);
}

/* With NTRUP_LEADING: the first 256 terms of w->poly times a packed small polynomial, as any
 * residues that fit 16 bits. This overwrites w->factor. */
void rq_multiply_leading(workspace *w, const uint8_t packed[NTRUP_SMALL_BYTES]);

#endif
