/* Between bytes and polynomials: the samplers and the encodings. */
#include <string.h>

#include "ct.h"
#include "poly.h"

#define N NTRU_N

/* Field number i of a string of little-endian fields. */
static uint32_t field(const uint8_t *bytes, int i, int width)
{
    uint32_t value = 0;
    for (int k = 0, bit = i * width; k < width; k++, bit++)
        value |= (uint32_t)(bytes[bit / 8] >> bit % 8 & 1) << k;
    return value;
}

void sample_iid(poly *a, const uint8_t *bytes)
{
    for (int i = 0; i < N - 1; i++)
        a->c[i] = centre_mod3(bytes[i]);
    a->c[N - 1] = 0;
}

void sample_iid_plus(poly *a, const uint8_t *bytes)
{
    sample_iid(a, bytes);
    int32_t correlation = 0;
    for (int i = 0; i < N - 1; i++)
        correlation += a->c[i] * a->c[i + 1];
    int32_t sign = 1 - 2 * (int32_t)ct_barrier((uint32_t)correlation >> 31);
    for (int i = 0; i < N; i += 2)
        a->c[i] = (int16_t)(sign * a->c[i]);
}

static void put_in_order(int32_t *low, int32_t *high)
{
    uint32_t reversed = (uint32_t)((uint64_t)((int64_t)*high - *low) >> 63);
    int32_t change = (*low ^ *high) & -(int32_t)ct_barrier(reversed);
    *low ^= change;
    *high ^= change;
}

/* Shuffle the coefficients by sorting them under random keys. An insertion sort that never stops
 * early is the plainest sorting network. */
void sample_fixed_weight(poly *a, const uint8_t *bytes)
{
    int32_t words[N - 1];
    for (int i = 0; i < N - 1; i++) {
        uint32_t tag = i < NTRU_WEIGHT / 2 ? 1 : i < NTRU_WEIGHT ? 2 : 0;
        words[i] = (int32_t)(field(bytes, i, 30) << 2 | tag);
        for (int k = i; k > 0; k--)
            put_in_order(&words[k - 1], &words[k]);
    }
    for (int i = 0; i < N - 1; i++)
        a->c[i] = centre_mod3(words[i] & 3);
    a->c[N - 1] = 0;
}

void pack_ternary(uint8_t out[NTRU_TERNARY_BYTES], const poly *a)
{
    memset(out, 0, NTRU_TERNARY_BYTES);
    for (int i = N - 2; i >= 0; i--)
        out[i / 5] = (uint8_t)(3 * out[i / 5] + centre_mod3(a->c[i] - 1) + 1);
}

void unpack_ternary(poly *a, const uint8_t in[NTRU_TERNARY_BYTES])
{
    int32_t rest = 0;
    for (int i = 0; i < N - 1; i++) {
        rest = i % 5 == 0 ? in[i / 5] : rest * 171 >> 9; /* a third, for values below 512 */
        a->c[i] = centre_mod3(rest);
    }
    a->c[N - 1] = 0;
}

void pack_modq(uint8_t out[NTRU_POLY_BYTES], const poly *a)
{
    memset(out, 0, NTRU_POLY_BYTES);
    for (int i = 0, bit = 0; i < N - 1; i++)
        for (int k = 0; k < NTRU_LOG_Q; k++, bit++)
            out[bit / 8] |= (uint8_t)((a->c[i] >> k & 1) << bit % 8);
}

void unpack_modq(poly *a, const uint8_t in[NTRU_POLY_BYTES])
{
    for (int i = 0; i < N - 1; i++)
        a->c[i] = (int16_t)field(in, i, NTRU_LOG_Q);
    a->c[N - 1] = 0;
}

void unpack_sum_zero(poly *a, const uint8_t in[NTRU_POLY_BYTES])
{
    unpack_modq(a, in);
    for (int i = 0; i < N - 1; i++)
        a->c[N - 1] = (int16_t)(a->c[N - 1] - a->c[i]);
}
