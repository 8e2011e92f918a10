"""The linear maps of Toom-Cook and Karatsuba, on words that hold two 16-bit coefficients.

A formula is a Python function on `Word`s; running it records the instructions. Each lane is right
modulo 2^(16 - k), where k counts the halvings on its way: a comment "lost k" keeps the count.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count


@dataclass(frozen=True, eq=False)
class Word:
    """The result of `text`, in which {0} is its register and {1}, {2} are those of `sources`."""

    text: str = ""
    sources: tuple["Word", ...] = ()
    wide: bool = field(default=False, kw_only=True)
    """Holds one 32-bit coefficient instead, and can then only be added and subtracted."""
    serial: int = field(default_factory=count().__next__, kw_only=True)
    """Instructions run in the order that the formula wrote them."""

    def _with(self, operation: str, other: "Word") -> "Word":
        return Word(f"{operation} {{0}}, {{1}}, {{2}}", (self, other), wide=self.wide)

    def __add__(self, other: "Word") -> "Word":
        if ZERO in (self, other):
            return other if self is ZERO else self
        return self._with("add.w" if self.wide else "uadd16", other)

    def __sub__(self, other: "Word") -> "Word":
        if other is ZERO:
            return self
        return self._with("sub.w" if other.wide else "usub16", other)

    def __lshift__(self, bits: int) -> "Word":
        if self is ZERO or bits == 1:
            return self + self
        shifted = Word(f"lsl.w {{0}}, {{1}}, #{bits}", (self,))
        return Word(f"bic {{0}}, {{1}}, #{((1 << bits) - 1) << 16:#x}", (shifted,))

    def __rshift__(self, bits: int) -> "Word":
        """What falls from the top lane lands in the low lane's lost bits, so needs no mask."""
        return Word(f"lsr.w {{0}}, {{1}}, #{bits}", (self,))

    def half_sum(self, other: "Word") -> "Word":
        return self._with("uhadd16", other)

    def half_difference(self, other: "Word") -> "Word":
        return self._with("uhsub16", other)

    def __floordiv__(self, odd: int) -> "Word":
        """An exact division, as a product with the inverse modulo 2^16. It loses nothing."""
        inverse = Word(f"movw {{0}}, #{pow(odd, -1, 1 << 16):#x}")
        low, high = self._with("smulbb", inverse), self._with("smultb", inverse)
        return Word("pkhbt {0}, {1}, {2}, lsl #16", (low, high))


ZERO = Word("mov.w {0}, #0")
"""Stands for a word beyond the end of a short last part."""

Formula = Callable[..., Sequence[Word]]


def karatsuba_evaluate(a0: Word, a1: Word) -> Sequence[Word]:
    return (a0 + a1,)


def karatsuba_combine(l0: Word, l1: Word, h0: Word, h1: Word, m0: Word, m1: Word) -> Sequence[Word]:
    """The middle quarters of L + (M - L - H)y + Hy^2, from the halves of L, H and M."""
    shared = l1 - h0
    return m0 - l0 + shared, m1 - h1 - shared


def toom3_evaluate(a0: Word, a1: Word, a2: Word) -> Sequence[Word]:
    """The values at 1, -1 and 2."""
    even = a0 + a2
    one = even + a1
    return one, even - a1, ((one + a2) << 1) - a0


def toom3_interpolate(c0: Word, c4: Word, one: Word, minus_one: Word, two: Word) -> Sequence[Word]:
    """c1, c2 and c3 of c0 + c1 y + ... + c4 y^4, from its ends and its values."""
    odd = one.half_difference(minus_one)  # c1 + c3, lost 1
    c2 = one - odd - c0 - c4
    odd_two = (two - c0).half_difference((c2 + (c4 << 2)) << 2)  # c1 + 4 c3, lost 1
    c3 = (odd_two - odd) // 3
    return odd - c3, c2, c3


def toom4_evaluate(a0: Word, a1: Word, a2: Word, a3: Word) -> Sequence[Word]:
    """The values at 1, -1, 2 and -2, and 8 times the value at 1/2."""
    even, odd = a0 + a2, a1 + a3
    even_two, odd_two = a0 + (a2 << 2), (a1 + (a3 << 2)) << 1
    half = (((((a0 << 1) + a1) << 1) + a2) << 1) + a3
    return even + odd, even - odd, even_two + odd_two, even_two - odd_two, half


def toom4_interpolate(
    c0: Word, c6: Word, one: Word, minus_one: Word, two: Word, minus_two: Word, half: Word
) -> Sequence[Word]:
    """c1 to c5 of c0 + c1 y + ... + c6 y^6. `half` is 64 times its value at 1/2."""
    odd = one.half_difference(minus_one)  # c1 + c3 + c5, lost 1
    even = one - odd - c0 - c6  # c2 + c4, lost 1
    odd_two = two.half_difference(minus_two)  # 2 c1 + 8 c3 + 32 c5, lost 1
    even_two = (two - odd_two - c0 - (c6 << 6)) >> 2  # c2 + 4 c4, lost 3
    c4 = (even_two - even) // 3
    c2 = even - c4
    evens = ((((c0 << 2) + c2) << 2) + c4) << 2  # 64 c0 + 16 c2 + 4 c4: only 1 is still lost
    falling = (half - c6).half_difference(evens)  # 16 c1 + 4 c3 + c5, lost 2
    rising = odd_two >> 1  # c1 + 4 c3 + 16 c5, lost 2
    c3 = ((odd << 4) + odd - falling - rising) // 9
    outer = odd - c3  # c1 + c5, lost 2
    c1 = outer.half_sum((falling - rising) // 15)  # lost 3
    return c1, c2, c3, c4, outer - c1


def add(x: Word, y: Word) -> Sequence[Word]:
    return (x + y,)
