/* Cuts code into blocks and keeps their decoded form. */
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "machine.h"
#include "memory.h"

static bool is_breakpoint(const struct machine *m, uint32_t address)
{
    for (size_t n = 0; n < m->breakpoint_count; n++)
        if (m->breakpoints[n] == address)
            return true;
    return false;
}

static uint16_t halfword(const struct window *w, uint32_t offset)
{
    return offset + 2 <= w->size ? w->bytes[offset] | w->bytes[offset + 1] << 8 : 0;
}

static bool has_event(const struct insn *i)
{
    return i->bytes || i->kind == KIND_DIVIDE || stops_early(i) || i->kind == KIND_BRANCH ||
           i->entry == OP_CONDITIONAL;
}

static bool ends_block(const struct insn *i)
{
    return (i->writes & (BIT(R_PC) | BIT(R_SP))) || i->kind == KIND_SYSTEM || i->op == OP_UNDEFINED;
}

static unsigned decode_run(const struct machine *m, const struct window *w, uint32_t pc,
                           struct insn *insns, uint8_t *itstate)
{
    unsigned count = 0, events = 0;
    for (;;) {
        struct insn *i = &insns[count++];
        uint16_t first = halfword(w, pc & WINDOW_MASK);
        *itstate = decode(i, pc, first, halfword(w, (pc & WINDOW_MASK) + 2), *itstate);
        fit_to_core(m->chip->core, i, first);
        if (has_event(i))
            i->slot = EVENT_BITS * events++;
        pc += i->size;
        if (ends_block(i) || count == BLOCK_MAX_INSNS || events == BLOCK_MAX_EVENTS ||
            (pc & WINDOW_MASK) >= w->size || is_breakpoint(m, pc))
            return count;
    }
}

struct block *decode_block(struct machine *m, uint32_t pc)
{
    struct window *w = m->windows[pc >> WINDOW_SHIFT];
    uint32_t offset = pc & WINDOW_MASK;
    if (offset >= w->size || (w->events[0] >> 2 & 7) == BANK_CCM)
        fault(m, FAULT_FETCH, pc, "jump to 0x%08x, where no code can be", pc);
    if (!w->blocks)
        w->blocks = allocate(m, w->size / 2 * sizeof *w->blocks);

    struct insn insns[BLOCK_MAX_INSNS];
    uint8_t itstate = m->itstate;
    unsigned count = decode_run(m, w, pc, insns, &itstate);
    uint32_t end = insns[count - 1].address + insns[count - 1].size;
    if (offset + (end - pc) > w->size)
        fault(m, FAULT_FETCH, pc, "the instruction at 0x%08x runs off the end of memory", end - 4);

    size_t starts = sizeof(uint16_t[MEMO_WAYS][BLOCK_MAX_INSNS]),
           source = w->writable ? end - pc : 0;
    struct block *b = allocate(m, sizeof *b + count * sizeof *insns + starts + source);
    b->starts = (void *)&b->insns[count];
    memcpy(b->insns, insns, count * sizeof *insns);
    b->count = count;
    b->end = end;
    b->itstate = m->itstate;
    b->end_itstate = itstate;
    b->is_breakpoint = is_breakpoint(m, pc);
    for (unsigned n = 0; n < count; n++)
        b->uses_fpu |= insns[n].uses_fpu;
    for (unsigned n = 0; n < MEMO_WAYS; n++)
        b->memos[n].trace = UINT64_MAX; /* no real trace has its top bits set */
    if (w->writable)
        b->source = memcpy(b->starts + MEMO_WAYS, w->bytes + offset, end - pc);
    b->older = m->blocks;
    m->blocks = b;
    return w->blocks[offset / 2] = b;
}

void forget_blocks(struct machine *m)
{
    while (m->blocks) {
        struct block *b = m->blocks;
        uint32_t start = b->insns[0].address;
        struct window *w = m->windows[start >> WINDOW_SHIFT];
        if (w->blocks && (start & WINDOW_MASK) < w->size) /* it may have been mapped anew */
            w->blocks[(start & WINDOW_MASK) / 2] = NULL;
        m->blocks = b->older;
        free(b);
    }
    m->current = m->unpaid = NULL;
}

API bool sim_set_breakpoint(struct machine *m, uint32_t address, bool set)
{
    uint32_t *list = realloc(m->breakpoints, (m->breakpoint_count + 1) * sizeof *list);
    if (!list)
        return false;
    size_t kept = 0;
    for (size_t n = 0; n < m->breakpoint_count; n++)
        if (list[n] != address)
            list[kept++] = list[n];
    if (set)
        list[kept++] = address;
    m->breakpoints = list;
    m->breakpoint_count = kept;
    forget_blocks(m);
    return true;
}
