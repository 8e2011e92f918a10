"""Write a working skeleton to crypto_kem/NAME/ref or crypto_sign/NAME/ref, for you to fill in."""

import re
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq.errors import UsageError
from mupq.model.catalog import Catalog
from mupq.model.kinds import DEFAULT_KIND, KINDS
from mupq.paths import INSTALLED, ROOT, write_whole


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    kinds = [name for name, kind in KINDS.items() if (kind.folder / "skeleton").is_dir()]
    parser.add_argument(
        "--kind", choices=kinds, default=DEFAULT_KIND.name, help="default: %(default)s"
    )
    parser.add_argument(
        "--dir",
        "--schemes-from",
        type=Path,
        default=Path.cwd() if INSTALLED else ROOT,
        help="the tree to write into (default: the checkout or, with none, this folder)",
    )


def run(arguments: Namespace) -> int:
    name, tree, kind = arguments.name, arguments.dir.resolve(), KINDS[arguments.kind]
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
        raise UsageError(f"'{name}' will not do as a name: use letters, digits, - and _")
    folder = tree / kind.home / name
    for taken in (tree / other.home / name for other in KINDS.values()):
        if taken.exists():
            raise UsageError(f"{taken} already exists")
    if any(item.scheme.name == name for item in Catalog.load().implementations):
        raise UsageError(f"there is already a scheme named {name}, which yours would hide")
    for file in sorted((kind.folder / "skeleton").glob("*.[ch]")):
        write_whole(folder / "ref" / file.name, file.read_bytes())
    where = "" if tree == ROOT else f" --schemes-from {shlex.quote(str(tree))}"
    print(f"Wrote {folder / 'ref'}. It passes the tests, but is NOT SECURE as it stands. Next:")
    for command in ("test", "testvectors", "bench"):
        print(f"  pqcortex {command} {name}{where}")
    return 0
