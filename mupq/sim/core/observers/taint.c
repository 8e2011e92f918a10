/* An observer that follows secrets through registers and memory, and counts the places where one
 * decides a branch, an address or the time of an instruction. It does not follow exceptions. */
#include <stdlib.h>
#include <string.h>

#include "hedge.h"
#include "memory.h"
#include "observers/observer.h"
#include "taint.h"

#define MAX_DEPTH 256
#define LEAK_BUCKETS 1024
#define SEED_BYTES 16

/* taint.py reads this record. */
struct leak {
    uint64_t count;
    uint32_t kind, address, call_site;
    struct leak *older, *same_bucket;
};

struct tracker {
    struct observer observer;
    struct machine shadow; /* its registers are the masks */
    struct leak *leaks, *buckets[LEAK_BUCKETS];
    struct {
        uint32_t site, return_address;
    } calls[MAX_DEPTH];
    unsigned depth;
    uint32_t stack_base, stack_size; /* of the window that holds the stack */
    uint32_t *writers;               /* by word: the instruction that last stored a secret there */
    const uint8_t *expected;
    size_t expected_size;
    uint32_t special; /* one mask for all special registers, and for those of all devices */
    struct hedge hedge;
    struct insn hedged; /* the instruction before, which the hedge has yet to time */
    bool hedged_unsure;
};

/* The masks of `size` bytes, or NULL where there is no RAM. */
API uint8_t *sim_taint_memory(struct machine *m, uint32_t address, uint32_t size)
{
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    uint32_t offset = address & WINDOW_MASK;
    return w->taint && (uint64_t)offset + size <= w->size ? w->taint + offset : NULL;
}

static void report(struct tracker *k, struct machine *m, uint32_t address, enum leak_kind kind)
{
    uint32_t call_site = k->depth ? k->calls[(k->depth - 1) % MAX_DEPTH].site : 0;
    struct leak **bucket = &k->buckets[address / 2 % LEAK_BUCKETS], *leak = *bucket;
    while (leak && (leak->address != address || leak->kind != kind || leak->call_site != call_site))
        leak = leak->same_bucket;
    if (!leak) {
        leak = allocate(m, sizeof *leak);
        *leak = (struct leak){0, kind, address, call_site, k->leaks, *bucket};
        k->leaks = *bucket = leak;
    }
    leak->count++;
}

static uint32_t load_mask(const struct tracker *k, struct machine *m, uint32_t address,
                          unsigned size)
{
    const uint8_t *masks = sim_taint_memory(m, address, size);
    if (!masks)
        return m->windows[address >> WINDOW_SHIFT]->size ? 0 : k->special;
    uint32_t mask = size == 1 ? masks[0] : masks[0] | masks[1] << 8;
    return size < 4 ? mask : mask | masks[2] << 16 | (uint32_t)masks[3] << 24;
}

static void store_mask(struct tracker *k, struct machine *m, const struct insn *i, uint32_t address,
                       unsigned size, uint32_t mask)
{
    uint8_t *masks = sim_taint_memory(m, address, size);
    for (unsigned n = 0; masks && n < size; n++)
        masks[n] = (uint8_t)(mask >> 8 * n);
    if (mask && !masks)
        k->special = UINT32_MAX;
    if (mask && address - k->stack_base < k->stack_size)
        k->writers[(address - k->stack_base) / 4] = i->address;
}

/* `doubt` is all ones if a secret chose the address, or whether there is an access at all. */
static void move_word(struct tracker *k, struct machine *m, const struct insn *i, unsigned reg,
                      uint32_t address, uint32_t doubt)
{
    uint32_t *t = k->shadow.r;
    unsigned size = i->bytes < 4 ? i->bytes : 4;
    if (is_store(i)) {
        store_mask(k, m, i, address, size, t[reg] | doubt);
        return;
    }
    uint32_t mask = load_mask(k, m, address, size);
    mask = i->op == OP_LDRSB   ? (uint32_t)(int8_t)mask
           : i->op == OP_LDRSH ? (uint32_t)(int16_t)mask
                               : mask;
    if (reg != R_PC && i->op != OP_TABLE_BRANCH)
        t[reg] = mask | doubt;
    else if (mask)
        report(k, m, i->address, LEAK_BRANCH);
}

static void follow_access(struct tracker *k, struct machine *m, const struct step *step,
                          bool unsure)
{
    const struct insn *i = step->insn;
    uint32_t *t = k->shadow.r, address = step->address;
    bool secret_address = t[i->rn] | t[i->rm] << i->amount;
    uint32_t doubt = -(uint32_t)(secret_address || unsure);
    if (secret_address)
        report(k, m, i->address, i->writes & BIT(R_PC) ? LEAK_BRANCH : LEAK_ADDRESS);
    for (uint64_t list = i->list; list; list &= list - 1, address += 4)
        move_word(k, m, i, __builtin_ctzll(list), address, doubt);
    if (!i->list && (i->op != OP_STREX || m->sys.exclusive))
        move_word(k, m, i, is_store(i) ? i->ra : i->rd, address, doubt);
    if (!i->list && i->bytes == 8)
        move_word(k, m, i, is_store(i) ? i->rb : i->rd2, address + 4, doubt);
    if (i->op == OP_STREX)
        t[i->rd] = 0;
    if (secret_address)
        t[i->writeback] = UINT32_MAX;
}

/* A run of equal or few bytes could be anywhere by chance. */
static bool looks_random(const uint8_t *bytes)
{
    unsigned distinct = 0;
    for (unsigned n = 0; n < SEED_BYTES; n++)
        distinct += !memchr(bytes, bytes[n], n);
    return distinct >= SEED_BYTES * 3 / 4;
}

static bool is_expected(const struct tracker *k, const uint8_t *bytes)
{
    const uint8_t *at = k->expected, *last = at + k->expected_size - SEED_BYTES;
    for (; at <= last && (at = memchr(at, *bytes, last + 1 - at)); at++)
        if (!memcmp(at, bytes, SEED_BYTES))
            return looks_random(bytes);
    return false;
}

/* Releases what an argument points to, as far as it is a copy of the expected output. */
static void release_argument(const struct tracker *k, struct machine *m, uint32_t address)
{
    for (uint8_t *masks; (masks = sim_taint_memory(m, address, SEED_BYTES));
         address += SEED_BYTES) {
        const uint8_t *bytes = m->windows[address >> WINDOW_SHIFT]->bytes + (address & WINDOW_MASK);
        if (!*masks || !is_expected(k, bytes))
            return;
        memset(masks, 0, SEED_BYTES);
    }
}

static void follow_calls(struct tracker *k, struct machine *m, const struct insn *i)
{
    if (i->kind != KIND_BRANCH || i->rd != R_LR)
        return;
    k->calls[k->depth % MAX_DEPTH].site = i->address;
    k->calls[k->depth++ % MAX_DEPTH].return_address = i->address + i->size;
    for (unsigned n = 0; k->expected_size >= SEED_BYTES && n < 4; n++)
        release_argument(k, m, m->r[n]);
}

/* Whether its time depends on rn and rm. */
static bool takes_variable_time(const struct core *core, const struct insn *i)
{
    bool divides = i->kind == KIND_DIVIDE || i->op == OP_VDIV || i->op == OP_VSQRT;
    return stops_early(i) || (divides && (core->variable_time & VARIABLE_DIVIDE));
}

static bool takes_one_cycle(const struct core *core, const struct insn *i)
{
    return !i->bytes && !takes_variable_time(core, i) && i->kind != KIND_SYSTEM &&
           i->op != OP_MOV_PAIR && i->op != OP_VMLA && i->op != OP_VFMA;
}

static void follow_special(struct tracker *k, const struct insn *i)
{
    uint32_t *t = k->shadow.r;
    if (i->op == OP_MRS && !i->reads)
        t[i->rd] = k->special;
    else if (i->op == OP_MSR && !i->writes && t[i->rn])
        k->special = UINT32_MAX;
}

/* Runs one instruction behind, since an instruction's event is known only once it has run. */
static void follow_timing(struct tracker *k, struct machine *m, const struct insn *i, bool unsure)
{
    if (k->hedge.count &&
        hedge_step(&k->hedge, m->chip->core, &k->hedged, m->last_event, k->hedged_unsure))
        report(k, m, k->hedge.cause, LEAK_CONDITION);
    if (unsure && !k->hedge.count) {
        now(m);
        hedge_begin(&k->hedge, m->pipe);
    }
    k->hedged = *i;
    k->hedged_unsure = unsure;
}

static void before(struct observer *self, struct machine *m, const struct step *step)
{
    struct tracker *k = (struct tracker *)self;
    const struct insn *i = step->insn;
    uint32_t *t = k->shadow.r;
    bool branches = i->writes & BIT(R_PC);
    bool unsure = i->entry == OP_CONDITIONAL && any_secret(t, condition_reads(i->cond));
    if (k->depth && i->address == k->calls[(k->depth - 1) % MAX_DEPTH].return_address)
        k->depth--;
    bool slow = unsure && (branches || !takes_one_cycle(m->chip->core, i));
    if (slow)
        report(k, m, i->address, branches ? LEAK_BRANCH : LEAK_CONDITION);
    if (k->hedge.count || (unsure && !slow))
        follow_timing(k, m, i, unsure && !slow);

    if (step->executes && i->bytes) {
        /* What a conditional return restores is no secret: the finding is the branch. */
        follow_access(k, m, step, unsure && !branches);
    } else if (step->executes && branches) {
        if (any_secret(t, i->reads))
            report(k, m, i->address, LEAK_BRANCH);
        t[i->rd] = 0;
        follow_calls(k, m, i);
    } else if (step->executes) {
        if (takes_variable_time(m->chip->core, i) && (t[i->rn] | t[i->rm]))
            report(k, m, i->address, stops_early(i) ? LEAK_MULTIPLY : LEAK_DIVISION);
        taint_flow(&k->shadow, m->r, i);
        if (i->kind == KIND_SYSTEM)
            follow_special(k, i);
    }
    if (unsure && !branches)
        set_secret(t, i->writes, true);
}

static void forget_leaks(struct tracker *k)
{
    memset(k->buckets, 0, sizeof k->buckets);
    for (struct leak *older; k->leaks; k->leaks = older) {
        older = k->leaks->older;
        free(k->leaks);
    }
}

static void destroy(struct observer *self)
{
    struct tracker *k = (struct tracker *)self;
    forget_leaks(k);
    free(k->writers);
}

/* Starts with everything public. */
API struct tracker *sim_track(struct machine *m)
{
    for (unsigned n = 0; n < COUNT(m->windows); n++) {
        struct window *w = m->windows[n];
        free(w->taint);
        w->taint = w->writable ? calloc(1, w->size) : NULL;
        if (w->writable && !w->taint)
            return NULL;
    }
    struct tracker *k = calloc(1, sizeof *k);
    if (!k)
        return NULL;
    k->stack_base = (m->stack_limit & ~WINDOW_MASK);
    k->stack_size = m->windows[k->stack_base >> WINDOW_SHIFT]->size;
    if (!(k->writers = calloc(k->stack_size / 4 + 1, sizeof *k->writers))) {
        free(k);
        return NULL;
    }
    k->observer = (struct observer){.before = before, .destroy = destroy};
    attach(m, &k->observer);
    return k;
}

API uint32_t *sim_taint_registers(struct tracker *k)
{
    return k->shadow.r;
}

/* Says that these bytes will be published. The caller keeps them alive. */
API void sim_taint_expect(struct tracker *k, const uint8_t *bytes, size_t size)
{
    k->expected = bytes;
    k->expected_size = size;
}

API uint32_t sim_taint_writer(const struct tracker *k, uint32_t address)
{
    return address - k->stack_base < k->stack_size ? k->writers[(address - k->stack_base) / 4] : 0;
}

/* Between calls: forgets the leaks and the registers' masks. Memory keeps its own. */
API void sim_taint_restart(struct tracker *k)
{
    forget_leaks(k);
    memset(k->shadow.r, 0, sizeof k->shadow.r);
    k->depth = 0;
}

API const struct leak *sim_taint_leaks(struct tracker *k, struct machine *m)
{
    if (k->hedge.count) /* the last instruction is still to be timed */
        follow_timing(k, m, &k->hedged, false);
    return k->leaks;
}
