"""What `pqcortex testvectors` does: the target against the host, and against known answers."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from mupq.build import App
from mupq.checks import rsp
from mupq.checks.manners import API
from mupq.errors import MupqError, UsageError
from mupq.model.kind import Kind
from mupq.model.schemes import Implementation
from mupq.paths import obstacle, output_dir, write_whole
from mupq.run.calls import Caller
from mupq.run.protocol import Transcript
from mupq.run.session import Job, Session
from mupq.run.simulator import SimulatorRunner

VECTORS = App("testvectors")
ALL_ENTRIES = 100
REQUEST_BYTES_IN_IMAGE = 24_000
OTHER_EDITION = "is the file of another set, or of another round of the scheme?"
OUR_MARK = ", by pqcortex"
"""Ends the title of a .rsp file that we wrote, since all else is as in NIST's."""


def job(session: Session, implementation: Implementation, entries: int = 1) -> Job:
    """`entries` is 1 or ALL_ENTRIES: the manifest has a digest of each."""

    def work() -> Iterator[str]:
        yield from compare_with_host(session, implementation)
        if implementation.scheme.kat:
            check_digest(session, implementation, entries)

    orders = [session.order(implementation, VECTORS)]
    orders += session.reference_orders(implementation, VECTORS)
    if implementation.scheme.kat:
        orders.append(session.order(implementation, kat_app(entries)))
    return Job(implementation, orders, work)


def compare_with_host(session: Session, implementation: Implementation) -> list[str]:
    output = session.run(implementation, VECTORS)
    orders = session.reference_orders(implementation, VECTORS)
    if not orders:
        problem = "no host reference: no portable folder named ref, clean, opt or opt-ct"
        if not implementation.scheme.kat:
            raise MupqError(f"{problem}, so there is nothing to compare its vectors with")
        return [problem]
    expected = session.host.run(session.workshop.get(orders[0]))
    if output.lines != expected.lines:
        folder = output_dir() / "testvectors" / implementation.stem
        write_whole(folder / "target.txt", output.text + "\n")
        write_whole(folder / "host.txt", expected.text + "\n")
        raise MupqError(
            f"{_first_difference(implementation, output, expected)} differs from "
            f"{orders[0].subject} on the host; both outputs are in {folder}"
        )
    return []


def _first_difference(implementation: Implementation, one: Transcript, other: Transcript) -> str:
    fields = implementation.scheme.kind.vector_fields
    pairs = enumerate(zip_longest(one.lines, other.lines, fillvalue=""))
    index, (a, b) = next(((i, pair) for i, pair in pairs if pair[0] != pair[1]), (0, ("", "")))
    return f"round {index // len(fields)}, {fields[index % len(fields)]}, byte {_offset(a, b) // 2}"


def _offset(a: Sequence[object], b: Sequence[object]) -> int:
    return next((i for i, (x, y) in enumerate(zip_longest(a, b)) if x != y), 0)


def kat_app(entries: int) -> App:
    return App.of("kat", KAT_ENTRIES=entries)


def entries_of(kind: Kind, transcript: Transcript) -> list[rsp.Entry]:
    entries = []
    for count, part in enumerate(transcript.rounds()):
        try:
            values = kind.answer([*map(bytes.fromhex, part.lines)])
            entries.append(rsp.Entry(count, values, length_fields=kind.length_fields))
        except ValueError as error:
            raise MupqError(f"the scheme's own output got into the image's: {error}") from error
        except MupqError as error:
            raise MupqError(f"known answer {count}: {error}") from None
    return entries


def _answers(session: Session, implementation: Implementation, app: App) -> list[rsp.Entry]:
    return entries_of(implementation.scheme.kind, session.run(implementation, app))


def check_digest(session: Session, implementation: Implementation, entries: int) -> None:
    require_digest(implementation, _answers(session, implementation, kat_app(entries)))


def require_digest(implementation: Implementation, entries: Sequence[rsp.Entry]) -> None:
    known = implementation.scheme.kat
    assert known
    expected = known.first if len(entries) == 1 else known.all
    if (found := rsp.digest(entries)) != expected:
        raise MupqError(
            f"the digest of {len(entries)} known answer(s) is {found}, "
            f"but the manifest has {expected} (from {known.source})"
        )


def file_job(
    session: Session, implementation: Implementation, file: Path, wanted: Sequence[rsp.Entry]
) -> Job:
    """Check the entries of a user's .rsp file: from their coins if it can, else by seed."""
    runner, scheme = session.runner, implementation.scheme
    simulator = runner if isinstance(runner, SimulatorRunner) else None
    by_coins = [entry for entry in wanted if simulator and entry.has_coins(scheme.kind)]
    by_seed = [entry for entry in wanted if not (simulator and entry.has_coins(scheme.kind))]
    if any(len(entry.values.get("seed", b"")) != rsp.SEED_BYTES for entry in by_seed):
        raise MupqError(f"{file} gives coins and not NIST's seeds, which needs the simulator")
    batches = _batches(scheme.kind, by_seed)
    apps = [App("kat", seeds=tuple(scheme.kind.request(e.values) for e in b)) for b in batches]
    unchecked = {name for entry in wanted for name in entry.lines} - {"count"}

    def compare(ours: dict[str, bytes], theirs: rsp.Entry) -> None:
        unchecked.difference_update(ours)
        try:
            _require_same(ours, theirs, file)
        except MupqError as error:
            if theirs is not wanted[0]:  # one that matched shows that the edition is right
                raise
            raise MupqError(f"{error}; {scheme.kat_hint or OTHER_EDITION}") from None

    def from_coins(image: Path) -> None:
        assert simulator
        unchecked.difference_update(scheme.kind.coin_fields)
        with Caller(simulator.chip, image, scheme.kind, 0, simulator.cycle_limit) as calls:
            for entry in by_coins:
                compare(scheme.kind.replay(calls, entry.values), entry)

    def work() -> list[str]:
        if by_coins:
            session.with_image(implementation, API, from_coins)
        for app, batch in zip(apps, batches, strict=True):
            made = _answers(session, implementation, app)
            for ours, theirs in zip(made, batch, strict=True):
                compare(ours.values, theirs)
        rest = f" (not used: {', '.join(sorted(unchecked)[:10])})" * bool(unchecked)
        return [f"{len(wanted)} known answer(s) of {file} match{rest}"]

    built = apps + [API] * bool(by_coins)
    return Job(implementation, [session.order(implementation, app) for app in built], work)


def _batches(kind: Kind, entries: Sequence[rsp.Entry]) -> list[list[rsp.Entry]]:
    """As many to an image as a small chip's flash has room for."""
    batches: list[list[rsp.Entry]] = []
    room = 0
    for entry in entries:
        size = len(kind.request(entry.values))
        if size > room:
            batches.append([])
            room = REQUEST_BYTES_IN_IMAGE
        batches[-1].append(entry)
        room -= size
    return batches


def _require_same(ours: dict[str, bytes], theirs: rsp.Entry, file: Path) -> None:
    for name, a in ours.items():
        b = theirs.values[name]
        place = f"{file}, line {theirs.lines[name]}: entry {theirs.count}, {name}"
        if len(a) != len(b):
            raise MupqError(f"{place} has {len(b)} bytes, but this scheme's has {len(a)}")
        if a != b:
            raise MupqError(f"{place} differs at byte {_offset(a, b)}")


def write_job(session: Session, implementation: Implementation, file: Path, entries: int) -> Job:
    """Make a .rsp file on the target. It replaces one with our mark, or one with the set's bare
    name, as earlier releases wrote it, if that holds no other answers."""
    name = implementation.scheme.name
    refusal = obstacle(file, rf"# .*{OUR_MARK}\s", "a .rsp file that pqcortex wrote")
    if refusal and obstacle(file, rf"# {re.escape(name)}\n", ""):
        raise UsageError(refusal)

    def work() -> list[str]:
        made = _answers(session, implementation, kat_app(entries))
        if implementation.scheme.kat:
            require_digest(implementation, made if entries == ALL_ENTRIES else made[:1])
        if refusal and not rsp.format_file(name, made).encode().startswith(file.read_bytes()):
            raise MupqError(refusal)
        write_whole(file, rsp.format_file(name + OUR_MARK, made))
        return [f"wrote {len(made)} known answer(s) to {file}"]

    return Job(implementation, [session.order(implementation, kat_app(entries))], work)
