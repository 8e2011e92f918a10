/* What each integer instruction does. This is the only place that says so. */
#include <string.h>

#include "arithmetic.h"
#include "isa/execute.h"
#include "machine.h"
#include "memory.h"

#define INLINE static inline __attribute__((always_inline))

bool condition_holds(const uint32_t *r, unsigned cond)
{
    /* Bit NZCV of each entry says whether the condition holds for those flags. */
    static const uint16_t truth[16] = {0xF0F0, 0x0F0F, 0xCCCC, 0x3333, 0xFF00, 0x00FF,
                                       0xAAAA, 0x5555, 0x0C0C, 0xF3F3, 0xAA55, 0x55AA,
                                       0x0A05, 0xF5FA, 0xFFFF, 0xFFFF};
    return truth[cond] >> (r[R_N] * 8 + r[R_Z] * 4 + r[R_C] * 2 + r[R_V]) & 1;
}

INLINE void record(struct machine *m, const struct insn *i, unsigned event)
{
    m->trace |= (uint64_t)event << i->slot;
}

INLINE void set_result(uint32_t *r, const struct insn *i, uint32_t result)
{
    r[i->rd] = result;
    if (i->sets_flags) {
        r[R_N] = result >> 31;
        r[R_Z] = result == 0;
    }
}

INLINE uint32_t shifted(const uint32_t *r, const struct insn *i)
{
    return shift_by(r[i->rm], i->shift, i->amount, r[R_C]);
}

INLINE void logical(uint32_t *r, const struct insn *i, enum form form, uint32_t result)
{
    if (form == FORM_IMM && i->sets_flags && i->shift == ROR)
        r[R_C] = i->imm >> 31;
    if (form == FORM_SHIFTED && i->sets_flags)
        r[R_C] = shift_carry(r[i->rm], i->shift, i->amount);
    set_result(r, i, result);
}

INLINE void add(uint32_t *r, const struct insn *i, uint32_t a, uint32_t b, uint32_t carry)
{
    uint64_t wide = (uint64_t)a + b + carry;
    uint32_t sum = (uint32_t)wide;
    if (i->sets_flags) {
        r[R_C] = wide >> 32;
        r[R_V] = ((a ^ sum) & (b ^ sum)) >> 31;
    }
    set_result(r, i, sum);
}

INLINE void shift_by_register(uint32_t *r, const struct insn *i)
{
    uint32_t x = r[i->rn], amount = r[i->rm] & 0xFF;
    if (i->sets_flags && amount)
        r[R_C] = shift_carry(x, i->shift, amount);
    set_result(r, i, shift_by(x, i->shift, i->shift != ROR && amount > 32 ? 32 : amount, 0));
}

/* Keeps the low word of a signed sum, and sets Q if it overflowed. */
INLINE uint32_t accumulate(uint32_t *r, const struct insn *i, int64_t product)
{
    int64_t sum = product + (int32_t)r[i->ra];
    r[R_Q] |= sum != (int32_t)sum;
    return (uint32_t)sum;
}

INLINE void accumulate_long(uint32_t *r, const struct insn *i, uint64_t product)
{
    uint64_t sum = product + ((uint64_t)r[i->rb] << 32 | r[i->ra]);
    r[i->rd] = (uint32_t)sum;
    r[i->rd2] = sum >> 32;
}

INLINE int64_t halves_product(const uint32_t *r, const struct insn *i)
{
    return half(r[i->rn], i->variant & VAR_TOP_N) * half(r[i->rm], i->variant & VAR_TOP_M);
}

INLINE int64_t dual_product(const uint32_t *r, const struct insn *i, int sign)
{
    uint32_t a = r[i->rn], b = rotate(r[i->rm], (i->variant & VAR_TOP_M) * 16);
    return half(a, 0) * half(b, 0) + (int64_t)sign * (half(a, 1) * half(b, 1));
}

INLINE int64_t signed_product(const uint32_t *r, const struct insn *i)
{
    return (int64_t)(int32_t)r[i->rn] * (int32_t)r[i->rm];
}

INLINE uint32_t top_word(const uint32_t *r, const struct insn *i, uint64_t product)
{
    return (((uint64_t)r[i->ra] << 32) + product + ((uint64_t)i->variant << 31)) >> 32;
}

INLINE uint32_t saturating_add(uint32_t *r, const struct insn *i, int sign)
{
    int64_t term = (int32_t)r[i->rn];
    if (i->variant & VAR_DOUBLE)
        term = (int32_t)saturate(2 * term, 32, true, &r[R_Q]);
    return saturate((int32_t)r[i->rm] + sign * term, 32, true, &r[R_Q]);
}

INLINE uint32_t saturate_halves(uint32_t *r, const struct insn *i, bool is_signed)
{
    uint32_t low = saturate(half(r[i->rm], 0), i->imm, is_signed, &r[R_Q]);
    return pack_halves(low, saturate(half(r[i->rm], 1), i->imm, is_signed, &r[R_Q]));
}

static void divide(struct machine *m, const struct insn *i)
{
    int64_t a = m->r[i->rn], b = m->r[i->rm];
    if (i->op == OP_SDIV) {
        a = (int32_t)a;
        b = (int32_t)b;
    }
    m->current = i;
    if (b == 0 && (m->sys.ccr & CCR_DIV_0_TRP))
        fault(m, FAULT_DIVIDE, i->address, "division by zero");
    m->r[i->rd] = b ? (uint32_t)(a / b) : 0;
    record(m, i, EVENT_DONE + division_cycles(__builtin_llabs(a), __builtin_llabs(b)));
}

static void multiply_early(struct machine *m, const struct insn *i)
{
    uint32_t *r = m->r;
    record(m, i, EVENT_DONE + long_multiply_cycles(i, r[i->rn], r[i->rm]));
    accumulate_long(r, i,
                    i->op == OP_SMLAL_EARLY ? (uint64_t)signed_product(r, i)
                                            : (uint64_t)r[i->rn] * r[i->rm]);
}

/* Memory. The hosts that we run on are little-endian, like the chips. */

INLINE uint32_t load(struct machine *m, const struct insn *i, uint32_t address, unsigned size)
{
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    uint32_t offset = address & WINDOW_MASK, value = 0;
    if (__builtin_expect(offset + size > w->fast_read, 0)) {
        m->current = i;
        return bus_read(m, address, size);
    }
    memcpy(&value, w->bytes + offset, size);
    return value;
}

INLINE void store(struct machine *m, const struct insn *i, uint32_t address, unsigned size,
                  uint32_t value)
{
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    uint32_t offset = address & WINDOW_MASK;
    if (__builtin_expect(offset + size > w->fast_write, 0)) {
        m->current = i;
        bus_write(m, address, size, value);
    } else {
        memcpy(w->bytes + offset, &value, size);
    }
}

static void check_unaligned(struct machine *m, const struct insn *i, uint32_t address, bool strict)
{
    m->current = i;
    if (strict || i->needs_v8m || !(m->chip->core->features & FEATURE_THUMB2) ||
        (m->sys.ccr & CCR_UNALIGN_TRP))
        fault(m, FAULT_UNALIGNED, address, "unaligned %s at 0x%08x", is_load(i) ? "read" : "write",
              address);
}

/* The address of an access in units of `size`; `strict` ones must be aligned on every core. */
INLINE uint32_t locate(struct machine *m, const struct insn *i, unsigned size, bool strict)
{
    uint32_t address = access_address(m->r, i);
    const struct window *w = m->windows[address >> WINDOW_SHIFT];
    if (__builtin_expect(address & (size - 1), 0))
        check_unaligned(m, i, address, strict);
    record(m, i, w->events[(address & WINDOW_MASK) >> BANK_SHIFT] | (address & (size - 1) & 3));
    return address;
}

INLINE void write_back(uint32_t *r, const struct insn *i)
{
    r[i->writeback] = r[i->rn] + i->step;
}

INLINE uint32_t load_single(struct machine *m, const struct insn *i, unsigned size, bool strict)
{
    uint32_t value = load(m, i, locate(m, i, size, strict), size);
    write_back(m->r, i);
    return value;
}

INLINE void store_single(struct machine *m, const struct insn *i, unsigned size, bool strict)
{
    store(m, i, locate(m, i, size, strict), size, m->r[i->ra]);
    write_back(m->r, i);
}

INLINE void load_dual(struct machine *m, const struct insn *i)
{
    uint32_t address = locate(m, i, 4, true);
    uint32_t first = load(m, i, address, 4), second = load(m, i, address + 4, 4);
    write_back(m->r, i);
    m->r[i->rd] = first;
    m->r[i->rd2] = second;
}

INLINE void store_dual(struct machine *m, const struct insn *i)
{
    uint32_t address = locate(m, i, 4, true);
    store(m, i, address, 4, m->r[i->ra]);
    store(m, i, address + 4, 4, m->r[i->rb]);
    write_back(m->r, i);
}

INLINE void jump(struct machine *m, const struct insn *i, uint32_t target)
{
    if (target & 1 && target < 0xF0000000) {
        m->r[R_PC] = target - 1;
    } else {
        m->current = i;
        branch_exchange(m, target);
    }
}

INLINE void load_many(struct machine *m, const struct insn *i)
{
    uint32_t address = locate(m, i, 4, true), updated = m->r[i->rn] + i->step;
    for (uint64_t list = i->list; list; list &= list - 1, address += 4)
        m->r[__builtin_ctzll(list)] = load(m, i, address, 4);
    m->r[i->writeback] = updated;
    if (i->list & BIT(R_PC))
        jump(m, i, m->r[R_PC]);
}

INLINE void store_many(struct machine *m, const struct insn *i)
{
    uint32_t address = locate(m, i, 4, true);
    for (uint64_t list = i->list; list; list &= list - 1, address += 4)
        store(m, i, address, 4, m->r[__builtin_ctzll(list)]);
    write_back(m->r, i);
}

static void exclusive(struct machine *m, const struct insn *i)
{
    uint32_t address = locate(m, i, i->bytes, true);
    m->current = i;
    if (i->op == OP_STREX && m->sys.exclusive)
        bus_write(m, address, i->bytes, m->r[i->ra]);
    m->r[i->rd] = i->op == OP_LDREX ? bus_read(m, address, i->bytes) : !m->sys.exclusive;
    m->sys.exclusive = i->op == OP_LDREX;
}

INLINE void branch_to(struct machine *m, const struct insn *i, uint32_t target)
{
    record(m, i, EVENT_DONE);
    m->r[i->rd] = (i->address + i->size) | 1;
    m->r[R_PC] = target;
}

#define D r[i->rd]
#define N r[i->rn]
#define M r[i->rm]
#define A r[i->ra]
#define ROTATED rotate(M, i->amount)

/* One case for each form of the second operand, which `action` knows as `b`. */
#define FORM_CASE(op, which, operand, action)                                                      \
    case op + which: {                                                                             \
        __attribute__((unused)) const enum form form = which;                                      \
        uint32_t b = operand;                                                                      \
        action;                                                                                    \
        break;                                                                                     \
    }
#define CASES(op, action)                                                                          \
    FORM_CASE(op, FORM_IMM, i->imm, action)                                                        \
    FORM_CASE(op, FORM_REG, M, action)                                                             \
    FORM_CASE(op, FORM_SHIFTED, shifted(r, i), action)

/* Runs the instructions from `i` up to `end`. PC already holds the address that follows them. */
void execute(struct machine *m, const struct insn *i, const struct insn *end)
{
    uint32_t *r = m->r;
    do {
        unsigned op = i->entry;
    dispatch:
        /* clang-format off */
        switch (op) {
        case OP_CONDITIONAL:
            if (!condition_holds(r, i->cond))
                break;
            record(m, i, EVENT_DONE);
            op = i->op;
            goto dispatch;

        CASES(OP_AND, logical(r, i, form, N & b))
        CASES(OP_BIC, logical(r, i, form, N & ~b))
        CASES(OP_ORR, logical(r, i, form, N | b))
        CASES(OP_ORN, logical(r, i, form, N | ~b))
        CASES(OP_EOR, logical(r, i, form, N ^ b))
        CASES(OP_ADD, add(r, i, N, b, 0))
        CASES(OP_ADC, add(r, i, N, b, r[R_C]))
        CASES(OP_SUB, add(r, i, N, ~b, 1))
        CASES(OP_SBC, add(r, i, N, ~b, r[R_C]))
        CASES(OP_RSB, add(r, i, ~N, b, 1))
        case OP_SHIFT: shift_by_register(r, i); break;

        case OP_BFI: D = (N & ~i->imm) | (M << i->amount & i->imm); break;
        case OP_MOVT: D = (N & 0xFFFF) | i->imm; break;
        case OP_UBFX: D = N << i->shift >> i->amount; break;
        case OP_SBFX: D = (int32_t)(N << i->shift) >> i->amount; break;
        case OP_PKHBT: D = (N & 0xFFFF) | (M << i->amount & 0xFFFF0000); break;
        case OP_PKHTB: D = (N & 0xFFFF0000) | (shift_by(M, ASR, i->amount, 0) & 0xFFFF); break;
        case OP_UXTAB: D = N + (uint8_t)ROTATED; break;
        case OP_UXTAH: D = N + (uint16_t)ROTATED; break;
        case OP_SXTAB: D = N + (int8_t)ROTATED; break;
        case OP_SXTAH: D = N + (int16_t)ROTATED; break;
        case OP_UXTAB16: D = pack_halves(N + (uint8_t)ROTATED, (N >> 16) + (uint8_t)(ROTATED >> 16)); break;
        case OP_SXTAB16: D = pack_halves(N + (int8_t)ROTATED, (N >> 16) + (int8_t)(ROTATED >> 16)); break;
        case OP_REV: D = __builtin_bswap32(M); break;
        case OP_REV16: D = swap_bytes_in_halves(M); break;
        case OP_REVSH: D = (int16_t)swap_bytes_in_halves(M); break;
        case OP_RBIT: D = reverse_bits(M); break;
        case OP_CLZ: D = M ? __builtin_clz(M) : 32; break;
        case OP_SEL: D = M ^ ((N ^ M) & byte_mask(r[R_GE])); break;

        case OP_SSAT: D = saturate((int32_t)shifted(r, i), i->imm, true, &r[R_Q]); break;
        case OP_USAT: D = saturate((int32_t)shifted(r, i), i->imm, false, &r[R_Q]); break;
        case OP_SSAT16: D = saturate_halves(r, i, true); break;
        case OP_USAT16: D = saturate_halves(r, i, false); break;
        case OP_QADD: D = saturating_add(r, i, 1); break;
        case OP_QSUB: D = saturating_add(r, i, -1); break;
        case OP_SADD16: D = parallel(N, M, ADD16, WRAPPING, &r[R_GE]); break;
        case OP_SSUB16: D = parallel(N, M, SUB16, WRAPPING, &r[R_GE]); break;
        case OP_UADD16: D = parallel(N, M, ADD16, UNSIGNED_LANES, &r[R_GE]); break;
        case OP_USUB16: D = parallel(N, M, SUB16, UNSIGNED_LANES, &r[R_GE]); break;
        case OP_PARALLEL: D = parallel(N, M, i->variant, i->shift, &r[R_GE]); break;
        case OP_USADA8: D = A + absolute_differences(N, M); break;

        case OP_MLA: set_result(r, i, A + N * M); break;
        case OP_MLS: D = A - N * M; break;
        case OP_SMLAXY: D = accumulate(r, i, halves_product(r, i)); break;
        case OP_SMLAW: D = accumulate(r, i, (int64_t)(int32_t)N * half(M, i->variant) >> 16); break;
        case OP_SMLAD: D = accumulate(r, i, dual_product(r, i, 1)); break;
        case OP_SMLSD: D = accumulate(r, i, dual_product(r, i, -1)); break;
        case OP_SMMLA: D = top_word(r, i, signed_product(r, i)); break;
        case OP_SMMLS: D = top_word(r, i, -signed_product(r, i)); break;
        case OP_UMLAL: accumulate_long(r, i, (uint64_t)N * M); break;
        case OP_SMLAL: accumulate_long(r, i, signed_product(r, i)); break;
        case OP_UMLAL_EARLY: case OP_SMLAL_EARLY: multiply_early(m, i); break;
        case OP_UMAAL: accumulate_long(r, i, (uint64_t)N * M + r[i->rb] - ((uint64_t)r[i->rb] << 32)); break;
        case OP_SMLALXY: accumulate_long(r, i, halves_product(r, i)); break;
        case OP_SMLALD: accumulate_long(r, i, dual_product(r, i, 1)); break;
        case OP_SMLSLD: accumulate_long(r, i, dual_product(r, i, -1)); break;
        case OP_UDIV: case OP_SDIV: divide(m, i); break;

        case OP_LDR: D = load_single(m, i, 4, false); break;
        case OP_VLDR: D = load_single(m, i, 4, true); break;
        case OP_LDRH: D = load_single(m, i, 2, false); break;
        case OP_LDRSH: D = (int16_t)load_single(m, i, 2, false); break;
        case OP_LDRB: D = load_single(m, i, 1, false); break;
        case OP_LDRSB: D = (int8_t)load_single(m, i, 1, false); break;
        case OP_LDRD: load_dual(m, i); break;
        case OP_LDM: load_many(m, i); break;
        case OP_STR: store_single(m, i, 4, false); break;
        case OP_VSTR: store_single(m, i, 4, true); break;
        case OP_STRH: store_single(m, i, 2, false); break;
        case OP_STRB: store_single(m, i, 1, false); break;
        case OP_STRD: store_dual(m, i); break;
        case OP_STM: store_many(m, i); break;
        case OP_LDREX: case OP_STREX: exclusive(m, i); break;

        case OP_B: branch_to(m, i, i->imm); break;
        case OP_CBZ: if (!N) branch_to(m, i, i->imm); break;
        case OP_CBNZ: if (N) branch_to(m, i, i->imm); break;
        case OP_ADD_PC: branch_to(m, i, (i->imm + M) & ~1u); break;
        case OP_BX: branch_to(m, i, M); jump(m, i, r[R_PC]); break;
        case OP_LDR_PC: jump(m, i, load_single(m, i, 4, true)); break;
        case OP_TABLE_BRANCH: r[R_PC] += 2 * load_single(m, i, i->bytes, false); break;

        case OP_NOP: case OP_IT: break;
        case OP_MOV_PAIR: D = N; r[i->rd2] = M; break;
        case OP_VMLA ... OP_VCVT_FROM_HALF: execute_fp(m, i); break;
        case OP_UNDEFINED: case OP_MRS ... OP_ISB: m->current = i; execute_system(m, i); break;
        default: __builtin_unreachable();
        }
        /* clang-format on */
    } while (++i != end);
}
