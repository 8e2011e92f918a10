/* A KEM as the mains see it. They are compiled once, and binding.c ties them to one scheme. */
#ifndef PQCORTEX_KEM_SCHEME_H
#define PQCORTEX_KEM_SCHEME_H

#include "buffer.h"

extern const struct mupq_buffer mupq_pk, mupq_sk, mupq_ct, mupq_sent_ss, mupq_received_ss;

/* Where key generation writes: mupq_sk itself, unless one party's buffers are held at a time.
 * Then the public key and this are lost by the end of an exchange, and these take over. */
extern const struct mupq_buffer mupq_new_sk, mupq_coins;
int scheme_secret_key(void);
void before_keypair(void);
void restore_secret_key(void);

/* The lengths of the ciphertext's fields, then 0. */
extern const size_t mupq_ct_fields[];

int scheme_keypair(uint8_t *pk, uint8_t *sk);
int scheme_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int scheme_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

/* The same calls on the buffers above. */
int run_keypair(void);
int run_encaps(void);
int run_decaps(void);

/* All three, ending the run if one fails or writes beside a buffer. */
void run_exchange(void);

/* The same, sending pk, sk, ct and both secrets as they are made. */
void send_exchange(void);

/* Decapsulate what may be invalid, so that only a write beside a buffer is an error. */
int run_doubtful_decaps(void);

/* Enough to tell whether a buffer has changed, where there is no room for a copy. */
uint32_t buffer_digest(const struct mupq_buffer *buffer);

int secrets_agree(void);

#endif
