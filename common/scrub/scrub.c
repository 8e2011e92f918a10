/* For the host. C cannot name registers, or the few words at the top of these frames. */
#include "scrub.h"
#include "ct.h"

__attribute__((noinline)) scrub_mark scrub_here(void)
{
    return (scrub_mark)__builtin_frame_address(0);
}

__attribute__((noinline)) void scrub_stack(size_t n)
{
    uint32_t below[n / 4 + 1];
    ct_wipe(below, sizeof below);
}

int scrub_finish(int status, scrub_mark deepest)
{
    scrub_mark here = scrub_here();
    scrub_stack(deepest < here ? here - deepest : 0);
    return status;
}
