"""Options, and fixtures that build code and put it on the simulator."""

import json
import os
import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from mupq import cli
from mupq.build import App, Order, Program, Workshop
from mupq.checks import acvp, rare
from mupq.measure import results
from mupq.model.catalog import Catalog
from mupq.model.kinds import KINDS
from mupq.model.kinds.kem.calls import Kem
from mupq.model.manifest import Parts
from mupq.model.schemes import Implementation
from mupq.model.targets import PLATFORMS, Target
from mupq.paths import ROOT
from mupq.run.calls import Caller
from mupq.sim import Machine

pytest.register_assert_rewrite("tests.support", "tests.hashsig.verifiers", "tests.sim.oracle")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# `make check UNROLL=1`, or a user's shell, must not change what the tests build.
for variable in ("UNROLL", "HAL", "KECCAK", "PLATFORM", "LTO", "OPT_SIZE", "DEBUG", "MAKEFLAGS"):
    os.environ.pop(variable, None)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests marked `full`")
    parser.addoption("--acvp", type=Path, help="the folder with NIST's ACVP files")


QUICK_OF_THE_SLOW = ("slh-dsa-sha2-128s/m4fspeed",)
"""Tests that go over every implementation take only these of the slow sets, unless --full."""
QUICK_DSA_PORTS = {"m4": "ml-dsa-65", "m3": "ml-dsa-65", "m0": "ml-dsa-44"}
"""And only one set of each of these."""


def is_left_for_full(item):
    if item.uses and item.name not in ("ref", "m4fspeed"):  # what they add is the same C
        return True
    if item.scheme.name.startswith("ml-dsa-") and item.name in QUICK_DSA_PORTS:
        return item.scheme.name != QUICK_DSA_PORTS[item.name]
    return item.scheme.whole and str(item) not in QUICK_OF_THE_SLOW


def pytest_collection_modifyitems(config, items):
    first = {}
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        for value in (value for value in values if isinstance(value, Implementation)):
            key = (item.function, value.scheme.family, value.name)
            is_side_reference = value.is_reference and not value.scheme.name.startswith("ml-")
            only_first = is_side_reference or item.get_closest_marker("first_sets")
            if is_left_for_full(value) or (only_first and first.setdefault(key, value) != value):
                item.add_marker(pytest.mark.full)
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


def make_target(platform="stm32f4discovery", **options):
    return Target(PLATFORMS[platform], **options)


@pytest.fixture(scope="session")
def catalog():
    return Catalog.load()


@pytest.fixture(scope="session")
def workshop():
    return Workshop()


@pytest.fixture(scope="session")
def machines():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def library_image(catalog, workshop):
    """library_image("set/impl", platform=..., opt=..., lto=..., unroll=...): a chip, by default the
    implementation's own, and an image for it that holds every function of the implementation."""

    def build(name, platform=None, **options):
        item = catalog.one(name) if isinstance(name, str) else name
        target = make_target(platform or item.home.name, **options)
        return target.platform.chip, workshop.get(Order(target, item, App("library")))

    return build


@pytest.fixture(scope="session")
def library(library_image, machines):
    """As library_image, but gives a Machine."""
    return lambda name, **options: machines.enter_context(Machine(*library_image(name, **options)))


@pytest.fixture(scope="session")
def kem(library_image, machines):
    """kem("set/impl", offset=0, ...): a Kem, with keypair, enc, dec and its `machine`."""

    def load(name, offset=0, **options):
        calls = Caller(*library_image(name, **options), KINDS["kem"], offset)
        scheme = Kem(machines.enter_context(calls))
        scheme.machine = calls.machine
        return scheme

    return load


@pytest.fixture(scope="session")
def program_image(workshop):
    """program_image(sources, keep, defines, has_main, ...): an image of loose sources, which are
    absolute or below the project's root, and of the common code that they or `keep` name."""

    def build(sources=(), keep=(), defines=None, has_main=False, random=None, **options):
        pairs = tuple((name, str(value)) for name, value in (defines or {}).items())
        parts = Parts(tuple(ROOT / source for source in sources), defines=pairs)
        target = options.pop("target", None) or make_target(**options)
        return workshop.get(
            Order(target, Program("rig", parts, tuple(keep), has_main, random, True))
        )

    return build


@pytest.fixture(scope="session")
def program(program_image, machines):
    """As program_image, but gives a Machine."""

    def load(*arguments, platform="stm32f4discovery", **options):
        image = program_image(*arguments, platform=platform, **options)
        return machines.enter_context(Machine(PLATFORMS[platform].chip, image))

    return load


class Finished:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    def __repr__(self):
        return f"status {self.status}\n--- stdout\n{self.out}--- stderr\n{self.err}"

    def assert_exit(self, status, *in_err, in_out=""):
        __tracebackhide__ = True
        lacking = [words for words in in_err if words not in self.err]
        assert (self.status, lacking, in_out in self.out) == (status, [], True), self
        return self

    @property
    def results(self):
        return json.loads(self.out)["results"]


@pytest.fixture
def pqcortex(tmp_path, monkeypatch, capsys):
    """pqcortex(*arguments): run the command here, with its output files under tmp_path."""
    monkeypatch.setenv("PQCORTEX_OUTPUT_DIR", str(tmp_path))
    monkeypatch.setattr(rare, "ROUNDS", 0)  # they cost seconds; test_rare_failures.py has them

    def run(*arguments):
        capsys.readouterr()
        status = cli.main([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return run


@pytest.fixture
def stored(tmp_path):
    def store(*rows, name="a.json"):
        results.save(tmp_path / name, rows)
        return tmp_path / name

    return store


@pytest.fixture
def acvp_cases(request, pqcortex):
    """acvp_cases("set/impl"): how many of NIST's cases under --acvp pass. None may fail."""

    def run(name):
        folder, passed = request.config.getoption("--acvp"), 0
        for file in sorted(folder.rglob("*internalProjection.json")) if folder else ():
            if acvp.of_set(acvp.read_file(file), name.partition("/")[0]):
                done = pqcortex("testvectors", name, "--kat", file).assert_exit(0)
                passed += int(re.search(r"note: (\d+) case", done.err)[1])
        if not passed:
            pytest.skip("needs --acvp DIR, with NIST's internalProjection.json files for this set")
        return passed

    return run


class Tree:
    """A folder of drop-in schemes, which start as the skeleton of `pqcortex new`."""

    def __init__(self, top, pqcortex):
        self.top, self.pqcortex = top, pqcortex
        self.add("ref")

    def add(self, name, *changes, scheme="toy", kind="kem", start=None):
        """An implementation, with each (old, new) of `changes` made in its sources."""
        folder = self.top / f"crypto_{kind}" / scheme / name
        start = start or KINDS[kind].folder / "skeleton"
        shutil.copytree(start, folder, dirs_exist_ok=True, copy_function=shutil.copy)
        for old, new in changes:
            files = [file for file in folder.iterdir() if old in file.read_text()]
            assert files, f"no source has {old!r}"
            for file in files:
                file.write_text(file.read_text().replace(old, new))
        return folder

    def __call__(self, command, *arguments):
        return self.pqcortex(command, "--schemes-from", self.top, *arguments)


@pytest.fixture
def tree(tmp_path, pqcortex):
    """tree(command, *arguments): pqcortex with the drop-in KEM toy/ref, in a path with a space."""
    return Tree(tmp_path / "my schemes", pqcortex)
