/* How secret bits flow through instructions that touch no memory. Moves, logic, shifts and
 * additions are followed bit by bit, since tuned code packs counters beside secrets. Any other
 * result is wholly secret if any bit that the instruction reads is. */
#include "isa/arithmetic.h"
#include "isa/execute.h"
#include "taint.h"

#define FPSCR_FLAGS 0xF0000000u
#define FPSCR_MODES 0x07C00000u
#define FPSCR_STICKY 0x9Fu

struct bits {
    uint32_t value, secret;
};

static uint32_t spread(uint32_t secret)
{
    return -(uint32_t)(secret != 0);
}

static struct bits invert(struct bits x)
{
    return (struct bits){~x.value, x.secret};
}

/* A public 0 decides an AND. */
static struct bits both(struct bits a, struct bits b)
{
    uint32_t may_be_set = (a.value | a.secret) & (b.value | b.secret);
    return (struct bits){a.value & b.value, (a.secret | b.secret) & may_be_set};
}

static struct bits either(struct bits a, struct bits b)
{
    return invert(both(invert(a), invert(b)));
}

/* A carry is public where the least and the greatest possible sums agree on it. */
static struct bits sum(uint32_t *t, const struct insn *i, struct bits a, struct bits b,
                       struct bits carry)
{
    uint64_t least =
        (uint64_t)(a.value & ~a.secret) + (b.value & ~b.secret) + (carry.value & ~carry.secret);
    uint64_t differ = least ^ (least + a.secret + b.secret + carry.secret);
    uint32_t secret = a.secret | b.secret | (uint32_t)differ;
    if (i->sets_flags) {
        t[R_C] = spread(differ >> 32);
        t[R_V] = spread(secret >> 31);
    }
    return (struct bits){a.value + b.value + carry.value, secret};
}

static void data_processing(uint32_t *t, const uint32_t *r, const struct insn *i)
{
    enum form form = (i->op - OP_AND) % 3;
    enum op op = i->op - form;
    struct bits a = {r[i->rn], t[i->rn]}, b = {i->imm, 0}, result;
    const struct bits carry = {r[R_C], t[R_C] & 1}, zero = {0, 0}, one = {1, 0};
    if (form != FORM_IMM)
        b = (struct bits){shift_by(r[i->rm], i->shift, i->amount, carry.value),
                          shift_by(t[i->rm], i->shift, i->amount, carry.secret)};
    if (form == FORM_REG && i->rn == i->rm && (op == OP_EOR || op == OP_SUB || op == OP_SBC))
        a = b = zero;
    if (op <= OP_EOR && (i->writes & BIT(R_C)))
        t[R_C] = form == FORM_IMM ? 0 : spread(shift_carry(t[i->rm], i->shift, i->amount));
    switch (op) {
    case OP_AND: result = both(a, b); break;
    case OP_BIC: result = both(a, invert(b)); break;
    case OP_ORR: result = either(a, b); break;
    case OP_ORN: result = either(a, invert(b)); break;
    case OP_EOR: result = (struct bits){a.value ^ b.value, a.secret | b.secret}; break;
    case OP_ADD: result = sum(t, i, a, b, zero); break;
    case OP_ADC: result = sum(t, i, a, b, carry); break;
    case OP_SUB: result = sum(t, i, a, invert(b), one); break;
    case OP_SBC: result = sum(t, i, a, invert(b), carry); break;
    default: result = sum(t, i, invert(a), b, one);
    }
    t[i->rd] = result.secret;
    if (i->sets_flags) {
        t[R_N] = spread(result.secret >> 31);
        t[R_Z] = result.value & ~result.secret ? 0 : spread(result.secret);
    }
}

static void floating_point(uint32_t *t, const struct insn *i)
{
    uint32_t secret = spread(any_secret(t, i->reads) | (t[R_FPSCR] & FPSCR_MODES));
    t[i->rd] = secret;
    t[R_FPSCR] |= secret & FPSCR_STICKY;
    if (i->op == OP_VCMP)
        t[R_FPSCR] = (t[R_FPSCR] & ~FPSCR_FLAGS) | (secret & FPSCR_FLAGS);
}

static void wholly(uint32_t *t, const struct insn *i)
{
    bool secret = any_secret(t, i->reads);
    bool keeps_q = !secret && i->op != OP_MSR; /* Q is sticky, and only MSR clears it */
    set_secret(t, i->writes & ~(BIT(R_PC) | (keeps_q ? BIT(R_Q) : 0)), secret);
}

void taint_flow(struct machine *shadow, const uint32_t *r, const struct insn *i)
{
    uint32_t *t = shadow->r, n = t[i->rn], m = t[i->rm];
    switch (i->op) {
    case OP_AND ... OP_RSB_SHIFTED: data_processing(t, r, i); break;
    case OP_MOVT: t[i->rd] = n & 0xFFFF; break;
    case OP_VMSR: t[R_FPSCR] = n; break;
    case OP_VMRS_FLAGS: set_secret(t, FLAGS_NZCV, n & FPSCR_FLAGS); break;
    case OP_VMLA ... OP_VCMP:
    case OP_VSEL ... OP_VCVT_FROM_HALF: floating_point(t, i); break;
    case OP_SEL: t[i->rd] = t[R_GE] ? UINT32_MAX : m ^ ((n ^ m) & byte_mask(r[R_GE])); break;
    case OP_SADD16 ... OP_USUB16:
        t[i->rd] = pack_halves(spread((n | m) & 0xFFFF), spread((n | m) >> 16));
        t[R_GE] = spread(n | m);
        break;
    case OP_SHIFT: {
        uint32_t amount = r[i->rm] & 0xFF;
        wholly(t, i);
        amount = i->shift != ROR && amount > 32 ? 32 : amount;
        t[i->rd] = m & 0xFF ? UINT32_MAX : shift_by(n, i->shift, amount, 0);
        break;
    }
    /* What only moves bits about moves their masks in the same way. */
    case OP_UXTAB ... OP_SXTAB16:
        if (i->rn != R_ZERO) {
            wholly(t, i);
            break;
        }
        /* fall through */
    case OP_BFI:
    case OP_UBFX ... OP_PKHTB:
    case OP_REV ... OP_RBIT:
    case OP_MOV_PAIR: {
        struct insn always = *i;
        always.entry = i->op;
        execute(shadow, &always, &always + 1);
        break;
    }
    default: wholly(t, i);
    }
}
