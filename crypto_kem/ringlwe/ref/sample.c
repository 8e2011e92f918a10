/* The uniform sampler, and the Knuth-Yao walk one bit at a time. */
#include "fips202.h"
#include "poly.h"
#include "randombytes.h"

/* Row k is the probability of magnitude k, as a big-endian number of RINGLWE_COLUMNS bits. */
#define ROW_BYTES 14
static const uint8_t matrix[RINGLWE_ROWS][ROW_BYTES] = {
#include "ref_matrix.inc"
};

typedef struct {
    shake256incctx *shake; /* NULL stands for randombytes */
    uint8_t bytes[RINGLWE_DRAW_BYTES];
    unsigned position, available; /* in bits */
    int failed;
} bit_stream;

static int next_bit(bit_stream *s)
{
    if (s->position == s->available) {
        size_t length = s->shake ? SHAKE256_RATE : sizeof s->bytes;
        if (s->shake)
            shake256_inc_squeeze(s->bytes, length, s->shake);
        else if (!s->failed)
            s->failed = randombytes(s->bytes, length);
        s->position = 0;
        s->available = 8 * (unsigned)length;
    }
    return s->failed ? 0 : bit_of(s->bytes, s->position++);
}

static int matrix_bit(int row, int column)
{
    int bit = RINGLWE_COLUMNS - 1 - column;
    return matrix[row][ROW_BYTES - 1 - bit / 8] >> bit % 8 & 1;
}

/* The magnitude where a walk ends, and in `level` the number of bits that it took. */
static int walk(bit_stream *s, int *level)
{
    int distance = 0, rows = 1;
    for (int column = 0; column < RINGLWE_COLUMNS; column++) {
        *level = column + 1;
        distance = 2 * distance + next_bit(s);
        /* From row 1 on the probabilities fall, so the rows get their first one in order. */
        while (rows < RINGLWE_ROWS && matrix_bit(rows, column))
            rows++;
        for (int row = rows - 1; row >= 0; row--) {
            distance -= matrix_bit(row, column);
            if (distance == -1)
                return row;
        }
    }
    return 0;
}

static int16_t gaussian(bit_stream *s)
{
    int level;
    int magnitude = walk(s, &level);

    /* A sampler with lookup tables reads 8 bits at once, and then 5. Stay in step with it. */
    for (int used = level <= 8 ? 8 : 13; level < used; level++)
        next_bit(s);
    return (int16_t)(next_bit(s) ? -magnitude : magnitude);
}

int poly_noise(poly *e, const uint8_t *beta, uint8_t nonce)
{
    shake256incctx shake = {0};
    bit_stream s = {.shake = beta ? &shake : NULL};
    if (beta) {
        shake256_inc_init(&shake);
        shake256_inc_absorb(&shake, beta, RINGLWE_SEED_BYTES);
        shake256_inc_absorb(&shake, &nonce, 1);
        shake256_inc_finalize(&shake);
    }
    for (unsigned i = 0; i < N; i++)
        e->c[i] = gaussian(&s);
    if (s.failed)
        *e = (poly){0};
    return s.failed ? CRYPTO_ERROR_RANDOM : 0;
}

int ringlwe_noise(poly *e)
{
    return poly_noise(e, NULL, 0);
}

void ringlwe_uniform(poly *a, const uint8_t seed[RINGLWE_SEED_BYTES])
{
    shake128incctx shake;
    shake128_inc_init(&shake);
    shake128_inc_absorb(&shake, seed, RINGLWE_SEED_BYTES);
    shake128_inc_finalize(&shake);
    for (unsigned i = 0; i < N;) {
        uint8_t word[2];
        shake128_inc_squeeze(word, sizeof word, &shake);
        int value = (word[0] + 256 * word[1]) % (1 << RINGLWE_BITS);
        if (value < Q)
            a->c[i++] = (int16_t)value;
    }
}
