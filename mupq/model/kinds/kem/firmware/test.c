/* Thirty checks, as in pqm4: ten each of an exchange, a wrong secret key and a wrong ciphertext.
 * Then, silent unless they fail, two checks that keys and secrets are new each time. */
#include "operations.h"
#include "randombytes.h"
#include "run.h"
#include "scheme.h"

#define ROUNDS 10

/* XOR a buffer with a stream that depends on the seed alone, so that a second call undoes it. */
static void scramble(const struct mupq_buffer *buffer, uint32_t seed)
{
    for (size_t i = 0; i < buffer->size; i++) {
        seed ^= seed << 13;
        seed ^= seed >> 17;
        seed ^= seed << 5;
        buffer->bytes[i] ^= (uint8_t)seed;
    }
}

static void check_rejects(const struct mupq_buffer *buffer)
{
    uint32_t seed;
    run_require("randombytes", randombytes((uint8_t *)&seed, sizeof seed));
    scramble(buffer, seed | 1);
    run_doubtful_decaps();
    scramble(buffer, seed | 1);
    send_text(secrets_agree() ? "ERROR the right secret came from a random " : "OK invalid ");
    hal_send_str(buffer->name);
}

static void check_varies(int (*run)(void), const char *function, const struct mupq_buffer *output)
{
    run_require(function, run());
    uint32_t first = buffer_digest(output);
    run_require(function, run());
    if (buffer_digest(output) == first) {
        send_text("ERROR two calls of ");
        send_text(function);
        send_text(" gave the same ");
        hal_send_str(output->name);
    }
}

int main(void)
{
    run_begin(CLOCK_FAST);
    for (int round = 0; round < ROUNDS; round++) {
        run_exchange();
        hal_send_str(operations_verdict());
        check_rejects(&mupq_sk);
        check_rejects(&mupq_ct);
        hal_send_str("+");
    }
    check_varies(run_keypair, "crypto_kem_keypair", &mupq_pk);
    check_varies(run_encaps, "crypto_kem_enc", &mupq_sent_ss);
    run_end();
}
