"""Arithmetic modulo p = 2^255 - 19 on eight words, as instructions for the allocator.

Any 256-bit number stands for its residue. A *tight* one is below 2^255 + 2^242. UMAAL adds two
words to a product and cannot overflow, so only doubling and subtraction use the carry flag.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations_with_replacement, product

from mupq.gen.ir import Value, op

WORDS = 8
Element = Sequence[Value]
STRIPS = (range(4), range(4, 8))
"""The words of one factor that stay in registers while the other goes by."""


def small(number: int) -> Value:
    """Made afresh, so that it holds no register for long."""
    low = op("movw", f"#{number % 2**16}")
    return op("movt", low, f"#{number >> 16}", tied=1) if number >> 16 else low


def umaal(first: Value, second: Value, x: Value, y: Value) -> tuple[Value, ...]:
    return op("umaal", first, second, x, y, writes=2, tied=2).results


class Columns:
    """A sum of products. Each takes in two of the words that wait in its column."""

    def __init__(self) -> None:
        self.waiting: dict[int, list[Value]] = defaultdict(list)

    def add(self, column: int, x: Value, y: Value) -> None:
        words = self.waiting[column]
        if words:
            low, high = umaal(words.pop(), words.pop() if words else small(0), x, y)
        else:
            low, high = op("umull", x, y, writes=2).results
        words.append(low)
        self.waiting[column + 1].append(high)

    def reduced(self) -> Element:
        """2^256 = 38 modulo p."""
        words = [word for (word,) in (self.waiting[column] for column in range(2 * WORDS))]
        return add(words[:WORDS], words[WORDS:], 38)


def add(a: Element, b: Element, factor: int = 1) -> Element:
    """a + factor b, tight, for a factor below 2^17. The top word goes first, so that what it has
    from bit 255 up can enter the one carry chain at the bottom, times 19."""
    times = small(factor)
    top, over = op("umlal", a[-1], small(0), b[-1], times, writes=2, tied=2).results
    top = op("adds.w", top, top)
    carry = op("mul", op("adc.w", over, over), small(19))
    result = []
    for x, y in zip(a[:-1], b[:-1], strict=True):
        word, carry = umaal(x, carry, y, times)
        result.append(word)
    return [*result, op("add.w", carry, top, "lsr #1")]


def subtract(a: Element, b: Element) -> Element:
    """For a tight b. After a borrow the difference is then far above 38, which is taken off."""
    words = [op("sbcs.w" if i else "subs.w", a[i], b[i]) for i in range(WORDS)]
    excess = op("and.w", op("sbc.w", words[-1], words[-1]), "#38")
    return [op("sbcs", x, "#0") if i else op("subs.w", x, excess) for i, x in enumerate(words)]


def multiply(a: Element, b: Element) -> Element:
    """Tight."""
    columns = Columns()
    for strip in STRIPS:
        for j, i in product(range(WORDS), strip):
            columns.add(i + j, a[i], b[j])
    return columns.reduced()


def square(a: Element) -> Element:
    """Tight. Each word is multiplied by itself, and by twice the number that the words below it
    form. Those are doubled one by one, and the bit that falls out of them adds the word again."""
    columns, doubled = Columns(), list[Value]()
    for i, j in sorted(combinations_with_replacement(range(WORDS), 2), key=sum):
        if 0 < i == j:
            columns.waiting[i + j].append(op("and.w", a[j], a[j - 1], "asr #31"))
        if len(doubled) == i < j:
            doubled.append(op("adcs.w" if i else "adds.w", a[i], a[i]))
        columns.add(i + j, doubled[i] if i < j else a[i], a[j])
    return columns.reduced()


def choose(a: Element, b: Element) -> Element:
    """a if the GE flags are set, and b if they are clear."""
    return [op("sel", x, y) for x, y in zip(a, b, strict=True)]
