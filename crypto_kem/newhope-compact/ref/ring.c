/* The transform evaluates each row, as a polynomial in Y = X^ROWS, at 128 roots.
 *
 * The modulus factors down a binary tree. Node 1 is the modulus itself, and node k has the children
 * 2k and 2k + 1. Every other node k is Y^length - roots[k], so leaf 128 + i belongs to column i.
 * inverse_gaps[k] is 1 / (roots[2k] - roots[2k + 1]). */
#include "newhope_ref.h"
#include "params.h"
#include "ref_roots.inc"

#define Q NEWHOPE_Q
#define ROWS NEWHOPE_ROWS

void poly_forward(poly *a)
{
    for (uint16_t *row = a->c; row < a->c + NEWHOPE_N; row += 128) {
        for (unsigned length = 64, node = 1; length > 0; length /= 2) {
            for (uint16_t *x = row; x < row + 128; x += 2 * length, node++) {
                for (unsigned i = 0; i < length; i++) {
                    uint32_t low = x[i], high = x[length + i];
                    x[i] = residue(low + high * roots[2 * node]);
                    x[length + i] = residue(low + high * roots[2 * node + 1]);
                }
            }
        }
    }
}

void poly_inverse(poly *a)
{
    for (uint16_t *row = a->c; row < a->c + NEWHOPE_N; row += 128) {
        for (unsigned length = 1, first = 64; length < 128; length *= 2, first /= 2) {
            unsigned node = first;
            for (uint16_t *x = row; x < row + 128; x += 2 * length, node++) {
                for (unsigned i = 0; i < length; i++) {
                    uint32_t left = x[i], right = x[length + i];
                    uint32_t high = residue((left + Q - right) * inverse_gaps[node]);
                    x[i] = residue(left + (Q - high) * roots[2 * node]);
                    x[length + i] = (uint16_t)high;
                }
            }
        }
    }
}

/* Column i is a polynomial modulo X^ROWS - roots[128 + i]. */
void poly_multiply(poly *a, const poly *b)
{
    uint32_t product[2 * ROWS];
    for (unsigned i = 0; i < 128; i++) {
        for (unsigned j = 0; j < 2 * ROWS; j++)
            product[j] = 0;
        for (unsigned j = 0; j < ROWS; j++)
            for (unsigned k = 0; k < ROWS; k++)
                product[j + k] += (uint32_t)a->c[128 * j + i] * b->c[128 * k + i];
        for (unsigned j = 0; j < ROWS; j++) {
            uint32_t wrapped = residue(product[ROWS + j]);
            a->c[128 * j + i] = residue(product[j] + wrapped * roots[128 + i]);
        }
    }
}
