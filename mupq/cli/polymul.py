"""Write Cortex-M4 assembly that multiplies in Z_q[x], for q a power of two: time every valid split
into Toom-4, Toom-3 and Karatsuba steps on the simulator, and keep the fastest."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path

from mupq import console
from mupq.cli.options import positive
from mupq.errors import MupqError, UsageError
from mupq.gen.polymul import assembly
from mupq.gen.polymul import split as splits
from mupq.jobs import core_count, spread
from mupq.measure.multipliers import Measured, measure
from mupq.paths import write_whole


def _number(text: str) -> int:
    if power := re.fullmatch(r"2(?:\^|\*\*)([0-9]{1,2})", text):
        return 1 << int(power[1])
    if not re.fullmatch(r"-?[0-9]{1,20}", text):
        raise ArgumentTypeError(f"'{text}' is not a whole number such as 8192 or 2^13")
    return int(text)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--n", type=_number, required=True, help=f"coefficients per operand, 1 to {splits.MAX_N}")
    add("--q", type=_number, required=True, help="the modulus: a power of two, 2 to 2^16")
    add("--split", help="take this one, such as toom4,karatsuba,karatsuba or schoolbook")
    add("--max-stack", metavar="BYTES", type=positive, help="keep the fastest within this stack")
    add("--max-code", metavar="BYTES", type=positive, help="keep the fastest within this code size")
    add("--name", default=assembly.DEFAULT_NAME, help="of the function (default: %(default)s)")
    add("-o", "--output", metavar="FILE", type=Path, help="default: NAME_N_Q.S")
    add("--force", action="store_true", help="replace a file that this command did not write")
    add("--json", action="store_true", help="print the figures as JSON")


def run(arguments: Namespace) -> int:
    n, q = arguments.n, arguments.q
    candidates = splits.valid_splits(n, q)
    if arguments.split is not None:
        candidates = [splits.parse(arguments.split)]
        splits.check(n, q, candidates[0])
    assembly.check_name(arguments.name)
    output = arguments.output or Path(f"{arguments.name}_{n}_{q}.S")
    _check_output(output, arguments.force)

    found = _measure_all(n, q, candidates)
    best = next((result for result in found if _fits(result, arguments)), None)
    if best:
        write_whole(output, assembly.multiplier(n, q, best.split, arguments.name))
    if arguments.json:
        _print_json(n, q, found, best, output)
    else:
        _print_table(n, found, best)
    if not best:
        raise MupqError(
            f"no split is within the limits: the least stack is {min(r.stack for r in found)} "
            f"bytes, and the least code {min(r.code for r in found)}"
        )
    if arguments.split is None:
        _note_refusals(n, q)
    console.note(f"wrote {output}: {splits.spell(best.split)}, {best.cycles:,} model cycles")
    return 0


def _check_output(output: Path, force: bool) -> None:
    if not output.exists():
        return
    if not output.is_file():
        raise UsageError(f"{output} is not a regular file")
    if not force and not output.read_bytes().startswith(assembly.SIGNATURE.encode()):
        raise UsageError(f"{output} was not written by this command; --force replaces it")


def _measure_all(n: int, q: int, candidates: list[splits.Split]) -> list[Measured]:
    """Fastest first."""
    found: list[Measured] = []
    with (
        console.progress("splits") as advance,
        spread(partial(measure, n, q), candidates, core_count()) as finished,
    ):
        for _, future in finished:
            found.append(future.result())
            advance(len(found), len(candidates))
    return sorted(found, key=lambda r: (r.cycles, r.code, splits.spell(r.split)))


def _fits(result: Measured, limits: Namespace) -> bool:
    pairs = ((result.stack, limits.max_stack), (result.code, limits.max_code))
    return all(limit is None or size <= limit for size, limit in pairs)


def _print_table(n: int, found: list[Measured], best: Measured | None) -> None:
    table = console.new_table("split", "kernel", "bits lost", "model cycles", "stack", "code", "")
    for r in found:
        figures = splits.kernel_size(n, r.split), splits.lost_bits(r.split), r.cycles, r.stack
        cells = (f"{figure:,}" for figure in (*figures, r.code))
        table.add_row(splits.spell(r.split), *cells, "kept" if r is best else "")
    console.show(table)


def _print_json(n: int, q: int, found: list[Measured], best: Measured | None, output: Path) -> None:
    rows = [
        {"split": splits.spell(r.split), "cycles": r.cycles, "stack": r.stack, "code": r.code}
        for r in found
    ]
    kept = {**rows[found.index(best)], "file": str(output)} if best else None
    document = {"format": 1, "n": n, "q": q, "clock": "model", "kept": kept, "splits": rows}
    print(json.dumps(document, indent=2))


def _note_refusals(n: int, q: int) -> None:
    """Say why splits that a smaller q would allow are missing from the table."""
    if refused := len(splits.valid_splits(n, 2)) - len(splits.valid_splits(n, q)):
        console.note(
            f"refused {refused} splits: q = {q} leaves {splits.spare_bits(q)} of "
            f"{splits.LANE_BITS} bits spare, and each Toom-3 loses {splits.TOOM3.lost_bits}, "
            f"each Toom-4 {splits.TOOM4.lost_bits}"
        )
