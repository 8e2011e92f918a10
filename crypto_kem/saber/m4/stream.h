/* The matrix and the secret, squeezed a polynomial at a time. */
#ifndef SABER_STREAM_H
#define SABER_STREAM_H

#include <string.h>

#include "ring.h"
#include "sponge.h"

#define RATE SPONGE_SHAKE128_LANES
#define ENTRY_LANES (SABER_Q_BYTES / 8)

/* SHAKE128 of a seed, in lanes: every polynomial is a whole number of them. */
typedef struct {
    sponge state;
    size_t next; /* in the current block */
    size_t left; /* in the whole stream, so that the last permutation can stop early */
} stream;

/* Room to sample a secret in, taken from a sum that has not begun. */
typedef struct __attribute__((may_alias)) {
    sponge_lane lanes[SECRET_LANES];
    uint32_t fields[FIELD_WORDS];
} sampling;
_Static_assert(sizeof(sampling) <= sizeof(poly), "sampling borrows a polynomial");

static void stream_start(stream *x, const uint8_t *seed, size_t lanes)
{
    x->next = 0;
    x->left = lanes;
    sponge_load(x->state.lane, seed, SABER_SEED_BYTES / 8);
    sponge_start128(&x->state, x->state.lane, SPONGE_NONCE0, SPONGE_ALL);
}

/* Point to the next lanes, and return how many there are: at least 1, at most `wanted`. */
static inline size_t stream_take(stream *x, const sponge_lane **lanes, size_t wanted)
{
    if (x->next == RATE) {
        sponge_permute(&x->state, x->left > RATE ? SPONGE_ALL : x->left);
        x->next = 0;
    }
    size_t count = wanted < RATE - x->next ? wanted : RATE - x->next;
    *lanes = x->state.lane + x->next;
    x->next += count;
    x->left -= count;
    return count;
}

static __attribute__((noinline)) void next_entry(uint8_t *out, stream *x)
{
    for (size_t wanted = ENTRY_LANES, count; wanted; wanted -= count, out += 8 * count) {
        const sponge_lane *lanes;
        count = stream_take(x, &lanes, wanted);
        sponge_read(out, lanes, count);
    }
}

static __attribute__((noinline)) const uint32_t *next_secret(sampling *room, stream *x)
{
    for (size_t done = 0, count; done < SECRET_LANES; done += count) {
        const sponge_lane *lanes;
        count = stream_take(x, &lanes, SECRET_LANES - done);
        memcpy(room->lanes + done, lanes, count * sizeof *lanes);
    }
    fields_sample(room->fields, room->lanes);
    return room->fields;
}

static inline uint8_t *word_aligned(uint8_t *p)
{
    return p + -(uintptr_t)p % 4;
}

#endif
