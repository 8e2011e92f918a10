"""Measure the building blocks that manifests list: those of the selected implementations, and
those of the common modules that they use. A module, such as keccak, may be selected too."""

from argparse import ArgumentParser, Namespace

from mupq.cli import bench, options
from mupq.errors import UsageError
from mupq.measure.report import terminal
from mupq.model.catalog import Catalog
from mupq.model.modules import as_implementations, uses


def configure(parser: ArgumentParser) -> None:
    options.add_all(parser)
    bench.add_output(parser)


def run(arguments: Namespace) -> int:
    modules = as_implementations(options.target(arguments))
    known = Catalog((*options.catalog(arguments).implementations, *modules))
    session, chosen = options.open_session(arguments, known)
    if not (arguments.shard or arguments.exclude):
        used = [m for m in modules if any(uses(item, m.folder) for item in chosen)]
        chosen += [module for module in used if module not in chosen]
    listed = [item for item in chosen if item.parts.kernels]
    if not listed:
        raise UsageError("nothing in the selection lists kernels in its manifest")
    return bench.measure(arguments, session, listed, ["kernels"], terminal.show_kernels)
