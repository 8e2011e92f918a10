/* For a kind's binding.c and buffers.c, the only firmware that is compiled for each scheme.
 * They see a scheme's api.h, so all that they name has a prefix that it will not use. */
#ifndef PQCORTEX_BINDING_H
#define PQCORTEX_BINDING_H

#include <stddef.h>
#include <stdint.h>

/* Some submissions have NIST's names in another header, such as kem.h. */
#ifdef MUPQ_API_HEADER
#include MUPQ_API_HEADER
#else
#include "api.h"
#endif

/* PQClean puts a prefix on each name in api.h; the build passes it as MUPQ_NAMESPACE. */
#define MUPQ_API_JOIN(prefix, name) prefix##name
#define MUPQ_API_EXPAND(prefix, name) MUPQ_API_JOIN(prefix, name)
#define MUPQ_API(name) MUPQ_API_EXPAND(MUPQ_NAMESPACE, name)

/* Link-time optimisation must not fold a scheme's frame into the main that measures it. */
#define MUPQ_ENTRY __attribute__((noinline, used))

#endif
