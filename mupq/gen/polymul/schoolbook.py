"""Schoolbook kernels, on the dual multiply-accumulate instructions.

With words A_i = (a_2i, a_2i+1) and B_j likewise, coefficient 2k + 1 of the product is the sum of
the crossed dual products of A_i and B_j over i + j = k. Coefficient 2k is the sum of the straight
dual products of A_i and (b_2j, b_2j-1). So a kernel makes the odd coefficients, regroups B in
place, and makes the even ones. Operands too long for the registers are cut into tiles, and a sum
that a later tile continues waits in an FP register.
"""

from collections.abc import Iterator
from itertools import product

DATA = (*(f"r{i}" for i in range(3, 13)), "lr", "r1", "r2")
"""r0 keeps the result's address. Of these, one accumulates and the others hold operands."""
RETURN, A_POINTER, B_POINTER = "s0", "s1", "s2"


def _chunks(words: int, count: int) -> list[range]:
    return [range(i * words // count, (i + 1) * words // count) for i in range(count)]


def _tiles(words: int) -> list[tuple[range, range]]:
    """The fewest tiles whose two chunks fit the registers. A's chunk changes least often."""
    cuts = product(range(1, words + 1), repeat=2)
    fitting = (c for c in cuts if -(-words // c[0]) + -(-words // c[1]) < len(DATA))
    rows, columns = min(fitting, key=lambda cut: (cut[0] * cut[1], cut[0]))
    return list(product(_chunks(words, rows), _chunks(words, columns)))


def _coefficients(rows: range, columns: range) -> range:
    return range(2 * (rows[0] + columns[0]), 2 * (rows[-1] + columns[-1]) + 3)


class Kernel:
    """r0[0 .. 2n - 1) = r1[0 .. n) * r2[0 .. n). `wide` results have 32 bits, not 16."""

    def __init__(self, n: int, wide: bool) -> None:
        self.n, self.wide = n, wide
        self.lines = [f"vmov {RETURN}, lr"]
        self.fp_registers = 3
        """How many it uses, from s0 on."""
        self._spare: list[str] = []
        self._parked: dict[int, str] = {}
        self._write()

    def _write(self) -> None:
        tiles = _tiles((self.n + 1) // 2)
        if tiles[-1][0] != tiles[0][0]:
            self.lines.append(f"vmov {A_POINTER}, r1")
        if len(tiles) > 1:
            self.lines.append(f"vmov {B_POINTER}, r2")
        for number, (rows, columns) in enumerate(tiles):
            a = dict(zip(rows, DATA, strict=False))
            b = dict(zip(columns, DATA[len(rows) :], strict=False))
            if number:
                self.lines.append(f"vmov r2, {B_POINTER}")
            if columns[0] == 0:
                self.lines += [f"vmov r1, {A_POINTER}"] if number else []
                self.lines += self._load(a, "r1")
            self.lines += self._load(b, "r2")
            continued = {k for tile in tiles[number + 1 :] for k in _coefficients(*tile)}
            self._tile(a, b, continued)
        self.lines += [f"vmov r1, {RETURN}", "bx r1"]

    def _load(self, registers: dict[int, str], pointer: str) -> Iterator[str]:
        for word, register in registers.items():
            load = "ldr.w" if 2 * word + 1 < self.n else "ldrh.w"
            yield f"{load} {register}, [{pointer}, #{4 * word}]"

    def _store(self, register: str, k: int) -> str:
        store, size = ("str.w", 4) if self.wide else ("strh.w", 2)
        return f"{store} {register}, [r0, #{size * k}]"

    def _tile(self, a: dict[int, str], b: dict[int, str], continued: set[int]) -> None:
        first, last = min(b), max(b)
        total = "r2"
        for k in range(min(a) + first, max(a) + last + 1):
            terms = [("adx", a[i], b[k - i]) for i in a if k - i in b]
            self._sum(2 * k + 1, terms, total, continued)

        # Regroup: b[j] = (b_2j, b_2j-1), and the two ends share b[first].
        if last > first:
            self.lines.append(f"pkhbt {total}, {b[first + 1]}, {b[first]}")
            self.lines.append(f"pkhbt {b[first]}, {b[first]}, {b[last]}")
            self.lines += [f"pkhbt {b[j]}, {b[j]}, {b[j - 1]}" for j in range(last, first + 1, -1)]
            total, b[first + 1] = b[first + 1], total
        for k in range(min(a) + first, max(a) + last + 2):
            terms = [("ad", a[i], b[k - i]) for i in a if first < k - i <= last]
            terms += [("bb", a[i], b[first]) for i in a if k - i == first]
            terms += [("tt", a[i], b[first]) for i in a if k - i == last + 1]
            self._sum(2 * k, terms, total, continued)

    def _sum(
        self, k: int, terms: list[tuple[str, str, str]], total: str, continued: set[int]
    ) -> None:
        if k >= 2 * self.n - 1:
            return
        started = k in self._parked
        if started:
            self._spare.append(self._parked.pop(k))
            self.lines.append(f"vmov {total}, {self._spare[-1]}")
        for kind, x, y in terms:
            dual = kind.startswith("ad")
            if started:
                self.lines.append(f"{'sml' if dual else 'smla'}{kind} {total}, {x}, {y}, {total}")
            else:
                self.lines.append(f"{'smu' if dual else 'smul'}{kind} {total}, {x}, {y}")
            started = True
        if k not in continued:
            self.lines.append(self._store(total, k))
            return
        if not self._spare:
            self._spare.append(f"s{self.fp_registers}")
            self.fp_registers += 1
        self._parked[k] = self._spare.pop()
        self.lines.append(f"vmov {self._parked[k]}, {total}")
