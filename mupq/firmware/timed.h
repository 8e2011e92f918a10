/* For a main that times calls of its own, as speed.c times the operations. */
#ifndef PQCORTEX_TIMED_H
#define PQCORTEX_TIMED_H

#include "run.h"

/* Send the cycles of a call that must succeed. */
#define TIMED(name, call)                                                                          \
    do {                                                                                           \
        uint64_t start_ = hal_get_time();                                                          \
        int status_ = (call);                                                                      \
        uint64_t cycles_ = hal_get_time() - start_;                                                \
        run_require(name, status_);                                                                \
        send_figure(name, "cycles", cycles_);                                                      \
    } while (0)

#endif
