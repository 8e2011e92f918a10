"""examples/secure_boot: only a good image is started."""

import importlib
import re
import struct

import pytest

from mupq.paths import ROOT

EXAMPLE = ROOT / "examples/secure_boot"
EXPECTED = {
    "good": "started",
    "one bit flipped": "bad signature",
    "cut in the application": "bad length",
    "cut in the signature": "bad signature",
    "another key": "bad signature",
}


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    return importlib.import_module("secure_boot")


@pytest.mark.parametrize(
    "name",
    [
        "lms",
        *(pytest.param(n, marks=pytest.mark.full) for n in ("ml-dsa-65", "slh-dsa-shake-128f")),
    ],
)
def test_good_and_bad_images(example, catalog, monkeypatch, name):
    monkeypatch.setattr(example.signers, "LMS_HEIGHT", 5)
    _, outcomes = example.demonstrate(catalog.one(name), size=4096)
    assert {image: outcome.what for image, outcome in outcomes.items()} == EXPECTED


def test_hostile_lengths(example, catalog, tmp_path):
    bootloader = example.Bootloader.build(catalog.one("lms"), tmp_path)
    room = 0xE0000 - 512 - 4
    assert bootloader.run(bytes(60), b"").what == "no image"
    for application, signature, what in (
        (0, 0, "bad length"),
        (room + 1, 0, "bad length"),
        (2**32 - 512, 0, "bad length"),
        (8, room - 7, "bad length"),
        (8, room - 8, "bad signature"),
    ):
        image = struct.pack("<4sI512xI", b"BOOT", application, signature)
        assert bootloader.run(bytes(60), image).what == what


@pytest.mark.full
def test_the_readme_has_todays_figures(example, catalog, capsys):
    def rows(text):
        found = re.findall(r"^\| (\S+/\S+) \| ([\d,]+) \| ([\d,]+) \| (\d+) \|$", text, re.M)
        return {name: [int(x.replace(",", "")) for x in rest] for name, *rest in found}

    assert example.report([catalog.one(name) for name in example.DEFAULT_SETS], None)
    measured, written = rows(capsys.readouterr().out), rows((EXAMPLE / "README.md").read_text())
    assert len(measured) == len(example.DEFAULT_SETS)
    for name, figures in measured.items():
        assert figures == pytest.approx(written[name], rel=0.1)
