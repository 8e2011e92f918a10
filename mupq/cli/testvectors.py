"""Compare each implementation's output with its reference on the host, and with known answers."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq import text
from mupq.checks import acvp, rsp, vectors
from mupq.cli import options
from mupq.errors import UsageError


def configure(parser: ArgumentParser) -> None:
    options.add_all(parser)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--full", action="store_true", help="all 100 known answers, not the first")
    mode.add_argument(
        "--kat", metavar="FILE", type=Path, help="check a NIST .rsp file, or ACVP's JSON, instead"
    )
    mode.add_argument("--write-kat", metavar="FILE", type=Path, help="make a NIST .rsp file")
    parser.add_argument(
        "--count", type=options.positive, help="entries for --write-kat (default 100)"
    )


def run(arguments: Namespace) -> int:
    if arguments.count and not arguments.write_kat:
        raise UsageError("--count goes with --write-kat")
    arguments.slow |= bool(arguments.kat or arguments.write_kat)
    session, chosen = options.open_session(arguments)
    if not (arguments.kat or arguments.write_kat):
        entries = vectors.ALL_ENTRIES if arguments.full else 1
        return session.perform([vectors.job(session, item, entries) for item in chosen])

    content = text.read(arguments.kat, text.ANSWERS_LIMIT) if arguments.kat else ""
    if acvp.is_json(content):
        groups = acvp.parse(arguments.kat, content)
        return session.perform(acvp.jobs(session, chosen, arguments.kat, groups))
    schemes = {item.scheme for item in chosen}
    if len(schemes) == 1 and not chosen[0].scheme.kind.answer_fields:
        raise UsageError(f"{chosen[0].scheme.name} makes no keys, so it has no .rsp file")
    if len(schemes) != 1:
        raise UsageError("a known-answer file belongs to one set: name one, such as ml-kem-768")
    if arguments.kat:
        wanted = rsp.parse(arguments.kat, content, chosen[0].scheme.kind)
        jobs = [vectors.file_job(session, item, arguments.kat, wanted) for item in chosen]
    else:
        writer = next((item for item in chosen if item.is_reference), chosen[0])
        count = arguments.count or vectors.ALL_ENTRIES
        jobs = [vectors.write_job(session, writer, arguments.write_kat, count)]
    return session.perform(jobs)
