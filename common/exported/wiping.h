/* Schemes wipe once, after all their hashing. A user's own call has to do it for itself. */
#ifndef PQCORTEX_WIPING_H
#define PQCORTEX_WIPING_H

#include "exported.h"
#include "scrub.h"

#define WIPING_LIST(...) __VA_ARGS__

/* Define exported_NAME, for a function that takes up to `stack` bytes. */
#define WIPING(name, stack, parameters, arguments)                                                 \
    static SCRUB_WORKER int work_##name(WIPING_LIST parameters, scrub_mark *deepest)               \
    {                                                                                              \
        scrub_reach(deepest, stack);                                                               \
        name arguments;                                                                            \
        return 0;                                                                                  \
    }                                                                                              \
    void exported_##name parameters                                                                \
    {                                                                                              \
        SCRUBBED(work_##name, WIPING_LIST arguments);                                              \
    }

#endif
