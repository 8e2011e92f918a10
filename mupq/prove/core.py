"""A processor that runs machine code on unknowns. Constant-time code has one path, and this follows
it; a branch or an address that depends on the data leaves the proof undecided."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from mupq.jobs import checkpoint
from mupq.prove import thumb
from mupq.prove.forms import Value, junk, key, running
from mupq.prove.memory import MARGIN, Memory, Region
from mupq.prove.terms import mod, select
from mupq.prove.verdicts import NotProved, Refuted, Undecided
from mupq.prove.words import Word, loose, u32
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


class Core:
    def __init__(self, code: Code) -> None:
        self.code, self.memory = code, Memory(code.read)
        self.stack = self.memory.add(Region("the stack", -MARGIN // 2, 0, 8, True))
        self.r: list[Word] = [junk(f"register {n}") for n in range(SINK + 1)]
        self.r[SP], self.r[ZERO] = self.stack.base, 0
        self.flags: dict[str, Callable[[], Value]] = {}
        self.pc = self.address = self.itstate = self._floor = 0
        self.stand_ins: Mapping[int, Callable[[Core], None]] = {}
        """What to do in place of the function at each address."""
        self._selected: dict[int, tuple[Value, Value, Value]] = {}
        self.clobber()

    def clobber(self) -> None:
        """Forget all that a callee need not keep."""
        for n in (0, 1, 2, 3, 12, LR, *range(S0, S0 + 16)):
            self.r[n] = junk(f"what {f'r{n}' if n < S0 else f's{n - S0}'} held before")
        self.flags = {name: partial(mod, junk(f"flag {name}", 0, 1), 2) for name in _FLAGS}
        self.flags["Q"], self.watches_q = partial(junk, "flag Q", 0, 1), False

    def may_saturate(self, saturates: Callable[[], Value]) -> None:
        """Q is sticky, so it is worth following only once the code has set it itself."""
        if self.watches_q:
            self.flags["Q"] = partial(mod, self.flags["Q"]() | saturates(), 2)

    def known(self, x: Value, what: str) -> int:
        if not isinstance(x, int):
            raise Undecided(f"{what} depends on the data")
        return x

    def exchange(self, target: Word) -> None:
        address = self.known(u32(target), "a branch")
        if not address & 1:
            raise Refuted(f"branches to {address:#010x}, which is not Thumb code")
        self.pc = address - 1

    def reach(
        self, pointer: Word, size: int, align: int, writing: bool, pushed: int = 0
    ) -> tuple[Region | None, int]:
        region, offset = self.memory.reach(pointer, size, align, writing)
        if region is self.stack and offset < self._floor + pushed:
            raise Refuted("uses the stack below SP, which an interrupt would overwrite")
        return region, offset

    def access(self, i: Instruction, writing: bool) -> tuple[Region | None, int]:
        """Where a load or store starts. This also updates its base register."""
        base = loose(self.r[i.rn])
        pointer = base + (loose(self.r[i.rm]) << i.amount) + loose(i.imm)
        strict = i.op in _STRICT or i.needs_v8m or not self.code.unaligned
        pushed = min(i.step, 0) if i.writeback == SP else 0
        place = self.reach(pointer, i.length, min(i.length, 4) if strict else 1, writing, pushed)
        if i.writeback != SINK:
            if i.registers >> i.rn & 1 or i.rn in (i.rd, i.rd2, i.ra, i.rb):
                raise Undecided("updates a register that it also transfers")
            self.r[i.writeback] = base + i.step
        return place

    def condition(self, cond: int) -> Value:
        flags, pair = self.flags, cond >> 1
        if pair < 4:
            holds = flags["ZCNV"[pair]]()
        else:
            holds = flags["C"]() if pair == 4 else mod(flags["N"]() + flags["V"]() + 1, 2)
            if pair != 5 and (not isinstance(holds, int) or holds):
                holds = holds * (1 - flags["Z"]())
        return 1 - holds if cond & 1 else holds

    def _maybe(self, i: Instruction, holds: Value) -> None:
        if i.op not in thumb.ON_REGISTERS:
            what = "a load or store" if i.length else "a branch"
            raise Undecided(f"{what} depends on the data")
        before, flags = self.r.copy(), self.flags.copy()
        thumb.ACTIONS[i.op](self, i)
        for n in {i.rd, i.rd2} - {SINK}:
            new, old = loose(self.r[n]), loose(before[n])
            earlier = self._selected.get(n)
            if earlier and earlier[0] is old and key(earlier[1] + holds) == 1:
                old = earlier[2]  # this is the "else" of that "then"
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
        sp = self.r[SP]
        if not isinstance(holds, int):
            self._maybe(i, holds)
        elif holds:
            action(self, i)
        if self.r[SP] is not sp:
            self._move_stack()

    def _move_stack(self) -> None:
        region, offset = self.memory.find(self.r[SP])
        if region is not self.stack or offset % 4 or not self.stack.start <= offset <= 0:
            raise Refuted("moves SP out of its own frame")
        for dead in range(self._floor, offset):
            self.stack.cells.pop(dead, None)
        self._floor = offset

    def argument(self, index: int) -> Word:
        """On entry to a function."""
        if index < 4:
            return self.r[index]
        return self.stack.load(self._floor + 4 * (index - 4), 4)

    def call(self, entry: int, arguments: Sequence[Word]) -> Word:
        """Run a function to its end, and check that it keeps the registers that it must."""
        self.clobber()
        self.r[: len(arguments[:4])] = arguments[:4]
        self.stack.end = 4 * len(arguments[4:])
        for n, x in enumerate(arguments[4:]):
            self.stack.store(4 * n, 4, x)
        self.r[LR], self.pc = RETURN_ADDRESS | 1, entry
        before = self.r.copy()
        try:
            self._run()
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
                self.stand_ins[self.pc](self)
                self.exchange(back)
            else:
                self.step()
            if not count & 0xFFF:
                checkpoint()
        raise Undecided(f"has not returned after {MOST_STEPS:,} instructions")
