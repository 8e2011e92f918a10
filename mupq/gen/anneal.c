/* Simulated annealing over the order of a straight-line program and its spills.
 *
 * tune.py writes the problem to stdin and reads the best schedule from stdout; program.py explains
 * the terms. The cost is cost.py's cycles plus a penalty, rising with time, for each register or
 * slot that the schedule wants and cannot have. Given a budget of bytes, it also chooses which
 * values get high registers, and adds a cost for each byte over. Nothing in a build runs this. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 640, MAX_STEPS = 1024, MAX_SOURCES = 3, NONE = -1, LOW_REGISTERS = 8 };
enum { ALU, FETCH, RARE, BARRIER, LOAD, STORE, KINDS }; /* kinds of step */
enum { STACK, FPU, MEMORY };                            /* homes */
enum { IN_REGISTER = 1, IN_HOME = 2, OUT_REGISTER = 4, OUT_HOME = 8 };

typedef struct {
    int16_t kind, value, target, nsources, source[MAX_SOURCES];
    int8_t late, high; /* of the result */
    int8_t in_place;   /* how many of the first sources a 16-bit form could overwrite */
} step;

typedef struct {
    int length;
    uint8_t home[MAX_VALUES];
    step steps[MAX_STEPS];
} schedule;

typedef struct {
    double cycles;
    int excess, bytes;
} cost;

static struct {
    int base, flags, next, previous;
} values[MAX_VALUES];
static int nvalues, nregisters, capacity[2], budget;
static int price[KINDS][KINDS], fresh_address, late_result; /* in quarter cycles, as in cost.py */
static uint64_t random_state;

static int below(int n)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 7;
    random_state ^= random_state << 17;
    return (int)((random_state >> 32) * (uint64_t)n >> 32);
}

/* The value whose store, and home, serve v: in a loop, v's name in the pass before. */
static int origin(int v)
{
    return values[v].previous == NONE ? v : values[v].previous;
}

static step transfer(int kind, int v)
{
    step s = {(int16_t)kind, (int16_t)v, NONE, 0, {0}, kind == LOAD, 0, 0};
    if (values[v].base != NONE)
        s.source[s.nsources++] = (int16_t)values[v].base;
    if (kind == LOAD)
        s.target = (int16_t)v;
    else
        s.source[s.nsources++] = (int16_t)v;
    return s;
}

static int reads(const step *s, int v)
{
    for (int k = 0; k < s->nsources; k++)
        if (s->source[k] == v)
            return 1;
    return 0;
}

/* Cost ---------------------------------------------------------------------------------------- */

static double count_cycles(const schedule *p)
{
    int quarters = 0, before = ALU, written = NONE, late = 0;
    for (const step *s = p->steps; s < p->steps + p->length; s++) {
        int kind = s->kind;
        if (kind == RARE) {
            quarters += price[before][RARE];
            continue;
        }
        if (s->kind >= LOAD && p->home[origin(s->value)] == FPU)
            kind = ALU;
        const int based = s->kind == FETCH || (kind >= LOAD && values[s->value].base != NONE);
        quarters += price[before][kind] + (based && s->source[0] == written ? fresh_address : 0);
        if (late_result && late && (based || s->kind != STORE))
            quarters += (based ? s->source[0] == written : reads(s, written)) * late_result;
        late = s->late;
        before = kind;
        written = s->target;
    }
    return quarters / 4.0;
}

static inline void hold(int16_t *change, int from, int to)
{
    change[from + 1]++;
    change[to + 1]--;
}

static int overflow(const int16_t *change, int length, int limit)
{
    int held = 0, excess = 0;
    for (int i = 0; i <= length; i++) {
        held += change[i];
        excess += held > limit ? held - limit : 0;
    }
    return excess;
}

/* Where each value is as a pass of the loop ends, and so as the next begins. */
static void find_high(const schedule *p, int8_t *high)
{
    memset(high, 0, (size_t)nvalues);
    for (const step *s = p->steps; s < p->steps + p->length; s++)
        if (s->high && s->target != NONE)
            high[s->target] = 1;
        else if (s->kind == LOAD)
            high[s->target] = 0;
    for (int v = 0; v < nvalues; v++)
        if (values[v].previous != NONE)
            high[v] = high[values[v].previous];
}

/* After an access, the M3 and M4 wait for the third 32-bit instruction in a row to straddle words.
 */
static void count_bytes(const schedule *p, const int8_t *narrow, cost *total)
{
    int bytes = 0, straddling = 0, behind = 0, waits = 0;
    for (int i = 0; i < p->length; i++) {
        straddling = narrow[i] || bytes % 4 == 0 ? 0 : straddling + 1;
        const int stalls = behind && straddling >= 3;
        behind = p->steps[i].kind >= LOAD || (behind && !narrow[i] && !stalls);
        waits += stalls;
        bytes += narrow[i] ? 2 : 4;
    }
    total->bytes = bytes;
    total->cycles += waits;
}

/* Sets how far registers and homes are overbooked, summed over the steps, and the bytes. */
static void count_excess(const schedule *p, cost *total)
{
    static int16_t registers[2][MAX_STEPS + 2], homes[3][MAX_STEPS + 2];
    static int8_t high[MAX_VALUES], dying[MAX_STEPS + 1], claims[MAX_VALUES], narrow[MAX_STEPS];
    static int16_t touched[MAX_VALUES], stored[MAX_VALUES], loaded[MAX_VALUES];
    static uint8_t arrives[MAX_VALUES];
    const int n = p->length;
    int missing = 0;
    for (int h = 0; h < 2; h++) {
        memset(registers[h], 0, sizeof **registers * (size_t)(n + 2));
        memset(homes[h], 0, sizeof **homes * (size_t)(n + 2));
    }
    if (budget)
        find_high(p, high);
    memset(claims, 0, sizeof claims);
    memset(touched, NONE, sizeof *touched * (size_t)nvalues);
    memset(stored, NONE, sizeof *stored * (size_t)nvalues);
    memset(loaded, NONE, sizeof *loaded * (size_t)nvalues);
    memset(arrives, 0, sizeof arrives);
    for (int i = 0; i < n; i++) {
        const step *s = &p->steps[i];
        int any_high = s->high;
        for (int k = 0; k < s->nsources; k++) {
            const int v = s->source[k];
            arrives[v] |= touched[v] == NONE;
            hold(registers[high[v]], touched[v], i);
            dying[touched[v] + 1] -= claims[v]; /* it did not die there after all */
            claims[v] = k < s->in_place;
            touched[v] = (int16_t)i;
            any_high |= high[v];
        }
        dying[i + 1] = s->kind >= LOAD ? 1 : s->in_place;
        narrow[i] = !any_high;
        if (s->target != NONE) {
            touched[s->target] = (int16_t)i;
            high[s->target] = s->high;
            claims[s->target] = 0;
        }
        if (s->kind >= LOAD)
            (s->kind == LOAD ? loaded : stored)[s->value] = (int16_t)i;
    }
    for (int v = 0; v < nvalues; v++) {
        const int flags = values[v].flags, next = values[v].next;
        if (flags & OUT_REGISTER || (next != NONE && arrives[next])) {
            arrives[v] |= touched[v] == NONE;
            hold(registers[high[v]], touched[v], n);
            dying[touched[v] + 1] -= claims[v];
            missing += flags & OUT_REGISTER && high[v];
        }
        missing += arrives[v] && !(flags & IN_REGISTER) && values[v].previous == NONE;
        const int stays = flags & OUT_HOME || (next != NONE && loaded[next] != NONE);
        if (values[v].base == NONE && (stays || loaded[v] != NONE))
            hold(homes[p->home[origin(v)]], stored[v], stays ? n : loaded[v]);
    }
    const int low = budget ? LOW_REGISTERS : nregisters;
    total->excess = 1000 * missing + 8 * overflow(registers[0], n, low) +
                    8 * overflow(registers[1], n, nregisters - low) +
                    overflow(homes[STACK], n, capacity[STACK]) +
                    overflow(homes[FPU], n, capacity[FPU]);
    for (int i = 0; i < n && budget; i++)
        narrow[i] &= dying[i + 1] > 0;
    if (budget)
        count_bytes(p, narrow, total);
}

static double price_of(cost c)
{
    return budget ? (c.cycles + (c.bytes > budget ? c.bytes - budget : 0)) / 2 : c.cycles;
}

/* Moves: each changes the schedule and returns 1, or returns 0 -----------------------------------
 */

static int ordered(const step *a, const step *b)
{
    return a->kind == BARRIER || b->kind == BARRIER || reads(a, b->target) || reads(b, a->target) ||
           (a->target != NONE && a->target == b->target);
}

static void insert(schedule *p, int at, step s)
{
    memmove(p->steps + at + 1, p->steps + at, sizeof s * (size_t)(p->length++ - at));
    p->steps[at] = s;
}

static void erase(schedule *p, int at)
{
    memmove(p->steps + at, p->steps + at + 1, sizeof(step) * (size_t)(--p->length - at));
}

static int find(const schedule *p, int kind, int v)
{
    for (int i = 0; i < p->length; i++)
        if (p->steps[i].kind == kind && p->steps[i].value == v)
            return i;
    return NONE;
}

/* Slide a step earlier or later, pushing along the steps that it may not pass. */
static int slide(schedule *p, int at)
{
    step moving[64];
    const int direction = below(2) ? 1 : -1;
    int count = 1, passed = 0, distance = 1 + below(below(4) ? 4 : 40);
    moving[0] = p->steps[at];
    for (int i = at + direction; i >= 0 && i < p->length && passed < distance && count < 64;
         i += direction) {
        int blocks = 0;
        for (int k = 0; k < count && !blocks; k++)
            blocks = ordered(&moving[k], &p->steps[i]);
        if (p->steps[i].kind == BARRIER)
            break;
        if (blocks)
            moving[count++] = p->steps[i];
        else
            p->steps[at + direction * passed++] = p->steps[i];
    }
    for (int k = 0; k < count; k++)
        p->steps[at + direction * (passed + k)] = moving[k];
    return passed > 0;
}

/* Load v before step `at`, storing it first if it has no copy at home. */
static int add_load(schedule *p, int at, int v)
{
    const int source = origin(v), limit = source == v ? at : p->length + 1;
    if (p->length + 2 > MAX_STEPS || (at > 0 && p->steps[at - 1].target == v))
        return 0;
    const int store = find(p, STORE, source);
    if (store >= limit)
        return 0;
    insert(p, at, transfer(LOAD, v));
    if (store == NONE && !(values[v].flags & IN_HOME)) {
        int after = NONE;
        for (int i = 0; i < limit; i++)
            if (p->steps[i].target == source || (reads(&p->steps[i], source) && below(2)))
                after = i;
        insert(p, after + 1, transfer(STORE, source));
    }
    return 1;
}

static void drop_load(schedule *p, int at)
{
    const int v = origin(p->steps[at].value), next = values[v].next;
    erase(p, at);
    if (values[v].flags & OUT_HOME || find(p, LOAD, v) != NONE ||
        (next != NONE && find(p, LOAD, next) != NONE))
        return;
    const int store = find(p, STORE, v);
    if (store != NONE)
        erase(p, store);
}

static int pick(const schedule *p, int kind, int around, int reach)
{
    for (int tries = 0; tries < 16; tries++) {
        const int at = (around + p->length * 8 + below(2 * reach) - reach) % p->length;
        if (p->steps[at].kind == kind)
            return at;
    }
    return NONE;
}

static int load_for(schedule *p, int at)
{
    if (at == NONE || p->steps[at].nsources == 0)
        return 0;
    return add_load(p, at, p->steps[at].source[below(p->steps[at].nsources)]);
}

static int change_home(schedule *p, int at)
{
    if (at == NONE)
        return 0;
    const int v = origin(p->steps[at].value);
    if (values[v].flags & (IN_HOME | OUT_HOME))
        return 0;
    p->home[v] ^= STACK ^ FPU;
    return 1;
}

/* Move a load across the top or the bottom of a loop's body. */
static int wrap_load(schedule *p)
{
    const int at = pick(p, LOAD, 0, 16);
    if (at == NONE)
        return 0;
    const int v = p->steps[at].value;
    if (values[v].previous == NONE && values[v].next == NONE)
        return 0;
    erase(p, at);
    if (values[v].next != NONE)
        return add_load(p, below(8), values[v].next);
    return add_load(p, p->length - below(8), values[v].previous);
}

/* Move a result between the low and the high registers, and perhaps one nearby the other way. */
static int change_bank(schedule *p, int at)
{
    step *s = &p->steps[at];
    if (s->target == NONE)
        return 0;
    s->high ^= 1;
    for (int tries = below(2) * 8; tries > 0; tries--) {
        step *other = &p->steps[(at + p->length + below(13) - 6) % p->length];
        if (other != s && other->target != NONE && other->high == s->high) {
            other->high ^= 1;
            break;
        }
    }
    return 1;
}

static int mutate(schedule *p)
{
    const int at = below(p->length);
    int choice = below(100);
    if (!capacity[FPU] && choice >= 60 && choice < 80) { /* there are no homes to change */
        if (budget)
            return change_bank(p, at) && (below(3) || slide(p, at) >= 0);
        choice = 0;
    }
    if (choice < 60)
        return slide(p, at) && (below(3) || slide(p, (at + below(6)) % p->length) >= 0);
    if (choice < 70)
        return change_home(p, pick(p, below(2) ? LOAD : STORE, at, 8));
    if (choice < 80)
        return change_home(p, pick(p, LOAD, at, 8)) && change_home(p, pick(p, LOAD, at, 100));
    if (choice < 85)
        return load_for(p, at);
    if (choice < 87)
        return wrap_load(p);
    if (choice < 88) {
        const int v = below(nvalues);
        return values[v].flags & OUT_REGISTER && add_load(p, p->length, v);
    }
    const int load = pick(p, LOAD, at, 8);
    if (load == NONE)
        return 0;
    drop_load(p, load);
    return choice < 92 || load_for(p, pick(p, ALU, load, 60));
}

/* Input and output ---------------------------------------------------------------------------- */

static int16_t number(void)
{
    short n;
    if (scanf("%hd", &n) != 1)
        exit(2);
    return n;
}

static void read_problem(schedule *p)
{
    nregisters = number();
    capacity[STACK] = number();
    capacity[FPU] = number();
    budget = number();
    nvalues = number();
    p->length = number();
    for (int i = 0; i < KINDS * KINDS; i++)
        price[i / KINDS][i % KINDS] = number();
    fresh_address = number();
    late_result = number();
    if (nvalues > MAX_VALUES || p->length > MAX_STEPS)
        exit(2);
    for (int v = 0; v < nvalues; v++) {
        p->home[v] = (uint8_t)number();
        values[v].base = number();
        values[v].flags = number();
        values[v].next = number();
        values[v].previous = number();
    }
    for (step *s = p->steps; s < p->steps + p->length; s++) {
        s->kind = number();
        s->value = number();
        s->target = s->kind == RARE || s->kind == BARRIER ? NONE : s->value;
        s->late = (int8_t)number();
        s->in_place = (int8_t)number();
        const int8_t high = (int8_t)number();
        s->nsources = number();
        for (int k = 0; k < s->nsources; k++)
            s->source[k] = number();
        if (s->kind >= LOAD)
            *s = transfer(s->kind, s->value);
        s->high = high;
    }
}

static void copy(schedule *to, const schedule *from)
{
    memcpy(to, from, (size_t)((const char *)(from->steps + from->length) - (const char *)from));
}

/* Usage: anneal MOVES SEED TEMPERATURE. Exits with 1 if it finds no schedule that fits. */
int main(int argc, char **argv)
{
    static schedule current, trial, best;
    if (argc != 4)
        return 2;
    const long moves = atol(argv[1]);
    const double hot = atof(argv[3]), cold = 0.08;
    random_state = (uint64_t)atol(argv[2]) * 0x9E3779B97F4A7C15u + 1;
    read_problem(&current);
    cost now = {count_cycles(&current), 0, 0};
    count_excess(&current, &now);
    cost lowest = {now.excess ? INFINITY : now.cycles, 0, now.bytes};
    copy(&best, &current);
    for (long i = 0; i < moves; i++) {
        const double progress = (double)i / (double)moves, heat = hot + (cold - hot) * progress;
        const double weight = 0.04 + 0.3 * progress * progress * progress;
        copy(&trial, &current);
        if (!mutate(&trial))
            continue;
        const double allowed =
            price_of(now) + weight * now.excess - heat * log(1 - below(1 << 30) / 0x1p30);
        cost next = {count_cycles(&trial), 0, 0};
        if (price_of(next) > allowed)
            continue;
        count_excess(&trial, &next);
        if (price_of(next) + weight * next.excess > allowed)
            continue;
        copy(&current, &trial);
        now = next;
        if (now.excess == 0 && price_of(now) <= price_of(lowest)) {
            lowest = now;
            copy(&best, &current);
        }
    }
    if (isinf(lowest.cycles) || (budget && lowest.bytes > budget))
        return 1;
    printf("%g\n", lowest.cycles);
    for (const step *s = best.steps; s < best.steps + best.length; s++)
        printf("%d %d %d %d\n", s->kind, s->value, best.home[origin(s->value)], s->high);
    return 0;
}
