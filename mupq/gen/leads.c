/* Simulated annealing over which operand leads in each operation of a loop with lazy rotations.
 *
 * A result owes the rotation that its leading operand does, and the other operand is shifted to
 * match. Where the two happen to owe the same, a 16-bit instruction can do. Giving an operation the
 * other lead changes what all that follow it owe. tune.py writes the problem; no build runs this.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_OPERATIONS = 640, MAX_USERS = 12 };

static struct {
    int source[2], shift; /* with source 1 leading, it owes `shift` less than that one */
    int worth, may_turn, lead, owes, best_lead, nusers, users[MAX_USERS];
    long seen;
} ops[MAX_OPERATIONS];

/* What v would owe more with its other lead. */
static int change(int v)
{
    const int gap = ops[ops[v].source[1]].owes - ops[v].shift - ops[ops[v].source[0]].owes;
    return (ops[v].lead ? -gap : gap) & 31;
}

static int worth(int v)
{
    return change(v) ? 0 : ops[v].worth;
}

/* List v and all that follow its lead, and return how many they are. */
static int followers(int v, int *list, long stamp)
{
    int count = 0;
    list[count++] = v;
    ops[v].seen = stamp;
    for (int i = 0; i < count; i++)
        for (int k = 0; k < ops[list[i]].nusers; k++) {
            const int user = ops[list[i]].users[k];
            if (ops[user].source[ops[user].lead] == list[i] && ops[user].seen != stamp) {
                ops[user].seen = stamp;
                list[count++] = user;
            }
        }
    return count;
}

/* The worth of the listed operations and of their other users. */
static int worth_around(const int *list, int count, long stamp)
{
    int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += worth(list[i]);
        for (int k = 0; k < ops[list[i]].nusers; k++)
            if (ops[ops[list[i]].users[k]].seen != stamp)
                sum += worth(ops[list[i]].users[k]);
    }
    return sum;
}

static void turn(const int *list, int count)
{
    const int by = change(list[0]);
    ops[list[0]].lead ^= 1;
    for (int i = 0; i < count; i++)
        ops[list[i]].owes = (ops[list[i]].owes + by) & 31;
}

/* Usage: leads MOVES SEED TEMPERATURE. Prints the operations whose second operand is to lead. */
int main(int argc, char **argv)
{
    int n = 0, list[MAX_OPERATIONS], now = 0, best = 0;
    if (argc != 4)
        return 2;
    const long moves = atol(argv[1]);
    const double hot = atof(argv[3]);
    srand48(atol(argv[2]));
    while (n < MAX_OPERATIONS && scanf("%d %d %d %d %d", ops[n].source, ops[n].source + 1,
                                       &ops[n].shift, &ops[n].worth, &ops[n].may_turn) == 5)
        n++;
    for (int v = 0; v < n; v++)
        for (int k = 0; k < 2; k++) {
            const int source = ops[v].source[k];
            if (ops[source].nusers == MAX_USERS)
                return 2;
            ops[source].users[ops[source].nusers++] = v;
        }
    for (long i = 1; n && i <= moves; i++) {
        const int v = (int)(lrand48() % n);
        if (!ops[v].may_turn)
            continue;
        const int count = followers(v, list, i);
        if (ops[ops[v].source[!ops[v].lead]].seen == i)
            continue; /* it would follow itself */
        const int before = worth_around(list, count, i);
        turn(list, count);
        const int gain = worth_around(list, count, i) - before;
        const double heat = hot * (1 - 0.5 * (double)i / (double)moves);
        if (gain < 0 && drand48() > exp(gain / heat)) {
            turn(list, count);
        } else if ((now += gain) > best) {
            best = now;
            for (int k = 0; k < n; k++)
                ops[k].best_lead = ops[k].lead;
        }
    }
    for (int v = 0; v < n; v++)
        if (ops[v].best_lead)
            printf("%d\n", v);
    return 0;
}
