/* Decapsulates altered ciphertexts, and one of them under altered keys, for the host to judge.
 * After the five values of an exchange it sends these lines:
 *
 *   and <byte> <bit>         the next alteration flips this bit too
 *   refused                  for the next alteration, the call returned an error
 *   <byte> <bit> <secret>    an alteration
 *   OK key <byte> <1 if altering it moves the rejection secret> <1 if the true secret survives>
 *   unfinished               time ran out before all of the key was tried
 *   <another secret key>
 *
 * As a make target, with no cycles given, it sends sk, ct and ss, and the alterations of the edges.
 */
#include "run.h"
#include "scheme.h"

/* The cycles for each stage after the edges. Only a key that looks unused takes up KEY_CYCLES. */
#ifdef REJECT_CYCLES
#define EDGES_ONLY 0
#else
#define EDGES_ONLY 1
#define PATTERN_CYCLES 0
#define REJECT_CYCLES 0
#define OTHER_BITS_CYCLES 0
#endif
#define KEY_CYCLES 2000000000

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define KEY_STRIDE 16 /* no rejection key is shorter */

static uint64_t deadline;

static int in_time(void)
{
    return hal_get_time() < deadline;
}

static void send_numbers(const char *label, size_t a, size_t b)
{
    send_text(label);
    hal_send_number(a);
    send_text(" ");
    hal_send_number(b);
}

static void flip(size_t bit, size_t other)
{
    mupq_ct.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    if (other != bit)
        mupq_ct.bytes[other / 8] ^= (uint8_t)(1 << other % 8);
}

static int decapsulate_altered(size_t bit, size_t other)
{
    flip(bit, other);
    int status = run_doubtful_decaps();
    flip(bit, other);
    return status;
}

/* Returns whether the call failed. A place outside the ciphertext is passed over. */
static int alter(size_t bit, size_t other)
{
    if (bit / 8 >= mupq_ct.size || other / 8 >= mupq_ct.size || !in_time())
        return 0;
    int failed = decapsulate_altered(bit, other) != 0;
    if (other != bit) {
        send_numbers("and ", other / 8, other % 8);
        hal_send_str("");
    }
    if (failed && !EDGES_ONLY)
        hal_send_str("refused");
    send_numbers("", bit / 8, bit % 8);
    send_text(" ");
    send_buffer(&mupq_received_ss);
    return failed;
}

/* Flip a bit at each end of each field, counted inwards, and with it the bit `gap` bytes on. */
static void alter_ends(size_t byte, size_t bit, size_t gap)
{
    size_t start = 0;
    for (const size_t *length = mupq_ct_fields; *length != 0; start += *length++) {
        size_t first = start + byte, last = start + *length - 1 - byte;
        alter(8 * first + bit, 8 * (first + gap) + bit);
        alter(8 * last + bit, 8 * (last - gap) + bit);
    }
}

/* A fault in the comparison shows only if the altered ciphertext still decrypts to the same
 * message, so each bit flipped must be a low one of its coefficient. Hence the many tries. */
static void alter_patterns(void)
{
    /* Two differences cancel in a sum or XOR of words if they are whole words apart. The longer
     * gaps are also whole coefficients of 10, 11, 3 and 13 bits. */
    static const uint8_t gaps[] = {8, 1, 2, 16, 32, 40, 88, 24, 104};
    alter_ends(0, 0, 4);
    for (size_t i = 0, start = 0; mupq_ct_fields[i + 1] != 0; start += mupq_ct_fields[i++])
        alter(8 * start, 8 * (start + mupq_ct_fields[i]));
    for (size_t bit = 1; bit < 8; bit++) {
        alter(bit, bit);
        alter(8 * mupq_ct.size - 1 - bit, 8 * mupq_ct.size - 1 - bit);
    }
    for (size_t i = 0; i < COUNT(gaps); i++)
        alter_ends(0, 0, gaps[i]);
    for (size_t byte = 0; byte < 4; byte++) {
        alter_ends(byte, 7, 8); /* a carry out of the top */
        for (size_t bit = 0; bit < 8; bit++)
            alter_ends(byte, bit, 0);
    }
    for (size_t bit = 8 * 4; bit < 8 * 32; bit++) /* each place in a word, at a low weight */
        alter(bit, bit);
}

static void alter_every_byte(size_t bit)
{
    for (size_t byte = 0; byte < mupq_ct.size; byte++)
        alter(8 * byte + bit, 8 * byte + bit);
}

/* The middle of the key's nth stretch. Rejection keys are mostly near the end, or else first. */
static size_t key_byte(size_t n, size_t stretches)
{
    size_t from_end = stretches < 4 || n < 3 ? n : n == 3 ? stretches - 1 : n - 1;
    return mupq_sk.size - KEY_STRIDE * from_end - KEY_STRIDE / 2;
}

/* Look for a byte of the key that rejection uses and acceptance does not. */
static int find_rejection_key(uint32_t usual, int send_all)
{
    size_t stretches = mupq_sk.size / KEY_STRIDE;
    for (size_t n = 0; n < stretches && in_time(); n++) {
        size_t byte = key_byte(n, stretches);
        mupq_sk.bytes[byte] ^= 0xFF;
        decapsulate_altered(0, 0);
        int moves = buffer_digest(&mupq_received_ss) != usual;
        int survives = (moves || send_all) && run_doubtful_decaps() == 0 && secrets_agree();
        mupq_sk.bytes[byte] ^= 0xFF;
        if (send_all || survives) {
            send_numbers("OK key ", byte, moves);
            hal_send_str(survives ? " 1" : " 0");
        } else {
            hal_send_str("OK tried"); /* so that a board is not silent for long */
        }
        if (moves && survives)
            return 1;
    }
    return 0;
}

int main(void)
{
    run_begin(CLOCK_FAST);
#if EDGES_ONLY
    run_exchange();
    send_buffer(&mupq_sk);
    send_buffer(&mupq_ct);
    send_buffer(&mupq_sent_ss);
#else
    send_exchange();
#endif
    uint64_t exchange_cycles = hal_get_time();

    deadline = UINT64_MAX;
    int says_so = alter(0, 0);
    uint32_t rejection = buffer_digest(&mupq_received_ss);
    for (size_t i = 0, end = 0; mupq_ct_fields[i] != 0; i++) {
        if (i > 0)
            alter(8 * end, 8 * end);
        end += mupq_ct_fields[i];
        alter(8 * end - 8, 8 * end - 8);
    }
    alter(8 * mupq_ct.size - 1, 8 * mupq_ct.size - 1); /* where packing leaves spare bits */
    if (EDGES_ONLY)
        run_end();

    deadline = hal_get_time() + PATTERN_CYCLES;
    alter_patterns();

    /* In any byte, one of these three is a low bit, at any usual width. */
    deadline = REJECT_CYCLES;
    alter_every_byte(0);
    alter_every_byte(4);
    alter_every_byte(2);
    deadline = OTHER_BITS_CYCLES;
    alter_every_byte(6);
    for (size_t bit = 1; bit < 8; bit += 2)
        alter_every_byte(bit);

    deadline = hal_get_time() + KEY_CYCLES;
    if (says_so || find_rejection_key(rejection, 0) || find_rejection_key(rejection, 1)) {
        deadline = PATTERN_CYCLES;
        if (!says_so && exchange_cycles < deadline) {
            run_require("crypto_kem_keypair", run_keypair());
            send_buffer(&mupq_new_sk);
        }
    } else if (!in_time()) {
        hal_send_str("unfinished");
    }
    run_end();
}
