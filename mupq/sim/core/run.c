/* The two run loops. The fast one runs whole blocks and remembers their cycles. The slow one times
 * single instructions, for the profiler and whenever a deadline is near. Both give the same counts,
 * since they feed the same instructions and events to the same timing function. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "isa/execute.h"
#include "machine.h"
#include "memory.h"
#include "observers/observer.h"

static unsigned event_of(const struct insn *i, uint64_t trace)
{
    return i->slot == NO_SLOT ? EVENT_DONE : (trace >> i->slot) & ((1 << EVENT_BITS) - 1);
}

/* Times one instruction that has run. */
static inline void pay(struct machine *m, const struct insn *i, struct cost *cost)
{
    m->chip->core->time(&m->pipe, i, event_of(i, m->trace), cost);
    if (m->flash.wait_states)
        flash_time(&m->flash, i, !m->windows[i->address >> WINDOW_SHIFT]->writable, m->cycles,
                   cost);
    m->cycles += cost->cycles;
    m->instructions++;
}

static void pay_until(struct machine *m, const struct insn *end)
{
    for (; m->unpaid && m->unpaid < end; m->unpaid++)
        pay(m, m->unpaid, &(struct cost){0});
}

uint64_t now(struct machine *m)
{
    pay_until(m, m->current);
    return m->cycles;
}

void fault(struct machine *m, enum fault kind, uint32_t address, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m->fault_text, sizeof m->fault_text, format, arguments);
    va_end(arguments);
    m->fault = kind;
    m->fault_address = address;
    if (m->unpaid) { /* stand before the instruction that failed */
        now(m);
        m->r[R_PC] = m->current->address;
        m->itstate = m->current->itstate;
        m->unpaid = NULL;
    }
    /* A bad jump or stack pointer shows only afterwards: blame the instruction that made it. */
    bool late = (kind == FAULT_FETCH || kind == FAULT_STACK) && m->current;
    m->fault_pc = late ? m->current->address : m->r[R_PC];
    longjmp(m->escape, 1);
}

void *allocate(struct machine *m, size_t size)
{
    void *memory = calloc(1, size);
    if (!memory)
        fault(m, FAULT_HOST, 0, "the simulator ran out of memory");
    return memory;
}

void attach(struct machine *m, struct observer *observer)
{
    observer->next = m->observers;
    m->observers = observer;
}

void sim_detach(struct machine *m, struct observer *observer)
{
    for (struct observer **link = &m->observers; *link; link = &(*link)->next) {
        if (*link == observer) {
            *link = observer->next;
            if (observer->destroy)
                observer->destroy(observer);
            free(observer);
            return;
        }
    }
}

/* The block at PC, or NULL if the run stops here. */
static inline struct block *next_block(struct machine *m)
{
    uint32_t pc = m->r[R_PC], offset = pc & WINDOW_MASK;
    const struct window *w = m->windows[pc >> WINDOW_SHIFT];
    struct block *b = w->blocks && offset < w->size ? w->blocks[offset / 2] : NULL;
    if (!b || b->itstate != m->itstate ||
        (b->source && memcmp(b->source, w->bytes + offset, b->end - pc))) {
        if (pc == RETURN_ADDRESS) {
            m->stop = STOP_RETURNED;
            return NULL;
        }
        b = decode_block(m, pc);
    }
    if (b->is_breakpoint && !m->resuming) {
        m->stop = STOP_BREAK;
        return NULL;
    }
    m->resuming = false;
    return b;
}

static inline void watch_stack(struct machine *m)
{
    uint32_t sp = m->r[R_SP];
    if (sp >= m->lowest_sp || (m->sys.control & CONTROL_SPSEL))
        return;
    if (sp < m->stack_limit && !m->take_faults)
        fault(m, FAULT_STACK, sp, "stack overflow: SP is %u bytes below the stack's limit",
              m->stack_limit - sp);
    m->lowest_sp = sp;
}

static inline const struct memo *recall(struct machine *m, struct block *b)
{
    for (const struct memo *memo = b->memos; memo < b->memos + MEMO_WAYS; memo++)
        if (memo->trace == m->trace && memo->before == m->pipe)
            return memo;
    unsigned way = b->victim++ % MEMO_WAYS;
    struct memo *memo = &b->memos[way];
    struct cost cost = {0};
    memo->trace = m->trace;
    memo->before = memo->after = m->pipe;
    for (unsigned n = 0; n < b->count; n++) {
        b->starts[way][n] = cost.cycles;
        m->chip->core->time(&memo->after, &b->insns[n], event_of(&b->insns[n], m->trace), &cost);
    }
    memo->cycles = cost.cycles;
    return memo;
}

/* What the flash adds to a block's remembered cycles. */
static unsigned flash_cycles(struct machine *m, const struct block *b, const struct memo *memo)
{
    const uint16_t *starts = b->starts[memo - b->memos];
    struct cost added = {0};
    for (unsigned n = 0; n < b->count; n++)
        flash_time(&m->flash, &b->insns[n], !b->source, m->cycles + starts[n] + added.cycles,
                   &added);
    return added.cycles;
}

/* Tells the observers what the instruction is about to do. */
static inline struct step announce(struct machine *m, const struct insn *i)
{
    struct step step = {
        .insn = i,
        .executes = i->entry != OP_CONDITIONAL || condition_holds(m->r, i->cond),
        .address = i->bytes ? access_address(m->r, i) : 0,
    };
    m->current = i;
    for (struct observer *o = m->observers; o; o = o->next)
        if (o->before)
            o->before(o, m, &step);
    return step;
}

static inline void run_block(struct machine *m, struct block *b)
{
    m->r[R_PC] = b->end;
    m->itstate = b->end_itstate;
    m->trace = 0;
    m->unpaid = b->insns;
    if (m->observers) {
        for (const struct insn *i = b->insns; i < b->insns + b->count; i++) {
            announce(m, i);
            execute(m, i, i + 1);
            m->last_event = event_of(i, m->trace);
        }
    } else {
        execute(m, b->insns, b->insns + b->count);
    }
    if (__builtin_expect(m->unpaid == b->insns, 1)) {
        const struct memo *memo = recall(m, b);
        m->cycles += memo->cycles + (m->flash.wait_states ? flash_cycles(m, b, memo) : 0);
        m->pipe = memo->after;
        m->instructions += b->count;
    } else { /* something asked for the time on the way */
        pay_until(m, b->insns + b->count);
    }
    m->current = &b->insns[b->count - 1];
    m->unpaid = NULL;
    watch_stack(m);
}

static bool fpu_enabled(const struct machine *m)
{
    return (m->sys.cpacr >> 20 & 5) == 5;
}

static void run_instruction(struct machine *m, const struct insn *i, uint8_t next_itstate)
{
    m->unpaid = i;
    m->trace = 0;
    struct step step = announce(m, i);
    if (i->uses_fpu && step.executes) {
        if (!fpu_enabled(m))
            fault(m, FAULT_FPU_OFF, i->address,
                  "floating-point instruction before CPACR allows it");
        m->sys.control |= CONTROL_FPCA;
    }
    m->r[R_PC] = i->address + i->size;
    m->itstate = next_itstate;
    execute(m, i, i + 1);
    m->last_event = event_of(i, m->trace);
    pay(m, i, &step.cost);
    m->unpaid = NULL;
    for (struct observer *o = m->observers; o; o = o->next)
        if (o->after)
            o->after(o, m, &step);
}

static void step_through(struct machine *m, const struct block *b)
{
    const struct insn *i = b->insns, *last = i + b->count - 1;
    do
        run_instruction(m, i, i == last ? b->end_itstate : i[1].itstate);
    while (i++ != last && m->cycles < m->attention);
    watch_stack(m);
}

static void run_until_attention(struct machine *m)
{
    bool needs_costs = false;
    for (const struct observer *o = m->observers; o; o = o->next)
        needs_costs |= o->after != NULL;
    while (m->cycles < m->attention) {
        struct block *b = next_block(m);
        if (!b)
            return;
        bool fpu_ready = !b->uses_fpu || ((m->sys.control & CONTROL_FPCA) && fpu_enabled(m));
        if (needs_costs || !fpu_ready || m->cycles + BLOCK_MAX_CYCLES > m->attention)
            step_through(m, b);
        else
            run_block(m, b);
    }
}

/* Serves resets, interrupts and sleep, and sets the time of the next visit. */
static void attend(struct machine *m, uint64_t deadline)
{
    if (m->sys.reset_requested)
        sim_reset(m);
    uint64_t tick = update_systick(m, m->cycles);
    unsigned pending = most_urgent_pending(m);
    m->attention = tick < deadline ? tick : deadline;
    if (pending && can_preempt(m, pending, false))
        m->sys.asleep = false;
    if (m->sys.asleep && (tick == NEVER || !can_preempt(m, EXC_SYSTICK, false)))
        m->stop = STOP_HALTED;
    else if (m->cycles >= deadline)
        m->stop = STOP_BUDGET;
    else if (m->sys.asleep)
        m->cycles = m->attention;
    else if (pending && can_preempt(m, pending, true))
        enter_exception(m, pending);
}

/* Escalates the fault to HardFault as the chip would, if that is wanted and possible. */
static bool take_fault(struct machine *m)
{
    /* The bits that the chip sets in CFSR. With none, it would not notice, and the run stops. */
    static const uint32_t statuses[FAULT_HOST + 1] = {
        [FAULT_UNDEFINED] = 1u << 16, [FAULT_STATE] = 1u << 17,         [FAULT_RETURN] = 1u << 18,
        [FAULT_FPU_OFF] = 1u << 19,   [FAULT_UNALIGNED] = 1u << 24,     [FAULT_DIVIDE] = 1u << 25,
        [FAULT_FETCH] = 1u << 8,      [FAULT_BUS] = 1u << 9 | 1u << 15,
    };
    if (!m->take_faults || !statuses[m->fault] || !can_preempt(m, EXC_HARD_FAULT, true))
        return false;
    m->sys.cfsr |= statuses[m->fault];
    m->sys.hfsr |= 1u << 30;
    if (m->fault == FAULT_BUS)
        m->sys.bfar = m->fault_address;
    m->sys.pending |= 1u << EXC_HARD_FAULT;
    return true;
}

API enum stop sim_run(struct machine *m, uint64_t deadline)
{
    m->stop = 0;
    if (setjmp(m->escape) && !take_fault(m))
        m->stop = STOP_FAULT;
    while (!m->stop) {
        attend(m, deadline);
        if (!m->stop)
            run_until_attention(m);
    }
    m->resuming |= m->stop == STOP_BREAK;
    return m->stop;
}
