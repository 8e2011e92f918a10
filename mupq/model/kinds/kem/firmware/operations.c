#include "operations.h"

#include <string.h>

#include "scheme.h"

#define OPERATIONS 3

/* The buffers of each operation: first what it writes, then what it reads. */
static const struct use {
    int outputs;
    const struct mupq_buffer *buffers[4];
} uses[OPERATIONS] = {
    {2, {&mupq_pk, &mupq_new_sk}},
    {2, {&mupq_ct, &mupq_sent_ss, &mupq_pk}},
    {1, {&mupq_received_ss, &mupq_ct, &mupq_sk}},
};

int run_keypair(void)
{
    return scheme_keypair(mupq_pk.bytes, mupq_new_sk.bytes);
}

int run_encaps(void)
{
    return scheme_enc(mupq_ct.bytes, mupq_sent_ss.bytes, mupq_pk.bytes);
}

int run_decaps(void)
{
    return scheme_dec(mupq_received_ss.bytes, mupq_ct.bytes, mupq_sk.bytes);
}

/* So that a decapsulation that writes nothing cannot pass. */
static void spoil_received_secret(void)
{
    for (size_t i = 0; i < mupq_sent_ss.size; i++)
        mupq_received_ss.bytes[i] = (uint8_t)~mupq_sent_ss.bytes[i];
}

static void before_decaps(void)
{
    restore_secret_key();
    spoil_received_secret();
}

const struct operation mupq_operations[] = {
    {"keypair", "crypto_kem_keypair", before_keypair, run_keypair},
    {"encaps", "crypto_kem_enc", NULL, run_encaps},
    {"decaps", "crypto_kem_dec", before_decaps, run_decaps},
    {0},
};

static void exchange(int sending)
{
    for (int i = 0; i < OPERATIONS; i++) {
        const struct operation *step = &mupq_operations[i];
        if (step->prepare)
            step->prepare();
        guards_set(uses[i].buffers);
        guards_require(uses[i].buffers, step->function, step->run());
        for (int k = 0; sending && k < uses[i].outputs; k++)
            send_buffer(uses[i].buffers[k]);
    }
}

void run_exchange(void)
{
    exchange(0);
}

void send_exchange(void)
{
    exchange(1);
}

int run_doubtful_decaps(void)
{
    spoil_received_secret();
    int status = run_decaps();
    guards_require(uses[OPERATIONS - 1].buffers, "crypto_kem_dec", 0);
    return status;
}

uint32_t buffer_digest(const struct mupq_buffer *buffer)
{
    uint32_t digest = 2166136261u; /* FNV-1a */
    for (size_t i = 0; i < buffer->size; i++)
        digest = (digest ^ buffer->bytes[i]) * 16777619u;
    return digest;
}

int secrets_agree(void)
{
    return memcmp(mupq_sent_ss.bytes, mupq_received_ss.bytes, mupq_sent_ss.size) == 0;
}

const char *operations_verdict(void)
{
    return secrets_agree() ? "OK KEYS" : "ERROR KEYS";
}
