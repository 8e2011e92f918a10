/* Cortex-M4 and M3 timing with no wait states. docs/simulator.md and docs/cores.md give the rules.
 *
 * While one instruction executes, the next sits in the decoder, and the fetch unit keeps a queue
 * of three words filled behind it. An instruction starts once the one before lets it and it has
 * been fetched whole. It is charged for its own cycles and for any wait before them. */
#include <string.h>

#include "timing.h"

#define QUEUE_HALFWORDS 6
#define QUEUE_SETTLES 8 /* a longer instruction leaves the queue no fuller */

/* The previous instruction, and the queue at the moment that it started. */
struct state {
    uint16_t written; /* core registers */
    uint8_t kind;
    uint8_t busy; /* the cycles that it executes for; 0 just after a taken branch */
    uint8_t bank;
    uint8_t queued;    /* halfwords ready to decode */
    uint8_t in_flight; /* halfwords that arrive by the next cycle */
    bool takes_it : 1; /* an IT may fold onto it */
    bool indexed : 1;
    bool unaligned : 1;
};
_Static_assert(sizeof(struct state) == sizeof(pipeline), "the state must fill a pipeline exactly");

/* The divider retires about four quotient bits a cycle and stops early. Takes magnitudes. */
unsigned division_cycles(uint32_t dividend, uint32_t divisor)
{
    if (divisor == 0 || dividend == 0)
        return 2;
    int bits = __builtin_clz(divisor) - __builtin_clz(dividend);
    return bits < 0 ? 3 : 5 + bits / 4;
}

/* The M3 multiplies by halves, and skips those that are zero. */
unsigned long_multiply_cycles(const struct insn *i, uint32_t n, uint32_t m)
{
    enum sign { NEVER, OF_M, OF_EITHER }; /* whose being negative costs a signed one a cycle */
    /* By which halves of Rn, then of Rm, are not zero: the low, the high, or both. */
    static const struct {
        uint8_t plain, accumulating, sign;
    } table[3][3] = {
        {{3, 3, NEVER}, {4, 5, OF_M}, {4, 5, OF_M}},
        {{4, 5, OF_M}, {3, 5, OF_EITHER}, {4, 6, NEVER}},
        {{4, 5, OF_M}, {4, 6, OF_EITHER}, {5, 7, NEVER}},
    };
    if (!n || !m)
        return 3;
    unsigned row = n >> 16 ? 1 + !!(n & 0xFFFF) : 0, column = m >> 16 ? 1 + !!(m & 0xFFFF) : 0;
    unsigned sign = i->op == OP_SMLAL_EARLY ? table[row][column].sign : NEVER;
    unsigned negative = (sign == OF_EITHER ? n | m : sign == OF_M ? m : 0) >> 31;
    return negative +
           (i->ra == R_ZERO ? table[row][column].plain : table[row][column].accumulating);
}

static unsigned bank_of(unsigned event)
{
    return event >> 2 & 7;
}

static unsigned long_operation(const struct insn *i, unsigned event, bool m3)
{
    switch (i->op) {
    case OP_MLA:
    case OP_MLS: return m3 && i->ra != R_ZERO;
    case OP_UMLAL_EARLY:
    case OP_SMLAL_EARLY:
    case OP_UDIV:
    case OP_SDIV: return event - EVENT_DONE - 1;
    case OP_VDIV:
    case OP_VSQRT: return 13;
    case OP_VMLA:
    case OP_VFMA: return 2;
    case OP_MOV_PAIR: return 1;
    default: return 0;
    }
}

/* Charges a memory access for all that follows its first cycle, and returns how much that is.
 * `cause` is why a single load could not hide its data phase; if it `overlaps`, it did. */
static unsigned charge_access(const struct insn *i, unsigned event, bool overlaps, enum stall cause,
                              struct cost *cost)
{
    if (i->kind == KIND_LOAD_MANY || i->kind == KIND_STORE_MANY) {
        stall(cost, STALL_WORDS, i->bytes / 4);
        return i->bytes / 4;
    }
    unsigned split = split_cycles(i, event);
    unsigned second = i->kind == KIND_LOAD || i->rm != R_ZERO;
    stall(cost, STALL_UNALIGNED, split);
    if (second && !overlaps)
        stall(cost, i->kind == KIND_LOAD ? cause : STALL_STORE, 1);
    else if (!second)
        cost->cycles -= overlaps;
    return split + second;
}

/* Runs the fetch unit from the start of the previous instruction until `i` can start, which is no
 * sooner than `gap` cycles later. Returns the cycles that fetching adds.
 *
 * A word is requested when the queue will have room for it. The decoded instruction's room counts
 * only if it is sure to move on, which is not known early enough behind a store or a multi-cycle
 * instruction. Aligned code has the slack for that; 32-bit instructions that straddle words do not.
 * A conditional branch spends its request on its target, even if it is then not taken. */
static unsigned fetch(struct state *s, const struct insn *i, unsigned gap)
{
    unsigned size = i->size / 2, unsure = s->busy > 1 || s->kind == KIND_STORE ? s->busy : 0;
    for (unsigned cycle = 1;; cycle++) {
        bool starts = s->queued >= size && cycle >= gap;
        unsigned freed = starts && cycle > unsure ? size : 0;
        s->queued += s->in_flight;
        bool requests = s->queued - freed + 2 <= QUEUE_HALFWORDS && !(starts && i->op == OP_B);
        s->in_flight = requests ? 2 : 0;
        if (starts) {
            s->queued -= size;
            return cycle > gap ? cycle - gap : 0;
        }
    }
}

/* The target is fetched from the decode stage if it is known there, else a cycle later. */
static unsigned refill_cycles(const struct state *s, const struct insn *i)
{
    if (is_load(i))
        return 3;
    return i->op == OP_B || (i->op == OP_BX && i->rm == R_LR && !(s->written & BIT(R_LR))) ? 1 : 2;
}

static inline void time_armv7m(pipeline *state, const struct insn *i, unsigned event, bool m3,
                               struct cost *cost)
{
    struct state s;
    memcpy(&s, state, sizeof s);
    if (!s.busy)
        s = (struct state){.busy = 1, .queued = i->address & 2 ? 1 : 2, .in_flight = 2};
    if (i->kind == KIND_IT && s.takes_it && s.queued) {
        s.queued--;
        s.takes_it = false;
        s.written = 0;
        memcpy(state, &s, sizeof s);
        return;
    }

    enum kind kind = event || i->kind == KIND_BRANCH ? i->kind : KIND_NOP;
    bool access = event && i->bytes, overlaps = false;
    unsigned busy = 1, wait = 0;
    cost->cycles++;
    if (access) {
        /* Addresses are formed a stage early, too soon for a result of the instruction before. */
        bool depends = s.written & address_registers(i);
        bool may_follow = s.kind == KIND_LOAD && (kind == KIND_LOAD || kind == KIND_STORE) &&
                          !(m3 && i->writeback != R_SINK);
        overlaps = may_follow && !depends && !s.unaligned && s.bank == bank_of(event);
        enum stall cause = !may_follow   ? STALL_LOAD
                           : depends     ? STALL_ADDRESS
                           : s.unaligned ? STALL_UNALIGNED
                                         : STALL_BANK;
        busy += charge_access(i, event, overlaps, cause, cost);
        /* A slow bank's wait state hides in a store, and behind a load from the same bank. */
        if (is_load(i) && bank_of(event) >= BANK_SLOW_RAM && !overlaps) {
            stall(cost, STALL_SLOW_RAM, 1);
            busy++;
        }
        if (depends && s.busy == 1)
            stall(cost, STALL_ADDRESS, wait = 1);
        else if (is_load(i) && s.kind == KIND_STORE)
            stall(cost, STALL_AFTER_STORE, wait = 1);
    } else if (kind == KIND_NOP) {
        overlaps = s.kind == KIND_LOAD || (s.kind == KIND_STORE && s.indexed);
        cost->cycles -= overlaps;
    } else if (event) {
        busy += long_operation(i, event, m3);
        stall(cost, STALL_LONG, busy - 1);
    }
    stall(cost, STALL_FETCH, fetch(&s, i, s.busy + wait - overlaps));

    if (event && (i->writes & BIT(R_PC))) {
        stall(cost, STALL_BRANCH, refill_cycles(&s, i));
        *state = 0;
        return;
    }
    s.written = event ? (uint16_t)i->writes : 0;
    s.kind = kind;
    s.busy = busy < QUEUE_SETTLES ? busy : QUEUE_SETTLES;
    s.bank = access ? bank_of(event) : 0;
    s.takes_it = i->size == 2 && (kind == KIND_DATA || kind == KIND_MULTIPLY);
    s.indexed = access && i->rm != R_ZERO;
    s.unaligned = access && (event & 3);
    memcpy(state, &s, sizeof s);
}

void time_m4(pipeline *state, const struct insn *i, unsigned event, struct cost *cost)
{
    time_armv7m(state, i, event, false, cost);
}

void time_m3(pipeline *state, const struct insn *i, unsigned event, struct cost *cost)
{
    time_armv7m(state, i, event, true, cost);
}
