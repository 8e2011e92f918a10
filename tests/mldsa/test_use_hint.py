"""UseHint on every value that an inverse transform can give. A verifier moves the coefficient and
then takes HighBits, which is proved."""

from dataclasses import replace

import numpy as np
import pytest

from mupq.build import App, Order
from mupq.model.targets import Target
from mupq.paths import ROOT
from mupq.sim import Machine
from tests.mldsa.plain import SETS, Q
from tests.mldsa.test_kernels import contracts

BATCH = 4096


def decompose(r, gamma2):
    """Algorithm 36 of FIPS 204."""
    low = gamma2 - (gamma2 - r % Q) % (2 * gamma2)
    wraps = r % Q - low == Q - 1
    return np.where(wraps, 0, (r % Q - low) // (2 * gamma2)), low - wraps


@pytest.mark.full
@pytest.mark.parametrize("implementation", ["m4fspeed", "m3", "m0"])
@pytest.mark.parametrize("name", ["ml-dsa-44", "ml-dsa-65"], ids=["44 parts", "16 parts"])
def test_every_value(catalog, workshop, machines, name, implementation):
    (size,) = contracts("tuned", "INVERTED")
    item, gamma2 = catalog.one(f"{name}/{implementation}"), SETS[name].gamma_2
    parts = replace(item.parts, sources=(*item.parts.sources, ROOT / "tests/mldsa/hints_rig.c"))
    rig = replace(item, name=f"{implementation}_hints", parts=parts)
    image = workshop.get(Order(Target(item.home), rig, App("library")))
    machine = machines.enter_context(Machine(item.home.chip, image))
    buffer = machine.alloc(4 * BATCH + 1024)
    for start in range(-size, size + 1, BATCH):
        r = np.arange(start, start + BATCH, dtype="<i4")
        machine.write(buffer, r.tobytes())
        machine.call("use_hints", buffer, BATCH)
        moved = np.frombuffer(machine.read(buffer, 4 * BATCH), "<i4")
        high, low = decompose(r, gamma2)
        wanted = (high + np.where(low > 0, 1, -1)) % ((Q - 1) // (2 * gamma2))
        assert (decompose(moved, gamma2)[0] == wanted).all(), start
