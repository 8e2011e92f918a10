/* Z_q[X]/(X^n + 1). Entry j of a transformed polynomial is its value at gamma^(2j + 1). */
#include "newhope_ref.h"
#include "params.h"

#define N NEWHOPE_N
#define Q NEWHOPE_Q

/* The exponent is public. */
static uint32_t gamma_to(unsigned exponent)
{
    uint32_t power = 1;
    for (uint32_t square = NEWHOPE_GAMMA; exponent; exponent >>= 1) {
        if (exponent & 1)
            power = residue(power * square);
        square = residue(square * square);
    }
    return power;
}

/* Entry i of the input is the coefficient of X^rev(i), so decimation in time needs no reordering.
 */
void poly_forward(poly *a)
{
    for (unsigned d = 1, exponent = N / 2; d < N; d *= 2, exponent /= 2) {
        uint32_t twiddle = gamma_to(exponent), step = gamma_to(2 * exponent);
        for (unsigned j = 0; j < d; j++, twiddle = residue(twiddle * step)) {
            for (unsigned i = j; i < N; i += 2 * d) {
                uint32_t x = a->c[i], y = residue(twiddle * a->c[i + d]);
                a->c[i] = residue(x + y);
                a->c[i + d] = residue(x + Q - y);
            }
        }
    }
}

static unsigned reverse_bits(unsigned i)
{
    unsigned reversed = 0;
    for (unsigned bit = 1; bit < N; bit *= 2, i /= 2)
        reversed = 2 * reversed + i % 2;
    return reversed;
}

/* Undo poly_forward, and then put the coefficient of X^i in entry i. */
void poly_inverse(poly *a)
{
    for (unsigned d = N / 2, exponent = 1; d > 0; d /= 2, exponent *= 2) {
        uint32_t twiddle = gamma_to(2 * N - exponent), step = gamma_to(2 * N - 2 * exponent);
        for (unsigned j = 0; j < d; j++, twiddle = residue(twiddle * step)) {
            for (unsigned i = j; i < N; i += 2 * d) {
                uint32_t x = a->c[i], y = a->c[i + d];
                a->c[i] = residue(x + y);
                a->c[i + d] = residue((x + Q - y) * twiddle);
            }
        }
    }

    const uint32_t one_nth = Q - (Q - 1) / N;
    for (unsigned i = 0; i < N; i++) {
        unsigned j = reverse_bits(i);
        if (i <= j) {
            uint32_t x = a->c[i], y = a->c[j];
            a->c[i] = residue(y * one_nth);
            a->c[j] = residue(x * one_nth);
        }
    }
}

void poly_multiply(poly *a, const poly *b)
{
    for (unsigned i = 0; i < N; i++)
        a->c[i] = residue((uint32_t)a->c[i] * b->c[i]);
}
