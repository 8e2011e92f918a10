/* What a core has beside its instructions: special registers, exceptions and timers. */
#ifndef SIM_SYSTEM_H
#define SIM_SYSTEM_H

#include "chips/chip.h"

/* The core's own registers beyond machine.r, all zero at reset. */
struct system {
    uint32_t other_sp; /* the stack pointer that is not in use */
    uint32_t primask, faultmask, basepri, control;
    uint32_t exception;       /* IPSR */
    uint32_t active, pending; /* sets of exception numbers */
    uint32_t vtor, aircr, scr, ccr, shpr[3], shcsr, cfsr, hfsr, mmfar, bfar;
    uint32_t cpacr, fpccr, demcr, dwt_ctrl;
    uint32_t tick_csr, tick_reload, tick_value; /* tick_value held at cycle tick_time */
    uint64_t tick_time;
    uint32_t cyccnt; /* the count if stopped; else the count less machine.cycles */
    bool exclusive, asleep, reset_requested;
};

#define CONTROL_SPSEL 2u
#define CONTROL_FPCA 4u
#define CCR_UNALIGN_TRP 8u
#define CCR_DIV_0_TRP 16u
enum { EXC_HARD_FAULT = 3, EXC_SVCALL = 11, EXC_PENDSV = 14, EXC_SYSTICK = 15 };

/* exceptions.c */
void execute_system(struct machine *m, const struct insn *i);
void branch_exchange(struct machine *m, uint32_t target);
void enter_exception(struct machine *m, unsigned number);
bool can_preempt(const struct machine *m, unsigned number, bool heed_primask);
unsigned most_urgent_pending(const struct machine *m);
uint32_t read_apsr(const struct machine *m);
void write_apsr(struct machine *m, uint32_t value, bool flags, bool ge);

/* system.c */
extern const struct device system_devices[];
uint64_t update_systick(struct machine *m, uint64_t time); /* gives its next interrupt, or NEVER */

#endif
