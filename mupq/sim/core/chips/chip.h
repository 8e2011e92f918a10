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
    bool (*clocked)(const struct machine *m); /* NULL if it always is */
};

struct chip {
    const char *name;
    const struct core *core;
    const struct memory *memories;    /* ends with size 0; the first is also seen at address 0 */
    const struct device *devices;     /* ends with a NULL name */
    size_t state_size;                /* of machine.peripherals, which is zeroed before `reset` */
    void (*reset)(struct machine *m); /* may be NULL */
};

/* Faults on a register that the simulator does not model, rather than invent its behaviour. */
_Noreturn void no_such_register(struct machine *m, const char *device, uint32_t offset);

/* The serial line, in serial.c. */
void uart_send(struct machine *m, uint8_t byte, uint32_t baud);
bool uart_has_input(const struct machine *m);
uint8_t uart_receive(struct machine *m);

/* The random number generator that the STM32F4 and L4 share, in stm32/rng.c. */
struct stm32_rng {
    uint32_t control, errors, word;
    uint64_t ready_at;
};
uint32_t stm32_rng_read(struct machine *m, struct stm32_rng *rng, uint32_t offset, uint32_t core_hz,
                        uint32_t rng_hz);
void stm32_rng_write(struct machine *m, struct stm32_rng *rng, uint32_t offset, uint32_t value,
                     uint32_t core_hz, uint32_t rng_hz);

#endif
