"""Allocate a loop whose body is a single pass, in as many 16-bit instructions as its schedule has.

The registers come full circle in that pass. The stack need not: sp rises by a word in each pass, so
that a new value can take the slot of any that is done with, wherever its own old self may be. The
word that comes within reach in each pass is the caller's to fill beforehand.
"""

from collections.abc import Iterator

from mupq.gen.allocate import Span, Tracks, spans_of
from mupq.gen.program import Kind, Schedule, writes_register
from mupq.gen.spill import REGISTERS

BANKS = (list(REGISTERS[:8]), list(REGISTERS[8:]))


class CompactLoop:
    def __init__(self, schedule: Schedule, fresh: str, next_fresh: str) -> None:
        """`fresh` is the value in the word that a pass gains, and `next_fresh` the one above."""
        self.schedule, self.program, self.steps = schedule, schedule.program, schedule.steps
        in_registers, on_stack, _ = spans_of(schedule, {fresh: "", next_fresh: ""})
        self.registers = self._place_registers(in_registers)
        self.offsets = self._place_stack(on_stack, fresh)
        self.offsets[next_fresh] = self.offsets[fresh] + 4

    def _is_high(self, span: Span) -> bool:
        if span.start >= 0:
            return self.steps[span.start].high
        old = next(old for old, new in self.program.carried.items() if new == span.name)
        return [step.high for step in self.steps if step.name == old and writes_register(step)][-1]

    def _chains(self, spans: list[Span]) -> list[list[Span]]:
        """Spans that share a register, because a 16-bit instruction overwrites its source."""
        chains: dict[Span, list[Span]] = {}  # by their last
        for span in sorted(spans, key=lambda span: span.start):
            before: list[Span] = []
            if span.start >= 0 and self.steps[span.start].kind == Kind.ALU:
                operation = self.program.operations[span.name]
                read = [self._span_at(spans, name, span.start) for name in operation.sources]
                dying = [s for s in read[: operation.in_place] if s.end == span.start]
                if dying and not any(map(self._is_high, [span, *read])):
                    before = chains.pop(dying[0])
            chains[span] = [*before, span]
        return list(chains.values())

    @staticmethod
    def _span_at(spans: list[Span], name: str, step: int) -> Span:
        return next(s for s in spans if s.name == name and s.start < step <= s.end)

    def _place_registers(self, spans: list[Span]) -> dict[Span, str]:
        registers: dict[Span, str] = {}
        chains = self._chains(spans)
        for high, bank in enumerate(BANKS):
            whole = {
                Span(chain[0].name, chain[0].start, chain[-1].end): chain
                for chain in chains
                if self._is_high(chain[0]) == high
            }
            tracks = Tracks(list(whole), bank, len(self.steps), {})
            heads = tracks.heads()
            ends = [
                self.program.carried.get(whole[laid[-1]][-1].name) if tail else None
                for laid, tail in zip(tracks.spans, tracks.tails(), strict=True)
            ]
            tracks.arrange(
                [heads.index(end) if end else -1 for end in ends],
                lambda goals: [t for t, goal in enumerate(goals) if goal not in (t, -1)],
            )
            for register, laid in zip(bank, tracks.spans, strict=True):
                registers |= {span: register for chain in laid for span in whole[chain]}
        return registers

    def _place_stack(self, spans: list[Span], fresh: str) -> dict[str, int]:
        """Each address holds `fresh` and then each value once, as sp passes it. So lay the stays
        end to end, always taking the one that starts soonest."""
        length, carried = len(self.steps), self.program.carried
        arrivals = {span.name: span.end for span in spans if span.start < 0}
        waiting = [span for span in spans if span.start >= 0]
        now = max(i for i, step in enumerate(self.steps) if step.name == fresh)
        passes = {fresh: 0}
        while waiting:
            span = min(waiting, key=lambda span: (span.start - now) % length)
            waiting.remove(span)
            passes[span.name] = (now + (span.start - now) % length) // length
            now = passes[span.name] * length + span.end
            if span.end == length:
                passes[carried[span.name]] = passes[span.name] + 1
                now += arrivals[carried[span.name]]
        return {name: 4 * (max(passes.values()) - n) for name, n in passes.items()}

    def register(self, name: str, step: int) -> str:
        """Where a step finds a value. The number of steps stands for the end of the pass."""
        return self.registers[self._span_at(list(self.registers), name, step)]

    def lines(self, bottom: int = 0) -> Iterator[str]:
        """The pass without its rise of sp, over `bottom` bytes that it leaves alone."""
        for i, step in enumerate(self.steps):
            sources = [self.register(name, i) for name in self.program.sources(step)]
            target = self.register(step.name, i + 1) if writes_register(step) else sources[0]
            if step.kind >= Kind.LOAD:
                mnemonic = "ldr" if step.kind == Kind.LOAD else "str"
                text = f"{mnemonic:8}{target}, [sp, #{bottom + self.offsets[step.name]}]"
            else:
                operation = self.program.operations[step.name]
                text = operation.text.format(target, *sources)
                if target in sources[: operation.in_place] and set(sources) <= set(BANKS[0]):
                    sources.remove(target)
                    text = f"{text[:3] + 's':8}{target}, {sources[0]}"
            yield f"    {text:40}// {step.name}"
