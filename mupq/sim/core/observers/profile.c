/* An observer that records one call of a function: the cost of each instruction, and a tree of
 * the calls below it. Assembly has no frames to unwind, so calls are followed as they happen. */
#include <stdlib.h>

#include "machine.h"
#include "observers/observer.h"

#define MAX_DEPTH 1024
#define SITE_BUCKETS 4096

/* profiler.py reads these two. */
struct site {
    uint64_t runs, cycles, stalls[STALL_COUNT];
    uint32_t address, function;
    struct site *older, *same_bucket;
};

struct node {
    uint64_t calls, cycles; /* its own */
    uint32_t function, call_site;
    struct node *parent, *older, *child, *sibling;
};

/* Code that is jumped to, as in a tail call or an interrupt, gets a frame but does not return. */
struct frame {
    struct node *node;
    uint32_t return_address;
    bool jumped;
};

struct profile {
    struct observer observer;
    struct site *sites, *buckets[SITE_BUCKETS];
    struct node *nodes, root;
    struct frame stack[MAX_DEPTH];
    unsigned depth;
    bool calling, done;
    uint32_t previous, return_address;
    uint64_t time;
    size_t function_count;
    uint32_t starts[];
};

/* The start of the function that holds `address`. */
static uint32_t function_at(const struct profile *p, uint32_t address)
{
    size_t low = 0, high = p->function_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (p->starts[middle] <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? p->starts[low - 1] : 0;
}

static struct site *site_at(struct profile *p, struct machine *m, uint32_t address)
{
    struct site **bucket = &p->buckets[address / 2 % SITE_BUCKETS], *site = *bucket;
    while (site && site->address != address)
        site = site->same_bucket;
    if (site)
        return site;
    site = allocate(m, sizeof *site);
    site->address = address;
    site->function = function_at(p, address);
    site->same_bucket = *bucket;
    site->older = p->sites;
    return p->sites = *bucket = site;
}

static void push(struct profile *p, struct machine *m, uint32_t function, bool jumped)
{
    struct node *parent = p->depth ? p->stack[p->depth - 1].node : &p->root, *node = parent->child;
    if (p->depth == MAX_DEPTH)
        fault(m, FAULT_HOST, 0, "calls nest too deeply to profile");
    while (node && (node->function != function || node->call_site != p->previous))
        node = node->sibling;
    if (!node) {
        node = allocate(m, sizeof *node);
        *node = (struct node){.function = function,
                              .call_site = p->previous,
                              .parent = parent,
                              .older = p->nodes,
                              .sibling = parent->child};
        p->nodes = parent->child = node;
    }
    node->calls++;
    p->stack[p->depth++] = (struct frame){node, p->return_address, jumped};
}

/* Execution is in `function` with no call: it came back to code that had jumped away, or jumped. */
static void follow_jump(struct profile *p, struct machine *m, uint32_t function)
{
    for (unsigned depth = p->depth; depth > 0; depth--) {
        if (p->stack[depth - 1].node->function == function) {
            p->depth = depth;
            return;
        }
        if (!p->stack[depth - 1].jumped)
            break;
    }
    push(p, m, function, true);
}

static void follow_return(struct profile *p, uint32_t target)
{
    for (unsigned depth = p->depth; depth > 0; depth--) {
        if (!p->stack[depth - 1].jumped && p->stack[depth - 1].return_address == target) {
            p->depth = depth - 1;
            p->done = p->depth == 0;
            return;
        }
    }
}

static void after(struct observer *self, struct machine *m, const struct step *step)
{
    struct profile *p = (struct profile *)self;
    const struct insn *i = step->insn;
    if (p->done)
        return;
    struct site *site = site_at(p, m, i->address);
    if (p->calling)
        push(p, m, site->function, false);
    else
        follow_jump(p, m, site->function);

    site->runs++;
    site->cycles += m->cycles - p->time;
    for (unsigned n = 0; n < STALL_COUNT; n++)
        site->stalls[n] += step->cost.stalls[n];
    p->stack[p->depth - 1].node->cycles += m->cycles - p->time;
    p->time = m->cycles;
    p->previous = i->address;

    bool branches = step->executes && (i->writes & BIT(R_PC));
    p->calling = branches && i->kind == KIND_BRANCH && i->rd == R_LR;
    if (p->calling)
        p->return_address = i->address + i->size;
    else if (branches && i->op != OP_B && i->op != OP_CBZ && i->op != OP_CBNZ)
        follow_return(p, m->r[R_PC]);
}

static void destroy(struct observer *self)
{
    struct profile *p = (struct profile *)self;
    for (struct site *older; p->sites; p->sites = older) {
        older = p->sites->older;
        free(p->sites);
    }
    for (struct node *older; p->nodes; p->nodes = older) {
        older = p->nodes->older;
        free(p->nodes);
    }
}

/* Starts at a function's first instruction. `starts` has every function's address, in order. */
API struct profile *sim_profile(struct machine *m, const uint32_t *starts, size_t count)
{
    struct profile *p = calloc(1, sizeof *p + count * sizeof *starts);
    if (!p)
        return NULL;
    p->observer = (struct observer){.after = after, .destroy = destroy};
    p->calling = true;
    p->return_address = m->r[R_LR] & ~1u;
    p->time = m->cycles;
    for (p->function_count = 0; p->function_count < count; p->function_count++)
        p->starts[p->function_count] = starts[p->function_count];
    attach(m, &p->observer);
    return p;
}

API bool sim_profile_done(const struct profile *p)
{
    return p->done;
}

API const struct site *sim_profile_sites(const struct profile *p)
{
    return p->sites;
}

API const struct node *sim_profile_nodes(const struct profile *p)
{
    return p->nodes;
}

API const char *sim_stall_name(unsigned cause)
{
#define STALL_TEXT(name, text) text,
    static const char *const names[] = {STALLS(STALL_TEXT)};
    return cause < STALL_COUNT ? names[cause] : NULL;
}
