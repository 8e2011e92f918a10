/* The parameters of one set. The manifest defines those that newhope_layout.h names.
 *
 * A polynomial is NEWHOPE_ROWS rows of 128 entries, and entry i of row j is the coefficient of
 * X^(ROWS i + j). The ring's modulus is X^n + 1, or for n = 768, X^768 - X^384 + 1. */
#ifndef NEWHOPE_COMPACT_PARAMS_H
#define NEWHOPE_COMPACT_PARAMS_H

#define NEWHOPE_ROWS (NEWHOPE_N / 128)

#include "newhope_layout.h"

#endif
