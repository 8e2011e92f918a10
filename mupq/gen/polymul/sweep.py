"""Sweeps: a formula applied along arrays, a word at a time.

Loads are gathered into runs, which cost one cycle more than their length, and the last store of a
batch waits for the next batch's loads, behind which it is free. Every instruction is 32 bits long,
so all stay word-aligned.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from mupq.gen.polymul.formulas import ZERO, Formula, Word

REGISTERS = (*(f"r{i}" for i in range(13)), "lr")
LOOP_INSTRUCTIONS = 100
"""A loop's body is unrolled to about this length, and a sweep under twice that has no loop."""


@dataclass(frozen=True)
class Array:
    base: str
    """r0, r1, r2 or sp."""
    start: int
    """In words."""
    halfwords: int = 1 << 30
    """Where it ends. Beyond that it reads as zero and is not written."""
    stride: int = 1
    """Words from one index to the next: the same for all arrays on one base."""

    def halfwords_at(self, index: int) -> int:
        return min(max(self.halfwords - 2 * index, 0), 2)


@dataclass(frozen=True)
class Job:
    formula: Formula
    inputs: Sequence[Array]
    outputs: Sequence[Array]
    wide: bool = False


@dataclass
class _Item:
    """One job at one index."""

    loads: list[tuple[Word, Array]]
    stores: list[tuple[Word, Array]]
    operations: list[Word]
    index: int

    @classmethod
    def of(cls, job: Job, index: int) -> "_Item":
        words = [Word(wide=job.wide) if a.halfwords_at(index) else ZERO for a in job.inputs]
        results = zip(job.formula(*words), job.outputs, strict=True)
        stores = [(word, array) for word, array in results if array.halfwords_at(index)]
        needed: set[Word] = set()
        waiting = [word for word, _ in stores]
        while waiting:
            if (word := waiting.pop()) not in needed:
                needed.add(word)
                waiting += word.sources
        loads = [(w, a) for w, a in zip(words, job.inputs, strict=True) if w in needed - {ZERO}]
        operations = sorted((word for word in needed if word.text), key=lambda word: word.serial)
        return cls(loads, stores, operations, index)

    @property
    def length(self) -> int:
        return len(self.loads) + len(self.operations) + len(self.stores)


class _Crowded(Exception):
    """The registers ran out."""


class _Straight:
    """Straight-line code for items, given the register that points to each base."""

    def __init__(self, pointers: dict[str, str], free: Sequence[str], origin: int) -> None:
        self.pointers, self.free, self.origin = pointers, free, origin

    def code(self, items: Sequence[_Item]) -> list[str]:
        lines: list[str] = []
        waiting: tuple[str, str] | None = None
        while items:
            for size in range(min(len(items), len(self.free)), 0, -1):
                try:
                    loads, rest, last = self._batch(items[:size], waiting[0] if waiting else "")
                    break
                except _Crowded:
                    if size == 1:
                        raise
            lines += [*loads, *(waiting[1:] if waiting else ()), *rest]
            waiting, items = last, items[size:]
        return [*lines, *(waiting[1:] if waiting else ())]

    def _address(self, array: Array, index: int) -> str:
        word = array.start + array.stride * (index - self.origin)
        return f"[{self.pointers[array.base]}, #{4 * word}]"

    def _batch(
        self, items: Sequence[_Item], held: str
    ) -> tuple[list[str], list[str], tuple[str, str]]:
        """The loads, the rest, and the last store with its register, which `held` is to this."""
        free = [register for register in reversed(self.free) if register != held]
        place: dict[Word, str] = {}

        def take(word: Word) -> str:
            if not free:
                raise _Crowded
            place[word] = free.pop()
            return place[word]

        loads, rest = [], []
        for item in items:
            for word, array in item.loads:
                load = "ldr.w" if array.halfwords_at(item.index) == 2 else "ldrh.w"
                loads.append(f"{load} {take(word)}, {self._address(array, item.index)}")
        free += [held] if held else []
        for item in items:
            for at, word in enumerate([*(word for word, _ in item.loads), *item.operations]):
                later = item.operations[max(at - len(item.loads) + 1, 0) :]
                wanted = {source for operation in later for source in operation.sources}
                if word.text:
                    sources = [place[source] for source in word.sources]
                    free += [place[s] for s in dict.fromkeys(word.sources) if s not in wanted]
                    rest.append(word.text.format(take(word), *sources))
                for array in (array for result, array in item.stores if result is word):
                    store = "str.w" if array.halfwords_at(item.index) == 2 else "strh.w"
                    rest.append(f"{store} {place[word]}, {self._address(array, item.index)}")
                    last = place[word]
                if word not in wanted:
                    free.append(place[word])
        return loads, rest[:-1], (last, rest[-1])


def sweep(count: int, jobs: Sequence[Job]) -> list[str]:
    """Run the jobs for each index below `count`. Clobbers every register but sp.

    An item may overwrite its own inputs, and those of earlier items."""
    arrays = [array for job in jobs for array in (*job.inputs, *job.outputs)]
    pointers = {array.base: array.base for array in arrays}
    ends = {end for a in arrays for end in (a.halfwords // 2, (a.halfwords + 1) // 2)}
    lines: list[str] = []
    origin = 0  # the index that the pointers have reached
    pending: list[_Item] = []

    def items(first: int, last: int) -> list[_Item]:
        made = (_Item.of(job, index) for index in range(first, last) for job in jobs)
        return [item for item in made if item.stores]

    def straight(work: Sequence[_Item], at: int, reserved: str = "") -> list[str]:
        free = [r for r in REGISTERS if r not in pointers.values() and r != reserved]
        return _Straight(pointers, free, at).code(work)

    for first, last in pairwise(sorted({0, count} | {end for end in ends if end < count})):
        length = sum(item.length for item in items(first, first + 1))
        if not length:
            continue
        unrolled = max(round(LOOP_INSTRUCTIONS / length), 1)
        rounds = (last - first) // unrolled
        if rounds > 2:
            if pointers.get("sp") == "sp":
                pointers["sp"] = "r12"
                lines.append("mov.w r12, sp")
            lines += straight(pending, origin)
            steps = {pointers[array.base]: 4 * array.stride * unrolled for array in arrays}
            counter = min(steps, key=steps.__getitem__)
            lines += [f"addw lr, {counter}, #{steps[counter] * rounds}", "1:"]
            lines += straight(items(first, first + unrolled), origin, "lr")
            lines += [f"addw {pointer}, {pointer}, #{step}" for pointer, step in steps.items()]
            lines += [f"teq {counter}, lr", "bne.w 1b"]
            origin += unrolled * rounds
            first += unrolled * rounds
            pending = []
        pending += items(first, last)
    return lines + straight(pending, origin)
