"""An export leaves no secret behind, wherever an interrupt and a context switch land.

The tracker does not follow exceptions. So two runs that differ only in secrets, and which take
their interrupts at the same instructions, must leave the very same stack.
"""

import random
from pathlib import Path

import pytest

from mupq.elf import Image
from mupq.model.catalog import Catalog
from mupq.paths import ROOT
from mupq.sim import Machine
from tests.support.programs import link_bare

DEPTH = 0x14000
PERIODS = (307, 401, 1009, 2003, 5003, 16001)
"""In cycles. Short ones meet every phase, and long ones leave an early frame in place."""
QUICK = ("ml-kem-512/m4fspeed", "ml-kem-512/m4fstack", "ml-dsa-44/m4fspeed")
TUNED = [
    pytest.param(item, id=str(item), marks=() if str(item) in QUICK else pytest.mark.full)
    for item in Catalog.load().implementations
    if item.name.startswith("m4f")
    and "constant-time" in item.claims
    and "keypair" in item.scheme.operations
]


def link(pqcortex, item, folder, *options):
    """The exported sources, as a user's compiler builds them."""
    assert pqcortex("export", str(item), "--out", folder).status == 0
    options += ("-Wl,-z,noexecstack", "-T", ROOT / "examples/firmware/stm32f407.ld")
    sources = [Path(__file__).with_name("preempted.S"), *folder.glob("src/*/*.[cS]")]
    return Image(link_bare(folder / "firmware.elf", "-O2", *options, *sources))


def runner(image, scheme):
    prefix = f"pqcortex_{scheme.name.replace('-', '_')}_"

    def run(function, *contents, values=(), seed=0, period=0):
        """`contents` are buffers, but for those at the positions of `values`."""
        with Machine("stm32f407", image) as m:
            coins = random.Random(seed)
            m.hook("pqcortex_randombytes", lambda m, out, n, *_: m.write(out, coins.randbytes(n)))
            places = [(m.alloc(content), len(bytes(content))) for content in contents]
            if period:
                m.call("start_ticks", period)
            words = [contents[i] if i in values else at for i, (at, _) in enumerate(places)]
            done = m.call(prefix + function, *words)
            ticks = int.from_bytes(m.read(image.symbol("ticks"), 4), "little")
            assert done.value == 0
            assert not period or ticks >= done.cycles // (period + 1) > 0
            stack = memoryview(m.read(m.stack_top - DEPTH, DEPTH)).cast("I")
            return [m.read(*place) for place in places], stack

    return run


def words_of_a_kem(run, sizes):
    (pk, sk), _ = run("keypair", sizes.pk, sizes.sk)
    for period in PERIODS:
        sent = [run("enc", sizes.ct, sizes.ss, pk, seed=seed, period=period) for seed in (1, 2)]
        received = [run("dec", sizes.ss, ct, sk, period=period) for (ct, _, _), _ in sent]
        assert [made[1] for made, _ in sent] == [made[0] for made, _ in received]
        for (_, first), (_, second) in (sent, received):
            yield sum(map(int.__ne__, first, second))


def words_of_a_signer(run, sizes):
    """Its time varies with the key, so a run is held to the same one with no interrupts, which `ct`
    covers. Interrupting the wipe adds only addresses, lengths, status and the caller's marks."""
    tops = (0x000, 0x080, 0x200, 0xC0D, 0xDFF, 0xFFF)

    def data(stack):
        return {w for w in stack if w >> 20 not in tops and w & 0x07F0FDFF != 1 << 24}

    def left(period):
        (_, sk), first = run("keypair", sizes.pk, sizes.sk, period=period)
        _, second = run("signature", sizes.sig, 4, b"abc", 3, sk, values=[3], period=period)
        return data(first) | data(second)

    quiet = left(0)
    return [len(left(period) - quiet) for period in PERIODS]


def differing_words(image, scheme):
    """Over all periods, how many words of dead stack depend on the secrets."""
    count = {"kem": words_of_a_kem, "sign": words_of_a_signer}[scheme.kind.name]
    return sum(count(runner(image, scheme), scheme.sizes))


@pytest.mark.parametrize("item", TUNED)
def test_an_export_wipes_what_interrupts_leave(pqcortex, tmp_path, item):
    assert differing_words(link(pqcortex, item, tmp_path), item.scheme) == 0


@pytest.mark.parametrize("name", [QUICK[1], pytest.param(QUICK[2], marks=pytest.mark.full)])
def test_without_the_allowance_secrets_stay(pqcortex, catalog, tmp_path, name):
    item = catalog.one(name)
    image = link(pqcortex, item, tmp_path, "-DSCRUB_INTERRUPT_BYTES=0", "-DSCRUB_MARGIN_BYTES=0")
    assert differing_words(image, item.scheme) > 0
