/* A scheme as the measuring mains see it: its operations, run in order on shared buffers. */
#ifndef PQCORTEX_OPERATIONS_H
#define PQCORTEX_OPERATIONS_H

#include <stddef.h>

struct operation {
    const char *name;      /* as in "keypair cycles:" */
    const char *function;  /* as in api.h */
    void (*prepare)(void); /* work that is not measured; may be null */
    int (*run)(void);
};

/* Ends with an entry that has no name. */
extern const struct operation mupq_operations[];

/* The length of the message that a signature scheme is measured on. Measuring mains define it. */
extern const size_t measured_message_bytes __attribute__((weak));

/* After the last: a line that says whether their results agree. */
const char *operations_verdict(void);

#endif
