/* A fault becomes one line, `fault cfsr=… sp=… pc=… lr=… bfar=…`, which the host explains.
 * Nothing here reads static data, which an overflowing stack may have destroyed. */
#include "cortex.h"

void fault_report(uint32_t sp, uint32_t pc, uint32_t lr);
void _exit(int status);

static void send_field(const char *label, uint32_t value)
{
    while (*label)
        output_send((uint8_t)*label++);
    for (int shift = 28; shift >= 0; shift -= 4)
        output_send((uint8_t)"0123456789abcdef"[value >> shift & 15]);
}

__attribute__((used)) void fault_report(uint32_t sp, uint32_t pc, uint32_t lr)
{
#if __ARM_ARCH >= 7
    uint32_t status = SCB_CFSR, address = SCB_BFAR;
#else
    uint32_t status = 0, address = 0; /* ARMv6-M does not record why */
#endif
    send_field("\nfault cfsr=", status);
    send_field(" sp=", sp);
    send_field(" pc=", pc);
    send_field(" lr=", lr);
    send_field(" bfar=", address);
    output_send('\n');
    hal_halt();
}

/* Where newlib's exit, abort and assert end. Its own version spins in silence;
 * ours faults, so that the host hears of it. */
__attribute__((used)) void _exit(int status)
{
    (void)status;
    __builtin_trap();
}
