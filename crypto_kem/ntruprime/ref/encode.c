#include <string.h>

#include "ct.h"
#include "poly.h"

void pack_small(uint8_t out[NTRUP_SMALL_BYTES], const poly *a)
{
    memset(out, 0, NTRUP_SMALL_BYTES);
    for (int i = 0; i < P; i++)
        out[i / 4] |= (uint8_t)((a->c[i] + 1) << 2 * (i % 4));
}

void unpack_small(poly *a, const uint8_t in[NTRUP_SMALL_BYTES])
{
    for (int i = 0; i < P; i++)
        a->c[i] = (int16_t)((in[i / 4] >> 2 * (i % 4) & 3) - 1);
}

/* Mixed-radix packing merges neighbours, and sheds bytes while their bound is this or more. */
#define SHED_LIMIT 16384

/* The public bounds of a list's values. Only the last one ever differs from the others. */
typedef struct {
    int count;
    uint32_t bound, last_bound;
} shape;

static uint32_t bound_at(shape list, int i)
{
    return i == list.count - 1 ? list.last_bound : list.bound;
}

/* How many bytes bring the bound below the limit. It is updated. */
static int shed(uint32_t *bound, uint32_t limit)
{
    int bytes = 0;
    for (; *bound >= limit; bytes++)
        *bound = (*bound + 255) >> 8;
    return bytes;
}

/* How many bytes entries i and i + 1 shed, and the bound that they leave. */
static int merge(uint32_t *bound, shape list, int i)
{
    *bound = list.bound * bound_at(list, i + 1);
    return shed(bound, SHED_LIMIT);
}

/* The list after one pass, and how many bytes that pass sheds. */
static shape next_shape(int *bytes, shape list)
{
    shape next = {(list.count + 1) / 2, 0, list.last_bound};
    *bytes = 0;
    for (int i = 0; i + 1 < list.count; i += 2)
        *bytes += merge(i + 2 == list.count ? &next.last_bound : &next.bound, list, i);
    return next;
}

static void pack_list(uint8_t *out, int16_t *v, shape list)
{
    for (int bytes; list.count > 1; list = next_shape(&bytes, list)) {
        for (int i = 0; i + 1 < list.count; i += 2) {
            uint32_t bound, value = (uint32_t)v[i] + list.bound * (uint32_t)v[i + 1];
            for (int k = merge(&bound, list, i); k > 0; k--, value >>= 8)
                *out++ = (uint8_t)value;
            v[i / 2] = (int16_t)value;
        }
        if (list.count % 2)
            v[list.count / 2] = v[list.count - 1];
    }
    for (int k = 0, bytes = shed(&list.last_bound, 2); k < bytes; k++)
        *out++ = (uint8_t)(v[0] >> 8 * k);
}

/* Divide x < 2^31 by a public m, and return the remainder. The estimate is at most 1 too low. */
static int16_t divide(uint32_t *x, uint32_t m)
{
    uint32_t quotient = (uint32_t)(ct_multiply(*x, UINT32_MAX / m) >> 32);
    uint32_t rest = *x - quotient * m;
    uint32_t short_by = ct_barrier((m - 1 - rest) >> 31);
    *x = quotient + short_by;
    return (int16_t)(rest - short_by * m);
}

/* `value`, followed by the n bytes before *end, last first. *end moves back over them. */
static uint32_t append(uint32_t value, const uint8_t **end, int n)
{
    while (n-- > 0)
        value = value << 8 | *--*end;
    return value;
}

static void unpack_list(int16_t *v, const uint8_t *in, shape list)
{
    uint32_t bound = list.last_bound;
    int bytes;
    if (list.count == 1) {
        bytes = shed(&bound, 2);
        in += bytes;
        uint32_t value = append(0, &in, bytes);
        v[0] = divide(&value, list.last_bound);
        return;
    }
    shape next = next_shape(&bytes, list);
    in += bytes;
    unpack_list(v, in, next);
    if (list.count % 2)
        v[list.count - 1] = v[list.count / 2];
    for (int i = list.count / 2 * 2 - 2; i >= 0; i -= 2) {
        uint32_t value = append((uint32_t)v[i / 2], &in, merge(&bound, list, i));
        v[i] = divide(&value, list.bound);
        v[i + 1] = divide(&value, bound_at(list, i + 1));
    }
}

static const shape full = {P, Q, Q}, rounded = {P, (Q + 2) / 3, (Q + 2) / 3};

void pack_full(uint8_t out[NTRUP_FULL_BYTES], const poly *a)
{
    poly v;
    for (int i = 0; i < P; i++)
        v.c[i] = (int16_t)(a->c[i] + NTRUP_HALF_Q);
    pack_list(out, v.c, full);
}

void unpack_full(poly *a, const uint8_t in[NTRUP_FULL_BYTES])
{
    unpack_list(a->c, in, full);
    for (int i = 0; i < P; i++)
        a->c[i] = (int16_t)(a->c[i] - NTRUP_HALF_Q);
}

void pack_rounded(uint8_t out[NTRUP_ROUNDED_BYTES], const poly *a)
{
    poly v;
    for (int i = 0; i < P; i++) /* 3 * 21846 = 2^16 + 2, so this divides by 3 */
        v.c[i] = (int16_t)((a->c[i] + NTRUP_HALF_Q) * 21846 >> 16);
    pack_list(out, v.c, rounded);
}

void unpack_rounded(poly *a, const uint8_t in[NTRUP_ROUNDED_BYTES])
{
    unpack_list(a->c, in, rounded);
    for (int i = 0; i < P; i++)
        a->c[i] = (int16_t)(3 * a->c[i] - NTRUP_HALF_Q);
}
