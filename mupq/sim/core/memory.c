/* The memory map, and every access that the fast path in execute.c leaves: peripherals, guarded
 * RAM and bad addresses. */
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "machine.h"
#include "memory.h"

#define PERIPHERAL_WINDOW 0x40
#define CORE_WINDOW 0xE0
#define VENDOR_DEBUG 0xE0042000 /* from here on, the core's window holds devices of the chip */

static struct window *new_window(enum bank bank)
{
    struct window *w = calloc(1, sizeof *w);
    if (w)
        memset(w->events, EVENT_DONE | bank << 2, sizeof w->events);
    return w;
}

static bool add_memory(struct machine *m, const struct memory *memory)
{
    struct window **place = &m->windows[memory->base >> WINDOW_SHIFT];
    if (!*place && !(*place = new_window(memory->bank)))
        return false;
    struct window *w = *place;
    uint8_t *bytes = realloc(w->bytes, w->size + memory->size);
    if (!bytes)
        return false;
    /* Erased flash reads as ones. RAM powers up with rubbish, so nothing may count on zeros. */
    memset(bytes + w->size, memory->writable ? 0xCD : 0xFF, memory->size);
    size_t first = w->size >> BANK_SHIFT;
    memset(w->events + first, EVENT_DONE | memory->bank << 2, sizeof w->events - first);
    w->bytes = bytes;
    w->size += memory->size;
    w->writable = memory->writable;
    return true;
}

bool map_memory(struct machine *m)
{
    for (const struct memory *memory = m->chip->memories; memory->size; memory++)
        if (!add_memory(m, memory))
            return false;
    if (!m->windows[0]) {
        if (!(m->windows[0] = new_window(BANK_FLASH)))
            return false;
        m->windows[0]->alias = true;
    }
    struct window *nothing = m->windows[PERIPHERAL_WINDOW] = new_window(BANK_PERIPHERAL);
    if (!nothing || !(m->windows[CORE_WINDOW] = new_window(BANK_CORE)))
        return false;
    for (unsigned n = 0; n < COUNT(m->windows); n++)
        if (!m->windows[n])
            m->windows[n] = nothing;
    refresh_fast_paths(m);
    return true;
}

void map_at_zero(struct machine *m, const struct memory *memory)
{
    struct window *w = m->windows[0], *shown = m->windows[memory->base >> WINDOW_SHIFT];
    if (w->alias && w->bytes != shown->bytes) {
        free(w->blocks);
        free(w->guards);
        free(w->taint);
        *w = (struct window){.bytes = shown->bytes, .size = memory->size, .alias = true};
        w->writable = memory->writable;
        memcpy(w->events, shown->events, sizeof w->events);
    }
    refresh_fast_paths(m);
}

void unmap_memory(struct machine *m)
{
    struct window *nothing = m->windows[PERIPHERAL_WINDOW];
    for (unsigned n = 0; n < COUNT(m->windows); n++) {
        struct window *w = m->windows[n];
        if (!w || w == nothing)
            continue;
        if (!w->alias)
            free(w->bytes);
        free(w->guards);
        free(w->taint);
        free(w->blocks);
        free(w);
    }
    free(nothing);
}

void refresh_fast_paths(struct machine *m)
{
    for (unsigned n = 0; n < COUNT(m->windows); n++) {
        struct window *w = m->windows[n];
        w->fast_read = w->guards || (!w->writable && m->flash.wait_states) ? 0 : w->size;
        w->fast_write = w->writable ? w->fast_read : 0;
    }
}

/* The host's view of `size` bytes of memory, or NULL if they are not all there. */
API uint8_t *sim_memory(struct machine *m, uint32_t address, uint32_t size, bool for_writing)
{
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    if (!w->size || (uint64_t)(address & WINDOW_MASK) + size > w->size)
        return NULL;
    if (for_writing && !w->writable)
        forget_blocks(m);
    return w->bytes + (address & WINDOW_MASK);
}

/* Makes any access to these bytes of RAM a fault; guard 0 lifts that. */
API bool sim_guard(struct machine *m, uint32_t address, uint32_t size, uint8_t guard)
{
    struct window *w = m->windows[address >> WINDOW_SHIFT];
    if (!w->writable || !sim_memory(m, address, size, false))
        return false;
    if (!w->guards && !(w->guards = calloc(1, w->size)))
        return false;
    memset(w->guards + (address & WINDOW_MASK), guard, size);
    refresh_fast_paths(m);
    return true;
}

API void sim_lift_guards(struct machine *m)
{
    for (unsigned n = 0; n < COUNT(m->windows); n++) {
        free(m->windows[n]->guards);
        m->windows[n]->guards = NULL;
    }
    refresh_fast_paths(m);
}

static uint8_t *find_memory(struct machine *m, uint32_t address, unsigned size, bool write)
{
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    uint32_t offset = address & WINDOW_MASK;
    if (offset + size > w->size)
        return NULL;
    if (write && !w->writable)
        fault(m, FAULT_BUS, address, "write to flash at 0x%08x", address);
    for (unsigned n = 0; w->guards && n < size; n++)
        if (w->guards[offset + n])
            fault(m, FAULT_GUARD, address + n, "%s", write ? "write" : "read");
    return w->bytes + offset;
}

static const struct device *find_device(struct machine *m, uint32_t address, unsigned size,
                                        const char *verb)
{
    bool in_core = address >> WINDOW_SHIFT == CORE_WINDOW;
    bool is_system = in_core && address < VENDOR_DEBUG;
    for (const struct device *d = is_system ? system_devices : m->chip->devices; d->name; d++) {
        if (address - d->base >= d->size)
            continue;
        if (in_core && !core_has_register(m->chip->core, address))
            break;
        if (address & (size - 1))
            fault(m, FAULT_UNALIGNED, address, "unaligned %s %s", verb, d->name);
        if (d->gate_bit && !(((const uint32_t *)m->peripherals)[d->gate_word] & d->gate_bit))
            fault(m, FAULT_PERIPHERAL, address, "%s %s while its clock is off", verb, d->name);
        return d;
    }
    uint32_t sp = m->r[R_SP];
    if (!m->take_faults && address < m->stack_limit && sp - address <= 132)
        fault(m, FAULT_STACK, address, "stack overflow: %s 0x%08x, below the stack's limit", verb,
              address);
    fault(m, FAULT_BUS, address, "%s 0x%08x, where %s", verb, address,
          in_core || address >> 29 == 2 ? "no peripheral is modelled" : "there is no memory");
}

void no_such_register(struct machine *m, const char *device, uint32_t offset)
{
    fault(m, FAULT_PERIPHERAL, offset, "the register at offset 0x%x of %s is not modelled", offset,
          device);
}

static uint32_t low_bytes(unsigned size)
{
    return UINT32_MAX >> (32 - 8 * size);
}

uint32_t bus_read(struct machine *m, uint32_t address, unsigned size)
{
    const uint8_t *bytes = find_memory(m, address, size, false);
    uint32_t value = 0;
    if (bytes) {
        if (m->flash.wait_states && m->unpaid && !m->windows[address >> WINDOW_SHIFT]->writable)
            flash_read_data(&m->flash, m->current, address, size);
        for (unsigned n = 0; n < size; n++)
            value |= (uint32_t)bytes[n] << 8 * n;
        return value;
    }
    const struct device *d = find_device(m, address, size, "read of");
    return d->read(m, (address & ~3u) - d->base) >> 8 * (address & 3) & low_bytes(size);
}

void bus_write(struct machine *m, uint32_t address, unsigned size, uint32_t value)
{
    uint8_t *bytes = find_memory(m, address, size, true);
    if (bytes) {
        for (unsigned n = 0; n < size; n++)
            bytes[n] = (uint8_t)(value >> 8 * n);
        return;
    }
    const struct device *d = find_device(m, address, size, "write to");
    uint32_t offset = (address & ~3u) - d->base, lanes = low_bytes(size) << 8 * (address & 3);
    value = value << 8 * (address & 3) & lanes;
    if (size < 4 && address >> WINDOW_SHIFT == CORE_WINDOW) /* priorities are written by the byte */
        value |= d->read(m, offset) & ~lanes;
    d->write(m, offset, value);
}
