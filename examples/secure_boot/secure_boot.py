"""Build a bootloader for each set, and show it good and bad images on a simulated STM32F407."""

import random
import shutil
import struct
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import signers

from mupq.build.export import export
from mupq.build.toolchain import toolchain_for
from mupq.elf import Image
from mupq.errors import MupqError, UsageError
from mupq.model.catalog import Catalog
from mupq.model.schemes import Implementation
from mupq.model.targets import Target
from mupq.sim import Machine, Stop

HERE = Path(__file__).resolve().parent
TARGET = Target()
MHZ = 168
RAM, FRESH_RAM = 0x20000000, b"\xcd"
HEADER_BYTES = 512
APPLICATION_START = 0x08020000 + HEADER_BYTES
IMAGE_BYTES = 256 << 10
REFUSALS = {1: "no image", 2: "bad length", 3: "bad signature"}
STARTED = "started"
DEFAULT_SETS = ("ml-dsa-44", "ml-dsa-44/m4fstack", "slh-dsa-sha2-128s", "lms")


def link(output: Path, *arguments: str | Path) -> Path:
    options = [*TARGET.cpu_flags, "-Os", "-Wall", "-Wextra", "-nostartfiles", "-Wl,--gc-sections"]
    command = [*toolchain_for(TARGET).gcc, *options, *arguments, "-T", HERE / "stm32f407.ld"]
    done = subprocess.run([*command, "-o", output], capture_output=True, text=True)
    if done.returncode or done.stderr:
        raise MupqError(f"cannot build {output.name}:\n{done.stderr}")
    return output


def flash_of(file: Path) -> bytes:
    return b"".join(segment.data for segment in Image(file).segments)


def signed_part(folder: Path, size: int) -> bytes:
    """The header and the application, which noise fills up to `size` bytes in all."""
    start = f"-Wl,--nmagic,--defsym=code_start={APPLICATION_START}"
    code = flash_of(link(folder / "application.elf", start, HERE / "application.c"))
    code += random.Random(0).randbytes(size - HEADER_BYTES - len(code))
    return struct.pack("<4sI", b"BOOT", len(code)).ljust(HEADER_BYTES, b"\0") + code


def with_signature(signed: bytes, signature: bytes) -> bytes:
    return signed + struct.pack("<I", len(signature)) + signature


@dataclass(frozen=True)
class Outcome:
    what: str
    """STARTED, or the reason for refusing."""
    milliseconds: float
    stack_bytes: int


@dataclass(frozen=True)
class Bootloader:
    file: Path

    @staticmethod
    def build(item: Implementation, folder: Path) -> "Bootloader":
        prefix = export([item], TARGET, folder / "pqcortex")[str(item)]
        options = ["-Wl,--nmagic", f"-DVERIFY={prefix}verify", f"-I{folder}/pqcortex/include"]
        sources = [HERE / "boot.c", HERE / "chip.c", folder / "pqcortex/lib/libpqcortex.a"]
        return Bootloader(link(folder / "boot.elf", *options, *sources))

    def run(self, key: bytes, image: bytes) -> Outcome:
        """From reset, with the rest of the slot erased."""
        with Machine("stm32f407", self.file) as machine:
            symbol, times, reasons = machine.image.symbol, [], []
            machine.write(symbol("trusted_key"), key)
            machine.write(symbol("slot"), image.ljust(symbol("slot_end") - symbol("slot"), b"\xff"))
            for place in ("check_image", "start_application"):
                machine.watch(place, lambda m, *_: times.append(m.cycles))
            machine.watch("refuse", lambda _, reason, *__: reasons.append(REFUSALS[reason]))
            stop = machine.run(10**10)
            ram = machine.read(RAM, symbol("stack_top") - RAM)
            if stop is not Stop.HALTED or bool(reasons) == ram.startswith(b"HELO"):
                raise MupqError("the bootloader neither started the application nor refused it")
            cycles = (machine.cycles if reasons else times[1]) - times[0]
        stack = len(ram[4:].lstrip(FRESH_RAM))
        return Outcome(reasons[0] if reasons else STARTED, cycles / MHZ / 1000, stack)


def demonstrate(
    item: Implementation, size: int = IMAGE_BYTES, openssl: str | None = None
) -> tuple[int, dict[str, Outcome]]:
    """The bootloader's bytes of flash with its key, and what it makes of each image."""
    with TemporaryDirectory() as folder:
        bootloader, signed = Bootloader.build(item, Path(folder)), signed_part(Path(folder), size)
        key, signature = signers.sign(item.scheme, signed, openssl)
        good, at = with_signature(signed, signature), size // 2
        images = {
            "good": good,
            "one bit flipped": good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :],
            "cut in the application": good[:at],
            "cut in the signature": good[:-100],
            "another key": with_signature(signed, signers.sign(item.scheme, signed, openssl)[1]),
        }
        outcomes = {name: bootloader.run(key, image) for name, image in images.items()}
        return len(flash_of(bootloader.file)) + len(key), outcomes


def report(items: Sequence[Implementation], openssl: str | None) -> bool:
    rows, right = [], True
    for item in items:
        flash, outcomes = demonstrate(item, openssl=openssl)
        for name, outcome in outcomes.items():
            started = outcome.what == STARTED
            print(f"{item}, {name}: {STARTED if started else f'refused ({outcome.what})'}")
            right &= started == (name == "good")
        good = outcomes["good"]
        rows.append(f"| {item} | {flash:,} | {good.stack_bytes:,} | {good.milliseconds:.0f} |")
    print(f"\n| implementation | flash (bytes) | RAM (bytes) | model ms at {MHZ} MHz |")
    print("|---|--:|--:|--:|", *rows, sep="\n")
    return right


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "sets", nargs="*", metavar="SET", default=DEFAULT_SETS, help="or SET/IMPLEMENTATION"
    )
    parser.add_argument("--openssl", metavar="PROGRAM", help="sign with OpenSSL 3.5 or later")
    arguments = parser.parse_args()
    try:
        openssl = arguments.openssl and shutil.which(arguments.openssl)
        if arguments.openssl and not openssl:
            raise UsageError(f"--openssl: there is no program {arguments.openssl}")
        catalog = Catalog.load()
        items = [catalog.one(name, TARGET) for name in arguments.sets]
        for item in items:
            if item.scheme.family not in signers.LIBRARIES:
                raise UsageError(f"{item} is not of {', '.join(signers.LIBRARIES)}")
        return 0 if report(items, openssl and str(Path(openssl).absolute())) else 1
    except MupqError as error:
        print(f"secure_boot.py: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
