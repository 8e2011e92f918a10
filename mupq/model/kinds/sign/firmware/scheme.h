/* A signature scheme as the mains see it. They are compiled once; binding.c ties them to one. */
#ifndef PQCORTEX_SIGN_SCHEME_H
#define PQCORTEX_SIGN_SCHEME_H

#include "buffer.h"

#define MUPQ_LONGEST_MESSAGE 1024

/* mupq_sm has room for a signature and the longest message. */
extern const struct mupq_buffer mupq_pk, mupq_sk, mupq_sm;

/* In binding.c: the sizes of pk, sk and the longest signature. */
extern const uint32_t scheme_sizes[];
#define MUPQ_SIGNATURE_SIZE 2

int scheme_keypair(uint8_t *pk, uint8_t *sk);
int scheme_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);
int scheme_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);

/* What the last signing put in mupq_sm. */
extern size_t mupq_smlen;

/* Steps that end the run if they fail or write beside a buffer. */
void choose_message(size_t length);
void checked_keypair(void);
void checked_sign(void);
void require_room(const struct mupq_buffer *sm, size_t smlen);

/* Open the signed message in place. Returns whether it is valid. */
int checked_open(void);

#endif
