/* The decoder on its own, for decoder.py, whose Instruction has these fields in this order. */
#include <string.h>

#include "insn.h"
#include "machine.h"

API void sim_describe(int64_t *out, uint32_t address, uint32_t halfwords, uint8_t itstate)
{
    struct insn i;
    uint8_t next = decode(&i, address, halfwords & 0xFFFF, halfwords >> 16, itstate);
    const int64_t fields[] = {i.op,      i.rd,         i.rd2,       i.rn,    i.rm,
                              i.ra,      i.rb,         i.imm,       i.shift, i.amount,
                              i.variant, i.sets_flags, i.writeback, i.step,  i.size,
                              i.cond,    i.bytes,      i.needs_v8m, i.list,  next};
    memcpy(out, fields, sizeof fields);
}
