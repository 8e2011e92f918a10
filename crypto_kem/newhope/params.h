/* The parameters of one set. The manifest defines those that newhope_layout.h names. */
#ifndef NEWHOPE_PARAMS_H
#define NEWHOPE_PARAMS_H

/* A root of unity of order 2n. */
#if NEWHOPE_N == 512
#define NEWHOPE_GAMMA 10968
#elif NEWHOPE_N == 1024
#define NEWHOPE_GAMMA 7
#else
#error "NEWHOPE_N must be 512 or 1024"
#endif

#include "newhope_layout.h"

#endif
