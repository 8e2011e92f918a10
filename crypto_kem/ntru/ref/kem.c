/* The KEM, in the order of its specification. */
#include <string.h>

#include "api.h"
#include "ct.h"
#include "fips202.h"
#include "poly.h"
#include "randombytes.h"
#include "scrub.h"

#define N NTRU_N

/* The stack of the helpers: the words that sampling sorts, or a hash; and an inversion. */
#define HELPERS_STACK (2 * sizeof(poly) + SCRUB_HASH)
#define INVERSION_STACK (6 * sizeof(poly) + 512)

/* HRSS replaces m by (x - 1) b, where b = m / (x - 1) modulo 3 and Phi. Then (x - 1) b is
 * m + c Phi, and x = 1 gives c = -m(1) / n. Modulo 3, n is its own inverse. */
static void lift(poly *m)
{
    if (!NTRU_HRSS)
        return;
    int32_t sum = 0, b = 0;
    for (int i = 0; i < N; i++)
        sum += m->c[i];
    int32_t c = centre_mod3(-sum * (N % 3));
    for (int i = 0; i < N; i++) {
        b = centre_mod3(b - m->c[i] - c);
        m->c[i] = (int16_t)b;
    }
    poly_times_x_minus_1(m);
}

static void hash_message(uint8_t *ss, const poly *r, const poly *m)
{
    uint8_t packed[2 * NTRU_TERNARY_BYTES];
    pack_ternary(packed, r);
    pack_ternary(packed + NTRU_TERNARY_BYTES, m);
    sha3_256(ss, packed, sizeof packed);
}

typedef struct {
    uint8_t seed[NTRU_SEED_BYTES], z[NTRU_Z_BYTES];
    poly f, g, v, t, u;
} key_secrets;

static void generate_keys(uint8_t *pk, uint8_t *sk, key_secrets *s)
{
    if (NTRU_HRSS) {
        sample_iid_plus(&s->f, s->seed);
        sample_iid_plus(&s->g, s->seed + N - 1);
        poly_times_x_minus_1(&s->g);
    } else {
        sample_iid(&s->f, s->seed);
        sample_fixed_weight(&s->g, s->seed + N - 1);
    }
    for (int i = 0; i < N; i++)
        s->g.c[i] = (int16_t)(3 * s->g.c[i]);

    pack_ternary(sk, &s->f);
    poly_invert_mod3(&s->t, &s->f);
    pack_ternary(sk + NTRU_SK_F_INVERSE, &s->t);

    /* One inverse, v = 1 / (g f), gives both h = v g g and 1/h = v f f. */
    poly_multiply(&s->t, &s->g, &s->f);
    poly_invert_modq(&s->v, &s->t);
    poly_multiply(&s->t, &s->v, &s->g);
    poly_multiply(&s->u, &s->t, &s->g);
    pack_modq(pk, &s->u);
    poly_multiply(&s->t, &s->v, &s->f);
    poly_multiply(&s->u, &s->t, &s->f);
    poly_reduce_phi(&s->u);
    pack_modq(sk + NTRU_SK_H_INVERSE, &s->u);
    memcpy(sk + NTRU_SK_Z, s->z, sizeof s->z);
}

static SCRUB_WORKER int keypair(uint8_t *pk, uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, INVERSION_STACK);
    key_secrets s;
    int failed = randombytes(s.seed, sizeof s.seed) || randombytes(s.z, sizeof s.z);
    if (!failed)
        generate_keys(pk, sk, &s);
    return failed ? CRYPTO_ERROR_RANDOM : 0;
}

static SCRUB_WORKER int enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        uint8_t seed[NTRU_SEED_BYTES];
        poly r, m, h, c;
    } s;
    if (randombytes(s.seed, sizeof s.seed))
        return CRYPTO_ERROR_RANDOM;
    sample_iid(&s.r, s.seed);
    if (NTRU_HRSS)
        sample_iid(&s.m, s.seed + N - 1);
    else
        sample_fixed_weight(&s.m, s.seed + N - 1);
    hash_message(ss, &s.r, &s.m);

    unpack_sum_zero(&s.h, pk);
    poly_multiply(&s.c, &s.r, &s.h);
    lift(&s.m);
    for (int i = 0; i < N; i++)
        s.c.c[i] = (int16_t)(s.c.c[i] + s.m.c[i]);
    pack_modq(ct, &s.c);
    return 0;
}

/* The residue from -q/2 to q/2 - 1. */
static int32_t centre_modq(int32_t x)
{
    return ((x + NTRU_Q / 2) & (NTRU_Q - 1)) - NTRU_Q / 2;
}

/* 0 if an honest sender could have encrypted r and m to ct, else 1. Makes r ternary. */
static uint32_t is_invalid(const uint8_t *ct, poly *r, const poly *m)
{
    uint32_t wrong = (uint32_t)ct[NTRU_POLY_BYTES - 1] >> (8 - NTRU_SPARE_BITS);
    int32_t sum = 0, weight = 0;
    for (int i = 0; i < N; i++) {
        int32_t value = centre_modq(r->c[i]);
        r->c[i] = centre_mod3(value);
        wrong |= (uint32_t)(value ^ r->c[i]);
        sum += m->c[i];
        weight += m->c[i] & 1;
    }
    if (!NTRU_HRSS)
        wrong |= (uint32_t)(sum | (weight ^ NTRU_WEIGHT));
    return ct_nonzero(wrong);
}

static SCRUB_WORKER int dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    struct {
        poly c, key, t, m, r;
        uint8_t z_ct[NTRU_Z_BYTES + NTRU_POLY_BYTES], rejection[NTRU_SS_BYTES];
    } s;
    unpack_sum_zero(&s.c, ct);
    unpack_ternary(&s.key, sk);
    poly_multiply(&s.t, &s.c, &s.key);
    for (int i = 0; i < N; i++)
        s.t.c[i] = centre_mod3(centre_modq(s.t.c[i]));
    unpack_ternary(&s.key, sk + NTRU_SK_F_INVERSE);
    poly_multiply(&s.m, &s.t, &s.key);
    poly_reduce_ternary(&s.m);

    s.t = s.m;
    lift(&s.t);
    for (int i = 0; i < N; i++)
        s.t.c[i] = (int16_t)(s.c.c[i] - s.t.c[i]);
    unpack_modq(&s.key, sk + NTRU_SK_H_INVERSE);
    poly_multiply(&s.r, &s.t, &s.key);
    poly_reduce_phi(&s.r);

    uint32_t invalid = is_invalid(ct, &s.r, &s.m);
    hash_message(ss, &s.r, &s.m);
    memcpy(s.z_ct, sk + NTRU_SK_Z, NTRU_Z_BYTES);
    memcpy(s.z_ct + NTRU_Z_BYTES, ct, NTRU_POLY_BYTES);
    sha3_256(s.rejection, s.z_ct, sizeof s.z_ct);
    ct_select(ss, s.rejection, NTRU_SS_BYTES, invalid);
    return 0;
}

#include "crypto_kem_entries.h"
