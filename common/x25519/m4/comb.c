/* A multiple of the base point, by Hamburg's signed combs on the Edwards form of the curve.
 *
 * An odd number is a sum of +-2^i over all i < 256. Four of those digits, 8 places apart, are the
 * teeth of a comb, whose 16 sums are 8 stored points and their negatives. */
#include <string.h>

#include "x25519_curve.h"
#include "x25519_kernels.h"

#define COMBS X25519_WORDS
#define SPACING 8
#define COMB_WORDS (8 * 3 * X25519_WORDS)
extern const uint32_t x25519_combs[COMBS][COMB_WORDS];

/* The digits of k plus the base point's order, which is odd as k is even: 1 for plus. */
static void recode(x25519_element *digits, const uint8_t *k)
{
    /* (k + order + 2^256 - 1) / 2 = k / 2 + this */
    static const x25519_element offset = {
        {0x2e7ae9f6, 0x2c09318d, 0x517bce6b, 0x0a6f7cef, 0, 0, 0, 0x88000000}};
    uint64_t carry = 0;
    memcpy(digits, k, sizeof *digits);
    for (unsigned i = 0; i < X25519_WORDS; i++, carry >>= 32) {
        uint32_t next = i + 1 < X25519_WORDS ? digits->word[i + 1] : 0;
        carry += (uint64_t)(digits->word[i] >> 1 | next << 31) + offset.word[i];
        digits->word[i] = (uint32_t)carry;
    }
}

/* The entry serves as scratch. */
static void double_point(x25519_comb_state *p)
{
    x25519_element *e = &p->entry[0], *f = &p->entry[1], *h = &p->entry[2], *g = &p->y;
    x25519_add(e, &p->x, &p->y);
    x25519_square(e, 1);
    x25519_square(&p->x, 1);
    x25519_square(&p->y, 1);
    x25519_square(&p->z, 1);
    x25519_add(h, &p->x, &p->y);
    x25519_subtract(e, e, h);
    x25519_add(f, &p->z, &p->z);
    x25519_add(f, f, &p->x);
    x25519_subtract(f, f, &p->y);
    x25519_subtract(g, &p->y, &p->x);
    x25519_multiply(&p->x, e, f);
    x25519_multiply(&p->z, f, g);
    x25519_multiply(&p->t, e, h);
    x25519_multiply(&p->y, g, h);
}

void x25519_times_base(uint8_t *out, const uint8_t *k, scrub_mark *deepest)
{
    scrub_reach(deepest, X25519_KERNEL_STACK);
    x25519_comb_state p = {.y = {{1}}, .z = {{1}}};
    x25519_element digits;
    recode(&digits, k);

    for (int place = SPACING - 1; place >= 0; place--) {
        for (unsigned comb = 0; comb < COMBS; comb++) {
            /* The product gathers bit 0 of each byte in bits 24 to 27. */
            uint32_t teeth = (digits.word[comb] >> place & 0x01010101) * 0x01020408 >> 24;
            uint32_t plus = teeth >> 3;
            x25519_select(p.entry, x25519_combs[comb], (teeth ^ (plus - 1)) & 7);
            x25519_add_entry(&p, plus);
        }
        if (place)
            double_point(&p);
    }

    /* u = (1 + y) / (1 - y) */
    x25519_add(&p.x, &p.z, &p.y);
    x25519_subtract(&p.z, &p.z, &p.y);
    x25519_divide(out, &p.x, &p.z);
}
