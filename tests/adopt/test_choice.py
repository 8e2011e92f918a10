"""What a bare set means on each target."""

import pytest

from mupq.errors import MupqError
from mupq.model.catalog import Catalog
from mupq.model.families import load_family
from tests.conftest import make_target

MANIFEST = """
{top}
[sets.toy]
bytes = {{ pk = 1, sk = 1, ct = 1, ss = 1 }}
[impls]
ref = {{ claims = ["constant-time"] }}
small = {{ needs = ["thumb2"], claims = ["constant-time"] }}
m0 = {{ needs = ["thumb"], claims = ["constant-time"] }}
m3 = {{ needs = ["thumb2"] }}
m4 = {{ needs = ["dsp"], claims = ["constant-time"] }}
m4fstack = {{ needs = ["dsp", "fpu"], claims = ["constant-time"] }}
m4fspeed = {{ needs = ["dsp", "fpu"], claims = ["constant-time"] }}
"""


def choice(tmp_path, top="", **options):
    file = tmp_path / "family.toml"
    file.write_text(MANIFEST.format(top=top))
    return Catalog(tuple(load_family(file, "test"))).one("toy", make_target(**options)).name


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({}, "m4fspeed"),
        ({"float_abi": "soft"}, "m4"),
        ({"platform": "cortex-m33", "float_abi": "soft"}, "m4"),
        ({"platform": "cortex-m3"}, "m0"),  # this m3 claims nothing
        ({"platform": "stm32f0discovery"}, "m0"),
    ],
)
def test_the_fastest_safe_one_that_fits(tmp_path, options, name):
    assert choice(tmp_path, **options) == name


def test_a_manifest_may_give_the_order(tmp_path):
    assert choice(tmp_path, 'by_speed = ["small"]') == "small"
    assert choice(tmp_path, 'by_speed = ["small"]', platform="cortex-m0plus") == "m0"
    with pytest.raises(MupqError, match="m5"):
        choice(tmp_path, 'by_speed = ["m5"]')


def test_a_manifest_may_name_a_home(tmp_path):
    file = tmp_path / "family.toml"
    file.write_text(MANIFEST.format(top="") + 'm1 = { home = "cortex-m33" }')
    assert load_family(file, "test")[-1].home.name == "cortex-m33"
    file.write_text(MANIFEST.format(top="") + 'm1 = { home = "mps2-an386" }')
    with pytest.raises(MupqError, match="as its 'home'"):
        load_family(file, "test")


def test_flash_counts_hashing_and_the_c_library(pqcortex):
    passes = ["--nostack", "--nospeed", "--nohashing"]
    size = pqcortex("bench", "ml-kem-768/m4fspeed", *passes, "--json").results[0]["size"]
    assert 0 < size["flash"] - size["total"] - size["hashing"] < 1000  # memcpy
