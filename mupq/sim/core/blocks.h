/* Decoded code. */
#ifndef SIM_BLOCKS_H
#define SIM_BLOCKS_H

#include "cores/timing.h"

struct machine;

#define BLOCK_MAX_INSNS 64
#define BLOCK_MAX_EVENTS (64 / EVENT_BITS)
#define BLOCK_MAX_CYCLES 4096
#define MEMO_WAYS 4

/* Straight-line code, decoded once. Only its last instruction can branch or change SP. */
struct block {
    struct block *older;
    uint32_t end;
    uint8_t count, itstate, end_itstate, victim;
    bool uses_fpu, is_breakpoint;
    const uint8_t *source; /* for code in RAM, the bytes that were decoded */
    struct memo {
        pipeline before, after;
        uint64_t trace;
        uint64_t cycles;
    } memos[MEMO_WAYS];
    uint16_t (*starts)[BLOCK_MAX_INSNS]; /* by memo: the cycle at which each instruction starts */
    struct insn insns[];
};

struct block *decode_block(struct machine *m, uint32_t pc);
void forget_blocks(struct machine *m);

#endif
