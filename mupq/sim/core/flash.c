#include "flash.h"

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

void cache_empty(struct cache *c)
{
    for (; c->used; c->used--)
        c->slots[c->lines[c->used]] = 0;
    c->older[0] = c->newer[0] = 0;
}

/* Whether the line was cached. Either way, it is the newest afterwards. */
static bool cache_use(struct cache *c, uint16_t line, unsigned capacity)
{
    if (!c->on)
        return false;
    unsigned slot = c->slots[line];
    bool hit = slot;
    if (hit || c->used == capacity) {
        slot = hit ? slot : c->newer[0];
        c->slots[c->lines[slot]] = 0;
        c->newer[c->older[slot]] = c->newer[slot];
        c->older[c->newer[slot]] = c->older[slot];
    } else {
        slot = ++c->used;
    }
    c->lines[slot] = line;
    c->slots[line] = slot;
    c->older[slot] = c->older[0];
    c->newer[slot] = 0;
    c->newer[c->older[0]] = slot;
    c->older[0] = slot;
    return hit;
}

/* When a line arrives that the flash is asked for at `time`. */
static uint64_t read_line(struct flash *f, uint64_t time)
{
    return f->idle_at = later(time, f->idle_at) + f->wait_states + 1;
}

/* The core wants the first word of a line. */
void flash_ask(struct flash *f, uint32_t line, uint64_t time)
{
    struct arrival *arrival = &f->arrivals[line & 1];
    bool current = line == f->asked;
    f->asked = line;
    if (current || cache_use(&f->code, line, CODE_LINES)) {
        arrival->time = current ? later(arrival->time, time + 1) : time + 1;
        return;
    }
    if (line == f->prefetched)
        *arrival = (struct arrival){later(f->prefetched_at, time + 1), STALL_FLASH_PREFETCH};
    else
        *arrival = (struct arrival){read_line(f, time), STALL_FLASH_MISS};
    if (f->prefetches) {
        f->prefetched = line + 1;
        f->prefetched_at = read_line(f, arrival->time - 1);
    }
}

void flash_read_data(struct flash *f, const struct insn *i, uint32_t address, unsigned size)
{
    for (uint32_t line = address >> LINE_SHIFT; line <= (address + size - 1) >> LINE_SHIFT; line++)
        f->data_misses[i->slot / EVENT_BITS] += !cache_use(&f->data, line, DATA_LINES);
}

unsigned flash_pay_data(struct flash *f, const struct insn *i, uint64_t time)
{
    uint8_t *misses = &f->data_misses[i->slot / EVENT_BITS];
    unsigned delay = later(time, f->idle_at) - time + *misses * f->wait_states;
    f->idle_at = time + delay + 1;
    *misses = 0;
    return delay;
}
