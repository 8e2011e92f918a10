"""A prover must be able to fail. These break the code, one instruction or one line at a time."""

import random
import re
import shutil
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from mupq.build import App, Order
from mupq.elf import Image
from mupq.model.kinds.kem.calls import Kem
from mupq.model.targets import Target
from mupq.prove.core import Code
from mupq.prove.suite import Status, Suite
from mupq.run.calls import Caller
from mupq.sim.decoder import decode

SUBJECTS = {  # and how many mutants each has
    "ml-kem-768/m4fspeed": 80,
    "ml-kem-512/m3": 30,
    "ml-kem-1024/m0": 30,
    "ml-dsa-44/m4fspeed": 60,
    "ml-dsa-65/m3": 30,
    "ml-dsa-44/m0": 30,
}


def suite_of(workshop, item):
    target = Target(item.home)
    return Suite(item, target, Image(workshop.get(Order(target, item, App("library")))))


def patched(suite, address, code):
    def read(start, size):
        data = bytearray(suite.image.read(start, size))
        for at in range(max(start, address), min(start + len(data), address + len(code))):
            data[at - start] = code[at - address]
        return bytes(data)

    return Code(read, suite.code.unaligned)


def mutants(suite, rng, names):
    """Each flips one bit of an instruction that a proof runs, and is another valid instruction."""

    @cache
    def executed(name):
        code, seen = patched(suite, 0, b""), set()
        fetch = code.at
        code.at = lambda *place: seen.add(place) or fetch(*place)
        assert suite.prove(name, code).status is Status.PROVED
        return sorted(seen)

    while True:
        name = rng.choice(names)
        address, itstate = rng.choice(executed(name))
        old = suite.code.at(address, itstate)
        number = int.from_bytes(suite.image.read(address, old.size), "little")
        code = (number ^ 1 << rng.randrange(8 * old.size)).to_bytes(old.size, "little")
        new = decode(code, address, itstate)
        if new != old and new.size == old.size and new.op != "UNDEFINED":
            yield name, address, code


def behaviour(item, image, address=0, code=b""):
    """All that a few runs of the whole scheme give on the simulator."""
    with Caller(item.home.chip, image.path, item.scheme.kind) as calls:
        if code:
            calls.machine.write(address, code)
        if item.scheme.kind.home == "crypto_kem":
            kem, results = Kem(calls), []
            for _ in range(3):
                pk, sk = kem.keypair()
                ct, ss = kem.enc(pk)
                results += [pk, sk, ct, ss, kem.dec(ct, sk), kem.dec(ct[::-1], sk)]
            return results
        m, sizes = calls.machine, calls.sizes
        pk, sk, sig, length = (m.alloc(size) for size in (*sizes, 8))
        m.call("crypto_sign_keypair", pk, sk)
        m.call("crypto_sign_signature", sig, length, pk, 8, sk)
        verdict = m.call("crypto_sign_verify", sig, sizes.sig, pk, 8, pk).value
        return [verdict, m.read(pk, sizes.pk), m.read(sk, sizes.sk), m.read(sig, sizes.sig)]


def try_mutants(workshop, item, count, only="", with_keccak=False):
    """A mutant that is still proved must be as good as the original when it runs."""
    suite, counts = suite_of(workshop, item), Counter()
    names = [
        name
        for name, contract in suite.contracts.items()
        if not (contract.assumed or contract.is_operation) and name.startswith(only)
        if with_keccak or name not in suite.common
    ]
    expected, stream = behaviour(item, suite.image), mutants(suite, random.Random(str(item)), names)
    for _ in range(count):
        name, address, code = next(stream)
        outcome = suite.prove(name, patched(suite, address, code))
        # The instruction may also serve another kernel, which is likely to lie next to this one.
        others = sorted(set(names) - {name}, key=lambda n: abs(suite.image.symbol(n) - address))
        while outcome.status is Status.PROVED and others:
            outcome = suite.prove(others.pop(0), patched(suite, address, code))
        counts[outcome.status.value] += 1
        if outcome.status is Status.PROVED:
            print("equivalent:", name, suite.image.disassemble(address), code.hex())
            assert behaviour(item, suite.image, address, code) == expected, (name, address, code)
        else:
            assert outcome.status.fails and outcome.message
    print(item, dict(counts))
    assert counts["refuted"] > count // 4  # "undecided" for all would be too easy


def test_a_few_mutants(workshop, catalog):
    try_mutants(workshop, catalog.one("ml-kem-768/m4fspeed"), 8, only="poly_")


@pytest.mark.full
@pytest.mark.parametrize("name", SUBJECTS)
def test_many_mutants(workshop, catalog, name):
    try_mutants(workshop, catalog.one(name), SUBJECTS[name], with_keccak="kem" in name)


CHANGED_LINES = {
    "a dropped reduction": (
        ("kyber512-shortsk/m4fspeed", "pke_speed.c", "pke_decrypt"),
        ("poly_reduce(&w.secret[j]);", ";"),
        r"poly_dot, a\[0\] must lie in \[-4096, 4096\], and its range is \[-16.*pke_speed.c:",
    ),
    "a weakened comparison": (
        ("ml-kem-768/m4fspeed", "pke_speed.c", "pke_encryption_differs"),
        ("differences |= poly_compare_v", "differences = poly_compare_v"),
        "the result may be 0 although pair 0 differs",
    ),
    "a sampler that stops one short": (
        ("ml-kem-512/m4fstack", "pke_stack.c", "pke_keypair"),
        ("while (out < enough)", "while (out < enough - 1)"),
        r"quarter_multiply_add, a\[63\] must lie in",
    ),
    "hints read too far": (
        ("ml-dsa-44/m4fspeed", "hints.c", "follow_hints"),
        ("at < hint[MLDSA_OMEGA + row];", "at < hint[MLDSA_OMEGA + row] + 5u;"),
        "reads bytes 84 to 84 of hint",
    ),
}


@pytest.mark.parametrize(
    ("subject", "change", "complaint"), CHANGED_LINES.values(), ids=CHANGED_LINES
)
def test_a_changed_line_of_c(workshop, catalog, tmp_path, subject, change, complaint):
    item, (name, function) = catalog.one(subject[0]), subject[1:]
    (source,) = (file for file in item.parts.sources if file.name == name)
    changed = shutil.copytree(source.parent, tmp_path / "tuned") / name
    assert change[0] in source.read_text()
    changed.write_text(source.read_text().replace(*change))
    sources = [changed if file == source else file for file in item.parts.sources]
    item = replace(item, name="mutant", parts=replace(item.parts, sources=tuple(sources)))
    outcome = suite_of(workshop, item).prove(function)
    assert outcome.status.fails and re.search(complaint, f"{outcome.message} {outcome.place}"), (
        outcome
    )
