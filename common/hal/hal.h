/* What a firmware main may ask of the machine it runs on. The first six calls are pqm4's. */
#ifndef HAL_H
#define HAL_H

#include <stddef.h>
#include <stdint.h>

enum clock_mode {
    CLOCK_FAST,     /* the chip's top speed */
    CLOCK_BENCHMARK /* slow enough for the flash to need no wait states, unless --mhz says */
};

/* Start the clocks, the serial line and the timer. */
void hal_setup(const enum clock_mode clock);

/* Send a string and a line feed. */
void hal_send_str(const char *text);

/* Core cycles since hal_setup. */
uint64_t hal_get_time(void);

/* The bytes of stack that are free below the caller. */
size_t hal_get_stack_size(void);

/* hal_checkstack gives the stack used below the caller since it called hal_spraystack, in whole
 * words. Interrupts are masked in between, because their frames would be counted. */
void hal_spraystack(void);
size_t hal_checkstack(void);

/* The most that malloc has taken from the free memory. */
size_t hal_get_heap_size(void);

/* Send one byte, or a number in decimal, with no line feed. */
void hal_send_byte(uint8_t byte);
void hal_send_number(uint64_t value);

/* The CRC-32 of all bytes sent so far. */
uint32_t hal_get_checksum(void);

/* The next byte received, or -1 if none is waiting. */
int hal_receive_byte(void);

/* The linker's hash of this image. Stores its length, which is 0 on the host. */
const uint8_t *hal_get_image_id(size_t *length);

/* Finish sending, and stop for good. */
void hal_halt(void) __attribute__((noreturn));

#endif
