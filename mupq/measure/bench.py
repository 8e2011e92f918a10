"""Measuring implementations: stack, speed, hashing share, size and kernels."""

import struct
import threading
from collections.abc import Callable, Sequence
from datetime import datetime, timezone
from pathlib import Path
from statistics import mean

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq.build import App
from mupq.build.toolchain import toolchain_for
from mupq.errors import Fatal, LeftOut, MupqError, StackOverflow
from mupq.measure import means
from mupq.measure.placement import banks_used
from mupq.measure.provenance import Digests
from mupq.measure.results import Result
from mupq.model.kind import Kind
from mupq.model.schemes import Implementation, Scheme
from mupq.model.targets import Target
from mupq.model.version import revision
from mupq.paths import ROOT
from mupq.run.protocol import Transcript
from mupq.run.session import Job, Session

PASSES = ("stack", "speed", "hashing", "size")
TIMED_PASSES = ("speed", "hashing", "kernels")
EXPANDED = App("expanded")
UNWRITTEN_BYTES = 64
"""More than padding and unused spill slots leave at the bottom of a frame."""
LONGEST_REASON = 2000
SIZES_SECTION = ".rodata.scheme_sizes"
BINDING_SECTIONS = (".text.scheme_", SIZES_SECTION)

Listener = Callable[[Result, str, Sequence[str]], None]
"""Told of each finished pass: the result so far, the pass, and its text round by round."""


class Bench:
    def __init__(
        self,
        session: Session,
        iterations: int = 1,
        listener: Listener = lambda *_: None,
        enough: bool = False,
        expanded: bool = False,
    ) -> None:
        """With `enough`, there are more rounds than `iterations` where a mean needs them. With
        `expanded`, the speed pass also times the calls on expanded keys."""
        self.enough = enough
        self.expanded = expanded
        self.session = session
        self.iterations = iterations
        self._listener = listener
        self._results: dict[Implementation, Result] = {}
        self._measured: set[Implementation] = set()
        self._digests = Digests()
        self._lock = threading.RLock()

    def jobs(self, implementations: Sequence[Implementation], passes: Sequence[str]) -> list[Job]:
        for implementation in implementations:
            if implementation not in self._results:
                self._results[implementation] = self._blank(implementation)
        return [self._job(item, name) for item in implementations for name in passes]

    def results(self) -> list[Result]:
        """Those with at least one pass, finished or failed, in the order they were asked for."""
        with self._lock:
            return [result for item, result in self._results.items() if item in self._measured]

    def _job(self, implementation: Implementation, name: str) -> Job:
        if name == "size":
            apps = [App("code"), App("code+hashing"), App("flash")]
        else:
            apps = [App.repeated(name, self.iterations)]
            if name == "speed" and self.expanded and self._can_expand(implementation):
                apps.append(EXPANDED)
        orders = [self.session.order(implementation, app) for app in apps]

        def work() -> list[str]:
            notes: list[str] = []
            if name == "size":
                size = _size(*map(self.session.workshop.get, orders))
                sizes = buffer_sizes(
                    self.session.workshop.get(orders[0]), implementation.scheme.kind
                )
                values: dict[str, object] = {"size": size, "bytes": sizes}
                texts = ["".join(f".{key} bytes:\n{size[key]}\n" for key in _PQM4_SIZES)]
            else:
                run, image = self._run(implementation, name)
                values = _READERS[name](run, implementation.scheme.operations)
                notes = _unwritten_stack(run, implementation.scheme.operations)
                texts = [part.text + "\n" for part in run.rounds() or [run]]
                if name == "speed":
                    values |= _mean_fields(implementation.scheme, run, notes)
                    values["seed"] = self.session.runner.seed
                if EXPANDED in apps:
                    values["expanded"] = self._expanded(implementation, notes)
                if name in ("speed", "kernels"):
                    values |= self._placement(image, notes)
            with self._lock:
                result = self._results[implementation]
                vars(result).update(values)
                self._measured.add(implementation)
                self._listener(result, name, texts)
            return notes

        def work_or_reason() -> list[str]:
            try:
                return work()
            except Fatal:
                raise
            except MupqError as error:
                with self._lock:
                    result = self._results[implementation]
                    result.failures = (result.failures or {}) | {name: str(error)[:LONGEST_REASON]}
                    self._measured.add(implementation)
                    self._listener(result, name, ())
                raise

        return Job(implementation, orders, work_or_reason)

    def _can_expand(self, item: Implementation) -> bool:
        roomy = not self.session.target.platform.small_ram
        return item.scheme.expanded_keys and roomy and not item.drop_in

    def _expanded(self, item: Implementation, notes: list[str]) -> dict[str, int] | None:
        try:
            figures = self.session.run(item, EXPANDED).figures().items()
        except (LeftOut, StackOverflow):
            notes.append("an expanded key does not fit in RAM, so there are no figures for one")
            return None
        return {label.removesuffix(" cycles"): runs[0] for label, runs in figures}

    def _run(self, implementation: Implementation, name: str) -> tuple[Transcript, Path]:
        """Each run shows how many rounds the next one needs."""
        scheme, rounds = implementation.scheme, self.iterations
        while True:
            run, image = self._run_rounds(implementation, name, rounds)
            if not (self.enough and name in ("speed", "hashing")):
                return run, image
            cycles = sum(map(sum, _each(run, scheme.operations, "cycles").values()))
            needed = means.rounds_needed(rounds, cycles, [*_means(scheme, run).values()])
            if name == "hashing":  # a share varies far less than a time
                needed = min(needed, means.PILOT_ROUNDS)
            if needed <= rounds:
                return run, image
            rounds = needed

    def _run_rounds(self, item: Implementation, name: str, rounds: int) -> tuple[Transcript, Path]:
        session, scheme, app = self.session, item.scheme, App.repeated(name, rounds)
        if not (name == "speed" and scheme.attempts):
            return session.run_image(item, app)
        repeating = scheme.kind.averaged(scheme.name)[0]
        entry = next(each.entry for each in scheme.kind.operations if each.name == repeating)
        names = entry, scheme.attempts.function
        return session.with_image(item, app, lambda f: (session.runner.run_watching(f, *names), f))

    def _placement(self, image: Path, notes: list[str]) -> dict[str, object]:
        target = self.session.target
        if not target.platform.chip:
            return {}
        banks, spilled = banks_used(target.platform.chip, image)
        names = [bank.name for bank in banks]
        if spilled:
            cost = "a load from a slow bank takes longer"
            cost += ", and the model leaves out contention with code in RAM" * target.ram_code
            notes.append(f"it spills out of the usual bank of RAM, into {', '.join(names)}: {cost}")
        mhz, wait_states = target.clock or (None, None)
        return {"mhz": mhz, "wait_states": wait_states, "banks": names, "spilled": spilled}

    def _blank(self, implementation: Implementation) -> Result:
        scheme, target = implementation.scheme, self.session.target
        return Result(
            scheme.name,
            implementation.name,
            target.platform.name,
            self.session.runner.clock,
            scheme.kind.name,
            scheme.origin,
            scheme.family,
            scheme.level,
            toolchain_for(target).name,
            list(target.settings),
            revision(implementation.folder if implementation.drop_in else ROOT),
            datetime.now(timezone.utc).isoformat(timespec="seconds"),
            scheme.sizes._asdict() if scheme.sizes else None,
            sources=self._digests.of(implementation),
        )


def function_result(target: Target, file: Path, function: str, cycles: int) -> Result:
    """What `call` stores: the function in the place of a scheme, and its file as implementation."""
    result = Result(function, file.stem, target.platform.name, "model", origin="local")
    result.compiler, result.flags = toolchain_for(target).name, list(target.settings)
    result.revision = revision(file.parent)
    result.date = datetime.now(timezone.utc).isoformat(timespec="seconds")
    result.mhz, result.wait_states = target.clock or (None, None)
    result.kernels = {function: cycles}
    return result


def _each(run: Transcript, operations: Sequence[str], quantity: str) -> dict[str, list[int]]:
    figures = run.figures()
    try:
        return {name: figures[f"{name} {quantity}"] for name in operations}
    except KeyError as label:
        raise MupqError(f"the image did not report {label}") from None


def _stack(run: Transcript, operations: Sequence[str]) -> dict[str, object]:
    stack = {name: max(runs) for name, runs in _each(run, operations, "stack usage").items()}
    return {"stack": stack, "heap": max(run.figures().get("heap usage", [0]))}


def _unwritten_stack(run: Transcript, operations: Sequence[str]) -> list[str]:
    """Paint misses the bottom of a frame if nothing is stored there."""
    if not run.depths:
        return []
    painted = _each(run, operations, "stack usage")
    return [
        f"{name} needs {depth:,} bytes of stack: SP goes down that far, though the figure counts "
        f"only the {max(painted[name]):,} down to the last byte written"
        for name, depth in zip(operations, run.depths, strict=False)
        if depth > max(painted[name]) + UNWRITTEN_BYTES
    ]


def _speed(run: Transcript, operations: Sequence[str]) -> dict[str, object]:
    return {"cycles": _each(run, operations, "cycles")}


def _means(scheme: Scheme, run: Transcript) -> dict[str, means.Mean]:
    names = [name for name in scheme.kind.averaged(scheme.name) if name in scheme.operations]
    cycles = _each(run, names, "cycles")
    found = {name: means.of_runs(runs) for name, runs in cycles.items()}
    if scheme.attempts and run.calls and all(run.calls):
        found[names[0]] = means.of_attempts(cycles[names[0]], run.calls, scheme.attempts.mean)
    return found


def _mean_fields(scheme: Scheme, run: Transcript, notes: list[str]) -> dict[str, object]:
    found = _means(scheme, run).items()
    if scheme.attempts and not all(run.calls):
        notes.append(
            f"{scheme.attempts.function} is no function of its own here, or is not always called, "
            "so the mean is that of the runs, not the expected one"
        )
    attempts = {
        name: {"first": round(m.first), "further": round(m.further), "mean": scheme.attempts.mean}
        for name, m in found
        if scheme.attempts and m.first is not None and m.further is not None
    }
    return {
        "mean": {name: round(m.value) for name, m in found},
        "standard_error": {name: round(m.error) for name, m in found if m.error is not None},
        "attempts": attempts,
        "message_bytes": run.figures().get("message bytes", [None])[0],
    }


def _hashing(run: Transcript, operations: Sequence[str]) -> dict[str, object]:
    total, hashing = _each(run, operations, "cycles"), _each(run, operations, "hash cycles")
    if not any(map(any, hashing.values())):
        return {"hashing": dict.fromkeys(operations)}
    shares = {name: zip(hashing[name], total[name], strict=True) for name in operations}
    return {"hashing": {name: round(mean(a / b for a, b in s), 4) for name, s in shares.items()}}


def _kernels(run: Transcript, _: Sequence[str]) -> dict[str, object]:
    figures = run.figures().items()
    return {"kernels": {label.removesuffix(" cycles"): runs[0] for label, runs in figures}}


_READERS = {"stack": _stack, "speed": _speed, "hashing": _hashing, "kernels": _kernels}
_PQM4_SIZES = ("text", "data", "bss", "total")


def _sections(file: Path) -> dict[str, int]:
    size = {"text": 0, "data": 0, "bss": 0}
    with file.open("rb") as stream:
        for section in ELFFile(stream).iter_sections():
            flags = section["sh_flags"]
            if flags & SH_FLAGS.SHF_ALLOC and not section.name.startswith(BINDING_SECTIONS):
                writable = "bss" if section["sh_type"] == "SHT_NOBITS" else "data"
                size[writable if flags & SH_FLAGS.SHF_WRITE else "text"] += section["sh_size"]
    return size


def buffer_sizes(code: Path, kind: Kind) -> dict[str, int]:
    """What api.h says, which for a drop-in nothing else does."""
    with code.open("rb") as stream:
        table = ELFFile(stream).get_section_by_name(SIZES_SECTION).data()
    names = kind.sizes._fields
    return dict(zip(names, struct.unpack(f"<{len(names)}I", table), strict=True))


def _size(code: Path, with_hashing: Path, with_libraries: Path) -> dict[str, int]:
    size = _sections(code)
    total = sum(size.values())
    hashing = sum(_sections(with_hashing).values()) - total
    return {**size, "total": total, "hashing": hashing, "flash": flash_bytes(with_libraries)}


def flash_bytes(with_libraries: Path) -> int:
    whole = _sections(with_libraries)
    return whole["text"] + whole["data"]
