/* The memory map, and accesses by way of the bus. */
#ifndef SIM_MEMORY_H
#define SIM_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

struct machine;
struct memory;

/* The memory in one 16 MiB window of the address space; it starts at the window's base. */
#define WINDOW_SHIFT 24
#define WINDOW_MASK 0xFFFFFFu
#define BANK_SHIFT 14
struct window {
    uint8_t *bytes;
    uint32_t fast_read, fast_write; /* accesses that end below these need no further check */
    uint32_t size;
    bool writable, alias;
    uint8_t events[1 << (WINDOW_SHIFT - BANK_SHIFT)]; /* the timing event of an aligned access */
    uint8_t *guards;       /* per byte: the number of the guard there, or 0; NULL if none at all */
    uint8_t *taint;        /* per byte: which bits are secret; NULL until taint is tracked */
    struct block **blocks; /* by halfword; NULL until code runs here */
};

bool map_memory(struct machine *m);
void unmap_memory(struct machine *m);
/* Shows one of the chip's memories at address 0 too. */
void map_at_zero(struct machine *m, const struct memory *memory);
void refresh_fast_paths(struct machine *m);
uint32_t bus_read(struct machine *m, uint32_t address, unsigned size);
void bus_write(struct machine *m, uint32_t address, unsigned size, uint32_t value);

#endif
