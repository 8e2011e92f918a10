"""A function made of loops, which read their constants from one table in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from mupq.gen.cost import Kind
from mupq.gen.ir import TABLE, Block
from mupq.gen.ntt import word_table
from mupq.gen.registers import allocate
from mupq.gen.spill import M4, REGISTERS, Space
from mupq.gen.text import advance
from mupq.model.cores import Core

CALLER_SAVED_FP = 16
STREAM_UNROLL = 12  # items in a pass of the loop


@dataclass
class Pointer:
    """An argument, plus `start` bytes, that moves on by `step` bytes after each pass."""

    argument: int
    step: int
    start: int = 0
    register: str = ""  # the argument's own, unless given

    def __post_init__(self) -> None:
        self.register = self.register or REGISTERS[self.argument]


@dataclass
class Routine:
    """`arguments` counts its pointers. With several `rows`, one more argument says which row's
    table to use."""

    name: str
    arguments: int
    rows: int = 1
    core: Core = M4
    lines: list[str] = field(default_factory=list)
    tables: dict[int, list[int]] = field(default_factory=dict)  # by row
    slots: int = 0

    def __post_init__(self) -> None:
        if "thumb2" not in self.core.features:
            raise ValueError(f"a Routine's loops need Thumb-2, which the {self.core.name} lacks")

    def _keep(self, slot: int, register: str) -> str:
        return Space(self.core).move(Kind.STORE, register, Space(self.core).slot(slot))

    def _recall(self, register: str, slot: int) -> str:
        return Space(self.core).move(Kind.LOAD, register, Space(self.core).slot(slot))

    def loop(
        self,
        title: str,
        block: Block,
        pointers: Sequence[Pointer],
        passes: int,
        entries: Sequence[Sequence[int]] = (),
        leaps: Sequence[int] = (),
    ) -> None:
        """Run the block `passes` times.

        `entries` has the table words of each pass, for one row after another. `leaps` replaces
        the pointers' steps where they differ from pass to pass.
        """
        # The first slots hold the arguments, then the table's position, then where the loop ends.
        position, end = self.arguments, self.arguments + 1
        if leaps:
            entries = [[*entry, leaps[i % passes]] for i, entry in enumerate(entries)]
        for i, entry in enumerate(entries):
            self.tables.setdefault(i // passes, []).extend(entry)
        steps = {pointer.register: pointer.step for pointer in pointers}
        if entries:
            steps = {TABLE: 4 * len(entries[0]), **steps}
        space = Space(self.core, steps, self.arguments + 2)
        scratch, counter = space.registers[0], next(iter(steps))
        code = allocate(block.order(), space, passes)
        self.slots = max(self.slots, code.slots)

        lines = [f"// {title}: {passes} x {code.cycles:g} cycles"]
        for pointer in pointers:
            lines.append(self._recall(pointer.register, pointer.argument))
            lines += advance(pointer.register, pointer.start)
        if entries:
            lines.append(self._recall(TABLE, position))
        if passes > 1:
            lines += space.constant(scratch, passes * steps[counter] % 2**32)
            lines += [f"add.w   {scratch}, {scratch}, {counter}", self._keep(end, scratch)]
        lines += [*code.setup, "1:", *code.lines]
        if leaps:
            lines.append(f"ldr.w   {scratch}, [{TABLE}, #{steps[TABLE] - 4}]")
        for register, step in steps.items():
            if leaps and register != TABLE:
                lines.append(f"add.w   {register}, {register}, {scratch}")
            elif passes > 1 or register == TABLE:
                lines += advance(register, step)
        if passes > 1:
            lines += [self._recall(scratch, end), f"teq     {counter}, {scratch}", "bne.w   1b"]
        if entries:
            lines.append(self._keep(position, TABLE))
        self.lines += lines

    def stream(
        self,
        body: Callable[[Block, int, int], None],
        count: int,
        sizes: Sequence[int],
        start: int = 0,
    ) -> None:
        """Go through items `start` to `count` - 1 of arrays whose items have these sizes.

        `body(block, i, first)` does item i, counting from item `first`. The last item is never
        in a loop, so it can be special.
        """
        passes = (count - start - 1) // STREAM_UNROLL
        tail = start + passes * STREAM_UNROLL
        for first, length, repeats in ((start, STREAM_UNROLL, passes), (tail, count - tail, 1)):
            block = Block()
            for i in range(length):
                body(block, i, first)
            pointers = [Pointer(i, size * length, size * first) for i, size in enumerate(sizes)]
            self.loop("stream", block, pointers, repeats)

    def __iter__(self) -> Iterator[str]:
        """Its lines, for print_functions."""
        space, table = Space(self.core), f"{self.name}_table"
        entry, leave = ["push.w  {r4-r11, lr}"], ["pop.w   {r4-r11, pc}"]
        if saved := ", ".join(space.spare[CALLER_SAVED_FP : self.slots]):
            entry, leave = [*entry, f"vpush   {{{saved}}}"], [f"vpop    {{{saved}}}", *leave]
        frame = 4 * max(self.slots - len(space.spare), 0)
        yield from (f"function {self.name}", *entry, *advance("sp", -frame))
        yield from (self._keep(i, f"r{i}") for i in range(self.arguments))
        if self.tables:
            yield from (f"movw    r4, #:lower16:{table}", f"movt    r4, #:upper16:{table}")
            if self.rows > 1:
                yield from space.constant("r5", 4 * len(self.tables[0]))
                yield f"mla     r4, r5, r{self.arguments}, r4"
            yield self._keep(self.arguments, "r4")
        yield from (*self.lines, *advance("sp", frame), *leave, f"endfunction {self.name}")
        if self.tables:
            yield word_table(table, (word for row in self.tables.values() for word in row)).strip()
