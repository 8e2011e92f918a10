/* Cortex-M33 timing with no wait states. docs/cores.md gives the rules and their evidence.
 *
 * One instruction issues a cycle. Some finish in a second stage, so that their result is a cycle
 * late for most uses. A 16-bit NOP, IT or branch may issue beside the 16-bit instruction before. */
#include <string.h>

#include "timing.h"

#define FUSED_BLOCKS_FPU 2

/* Where a late result comes from, which decides who may take it at once. */
enum source { ON_TIME, FROM_LOAD, FROM_ADDER, FROM_ELSEWHERE };

/* The previous instruction. */
struct state {
    uint8_t source;
    uint8_t late[2];  /* registers, unless the source is ON_TIME */
    uint8_t fpu_busy; /* the cycles until the FPU takes another instruction */
    bool flags_late;
    bool has_room;   /* a second instruction may issue beside it */
    bool sets_flags; /* only kept if it has room */
    bool flowing;    /* false just after a taken branch */
};
_Static_assert(sizeof(struct state) == sizeof(pipeline), "the state must fill a pipeline exactly");

/* A plain shift or move has the first stage to itself. */
static bool shifts_then_operates(const struct insn *i, enum form form)
{
    if (i->op < OP_AND || i->op > OP_RSB_SHIFTED || (unsigned)(i->op - OP_AND) % 3 != form)
        return false;
    bool moves = i->op == OP_ORR + form && i->rn == R_ZERO;
    return !moves && (form == FORM_SHIFTED || i->shift == ROR);
}

static bool extends_and_adds(const struct insn *i)
{
    return i->op >= OP_UXTAB && i->op <= OP_SXTAB16 && i->rn != R_ZERO;
}

static bool is_fused(const struct insn *i)
{
    return i->op == OP_VMLA || i->op == OP_VFMA;
}

/* The cycles for which it holds up the next instruction, whatever that is. */
static unsigned long_operation(const struct insn *i, unsigned event)
{
    switch (i->op) {
    case OP_UDIV:
    case OP_SDIV: return event - EVENT_DONE - 1;
    case OP_VDIV:
    case OP_VSQRT: return 13;
    case OP_MOV_PAIR: return i->rd < R_S0;
    default: return i->sets_flags && (i->op == OP_MLA || shifts_then_operates(i, FORM_IMM));
    }
}

static enum source source_of(const struct insn *i)
{
    if (is_load(i))
        return i->uses_fpu ? ON_TIME : FROM_LOAD;
    if (i->kind == KIND_MULTIPLY || extends_and_adds(i) || shifts_then_operates(i, FORM_IMM) ||
        shifts_then_operates(i, FORM_SHIFTED))
        return FROM_ADDER;
    switch (i->op) {
    case OP_PKHBT ... OP_PKHTB:
    case OP_SSAT ... OP_PARALLEL:
    case OP_MOV_PAIR: return FROM_ELSEWHERE;
    default:
        return i->kind == KIND_FLOAT || (i->uses_fpu && i->rd < R_S0) ? FROM_ELSEWHERE : ON_TIME;
    }
}

/* What the instruction must have as it issues. The data of a store and an accumulator can wait. */
static uint64_t early_operands(const struct insn *i, enum source source)
{
    if (is_store(i) && (!i->uses_fpu || source != FROM_ELSEWHERE))
        return address_registers(i);
    if (i->kind == KIND_MULTIPLY && source != FROM_ELSEWHERE)
        return BIT(i->rn) | BIT(i->rm);
    return extends_and_adds(i) && source == FROM_ADDER ? BIT(i->rm) : i->reads;
}

static unsigned wait_for_operands(const struct state *s, const struct insn *i, bool executes)
{
    uint64_t late =
        (s->source ? BIT(s->late[0]) | BIT(s->late[1]) : 0) | (s->flags_late ? FLAGS_NZCV : 0);
    uint64_t needed = condition_reads(i->cond) | (executes ? early_operands(i, s->source) : 0);
    return executes && i->uses_fpu && s->fpu_busy ? s->fpu_busy : (late & needed) != 0;
}

static void note_result(struct state *s, const struct insn *i)
{
    s->source = source_of(i);
    if (!s->source)
        return;
    /* Of several loaded words, only the last is late. */
    s->late[0] = i->list ? 63 - __builtin_clzll(i->list) : i->op == OP_LDRD ? i->rd2 : i->rd;
    s->late[1] = i->rd2;
    s->flags_late = i->sets_flags;
}

/* Only a return's target is known as early as that of a direct branch. */
static unsigned refill_cycles(const struct insn *i)
{
    if (is_load(i))
        return 3;
    return i->op == OP_ADD_PC || (i->op == OP_BX && i->rm != R_LR) ? 2 : 1;
}

void time_m33(pipeline *state, const struct insn *i, unsigned event, struct cost *cost)
{
    struct state s, next = {.flowing = true};
    memcpy(&s, state, sizeof s);
    bool executes = event || i->kind == KIND_BRANCH, taken = event && (i->writes & BIT(R_PC));
    bool is_control = i->kind == KIND_NOP || i->kind == KIND_IT || i->kind == KIND_BRANCH;
    unsigned before = cost->cycles, wait = wait_for_operands(&s, i, executes), busy = 0;
    bool needs_flags = taken && i->cond < COND_ALWAYS && s.sets_flags;
    bool paired = s.has_room && i->size == 2 && is_control && !wait && !needs_flags;
    cost->cycles += !paired;
    stall(cost, STALL_LATE, wait);
    if (!s.flowing && i->size == 4 && (i->address & 2))
        stall(cost, STALL_FETCH, 1);

    if (event && i->bytes > 4)
        stall(cost, STALL_WORDS, i->bytes / 4 - 1);
    else if (event && i->bytes)
        stall(cost, STALL_UNALIGNED, split_cycles(i, event));
    else if (event)
        stall(cost, STALL_LONG, busy = long_operation(i, event));

    if (taken) {
        stall(cost, STALL_BRANCH, refill_cycles(i));
        next.flowing = false;
    } else if (paired) {
        next = s;
        next.has_room = next.sets_flags = false;
    } else {
        unsigned spent = cost->cycles - before;
        if (event && !busy)
            note_result(&next, i);
        next.fpu_busy = event && is_fused(i) ? FUSED_BLOCKS_FPU
                        : s.fpu_busy > spent ? s.fpu_busy - spent
                                             : 0;
        next.has_room = i->size == 2 && !is_control && i->kind != KIND_SYSTEM;
        next.sets_flags = next.has_room && event && i->sets_flags;
    }
    memcpy(state, &next, sizeof next);
}
