/* The core's memory-mapped registers: SysTick, the system control block and the cycle counter. */
#include "machine.h"

#define TICK_ENABLE 1u
#define TICK_INTERRUPT 2u
#define TICK_CORE_CLOCK 4u
#define TICK_COUNTED (1u << 16)
#define DEMCR_TRCENA (1u << 24)
#define DWT_CYCCNTENA 1u

/* SysTick counts down, flags the step from 1 to 0, and reloads on the step after. */
uint64_t update_systick(struct machine *m, uint64_t time)
{
    struct system *s = &m->sys;
    if (!(s->tick_csr & TICK_ENABLE) || (!s->tick_value && !s->tick_reload)) {
        s->tick_time = time;
        return NEVER;
    }
    unsigned divider = s->tick_csr & TICK_CORE_CLOCK ? 1 : 8;
    uint64_t ticks = (time - s->tick_time) / divider, period = s->tick_reload + 1;
    uint64_t to_zero = s->tick_value ? s->tick_value : period;
    s->tick_time += ticks * divider;
    if (ticks >= to_zero) {
        s->tick_csr |= TICK_COUNTED;
        if (s->tick_csr & TICK_INTERRUPT) {
            s->pending |= 1u << EXC_SYSTICK;
            m->attention = 0;
        }
        to_zero = period - (ticks - to_zero) % period;
        s->tick_value = to_zero % period;
    } else if (ticks) {
        s->tick_value = to_zero -= ticks;
    }
    return s->tick_csr & TICK_INTERRUPT ? s->tick_time + to_zero * divider : NEVER;
}

static uint32_t systick_read(struct machine *m, uint32_t offset)
{
    struct system *s = &m->sys;
    update_systick(m, now(m));
    uint32_t csr = s->tick_csr;
    if (offset == 0)
        s->tick_csr &= ~TICK_COUNTED;
    return offset == 0 ? csr : offset == 4 ? s->tick_reload : offset == 8 ? s->tick_value : 0;
}

static void systick_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct system *s = &m->sys;
    update_systick(m, now(m));
    if (offset == 0) {
        s->tick_csr = (s->tick_csr & TICK_COUNTED) | (value & 7);
    } else if (offset == 4) {
        s->tick_reload = value & 0xFFFFFF;
    } else if (offset == 8) {
        s->tick_value = 0;
        s->tick_csr &= ~TICK_COUNTED;
    }
    m->attention = 0;
}

enum { CPUID = 0, ICSR = 4, VTOR = 8, AIRCR = 0xC, CCR = 0x14, CFSR = 0x28, HFSR = 0x2C };

static uint32_t *scb_register(struct machine *m, uint32_t offset)
{
    struct system *s = &m->sys;
    switch (offset) {
    case VTOR: return &s->vtor;
    case 0x10: return &s->scr;
    case CCR: return &s->ccr;
    case 0x18 ... 0x20: return &s->shpr[(offset - 0x18) / 4];
    case 0x24: return &s->shcsr;
    case CFSR: return &s->cfsr;
    case HFSR: return &s->hfsr;
    case 0x34: return &s->mmfar;
    case 0x38: return &s->bfar;
    case 0x88: return &s->cpacr;
    case 0xFC: return &s->demcr;
    case 0x234: return &s->fpccr;
    default: no_such_register(m, "the system control block", offset);
    }
}

static uint32_t scb_read(struct machine *m, uint32_t offset)
{
    const struct system *s = &m->sys;
    switch (offset) {
    case CPUID: return m->chip->core->cpuid;
    case ICSR:
        update_systick(m, now(m));
        return s->exception | most_urgent_pending(m) << 12 | (s->pending >> EXC_SYSTICK & 1) << 26 |
               (s->pending >> EXC_PENDSV & 1) << 28;
    case AIRCR: return 0xFA050000 | s->aircr;
    case 0x90: return 0; /* MPU_TYPE: no regions */
    default: return *scb_register(m, offset);
    }
}

static bool counting(const struct system *s)
{
    return (s->demcr & DEMCR_TRCENA) && (s->dwt_ctrl & DWT_CYCCNTENA);
}

/* Writes a register that may start or stop the cycle counter. */
static void switch_counter(struct machine *m, uint32_t *place, uint32_t value)
{
    struct system *s = &m->sys;
    uint32_t time = (uint32_t)now(m), count = s->cyccnt + (counting(s) ? time : 0);
    *place = value;
    s->cyccnt = count - (counting(s) ? time : 0);
}

static void scb_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct system *s = &m->sys;
    switch (offset) {
    case CPUID: break;
    case ICSR:
        update_systick(m, now(m));
        s->pending |= (value >> 26 & 1) << EXC_SYSTICK | (value >> 28 & 1) << EXC_PENDSV;
        s->pending &= ~((value >> 25 & 1) << EXC_SYSTICK | (value >> 27 & 1) << EXC_PENDSV);
        break;
    case AIRCR:
        if (value >> 16 == 0x05FA) {
            s->aircr = value & 0x700;
            s->reset_requested = value & 4;
        }
        break;
    case 0x18 ... 0x20:
        *scb_register(m, offset) = value & m->chip->core->priority_mask * 0x01010101u;
        break;
    case CFSR:
    case HFSR: *scb_register(m, offset) &= ~value; break;
    case 0xFC: switch_counter(m, &s->demcr, value); break;
    default: *scb_register(m, offset) = value;
    }
    m->attention = 0;
}

static uint32_t dwt_read(struct machine *m, uint32_t offset)
{
    const struct system *s = &m->sys;
    if (offset == 0)
        return 0x40000000 | s->dwt_ctrl;
    return s->cyccnt + (counting(s) ? (uint32_t)now(m) : 0);
}

static void dwt_write(struct machine *m, uint32_t offset, uint32_t value)
{
    struct system *s = &m->sys;
    if (!(s->demcr & DEMCR_TRCENA))
        return;
    if (offset == 0)
        switch_counter(m, &s->dwt_ctrl, value & DWT_CYCCNTENA);
    else
        s->cyccnt = value - (counting(s) ? (uint32_t)now(m) : 0);
}

const struct device system_devices[] = {
    {"SysTick", 0xE000E010, 0x10, systick_read, systick_write, UNGATED},
    {"SCB", 0xE000ED00, 0x300, scb_read, scb_write, UNGATED},
    {"DWT", 0xE0001000, 8, dwt_read, dwt_write, UNGATED},
    {0},
};
