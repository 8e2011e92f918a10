"""A call whose arguments are as unknown as the contract allows, and whose results are checked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from mupq.prove import diagrams
from mupq.prove.carries import Carries
from mupq.prove.confining import confined
from mupq.prove.contracts import Buffer, Call, Cases, Contract, Promise, Values, Within, names
from mupq.prove.core import Code, Core, StandIn
from mupq.prove.decide import Decider
from mupq.prove.evaluate import exact_extremes, example
from mupq.prove.forms import Kind, Term, Value, cone, unknown
from mupq.prove.layouts import Layout
from mupq.prove.memory import Region
from mupq.prove.paths import Paths
from mupq.prove.verdicts import NotProved, Refuted, Undecided
from mupq.prove.words import WORD, Word, u32

_SHARING = (("reads", "writes"), ("writes", "updates"))


@dataclass
class Subject:
    """The image in which a contract is proved."""

    code: Code
    address_of: Callable[[str], int]
    defines: Mapping[str, int]
    stand_ins: dict[int, StandIn] = field(default_factory=dict)
    every_path: bool = False
    """Whether the data may choose the path."""
    is_partial: bool = False
    """Set if a comparison was passed over, since joined paths keep only ranges."""


def listed(values: Values | None, at: range) -> dict[int, Value]:
    if values is None:
        return {}
    found = values() if callable(values) else values
    if len(found) != len(at):
        raise ValueError(f"{len(found)} values are given for {len(at)} numbers")
    return {i: x for i, x in zip(at, found, strict=True) if x is not None}


class Proving(Call):
    def __init__(
        self, contract: Contract, subject: Subject, cases: Cases, decider: Decider
    ) -> None:
        super().__init__(contract, subject.defines, cases)
        self._subject, self._decider = subject, decider
        self._core = Core(subject.code)
        self._core.stand_ins = subject.stand_ins
        self._arguments: dict[str, Word] = {}
        self._covered: set[tuple[str, int]] = set()
        self._result: Value = 0
        self._has_joined = False
        self.case: list[str] = []

    def choice(self, name: str, values: Sequence[int]) -> int:
        self._arguments[name] = value = self._cases.pick(values)
        self.case.append(f"{name} = {value}")
        return value

    def number(self, name: str, lo: int, hi: int, raw: bool = False) -> Value:
        if lo > hi:
            raise ValueError(f"{name} has an empty range")
        self._arguments[name] = value = unknown(name, lo, hi, raw)
        return value

    def _place(
        self, name: str, layout: Layout, size: int, use: str, inside: tuple[Buffer, int] | None
    ) -> tuple[Region, int]:
        if inside and (use, self._buffers[inside[0].name][1]) not in _SHARING:
            raise ValueError("`inside` puts `reads` in `writes`, or `writes` in `updates`")
        if inside:
            region, offset = inside[0].region, inside[1]
        elif name in self._skewed:
            offset = self._cases.pick(range(0, 4, layout.align))
            region = Region(name, offset, offset + size, 4, use != "reads")
            self.case.append(f"{name} % 4 = {offset}")
        else:
            region, offset = Region(name, 0, size, layout.align, use != "reads"), 0
        self._arguments[name] = self._core.memory.add(region).base + offset
        return region, offset

    def _take(self, buffer: Buffer, within: Within) -> list[Value]:
        raw = buffer.layout.raw
        values = [unknown((buffer.name, i), *buffer.limits(within, i), raw) for i in buffer.indices]
        buffer.put(buffer.indices, values)
        return values

    def _run(self, function: str, parameters: Sequence[str]) -> Value:
        if missing := [name for name in parameters if name not in self._arguments]:
            raise ValueError(f"it says nothing of {', '.join(missing)}")
        arguments = [self._arguments[name] for name in parameters]
        paths = Paths(self._core) if self._subject.every_path else None
        result = self._core.call(
            self._subject.address_of(function),
            arguments,
            partial(paths.run, arguments) if paths else None,
        )
        self._has_joined |= bool(paths and not paths.is_exact)
        return u32(result)

    def also(self, function: str, parameters: str) -> None:
        if self.has_started:
            super().also(function, parameters)
        self._run(function, names(parameters))
        for buffer, use in self._buffers.values():
            if use == "writes" and buffer.name not in self.contract.parameters:
                buffer[:] = map(buffer.now, buffer.indices)

    def _start(self) -> None:
        self._result = self._run(self.contract.name, self.contract.parameters)

    def _return(self, buffer: Buffer) -> None:
        buffer.region.store(0, 4, self._core.r[0], self._made_at())

    def finish(self) -> None:
        self.start()
        for buffer, use in self._buffers.values():
            for i in buffer.indices if use == "updates" else ():
                if (buffer.name, i) not in self._covered:
                    x = buffer.now(i)
                    if not self._decider.equal(x, buffer[i]):
                        raise self._blame(buffer, i, x, "must stay as it was", x - buffer[i], bool)

    def _spoil(self, buffer: Buffer, at: range) -> None:
        self._covered.update((buffer.name, i) for i in at)

    def _ensure(self, buffer: Buffer, at: range, promise: Promise) -> None:
        self._spoil(buffer, at)
        got = {i: buffer.now(i) for i in at}
        for i, x in got.items():
            self._check_range(buffer, i, x, *buffer.limits(promise.within, i))
        for i, y in listed(promise.congruent, at).items():
            if not self._decider.congruent(got[i], y, q := promise.modulo):
                claim = f"must be congruent to the stated value modulo {q}"
                raise self._blame(buffer, i, got[i], claim, (got[i] - y) % q, bool)
        for i, x in got.items() if promise.modulo and promise.congruent is None else ():
            if not self._decider.is_polynomial(x, promise.modulo):
                raise self._blame(buffer, i, x, f"must be exact modulo {promise.modulo}", 0, bool)
        wanted = listed(promise.equals, at)
        if promise.provided:
            self._check_sources(buffer, got)
            sums = list(wanted.values())
            sides = confined([*(got[i] for i in wanted), *sums], sums, *promise.provided)
            got.update(zip(wanted, sides, strict=False))
            wanted = dict(zip(wanted, sides[len(sums) :], strict=True))
        self._decider.prepare(list(got.values()), list(wanted.values()))
        for i, y in wanted.items():
            if not self._decider.equal(x := got[i], y):
                raise self._blame(buffer, i, x, "must equal the stated value", x - y, bool)
        if not self._has_joined:
            self._check_sources(buffer, {i: x for i, x in got.items() if i not in wanted})

    def ensure_joined(self, buffer: Buffer, congruent: Value, modulo: int) -> None:
        super().ensure_joined(buffer, congruent, modulo)
        got = buffer.joined([buffer.now(i) for i in buffer.indices])
        if not Carries().is_multiple(got - congruent, modulo):
            raise Undecided(
                f"{buffer.name} must be congruent to the stated number", self._writer(buffer, 0)
            )

    def _check_range(self, buffer: Buffer, i: int, x: Value, lo: int, hi: int) -> None:
        least, most = self._decider.range_of(x, lo, hi)
        if least < lo or most > hi:
            claim = f"must lie in [{lo}, {hi}], and its range is [{least}, {most}]"
            raise self._blame(buffer, i, x, claim, x, lambda value: not lo <= value <= hi)

    def _check_sources(self, buffer: Buffer, got: Mapping[int, Value]) -> None:
        """Callers rely on equal inputs giving equal outputs."""
        if any(atom.kind is Kind.JUNK for atom in cone(got.values())):
            for i, x in got.items():
                for atom in cone([x]):
                    if atom.kind is Kind.JUNK:
                        message = f"{buffer.name}[{i}] may depend on {atom.detail}"
                        raise Undecided(message, self._writer(buffer, i))

    def _writer(self, buffer: Buffer, i: int) -> int:
        return buffer.region.writers.get(
            buffer.offset + buffer.layout.bytes_of(buffer.starts, range(i, i + 1))[0], 0
        )

    def _blame(
        self,
        buffer: Buffer,
        i: int,
        x: Value,
        claim: str,
        test: Value,
        wrong: Callable[[int], bool],
    ) -> NotProved:
        return self._failure(f"{buffer.name}[{i}] {claim}", x, self._writer(buffer, i), test, wrong)

    def _failure(
        self, message: str, x: Value, address: int, test: Value, wrong: Callable[[int], bool]
    ) -> NotProved:
        """Point at the first sum under x that outgrew its lane, or else at `address`."""
        for atom in cone([x]):
            if atom.wrapped:
                value, width = atom.wrapped
                if max(-value.lo, value.hi) < 8 << width and value.origin and value.lo < 0:
                    message += f"; a {width}-bit lane may wrap, with [{value.lo}, {value.hi}]"
                    address = value.origin
                    break
        is_exact = not self.contract.is_operation  # there, the kernels' results are only bounds
        if is_exact and (example(test, wrong) is not None or any(map(wrong, exact_extremes(test)))):
            return Refuted(message, address)
        return Undecided(message, address)

    def _made_at(self) -> int:
        return (isinstance(self._result, Term) and self._result.origin) or self._core.address

    def returns(self, value: Value) -> None:
        self.start()
        got, wanted = self._result, value % WORD
        if not (self._decider.equal(got, wanted) or diagrams.are_equal(got, wanted)):
            claim = "the result must equal the stated value"
            raise self._failure(claim, got, self._made_at(), got - wanted, bool)

    def returns_zero_if(self, these: Sequence[Value], equal: Sequence[Value]) -> None:
        self.start()
        pairs = list(zip(these, equal, strict=True))
        if self._has_joined:
            self._subject.is_partial = True
        elif problem := self._decider.zero_exactly_if(self._result, pairs):
            raise Undecided(f"the result {problem}", self._made_at())


def prove(contract: Contract, subject: Subject) -> int:
    """Returns the number of cases, or raises NotProved."""
    cases, decider, count = Cases(), Decider(), 0
    for _ in cases:
        call = Proving(contract, subject, cases, decider)
        try:
            contract.text(call)
            call.finish()
        except NotProved as stop:
            if call.case:
                stop.args = (f"with {', '.join(call.case)}: {stop}",)
            raise
        count += 1
    return count
