"""An export leaves no secret behind, wherever an interrupt and a context switch land.

The tracker does not follow exceptions. So two runs that differ only in secrets, and which take
their interrupts at the same instructions, must leave the very same stack.
"""

import random
import subprocess
from pathlib import Path

import pytest

from mupq.elf import Image
from mupq.model.catalog import Catalog
from mupq.model.targets import Target
from mupq.paths import ROOT
from mupq.sim import Machine

DEPTH = 0x8000
PERIODS = (307, 401, 1009, 2003, 5003, 16001)
"""In cycles. Short ones meet every phase, and long ones leave an early frame in place."""
QUICK = ("ml-kem-512/m4fspeed", "ml-kem-512/m4fstack")
TUNED = [
    pytest.param(item, id=str(item), marks=() if str(item) in QUICK else pytest.mark.full)
    for item in Catalog.load().implementations
    if item.name.startswith("m4f")
    and "constant-time" in item.claims
    and item.scheme.kind.name == "kem"
]


def link(pqcortex, item, folder, *options):
    """The exported sources, as a user's compiler builds them."""
    assert pqcortex("export", str(item), "--out", folder).status == 0
    command = ["arm-none-eabi-gcc", *Target().cpu_flags, "-O2", *options, "-nostartfiles"]
    command += ["-Wl,-z,noexecstack", "-T", ROOT / "examples/firmware/stm32f407.ld"]
    command += [Path(__file__).with_name("preempted.S"), *folder.glob("src/*/*.[cS]")]
    subprocess.run([*command, "-o", folder / "firmware.elf"], check=True)
    return Image(folder / "firmware.elf")


def differing_words(image, scheme):
    """Over all periods, how many words of dead stack depend on the secrets."""
    prefix, sizes = f"pqcortex_{scheme.name.replace('-', '_')}_", scheme.sizes

    def run(function, *contents, seed=0, period=0):
        with Machine("stm32f407", image) as m:
            coins = random.Random(seed)
            m.hook("pqcortex_randombytes", lambda m, out, n, *_: m.write(out, coins.randbytes(n)))
            places = [(m.alloc(content), len(bytes(content))) for content in contents]
            if period:
                m.call("start_ticks", period)
            done = m.call(prefix + function, *(address for address, _ in places))
            ticks = int.from_bytes(m.read(image.symbol("ticks"), 4), "little")
            assert done.value == 0
            assert not period or ticks >= done.cycles // (period + 1) > 0
            stack = memoryview(m.read(m.stack_top - DEPTH, DEPTH)).cast("I")
            return [m.read(*place) for place in places], stack

    (pk, sk), _ = run("keypair", sizes.pk, sizes.sk)
    count = 0
    for period in PERIODS:
        sent = [run("enc", sizes.ct, sizes.ss, pk, seed=seed, period=period) for seed in (1, 2)]
        received = [run("dec", sizes.ss, ct, sk, period=period) for (ct, _, _), _ in sent]
        assert [made[1] for made, _ in sent] == [made[0] for made, _ in received]
        for (_, first), (_, second) in (sent, received):
            count += sum(map(int.__ne__, first, second))
    return count


@pytest.mark.parametrize("item", TUNED)
def test_an_export_wipes_what_interrupts_leave(pqcortex, tmp_path, item):
    assert differing_words(link(pqcortex, item, tmp_path), item.scheme) == 0


def test_without_the_allowance_secrets_stay(pqcortex, catalog, tmp_path):
    item = catalog.one(QUICK[1])
    image = link(pqcortex, item, tmp_path, "-DSCRUB_INTERRUPT_BYTES=0", "-DSCRUB_MARGIN_BYTES=0")
    assert differing_words(image, item.scheme) > 0
