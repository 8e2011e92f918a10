"""The rounds of Keccak-f[1600] as programs for the Cortex-M4.

A round starts from the state and its column parities and ends with both, so that it reads each
word once. No inner round rotates anything: a word carries the rotation that it owes, and the
shifted operand of the next instruction makes up the difference.

A parity may add two of its words to each other first. That sum can then be stored in place of one
of the two, since theta turns it into that word when given the other's result instead of its own
word. The register that chi needs for that result anyway then does for both.

Names end in x, y and e or o (even or odd bits). Capitals are the results of the round before.
    d   theta's word for a column       b   a word after theta, rho and pi
    t   chi's product                   a   the new word
    u   a word on its way through iota  c   a column's parity, up to and with that word
    s   the same for the input state    r   a word with its rotation paid
    x   x, y, y2 and a half: the sum of two words, which stands in for the one in plane y
"""

from collections.abc import Collection
from itertools import combinations, pairwise, product
from typing import NamedTuple

from mupq.gen.keccak import EVEN, ODD, ROUND_CONSTANTS, rho_pi, rotate_right
from mupq.gen.program import Address, Boundary, Home, Kind, Operation, Program

HALVES = "eo"
POSITIONS = list(product(range(5), range(5), (EVEN, ODD)))
COLUMNS = list(product(range(5), (EVEN, ODD)))
DESTINATIONS = {rho_pi(*p)[:3]: p for p in POSITIONS}
EXITS = (5, 10, 16, 21)  # the last round can stop after this many lanes


class Word(NamedTuple):
    name: str
    owed: int = 0  # the true word is the register rotated left by this

    def rotated(self, n: int) -> "Word":
        return Word(self.name, (self.owed + n) % 32)


Position = tuple[int, int, int]  # x, y and the half
State = dict[Position, Word]  # a word that is missing is zero
Parities = dict[tuple[int, int], Word]


def label(letter: str, *position: int) -> str:
    return letter + "".join(map(str, position[:-1])) + HALVES[position[-1]]


def address(base: str, x: int, y: int, half: int) -> Address:
    return Address(base, 8 * (x + 5 * y) + 4 * half)


def xor_constant(constant: int) -> str:
    """The fewest instructions that XOR a constant into {1}, leaving it in {0}."""
    if constant == 0:
        return "mov.w   {0}, {1}"
    masks = [0xFF << shift for shift in range(25)]
    pieces = {constant & mask for mask in masks} | {
        (constant & constant >> 16 & mask) * 0x10001 for mask in (0xFF, 0xFF00)
    }
    for count in range(1, 5):
        for chosen in combinations(sorted(pieces), count):
            if sum(chosen) == constant and sum(map(int.bit_count, chosen)) == constant.bit_count():
                operands = ["{1}"] + ["{0}"] * (count - 1)
                return "\n".join(
                    f"eor     {{0}}, {operand}, #{piece:#x}"
                    for operand, piece in zip(operands, chosen, strict=True)
                )
    raise AssertionError(f"{constant:#x} is no round constant")


class Round:
    """Builds one round. `order` is that of the inner round's schedule, which parities follow.
    In the XORs that are `turned`, the other operand leads than the methods below say."""

    def __init__(self, order: list[str], turned: Collection[str] = ()) -> None:
        self.turned = turned
        self.program = Program()
        self.rank = {name: i for i, name in enumerate(order)}
        self.partners = {
            (x, y, half): (x, other, half)
            for (x, y, half), other in product(POSITIONS, range(5))
            if label("x", x, y, other, half) in self.rank
        }
        self.d: Parities = {}
        self.b: State = {}
        self.t: State = {}
        self.state: State = {}
        self.parities: Parities = {}

    def emit(self, name: str, text: str, *sources: str, kind: Kind = Kind.ALU) -> None:
        self.program.operations[name] = Operation(text, sources, kind)

    def combine(self, mnemonic: str, name: str, lead: Word, other: Word) -> Word:
        """The result owes what `lead` owes."""
        if name in self.turned:
            lead, other = other, lead
        shift = (lead.owed - other.owed) % 32
        text = f"{mnemonic + '.w':8}{{0}}, {{1}}, {{2}}" + (f", ror #{shift}" if shift else "")
        self.emit(name, text, lead.name, other.name)
        return Word(name, lead.owed)

    def rotate(self, name: str, word: Word, owed: int) -> Word:
        if word.owed == owed:
            return word
        self.emit(name, f"ror     {{0}}, {{1}}, #{(owed - word.owed) % 32}", word.name)
        return Word(name, owed)

    def sum_columns(self, letter: str, terms: State, rank: dict[Position, int]) -> Parities:
        """Each parity owes what the word of plane 0 owes, which pins the rotations down."""
        parities = {}
        for x, half in COLUMNS:
            first, *others = sorted((p for p in terms if p[::2] == (x, half)), key=rank.__getitem__)
            total = terms[first]
            for p in others:
                leads = p[1] == 0 or (letter == "c" and self.partners.get(p) == (x, 0, half))
                pair = (terms[p], total) if leads else (total, terms[p])
                total = self.combine("eor", label(letter, *p), *pair)
            parities[x, half] = total
        return parities

    def theta(self, parities: Parities) -> None:
        """Column 0 owes nothing, in any round, so columns 1 and 4 take their rotations from it."""
        for x, half in COLUMNS:
            left = parities[(x - 1) % 5, half]
            right = parities[(x + 1) % 5, 1 - half].rotated(1 - half)
            pair = (right, left) if x == 4 else (left, right)
            self.d[x, half] = self.combine("eor", label("d", x, half), *pair)

    def spread(
        self, state: State, partners: dict[Position, Position], wanted: dict[Position, int]
    ) -> None:
        """Theta, rho and pi. A result owes what theta's word does, unless the state's word owes
        what `wanted` has for it. The words in `partners` are sums with those others."""
        for p in sorted(POSITIONS, key=lambda p: p in partners):
            to = DESTINATIONS[p]
            if p in partners:
                other = DESTINATIONS[partners[p]]
                word = self.b[other].rotated(-rho_pi(*other).rotation)
            else:
                word = self.d[p[::2]]
            word = word.rotated(rho_pi(*to).rotation)
            if p in state:
                a = state[p].rotated(rho_pi(*to).rotation)
                pair = (a, word) if a.owed == wanted.get(to) else (word, a)
                word = self.combine("eor", label("b", *to), *pair)
            self.b[to] = word

    def row(self, y: int, half: int) -> list[Word]:
        return [self.b[x, y, half] for x in range(5)]

    def chi(self, b: list[Word], position: Position, follow_product: bool) -> Word:
        """The result owes what b[x] does, or with `follow_product` what b[x + 2] does."""
        x = position[0]
        t = self.combine("bic", label("t", *position), b[(x + 2) % 5], b[(x + 1) % 5])
        self.t[position] = t
        pair = (t, b[x]) if follow_product else (b[x], t)
        return self.combine("eor", label("a", *position), *pair)

    def iota(self, half: int, text: str, *sources: str) -> None:
        """Put an instruction after the even word of lane 0, or after the odd word's product."""
        operations, u, a = self.program.operations, label("u", 0, 0, half), label("a", 0, 0, half)
        if half == EVEN:
            operations[u] = operations[a]
            self.emit(a, text, u, *sources)
        else:
            self.emit(u, text, "t00o", *sources)
            renamed = tuple(u if name == "t00o" else name for name in operations[a].sources)
            operations[a] = operations[a]._replace(sources=renamed)

    def odd_constant(self, number: int) -> int:
        """The odd word of a round's constant, rotated as `iota` needs it."""
        return rotate_right(ROUND_CONSTANTS[number][ODD], self.t[0, 0, ODD].owed)

    def finish(self) -> None:
        """Chi and the parities. Columns 2 and 3 hand no rotation on."""
        for p in POSITIONS:
            self.state[p] = self.chi(self.row(*p[1:]), p, rho_pi(*p).x in (2, 3))
        for p, other in self.partners.items():
            pair = [self.state[q] for q in sorted((p, other))]
            self.state[p] = self.combine("eor", label("x", p[0], p[1], *other[1:]), *pair)
        terms = {p: word for p, word in self.state.items() if p not in self.partners.values()}
        rank = {p: self.rank.get(label("c", *p), -1) for p in terms}
        self.parities = self.sum_columns("c", terms, rank)

    def results(self) -> tuple[State, Parities]:
        """The state and parities under the names that the next round knows."""
        state = {p: Word(word.name.capitalize(), word.owed) for p, word in self.state.items()}
        return state, {c: Word(label("C", *c), word.owed) for c, word in self.parities.items()}


def steady_round(order: list[str], turned: Collection[str] = ()) -> Round:
    """A round that leaves each word owing what it did, as yet without iota. All rotations stem from
    those of lane 0, so they settle in a few passes."""
    state = {p: Word(label("A", *p)) for p in POSITIONS}
    parities = {c: Word(label("C", *c)) for c in COLUMNS}
    for _ in POSITIONS:
        step = Round(order, turned)
        step.theta(parities)
        step.spread(state, step.partners, {(0, 0, EVEN): 0, (0, 0, ODD): 0})
        step.finish()
        before, (state, parities) = (state, parities), step.results()
        if before == (state, parities):
            step.program.carried = {step.state[p].name: state[p].name for p in POSITIONS}
            step.program.carried |= {step.parities[c].name: parities[c].name for c in COLUMNS}
            return step
    raise ValueError("the rotations do not settle")


def inner_round(order: list[str]) -> Round:
    """Rounds 1 to 22, with a pointer to their constants."""
    step = steady_round(order)
    step.emit("rc", "", "table", kind=Kind.FETCH)
    step.emit("advance", "", "table", "rc", kind=Kind.RARE)
    step.iota(EVEN, "", "rc")
    step.iota(ODD, "", "rc")
    program = step.program
    program.entry.homes["table"] = program.exit.homes["table"] = Home.STACK
    return step


def compact_round(order: list[str], turned: Collection[str]) -> Round:
    """Any round. It finds its constant on the stack, and ends with the next one in a register."""
    step = steady_round(order, turned)
    step.iota(EVEN, "eor     {0}, {1}, {2}, lsr #31", "rc")
    step.iota(ODD, "eor     {0}, {1}, {2}, lsl #1", "rc")
    step.program.entry.homes = dict.fromkeys(("rc", "more"), Home.STACK)
    step.program.exit.registers = {"more"}
    return step


def first_round(inner: Round, leaving: Boundary, sparse: bool) -> Program:
    """Round 0: from the caller's state, or from a seed, a nonce's lane and two padding words."""
    step = Round(list(inner.rank))
    program, base = step.program, "seed" if sparse else "state"
    in_memory = [(x, y, half) for x, y, half in POSITIONS if not sparse or x + 5 * y < 4]
    in_registers = [(4, 0, EVEN), (4, 0, ODD), (1, 3, ODD), (0, 4, ODD)] if sparse else []
    state = {p: Word(label("A", *p)) for p in in_memory + in_registers}
    program.addresses = {state[p].name: address(base, *p) for p in in_memory}
    program.entry.homes = dict.fromkeys(program.addresses, Home.MEMORY)
    program.entry.registers = {base, *(state[p].name for p in in_registers)}
    program.exit = leaving
    latest_first = {p: -inner.rank[label("b", *DESTINATIONS[p])] for p in POSITIONS}
    step.theta(step.sum_columns("s", state, latest_first))
    for half in (EVEN, ODD):
        step.d[0, half] = step.rotate(label("r", 0, half), step.d[0, half], inner.d[0, half].owed)
    step.spread(state, {}, {p: word.owed for p, word in inner.b.items()})
    for p in POSITIONS:
        if rho_pi(*p).x == 0:
            step.b[p] = step.rotate(label("r", *p), step.b[p], inner.b[p].owed)
    step.finish()
    step.iota(EVEN, xor_constant(ROUND_CONSTANTS[0][EVEN]))
    assert (step.state, step.parities) == (inner.state, inner.parities)
    return program


def _settle(step: Round, b: list[Word], y: int, half: int) -> list[Word]:
    """Pay the fewest rotations that leave b[x] or b[x + 2] owing nothing, for each x."""
    choices = (set(c) for count in range(4) for c in combinations(range(5), count))
    free = {x for x in range(5) if b[x].owed == 0}
    paid = next(c for c in choices if all({x, (x + 2) % 5} & (c | free) for x in range(5)))
    return [step.rotate(label("r", x, y, half), b[x], 0) if x in paid else b[x] for x in range(5)]


def last_round(inner: Round, arriving: Boundary) -> Program:
    """Round 23: into the caller's state, owing nothing, and stopping when it has enough lanes."""
    step = Round([])
    program = step.program
    state, parities = inner.results()
    step.theta(parities)
    step.spread(state, inner.partners, dict.fromkeys(POSITIONS, 0))
    for y, half in product(range(5), (EVEN, ODD)):
        b = _settle(step, step.row(y, half), y, half)
        for x in range(5):
            word = step.chi(b, (x, y, half), b[x].owed != 0)
            program.addresses[word.name] = address("state", x, y, half)
    step.iota(ODD, xor_constant(step.odd_constant(23)))
    for lanes in EXITS:
        step.emit(
            f"exit{lanes}", f"cmp.w   {{1}}, #{lanes}\nbls.w   .Ldone", "lanes", kind=Kind.BARRIER
        )
    homes = {name: home for name, home in arriving.homes.items() if name != "table"}
    program.entry = Boundary(
        arriving.registers, {**homes, "state": Home.STACK, "lanes": Home.STACK}
    )
    program.exit.homes = dict.fromkeys(program.addresses, Home.MEMORY)
    return program


def last_round_goals() -> list[str]:
    """The results of the last round, in an order that has each lane ready before its exit."""
    goals = []
    cuts = sorted({*range(0, 26, 5), *EXITS})
    for low, high in pairwise(cuts):
        goals += [label("a", i % 5, i // 5, half) for half in (EVEN, ODD) for i in range(low, high)]
        goals += [f"exit{high}"] if high in EXITS else []
    return goals
