"""pqm4's make targets: from a goal's name to files under elf/, bin/, obj/ and bin-host/."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mupq import console
from mupq.build import App, Order, Workshop
from mupq.build.toolchain import toolchain_for
from mupq.errors import LeftOut, MupqError, UsageError, suggest
from mupq.model.apps import PQM4_APPS, self_test
from mupq.model.schemes import Implementation
from mupq.model.targets import HOST_TARGET, Target
from mupq.paths import output_dir, write_whole

SELF_TESTS = ("boardtest", "aestest", "keccaktest")
FORMATS = {"elf": "elf", "bin": "bin", "hex": "bin"}
"""Each kind of image, and the folder it goes to."""
_GROUP = re.compile(r"(.+?)(?:-(bin|hex))?")


def convert_image(target: Target, image: Path, suffix: str) -> bytes:
    """An ELF image as a flasher takes it: "bin" or "hex"."""
    kind = {"bin": "binary", "hex": "ihex"}[suffix]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "image")
        subprocess.run([toolchain_for(target).objcopy, "-O", kind, image, output], check=True)
        return output.read_bytes()


@dataclass
class Maker:
    target: Target
    iterations: int
    implementations: Sequence[Implementation]
    workshop: Workshop = field(default_factory=lambda: Workshop(console.note))

    def make(self, goals: Sequence[str]) -> int:
        """Make every goal that can be made. Returns the exit status."""
        files = dict(self._files())
        named = [goal for goal in goals if goal in files]
        wanted = {name: files[name] for goal in goals for name in self._expand(goal, files)}
        with console.progress("Building") as progress:
            self.workshop.build(wanted.values(), progress)
        failed, reported = False, set()
        for name, order in wanted.items():
            destination = output_dir() / name
            try:
                self._deliver(order, destination)
            except MupqError as error:
                destination.unlink(missing_ok=True)
                failed |= name in named or not isinstance(error, LeftOut)
                if (order.subject, str(error)) not in reported:
                    console.note(f"{name}: {error}")
                reported.add((order.subject, str(error)))
        return int(failed)

    def _deliver(self, order: Order, destination: Path) -> None:
        built = self.workshop.get(order)
        if destination.suffix in (".bin", ".hex"):
            write_whole(destination, convert_image(order.target, built, destination.suffix[1:]))
        else:
            write_whole(destination, built.read_bytes())
            shutil.copymode(built, destination)

    def _files(self) -> Iterator[tuple[str, Order]]:
        """Every file that can be asked for."""
        images: dict[str, Order] = {}
        for name in SELF_TESTS:
            images[name] = Order(self.target, self_test(name))
        for item in self.implementations:
            if item.is_reference:
                yield (
                    f"bin-host/{item.stem}_testvectors",
                    Order(HOST_TARGET, item, App("testvectors")),
                )
            if item.lacks(self.target):
                continue
            yield f"obj/lib{item.stem}.a", Order(self.target, item, App("archive"))
            for name in (*PQM4_APPS, "kernels", *item.scheme.kind.goals):
                app = App.repeated(name, self.iterations)
                images[f"{item.stem}_{name}"] = Order(self.target, item, app)
        for name, order in images.items():
            for suffix, folder in FORMATS.items():
                yield f"{folder}/{name}.{suffix}", order

    def _expand(self, goal: str, files: dict[str, Order]) -> list[str]:
        if goal in files:
            return [goal]
        if goal in ("libs", "testvectors"):
            return [
                name for name in files if name.startswith("obj/" if goal == "libs" else "bin-host/")
            ]
        if goal == "all":
            return self._expand("tests", files) + self._expand("tests-bin", files)
        group = _GROUP.fullmatch(goal)
        scheme, suffix = (group[1], group[2] or "elf") if group else ("", "")
        members = [item for item in self.implementations if scheme in ("tests", item.scheme.name)]
        for item in self.implementations:
            reason = item.lacks(self.target)
            if reason and f"{item.stem}_" in goal:
                raise MupqError(f"{goal}: {item} {reason}")
            if reason and item in members:
                console.note(f"{item} is left out: it {reason}")
        if not members:
            schemes = {item.scheme.name for item in self.implementations}
            known = [*files, *schemes, "all", "tests", "libs", "bench", "check", "clean"]
            raise UsageError(f"no make target is named '{goal}'{suggest(goal, known)}")
        names = [
            f"{FORMATS[suffix]}/{item.stem}_{app}.{suffix}" for item in members for app in PQM4_APPS
        ]
        return [name for name in names if name in files]
