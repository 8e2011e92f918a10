/* Flash with wait states behind the STM32F4's accelerator. docs/simulator.md gives the rules.
 *
 * It is a layer over the core's timing with no wait states: it is told when each instruction would
 * start, and answers with the cycles that the flash adds. */
#ifndef SIM_FLASH_H
#define SIM_FLASH_H

#include "blocks.h"

#define LINE_SHIFT 4
#define CODE_LINES 64
#define DATA_LINES 8
#define FLASH_LINES (1 << 16)
#define WORDS_AHEAD 3

/* Lines in the order of their last use, as a ring through slot 0. */
struct cache {
    bool on;
    uint8_t used, older[CODE_LINES + 1], newer[CODE_LINES + 1];
    uint16_t lines[CODE_LINES + 1];
    uint8_t slots[FLASH_LINES]; /* by line; 0 if it is not cached */
};

struct flash {
    unsigned wait_states; /* with none, nothing else here is used */
    bool prefetches;
    uint64_t idle_at; /* the flash does one read at a time */
    uint32_t next_address, running, asked, prefetched;
    uint64_t prefetched_at;
    struct arrival {
        uint64_t time;
        enum stall cause;
    } arrivals[2];                         /* of the last two lines asked for */
    uint8_t data_misses[BLOCK_MAX_EVENTS]; /* by the slot of the load, until it is paid for */
    struct cache code, data;
};

void cache_empty(struct cache *cache);
void flash_ask(struct flash *f, uint32_t line, uint64_t time);

/* A load has read `size` bytes. */
void flash_read_data(struct flash *f, const struct insn *i, uint32_t address, unsigned size);
unsigned flash_pay_data(struct flash *f, const struct insn *i, uint64_t time);

/* The cycles by which an instruction in flash starts late, if it would start at `time`. */
static inline unsigned flash_delay(struct flash *f, const struct insn *i, uint64_t time)
{
    uint32_t end = i->address + i->size, line = (end - 1) >> LINE_SHIFT;
    unsigned delay = 0;
    if (i->address != f->next_address) { /* a branch asks for its target three cycles ahead */
        flash_ask(f, i->address >> LINE_SHIFT, time - 3);
        if (line != f->asked)
            flash_ask(f, line, f->arrivals[f->asked & 1].time);
        f->running = ~line;
    }
    f->next_address = end;
    if (line != f->running) {
        uint64_t decoded = f->arrivals[line & 1].time + 2;
        delay = decoded > time ? decoded - time : 0;
        f->running = line;
    }
    if ((end - 1 + 4 * WORDS_AHEAD) >> LINE_SHIFT > f->asked)
        flash_ask(f, line + 1, time + delay);
    return delay;
}

/* Adds to `cost` all that the flash costs an instruction that would start at `time`. */
static inline void flash_time(struct flash *f, const struct insn *i, bool in_flash, uint64_t time,
                              struct cost *cost)
{
    unsigned delay = in_flash ? flash_delay(f, i, time) : 0;
    if (delay)
        stall(cost, f->arrivals[f->running & 1].cause, delay);
    if (i->bytes && f->data_misses[i->slot / EVENT_BITS])
        stall(cost, STALL_FLASH_DATA, flash_pay_data(f, i, time + delay));
}

#endif
