/* Making, resetting and inspecting a machine: what machine.py calls besides sim_run. */
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "machine.h"
#include "memory.h"
#include "observers/observer.h"

#define DECLARE_CHIP(name) extern const struct chip name;
#define LIST_CHIP(name) &name,
EACH_CHIP(DECLARE_CHIP)
static const struct chip *const chips[] = {EACH_CHIP(LIST_CHIP)};

API const char *sim_chip_name(unsigned index)
{
    return index < COUNT(chips) ? chips[index]->name : NULL;
}

API const struct memory *sim_chip_memories(unsigned chip)
{
    return chips[chip]->memories;
}

API void sim_destroy(struct machine *m)
{
    while (m->observers)
        sim_detach(m, m->observers);
    forget_blocks(m);
    unmap_memory(m);
    free(m->breakpoints);
    free(m->uart_in.bytes);
    free(m->uart_out.bytes);
    free(m->peripherals);
    free(m);
}

API struct machine *sim_create(unsigned chip)
{
    struct machine *m = calloc(1, sizeof *m);
    if (!m)
        return NULL;
    m->chip = chips[chip];
    m->peripherals = calloc(1, m->chip->state_size + 1);
    if (m->peripherals && map_memory(m))
        return m;
    sim_destroy(m);
    return NULL;
}

/* Like the reset pin, this keeps memory. The counts of cycles and instructions go on. */
void sim_reset(struct machine *m)
{
    uint32_t vectors[2];
    m->flash.wait_states = m->flash.prefetches = m->flash.code.on = m->flash.data.on = 0;
    cache_empty(&m->flash.code);
    cache_empty(&m->flash.data);
    map_at_zero(m, m->chip->memories);
    memcpy(vectors, m->windows[0]->bytes, sizeof vectors);
    memset(m->r, 0, sizeof m->r);
    m->r[R_SP] = vectors[0] & ~3u;
    m->r[R_LR] = UINT32_MAX;
    m->r[R_PC] = vectors[1] & ~1u;
    m->sys = (struct system){.ccr = 1 << 9, .fpccr = 0xC0000000};
    m->lowest_sp = UINT32_MAX;
    m->itstate = 0;
    m->pipe = 0;
    m->current = NULL;
    m->resuming = false;
    m->uart_in.head = m->uart_in.tail;
    memset(m->peripherals, 0, m->chip->state_size);
    if (m->chip->reset)
        m->chip->reset(m);
}

API uint32_t *sim_registers(struct machine *m)
{
    return m->r;
}

/* Continues at `address`, as after a taken branch. */
API void sim_jump(struct machine *m, uint32_t address)
{
    m->r[R_PC] = address & ~1u;
    m->itstate = 0;
    m->pipe = 0;
    m->sys.asleep = m->resuming = false;
}

/* Readies the core for a direct call: thread mode, with the FPU on. */
API void sim_prepare_call(struct machine *m)
{
    m->sys.cpacr |= 0xF << 20;
    m->sys.exception = m->sys.active = 0;
    m->lowest_sp = m->r[R_SP];
}

/* The fields that Python reads and writes by name. */
#define FIELD(name, member)                                                                        \
    API uint64_t sim_get_##name(const struct machine *m)                                           \
    {                                                                                              \
        return m->member;                                                                          \
    }                                                                                              \
    API void sim_set_##name(struct machine *m, uint64_t value)                                     \
    {                                                                                              \
        m->member = value;                                                                         \
    }
FIELD(cycles, cycles)
FIELD(instructions, instructions)
FIELD(lowest_sp, lowest_sp)
FIELD(stack_limit, stack_limit)
FIELD(take_faults, take_faults)
FIELD(baud, baud)
FIELD(itstate, itstate)
FIELD(ideal_flash, ideal_flash)
FIELD(wait_states, flash.wait_states)
FIELD(rng_state, rng_state)
FIELD(rng_fault, rng_fault)
FIELD(rng_healthy_words, rng_healthy_words)
FIELD(fault, fault)
FIELD(fault_pc, fault_pc)
FIELD(fault_address, fault_address)

API const char *sim_fault_text(const struct machine *m)
{
    return m->fault_text;
}
