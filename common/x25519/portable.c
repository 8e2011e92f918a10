/* X25519 as RFC 7748 has it, for any core. Limbs have 16 bits, so that no product needs a long
 * multiplication, whose time depends on its operands on the Cortex-M3. */
#include "ct.h"
#include "x25519_curve.h"

#define LIMBS 16
#define HELPERS_STACK (2 * sizeof(element) + 96)

/* Any number below 2^256 stands for its residue modulo p = 2^255 - 19. */
typedef struct {
    uint16_t limb[LIMBS];
} element;

/* r += small, for a sum below 2^256. */
static void add_small(element *r, uint32_t small)
{
    for (unsigned i = 0; i < LIMBS; i++) {
        small += r->limb[i];
        r->limb[i] = (uint16_t)small;
        small >>= 16;
    }
}

/* r += 2^256 carry, for a carry below 2^24. As 2^255 = 19, the result is below 2^255 + 2^30. */
static void fold(element *r, uint32_t carry)
{
    uint32_t above = 2 * carry + (r->limb[LIMBS - 1] >> 15);
    r->limb[LIMBS - 1] &= 0x7FFF;
    add_small(r, 19 * above);
}

/* r = a + factor b, for a factor below 2^16. */
static void add_multiple(element *r, const element *a, uint32_t factor, const element *b)
{
    uint32_t carry = 0;
    for (unsigned i = 0; i < LIMBS; i++) {
        carry += a->limb[i] + factor * b->limb[i];
        r->limb[i] = (uint16_t)carry;
        carry >>= 16;
    }
    fold(r, carry);
}

/* r = a + 4p - b, with 4p spread so that each of its limbs exceeds any of b. */
static void subtract(element *r, const element *a, const element *b)
{
    uint32_t carry = 0;
    for (unsigned i = 0; i < LIMBS; i++) {
        carry += a->limb[i] + (i ? 0x1FFFEu : 0x20000u - 76) - b->limb[i];
        r->limb[i] = (uint16_t)carry;
        carry >>= 16;
    }
    fold(r, carry);
}

static void multiply(element *r, const element *a, const element *b)
{
    union {
        uint16_t limb[2 * LIMBS];
        element half[2];
    } product = {{0}};
    for (unsigned i = 0; i < LIMBS; i++) {
        uint32_t carry = 0, factor = a->limb[i];
        for (unsigned j = 0; j < LIMBS; j++) {
            carry += product.limb[i + j] + factor * b->limb[j];
            product.limb[i + j] = (uint16_t)carry;
            carry >>= 16;
        }
        product.limb[i + LIMBS] = (uint16_t)carry;
    }
    add_multiple(r, &product.half[0], 38, &product.half[1]);
}

static void swap_if(element *a, element *b, uint32_t bit)
{
    uint32_t mask = ct_barrier(0u - bit);
    for (unsigned i = 0; i < LIMBS; i++) {
        uint16_t difference = (a->limb[i] ^ b->limb[i]) & mask;
        a->limb[i] ^= difference;
        b->limb[i] ^= difference;
    }
}

/* r = a^(p - 2). That exponent has every bit below 255 but bits 2 and 4. */
static void invert(element *r, const element *a)
{
    *r = *a;
    for (int bit = 253; bit >= 0; bit--) {
        multiply(r, r, r);
        if (bit != 2 && bit != 4)
            multiply(r, r, a);
    }
}

void x25519_times(uint8_t *out, const uint8_t *k, const uint8_t *u, scrub_mark *deepest)
{
    scrub_reach(deepest, HELPERS_STACK);
    static const element a24 = {{121665 & 0xFFFF, 121665 >> 16}};
    element x1, x2 = {{1}}, z2 = {{0}}, x3, z3 = {{1}}, a, b, c, d;
    for (unsigned i = 0; i < LIMBS; i++)
        x1.limb[i] = (uint16_t)(u[2 * i] | u[2 * i + 1] << 8);
    x3 = x1;

    for (int t = 254; t >= 0; t--) {
        uint32_t bit = k[t / 8] >> t % 8 & 1;
        swap_if(&x2, &x3, bit);
        swap_if(&z2, &z3, bit);

        add_multiple(&a, &x2, 1, &z2);
        subtract(&b, &x2, &z2);
        add_multiple(&c, &x3, 1, &z3);
        subtract(&d, &x3, &z3);
        multiply(&d, &d, &a);
        multiply(&c, &c, &b);
        add_multiple(&x3, &d, 1, &c);
        multiply(&x3, &x3, &x3);
        subtract(&z3, &d, &c);
        multiply(&z3, &z3, &z3);
        multiply(&z3, &z3, &x1);

        multiply(&a, &a, &a);
        multiply(&b, &b, &b);
        multiply(&x2, &a, &b);
        subtract(&b, &a, &b);
        multiply(&z2, &b, &a24);
        add_multiple(&z2, &z2, 1, &a);
        multiply(&z2, &z2, &b);

        swap_if(&x2, &x3, bit);
        swap_if(&z2, &z3, bit);
    }
    invert(&a, &z2);
    multiply(&a, &a, &x2);

    /* The product is below 2p. It is p or more if adding 19 sets bit 255. */
    b = a;
    add_small(&b, 19);
    swap_if(&a, &b, b.limb[LIMBS - 1] >> 15);
    a.limb[LIMBS - 1] &= 0x7FFF;
    for (unsigned i = 0; i < 2 * LIMBS; i++)
        out[i] = (uint8_t)(a.limb[i / 2] >> 8 * (i % 2));
}

void x25519_times_base(uint8_t *out, const uint8_t *k, scrub_mark *deepest)
{
    static const uint8_t nine[2 * LIMBS] = {9};
    x25519_times(out, k, nine, deepest);
}
