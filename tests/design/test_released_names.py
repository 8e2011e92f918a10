"""What the first release offered still works. Nothing here may be renamed to follow the code."""

import importlib
import subprocess
import sys

import pytest

from mupq import released
from mupq.paths import ROOT

PROGRAM = """
from pathlib import Path
from mupq.build import Order, Program, Workshop
from mupq.catalog import Catalog
from mupq.elf import Image
from mupq.errors import MupqError, UsageError
from mupq.flashers import PACKAGES, Flasher
from mupq.gen import allocate, keccak, ntt, program, radix4, tune
from mupq.manifest import Parts
from mupq.polymul.assembly import multiplier
from mupq.port import POLL_SECONDS, Port
from mupq.runners.board import stamped
from mupq.sim import Machine
from mupq.sim.profiler import profile_call
from mupq.targets import PLATFORMS, Target

platform = PLATFORMS["stm32f0discovery"]
parts = Parts() + Catalog.load().one("newhope-usenix/m0").parts
source = Path(__file__).with_name("twice.c")
source.write_text("int twice(int x) { return 2 * x; }")
path = Workshop().get(Order(Target(platform), Program("twice", Parts((source,)), ("twice",))))
with Machine(platform.chip, Image(path)) as machine:
    print(machine.call("twice", 21).value, profile_call(machine, "twice", 1).cycles > 0)
print(len(stamped(Image(path))[0]) > 0, bool(parts.sources), platform.flashing.chip_id)
"""
COMMANDS = (
    "list doctor test testvectors bench kernels ct profile polymul report compare export new "
    "monitor build make convert"
)


def test_a_program_written_for_the_release(tmp_path):
    (tmp_path / "old.py").write_text(PROGRAM)
    done = subprocess.run([sys.executable, tmp_path / "old.py"], capture_output=True, text=True)
    assert done.stdout.split() == ["42", "True", "True", "True", str(0x440)], done.stderr


@pytest.mark.parametrize(("old", "new"), released.MOVED.items())
def test_an_old_name_is_the_module_itself(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)


@pytest.mark.parametrize("command", COMMANDS.split())
def test_commands(pqcortex, command):
    with pytest.raises(SystemExit, match="0"):
        pqcortex(command, "--help")


def test_a_result_file_of_format_1(pqcortex):
    file = ROOT / "tests/adopt/results-format-1.json"
    assert "ml-kem-768/m4fspeed" in pqcortex("report", file).out
    assert pqcortex("compare", file, file, "--threshold", "1").status == 0
