/* A chip is a table: a core, its memories and its peripherals. Each .c file in this folder
 * defines the chip of its name. */
#ifndef SIM_CHIP_H
#define SIM_CHIP_H

#include <stddef.h>

#include "cores/core.h"

struct machine;

/* A memory starts on a 16 MiB boundary, or directly after the one before it in the table.
 * native.py reads this record. */
struct memory {
    uint32_t base, size;
    enum bank bank;
    bool writable;
};

/* A block of word-wide registers. The bus widens byte and halfword accesses. */
struct device {
    const char *name;
    uint32_t base, size;
    uint32_t (*read)(struct machine *m, uint32_t offset);
    void (*write)(struct machine *m, uint32_t offset, uint32_t value);
    uint32_t gate_word, gate_bit; /* its clock's switch, among the words of machine.peripherals */
};
#define UNGATED 0, 0

struct chip {
    const char *name;
    const struct core *core;
    const struct memory *memories;    /* ends with size 0; the first is also seen at address 0 */
    const struct device *devices;     /* ends with a NULL name */
    size_t state_size;                /* of machine.peripherals, which is zeroed before `reset` */
    void (*reset)(struct machine *m); /* may be NULL */
};

/* For a file that has the tables `memories` and `devices`. */
#define DEFINE_CHIP(symbol, name, core, state, reset)                                              \
    const struct chip symbol = {name, &core, memories, devices, sizeof(state), reset}

/* Faults on a register that the simulator does not model, rather than invent its behaviour. */
_Noreturn void no_such_register(struct machine *m, const char *device, uint32_t offset);

/* The serial line, in serial.c. */
void uart_send(struct machine *m, uint8_t byte, uint32_t baud);
bool uart_has_input(const struct machine *m);
uint8_t uart_receive(struct machine *m);

#endif
