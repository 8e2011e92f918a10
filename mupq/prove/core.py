"""A processor that runs machine code on unknowns. Constant-time code has one path, and this follows
it; a branch or an address that depends on the data stops it. paths.py can go on from there."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, Protocol

from mupq.jobs import checkpoint
from mupq.prove import thumb
from mupq.prove.forms import Value, junk, key, running
from mupq.prove.memory import MARGIN, Memory, Region
from mupq.prove.terms import is_zero, less, mod, select
from mupq.prove.verdicts import Depends, Forks, NotProved, Refuted, Undecided
from mupq.prove.words import Word, loose, s32, u32
from mupq.sim.decoder import ALWAYS, SINK, ZERO, Instruction, decode
from mupq.sim.shared import LR, RETURN_ADDRESS, S0, SP

MOST_STEPS = 3_000_000
KEPT = {f"r{n}": n for n in range(4, 12)} | {f"s{n}": S0 + n for n in range(16, 32)} | {"sp": SP}
_FLAGS = ("N", "Z", "C", "V", "GE0", "GE1", "GE2", "GE3")
_STRICT = ("LDRD", "STRD", "LDM", "STM", "VLDR", "VSTR", "LDR_PC")


class Code:
    """The flash of an image, and whether its core can load a word from any address."""

    def __init__(self, read: Callable[[int, int], bytes], unaligned: bool) -> None:
        self.read, self.unaligned = read, unaligned
        self.at = cache(self._at)

    def _at(self, address: int, itstate: int) -> Instruction:
        code = self.read(address, 4)
        i = decode(code, address, itstate)
        if len(code) < i.size:
            raise Refuted(f"runs into {address:#010x}, where there is no code")
        return i


class Repetition(Protocol):
    """The rest of a call whose contract repeats something any number of times."""

    def turn(self, core: "Core") -> None: ...

    def finish(self, core: "Core") -> None: ...


class StandIn(NamedTuple):
    action: Callable[["Core"], None]
    parameters: int
    is_instruction: bool = False
    """Whether it only does what a larger core has an instruction for."""


def unknown_flags() -> dict[str, Callable[[], Value]]:
    flags = {name: partial(mod, junk(f"flag {name}", 0, 1), 2) for name in _FLAGS}
    return {**flags, "Q": partial(junk, "flag Q", 0, 1)}


class Core:
    def __init__(self, code: Code) -> None:
        self.code, self.memory = code, Memory(code.read)
        self.stack = self.memory.add(Region("the stack", -MARGIN // 2, 0, 8, True))
        self.r: list[Word] = [junk(f"register {n}") for n in range(SINK + 1)]
        self.r[SP], self.r[ZERO] = self.stack.base, 0
        self.flags: dict[str, Callable[[], Value]] = {}
        self.pc = self.address = self.itstate = self.floor = 0
        self.stand_ins: Mapping[int, StandIn] = {}
        """What to do in place of the function at each address."""
        self.calls: tuple[tuple[int, int], ...] = ()
        """The return address and SP of each call that seems to be under way."""
        self.compared: tuple[object, object, Word, Word] | None = None
        """The Z and C flags that the last subtraction gave, and its operands."""
        self.decided: int | None = None
        """Whether the next instruction runs, if the data decides that."""
        self.unfinished: Repetition | None = None
        self.turns_left = 0
        self.reached: list[tuple[Region, range, bool]] | None = None
        """If it is a list, it gets each access, and whether that may write."""
        self.window: Region | None = None
        """What stands for the memory of the next access, whose address depends on the data."""
        self._selected: dict[int, tuple[Value, Value, Value]] = {}
        self.clobber()

    def clobber(self) -> None:
        """Forget all that a callee need not keep."""
        for n in (0, 1, 2, 3, 12, LR, *range(S0, S0 + 16)):
            self.r[n] = junk(f"what {f'r{n}' if n < S0 else f's{n - S0}'} held before")
        self.flags, self.watches_q = unknown_flags(), False

    def may_saturate(self, saturates: Callable[[], Value]) -> None:
        """Q is sticky, so it is worth following only once the code has set it itself."""
        if self.watches_q:
            self.flags["Q"] = partial(mod, self.flags["Q"]() | saturates(), 2)

    def known(self, x: Value, what: str) -> int:
        if not isinstance(x, int):
            raise Depends(f"{what} depends on the data", x)
        return x

    def decide(self, holds: Value, what: str) -> int:
        if isinstance(holds, int):
            return holds
        if self.decided is None:
            raise Forks(f"{what} depends on the data", holds)
        return self.decided

    def link(self) -> None:
        """Thumb-1 code also calls in order to jump far, and then does not return."""
        self.calls = (*(call for call in self.calls if call[1] > self.floor), (self.pc, self.floor))

    def exchange(self, target: Word) -> None:
        address = self.known(u32(target), "a branch")
        if not address & 1:
            raise Refuted(f"branches to {address:#010x}, which is not Thumb code")
        self.pc = address - 1
        if (call := (self.pc, self.floor)) in self.calls:
            self.calls = self.calls[: self.calls.index(call)]

    def reach(
        self, pointer: Word, size: int, align: int, writing: bool, pushed: int = 0
    ) -> tuple[Region | None, int]:
        region, offset = self.memory.reach(pointer, size, align, writing)
        if region is self.stack and offset < self.floor + pushed:
            raise Refuted("uses the stack below SP, which an interrupt would overwrite")
        if region and self.reached is not None:
            self.reached.append((region, range(offset, offset + size), writing))
        return region, offset

    def place(self, i: Instruction, pointer: Word, writing: bool) -> tuple[Region | None, int]:
        strict = i.op in _STRICT or i.needs_v8m or not self.code.unaligned
        pushed = min(i.step, 0) if i.writeback == SP else 0
        return self.reach(pointer, i.length, min(i.length, 4) if strict else 1, writing, pushed)

    def access(self, i: Instruction, writing: bool) -> tuple[Region | None, int]:
        """Where a load or store starts. This also updates its base register."""
        base = loose(self.r[i.rn])
        pointer = base + (loose(self.r[i.rm]) << i.amount) + loose(i.imm)
        place = (self.window, 0) if self.window else self.place(i, pointer, writing)
        if i.writeback != SINK:
            if i.registers >> i.rn & 1 or i.rn in (i.rd, i.rd2, i.ra, i.rb):
                raise Undecided("updates a register that it also transfers")
            self.r[i.writeback] = base + i.step
        return place

    def condition(self, cond: int) -> Value:
        flags, pair = self.flags, cond >> 1
        if pair < 4:
            holds = flags["ZCNV"[pair]]()
        elif self.compared and self.compared[:2] == (flags["Z"], flags["C"]):
            a, b = map(u32 if pair == 4 else s32, self.compared[2:])
            holds = 1 - less(a, b) if pair == 5 else less(b, a)
        else:
            holds = flags["C"]() if pair == 4 else mod(flags["N"]() + flags["V"]() + 1, 2)
            if pair != 5 and (not isinstance(holds, int) or holds):
                holds = holds * (1 - flags["Z"]())
        return 1 - holds if cond & 1 else holds

    def _maybe(self, i: Instruction, holds: Value) -> None:
        before, flags = self.r.copy(), self.flags.copy()
        thumb.ACTIONS[i.op](self, i)
        for n in {i.rd, i.rd2} - {SINK}:
            new, old = loose(self.r[n]), loose(before[n])
            earlier = self._selected.get(n)
            if earlier and earlier[0] is old and key(earlier[1] + holds) == 1:
                old = earlier[2]  # this is the "else" of that "then"
            elif key(is_zero(u32(old)) + holds) == 1:
                old = 0  # it is kept only if it is 0
            self.r[n] = chosen = select(holds, new, old)
            self._selected[n] = chosen, holds, new

        def either(new: Callable[[], Value], old: Callable[[], Value]) -> Value:
            return select(holds, new(), old())

        for name, flag in flags.items():
            if self.flags[name] is not flag:
                self.flags[name] = partial(either, self.flags[name], flag)

    def step(self) -> None:
        i = self.code.at(self.pc, self.itstate)
        self.address, self.pc, self.itstate = self.pc, self.pc + i.size, i.next_itstate
        running(self.address)
        action = thumb.ACTIONS.get(i.op)
        if action is None:
            raise Undecided("the prover does not model this instruction")
        holds = 1 if i.cond >= ALWAYS else self.condition(i.cond)
        if i.op not in thumb.ON_REGISTERS:
            holds = self.decide(holds, "a load or store" if i.length else "a branch")
        sp = self.r[SP]
        if not isinstance(holds, int):
            self._maybe(i, holds)
        elif holds:
            action(self, i)
        self.decided = self.window = None
        if self.r[SP] is not sp:
            self._move_stack()

    def _move_stack(self) -> None:
        region, offset = self.memory.find(self.r[SP])
        if region is not self.stack or offset % 4 or not self.stack.start <= offset <= 0:
            raise Refuted("moves SP out of its own frame")
        self.stack.forget(range(self.floor, offset))
        self.floor = offset

    def argument(self, index: int) -> Word:
        """On entry to a function."""
        if index < 4:
            return self.r[index]
        return self.memory.load(*self.reach(loose(self.r[SP]) + 4 * (index - 4), 4, 4, False), 4)

    def call(
        self, entry: int, arguments: Sequence[Word], run: Callable[[], None] | None = None
    ) -> Word:
        """Run a function to its end, and check that it keeps the registers that it must."""
        self.clobber()
        self.r[: len(arguments[:4])] = arguments[:4]
        self.stack.end = 4 * len(arguments[4:])
        for n, x in enumerate(arguments[4:]):
            self.stack.store(4 * n, 4, x)
        self.r[LR], self.pc = RETURN_ADDRESS | 1, entry
        before = self.r.copy()
        try:
            (run or self._run)()
            changed = [n for n, at in KEPT.items() if key(u32(self.r[at])) != key(u32(before[at]))]
            if changed:
                raise Undecided(f"may not preserve {', '.join(changed)}")
        except NotProved as stop:
            stop.address = stop.address or self.address
            raise
        finally:
            running(0)
        return self.r[0]

    def _run(self) -> None:
        for count in range(MOST_STEPS):
            if self.pc == RETURN_ADDRESS:
                return
            if count and self.pc in self.stand_ins:
                back = self.r[LR]
                self.stand_ins[self.pc].action(self)
                self.exchange(back)
            else:
                self.step()
            if not count & 0xFFF:
                checkpoint()
        raise Undecided(f"has not returned after {MOST_STEPS:,} instructions")
