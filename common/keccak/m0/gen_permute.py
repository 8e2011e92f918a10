"""Print Keccak's rounds for ARMv6-M, as macros for permute.S.

The state goes back and forth between the stack and the caller's sponge. It is kept as ten rows,
each the even or the odd words of a plane, so that one PUSH or STM stores what chi makes. A round
starts and ends with the last row in r0-r4.

    r0-r5   a row on its way through chi        r8-r12, lr   six of theta's ten words D
    r6      a D that the next row needs too     the frame    the other four
    r7      points into the sponge
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

from mupq.gen.keccak import EVEN, ODD, ROUND_CONSTANTS, print_constants, rho_pi
from mupq.gen.text import print_macro

Row = tuple[int, int]  # a plane and a half
Column = tuple[int, int]  # x and a half

# In this order, rows that follow each other share a D of the frame.
ROWS = [(y, EVEN) for y in (4, 3, 2, 1, 0)] + [(y, ODD) for y in (0, 3, 4, 1, 2)]
IN_FRAME = [(0, EVEN), (0, ODD), (4, EVEN), (4, ODD)]
HIGH = ["r8", "r9", "r10", "r11", "r12", "lr"]
B = ["r3", "r4", "r0", "r5", "r2"]  # chi takes its words here, and leaves its results in r0-r4
REACH = 124  # of a load from r7
STATE_BYTES = 200

# Chi with a single copy. Each result but the first takes the place of a word that it was the last
# to need, since ~b[x] & b[x + 1] is the same with the result a[x] in place of b[x].
CHI = [f"movs r1, {B[3]}"] + [
    line
    for x, inverted in ((1, B[2]), (4, B[0]), (2, B[3]), (0, "r1"), (3, "r4"))
    for line in (f"bics r{x}, {inverted}", f"eors r{x}, {B[x]}")
]


def columns(row: Row) -> set[Column]:
    return {(source.x, source.half) for source in (rho_pi(x, *row) for x in range(5))}


def move(pointer: str, distance: int) -> list[str]:
    return [f"{'adds' if distance > 0 else 'subs'} {pointer}, #{abs(distance)}"] * bool(distance)


def add_words(first: int, count: int) -> Iterable[str]:
    """XOR words from r7 on into r0-r4 in turn, starting with register `first`."""
    for i in range(first, first + count, 2):
        yield from ("ldm r7!, {r5, r6}", f"eors r{i % 5}, r5", f"eors r{(i + 1) % 5}, r6")


class Round:
    """From the stack to the sponge, or with `pushes` the other way."""

    def __init__(self, pushes: bool) -> None:
        self.pushes = pushes
        self.lines: list[str] = []
        self.pushed = 0 if pushes else STATE_BYTES  # from sp up to the frame
        self.pointer = 100  # from the sponge up to r7, once the parities are made
        self.high: dict[Column, str] = {}
        self.low: dict[str, Column] = {}  # the copies of D in low registers
        self.parities()
        self.theta()
        if not pushes:
            self.lines.append(f"ldr r7, {self.frame('STATE')}")
        for row, following in zip(ROWS, [*ROWS[1:], None], strict=True):
            self.gather(row, columns(following) if following else set())
            self.lines += CHI
            self.iota(row)
            self.lines.append("push {r0-r4}" if pushes else "stm r7!, {r0-r4}")
            self.pushed += 20 * pushes
            self.low = {r: column for r, column in self.low.items() if r == "r6"}

    def frame(self, name: str) -> str:
        return f"[sp, #{self.pushed} + {name}]"

    def home(self, column: Column) -> str:
        return self.high.get(column) or self.frame(f"D + {4 * IN_FRAME.index(column)}")

    def parities(self) -> None:
        """Those of the odd words into high registers, and those of the even words into r0-r4."""
        self.lines += move("r7", -100) if self.pushes else ["add r7, sp, #20"]
        self.lines += add_words(0, 20)
        self.lines += [f"mov {HIGH[x]}, r{x}" for x in range(5)]
        self.lines += move("r7", -180 * self.pushes)
        self.lines += ["ldm r7!, {r0-r6}", "eors r0, r5", "eors r1, r6", *add_words(2, 18)]

    def theta(self) -> None:
        """D[x] = C[x - 1] ^ (C[x + 1] rotated by one). Each parity serves twice, and the second
        time gives up its register."""
        free = [HIGH[5]]

        def keep(column: Column, register: str) -> None:
            self.low[register] = column
            if column not in IN_FRAME:
                self.high[column] = free.pop()
            how = "str {0}, {1}" if column in IN_FRAME else "mov {1}, {0}"
            self.lines.append(how.format(register, self.home(column)))

        for x in range(5):
            after, before = f"r{(x + 2) % 5}", f"r{(x - 2) % 5}"
            self.lines.append(f"mov r5, {HIGH[x]}")
            free.append(HIGH[x])
            if x == 0:  # the last turn still needs `after`
                self.lines += ["movs r6, r5", f"eors r6, {after}"]
                keep((1, ODD), "r6")
                self.lines.append("movs r6, #31")
                del self.low["r6"]
            else:
                self.lines.append(f"eors {after}, r5")
                keep(((x + 1) % 5, ODD), after)
            result, other = (before, "r5") if x == 4 else ("r5", before)
            self.lines += ["rors r5, r6", f"eors {result}, {other}"]
            keep(((x - 1) % 5, EVEN), result)
        del self.low["r5"]

    def apply(
        self, row: Row, order: Sequence[int], carried: Column | None
    ) -> tuple[list[str], int, dict[str, Column]]:
        """Load a row's words in an order, and add D to each. Also gives the pointer and the copies
        of D that this leaves."""
        lines, pointer, low = [], self.pointer, dict(self.low)
        for x in order:
            source = rho_pi(x, *row)
            column, index = (source.x, source.half), ROWS.index((source.y, source.half))
            usable = ["r6"] if column == carried else low
            held = next((register for register in usable if low.get(register) == column), None)
            spare = "r6" if "r6" not in low else "r1"
            loaded = spare if held == B[x] else B[x]
            if self.pushes:
                offset = 20 * index + 4 * source.x
                if not 0 <= offset - pointer <= REACH:
                    to = 0 if offset < pointer else STATE_BYTES - 4 - REACH
                    lines += move("r7", to - pointer)
                    pointer = to
                lines.append(f"ldr {loaded}, [r7, #{offset - pointer}]")
            else:
                lines.append(f"ldr {loaded}, [sp, #{20 * (9 - index) + 4 * source.x}]")
            if held is None:
                held = "r6" if column == carried else spare
                lines.append(
                    f"{'ldr' if column in IN_FRAME else 'mov'} {held}, {self.home(column)}"
                )
            lines.append(f"eors {B[x]}, {loaded if held == B[x] else held}")
            for register in (loaded, held, B[x]):
                low.pop(register, None)
            if column == carried:
                low["r6"] = column
        return lines, pointer, low

    def gather(self, row: Row, wanted_next: set[Column]) -> None:
        """Theta's last step, rho and pi, in the cheapest order of the five words."""
        shared = sorted(columns(row) & wanted_next, key=lambda c: (c not in IN_FRAME, c))
        ways = (
            self.apply(row, order, shared[0] if shared else None)
            for order in permutations(range(5))
        )
        lines, self.pointer, self.low = min(ways, key=lambda way: cycles(way[0]))
        self.lines += lines
        rotations = [rho_pi(x, *row).rotation for x in range(5)]
        for rotation in sorted(set(rotations) - {0}):
            self.lines.append(f"movs r1, #{32 - rotation}")
            self.lines += [f"rors {B[x]}, r1" for x in range(5) if rotations[x] == rotation]

    def iota(self, row: Row) -> None:
        if row[0] == 0:
            offset = 8 * self.pushes + 4 * row[1]
            self.lines += [f"ldr r5, {self.frame('CONSTANTS')}", f"ldr r5, [r5, #{offset}]"]
            self.lines.append("eors r0, r5")


def cycles(lines: list[str]) -> int:
    return sum(2 if line.startswith("ldr") else 1 for line in lines)


def copy(inward: bool) -> Iterable[str]:
    """Between the lanes of the sponge at r7 and the rows on the stack."""
    pointer = 0
    for y, half in ROWS if inward else ROWS[::-1]:
        if not 0 <= 40 * y - pointer <= REACH - 36:
            yield from move("r7", (80 if y > 2 else 0) - pointer)
            pointer = 80 if y > 2 else 0
        words = [f"r{x}, [r7, #{40 * y + 8 * x + 4 * half - pointer}]" for x in range(5)]
        singles = [f"{'ldr' if inward else 'str'} {word}" for word in words]
        yield from [*singles, "push {r0-r4}"] if inward else ["pop {r0-r4}", *singles]


def seed_rows() -> Iterable[str]:
    """The rows of a seed at r7, a nonce's lane in r5 and r6, and padding words in r8 and r9."""
    given = {(4, 0, EVEN): "r5", (4, 0, ODD): "r6", (0, 4, ODD): "r8", (1, 3, ODD): "r9"}
    zeros: set[int] = set()
    for y, half in ROWS:
        for x in range(5):
            if (x, y, half) in given or y == 0:
                zeros.discard(x)
                place = given.get((x, y, half))
                yield f"mov r{x}, {place}" if place else f"ldr r{x}, [r7, #{8 * x + 4 * half}]"
            elif x not in zeros:
                zeros.add(x)
                yield f"movs r{x}, #0"
        yield "push {r0-r4}"


if __name__ == "__main__":
    print_macro("round_to_sponge", Round(pushes=False).lines)
    print_macro("round_to_stack", Round(pushes=True).lines)
    print_macro("copy_in", copy(inward=True))
    print_macro("copy_out", copy(inward=False))
    print_macro("seed_rows", seed_rows())
    print_constants(word for pair in ROUND_CONSTANTS for word in pair)
