"""What a finished call has left behind of its secrets, on the dead stack and in registers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from mupq.sim.taint import Tracker

REGISTERS = (
    *(f"r{n}" for n in range(13)),
    *("sp", "lr", "pc"),
    *(f"s{n}" for n in range(32)),
    *("N", "Z", "C", "V", "Q", "GE", "FPSCR"),
)
"""In the order of `Machine.registers`."""
FINISH = "scrub_finish"
SOURCE = "randombytes"
"""The host writes in its place, so that no instruction stored what it gave."""


@dataclass
class Residue:
    stack: Counter[str] = field(default_factory=Counter)
    """Bytes, by the function that stored them."""
    registers: list[str] = field(default_factory=list)
    unwiped: int = 0
    """For code that ends in scrub_finish: the bytes of stack that it used below its mark. They may
    hold no secret, but an interrupt there would save registers beyond an export's allowance."""

    def __bool__(self) -> bool:
        return bool(self.stack or self.registers or self.unwiped)

    def __or__(self, other: "Residue") -> "Residue":
        """The worst of two calls."""
        either = {*self.registers, *other.registers}
        registers = [name for name in REGISTERS if name in either]
        return Residue(self.stack | other.stack, registers, max(self.unwiped, other.unwiped))


class Search:
    """Looks at each call that a tracked machine makes."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._marks: list[int] = []
        if tracker.machine.image.has(FINISH):
            tracker.machine.watch(FINISH, lambda _, status, mark, *rest: self._marks.append(mark))

    def after_call(self, stack: range, lowest: int, drawn: Iterable[tuple[int, bytes]]) -> Residue:
        """`lowest` is how far SP went, and `drawn` where randombytes wrote, and what."""
        masks = self._tracker.registers
        # r0 is the status, which the caller asked for.
        registers = [name for index, name in enumerate(REGISTERS) if index and masks[index]]
        unwiped = max(min(self._marks, default=lowest) - lowest, 0)
        self._marks.clear()
        return Residue(self._on_stack(stack, drawn), registers, unwiped)

    def _on_stack(self, stack: range, drawn: Iterable[tuple[int, bytes]]) -> Counter[str]:
        tracker, machine = self._tracker, self._tracker.machine
        used = len(tracker.masks(stack.start, len(stack)).lstrip(b"\0"))
        writers = tracker.residue(stack.stop - used, used)
        as_drawn = {
            address + at + n
            for address, coins in drawn
            if used and address in stack
            for at in range(0, len(coins), 4)
            if machine.read(address + at, len(word := coins[at : at + 4])) == word
            for n in range(len(word))
        }
        for address in as_drawn:  # an earlier store to the same place is not to blame
            marked = tracker.residue(address, 1)
            writers.subtract(marked)
            writers[0] += marked.total()
        left: Counter[str] = Counter()
        for writer, count in (+writers).items():
            left[machine.image.function_name(writer) if writer else SOURCE] += count
        return left
