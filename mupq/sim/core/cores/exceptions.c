/* Exception entry and return, and the instructions that reach the special registers. Only the
 * core's own exceptions exist: no peripheral raises an interrupt. */
#include "machine.h"
#include "memory.h"

#define THUMB (1u << 24)
#define PADDED (1u << 9)
#define RETURN_TO_THREAD 8u
#define RETURN_ON_PSP 4u
#define RETURN_WITHOUT_FP 16u
#define THREAD_PRIORITY 256
#define FP_FRAME_BYTES 72

static const uint8_t stacked[7] = {0, 1, 2, 3, 12, R_LR, R_PC};

uint32_t read_apsr(const struct machine *m)
{
    const uint32_t *r = m->r;
    return r[R_N] << 31 | r[R_Z] << 30 | r[R_C] << 29 | r[R_V] << 28 | r[R_Q] << 27 | r[R_GE] << 16;
}

void write_apsr(struct machine *m, uint32_t value, bool flags, bool ge)
{
    for (unsigned n = 0; flags && n < 5; n++)
        m->r[R_N + n] = value >> (31 - n) & 1;
    if (ge)
        m->r[R_GE] = value >> 16 & 15;
}

static int priority(const struct machine *m, unsigned number)
{
    if (number <= EXC_HARD_FAULT)
        return (int)number - 4;
    return m->sys.shpr[number / 4 - 1] >> 8 * (number % 4) & 0xFF;
}

static unsigned most_urgent(const struct machine *m, uint32_t set)
{
    unsigned best = 0;
    for (; set; set &= set - 1)
        if (!best || priority(m, __builtin_ctz(set)) < priority(m, best))
            best = __builtin_ctz(set);
    return best;
}

unsigned most_urgent_pending(const struct machine *m)
{
    return most_urgent(m, m->sys.pending);
}

bool can_preempt(const struct machine *m, unsigned number, bool heed_primask)
{
    const struct system *s = &m->sys;
    int running = s->active ? priority(m, most_urgent(m, s->active)) : THREAD_PRIORITY;
    if (s->basepri && (int)s->basepri < running)
        running = (int)s->basepri;
    if (heed_primask && s->primask && running > 0)
        running = 0;
    if (s->faultmask && running > -1)
        running = -1;
    return priority(m, number) < running;
}

static void select_stack(struct machine *m, bool process)
{
    if (process != !!(m->sys.control & CONTROL_SPSEL)) {
        uint32_t sp = m->r[R_SP];
        m->r[R_SP] = m->sys.other_sp;
        m->sys.other_sp = sp;
        m->sys.control ^= CONTROL_SPSEL;
    }
}

/* A frame that cannot be stacked for HardFault is lost, as on the chip, and the handler runs. */
static void stack_word(struct machine *m, uint32_t address, uint32_t value)
{
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    bool fits = w->writable && (address & WINDOW_MASK) < w->size;
    if (fits || !(m->sys.active >> EXC_HARD_FAULT & 1))
        bus_write(m, address, 4, value);
    else
        m->sys.cfsr |= 1u << 12;
}

/* The FP registers are saved at once. The chip reserves the same space and fills it only if the
 * handler uses the FPU, so they cost no cycles here. */
void enter_exception(struct machine *m, unsigned number)
{
    struct system *s = &m->sys;
    bool with_fp = s->control & CONTROL_FPCA;
    uint32_t sp = m->r[R_SP], frame = (sp - 32 - (with_fp ? FP_FRAME_BYTES : 0)) & ~7u;
    uint32_t xpsr = read_apsr(m) | THUMB | s->exception | (sp & 4 ? PADDED : 0) |
                    (m->itstate & 3u) << 25 | (m->itstate & 0xFCu) << 8;
    s->pending &= ~(1u << number);
    s->active |= 1u << number;
    for (unsigned n = 0; n < 8; n++)
        stack_word(m, frame + 4 * n, n < 7 ? m->r[stacked[n]] : xpsr);
    for (unsigned n = 0; with_fp && n < 17; n++)
        stack_word(m, frame + 32 + 4 * n, m->r[n < 16 ? R_S0 + n : R_FPSCR]);
    m->r[R_SP] = frame;
    m->r[R_LR] = 0xFFFFFFE1 | (with_fp ? 0 : RETURN_WITHOUT_FP) |
                 (s->exception ? 0 : RETURN_TO_THREAD) |
                 (s->control & CONTROL_SPSEL ? RETURN_ON_PSP : 0);
    select_stack(m, false);
    s->control &= ~CONTROL_FPCA;
    s->exception = number;
    s->exclusive = s->asleep = m->resuming = false;
    m->itstate = 0;
    m->pipe = 0;
    m->cycles += m->chip->core->entry_cycles;
    uint32_t handler = bus_read(m, s->vtor + 4 * number, 4);
    if (!(handler & 1))
        fault(m, FAULT_STATE, handler, "exception %u has no handler", number);
    m->r[R_PC] = handler - 1;
}

static void leave_exception(struct machine *m, uint32_t code)
{
    struct system *s = &m->sys;
    unsigned mode = code & 15;
    bool with_fp = !(code & RETURN_WITHOUT_FP);
    if (code < 0xFFFFFFE0 || (mode != 1 && mode != 9 && mode != 13))
        fault(m, FAULT_RETURN, code, "0x%08x is not a way to return from an exception", code);
    s->active &= ~(1u << s->exception);
    s->faultmask = 0;
    select_stack(m, code & RETURN_ON_PSP);
    uint32_t frame = m->r[R_SP], xpsr = bus_read(m, frame + 28, 4);
    for (unsigned n = 0; n < 7; n++)
        m->r[stacked[n]] = bus_read(m, frame + 4 * n, 4);
    for (unsigned n = 0; with_fp && n < 17; n++)
        m->r[n < 16 ? R_S0 + n : R_FPSCR] = bus_read(m, frame + 32 + 4 * n, 4);
    m->r[R_PC] &= ~1u;
    m->r[R_SP] = frame + 32 + (with_fp ? FP_FRAME_BYTES : 0) + (xpsr & PADDED ? 4 : 0);
    write_apsr(m, xpsr, true, true);
    m->itstate = (xpsr >> 25 & 3) | (xpsr >> 8 & 0xFC);
    s->control = (s->control & ~CONTROL_FPCA) | (with_fp ? CONTROL_FPCA : 0);
    s->exception = xpsr & 15;
    s->exclusive = false;
    m->cycles += m->chip->core->return_cycles;
    m->attention = 0;
}

void branch_exchange(struct machine *m, uint32_t target)
{
    if (target >= 0xF0000000 && m->sys.exception)
        leave_exception(m, target);
    else if (target & 1)
        m->r[R_PC] = target - 1;
    else
        fault(m, FAULT_STATE, target, "jump to 0x%08x, an address without the Thumb bit", target);
}

enum { MSP = 8, PSP, PRIMASK = 16, BASEPRI, BASEPRI_MAX, FAULTMASK, CONTROL };

static uint32_t *special_register(struct machine *m, unsigned number)
{
    struct system *s = &m->sys;
    switch (number) {
    case MSP:
    case PSP: return (number == PSP) == !!(s->control & CONTROL_SPSEL) ? &m->r[R_SP] : &s->other_sp;
    case PRIMASK: return &s->primask;
    case BASEPRI:
    case BASEPRI_MAX: return &s->basepri;
    case FAULTMASK: return &s->faultmask;
    case CONTROL: return &s->control;
    default: fault(m, FAULT_UNDEFINED, m->current->address, "undefined instruction");
    }
}

static uint32_t read_special(struct machine *m, unsigned number)
{
    if (number < MSP)
        return (number & 4 ? 0 : read_apsr(m)) | (number & 1 ? m->sys.exception : 0);
    return *special_register(m, number);
}

static void write_special(struct machine *m, const struct insn *i, uint32_t value)
{
    if (i->imm < MSP) {
        if (!(i->imm & 4))
            write_apsr(m, value, i->variant & 2, i->variant & 1);
        return;
    }
    uint32_t *place = special_register(m, i->imm), level = value & m->chip->core->priority_mask;
    switch (i->imm) {
    case MSP:
    case PSP: *place = value & ~3u; break;
    case BASEPRI: *place = level; break;
    case BASEPRI_MAX: *place = level && (!*place || level < *place) ? level : *place; break;
    case CONTROL:
        if (!m->sys.exception)
            select_stack(m, value & CONTROL_SPSEL);
        *place = (*place & CONTROL_SPSEL) | (value & 5);
        break;
    default: *place = value & 1;
    }
    m->attention = 0;
}

void execute_system(struct machine *m, const struct insn *i)
{
    struct system *s = &m->sys;
    switch (i->op) {
    case OP_MRS: m->r[i->rd] = read_special(m, i->imm); break;
    case OP_MSR: write_special(m, i, m->r[i->rn]); break;
    case OP_CPS:
        s->primask = i->imm & 2 ? i->imm >> 4 : s->primask;
        s->faultmask = i->imm & 1 ? i->imm >> 4 : s->faultmask;
        m->attention = 0;
        break;
    case OP_SVC:
        if (!can_preempt(m, EXC_SVCALL, true))
            fault(m, FAULT_STATE, i->address, "SVC at a priority that cannot take it");
        s->pending |= 1u << EXC_SVCALL;
        m->attention = 0;
        break;
    case OP_WAIT:
        s->asleep = true;
        m->attention = 0;
        break;
    case OP_CLREX: s->exclusive = false; break;
    case OP_BARRIER:
    case OP_ISB: break;
    case OP_BKPT: fault(m, FAULT_BREAKPOINT, i->address, "breakpoint with no debugger");
    default: fault(m, FAULT_UNDEFINED, i->address, "undefined instruction");
    }
}
