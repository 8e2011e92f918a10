"""Installed with pip, away from the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from mupq.paths import ROOT


def snapshot(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*") if file.is_file()}


def repository(folder):
    """The working tree as a git repository, so that uncommitted work is tested too."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return committed(folder)


def committed(folder):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    remote = ["update-ref", "refs/remotes/origin/main", "HEAD"]
    for step in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "test"], remote):
        subprocess.run(["git", *step], cwd=folder, check=True)
    return folder


def check_the_gate(pqcortex, work):
    recipe = (ROOT / "docs/results.md").read_text().partition("### A gate for your scheme")[2]
    test, gate = map(shlex.split, re.findall(r"^pqcortex (.*)", recipe.split("```")[1], re.M))
    committed(work)
    pqcortex(*test)
    pqcortex(*gate)
    source = work / "crypto_kem/mykem/ref/kem.c"
    slower = r"\g<0>for (volatile int i = 0; i < 999; i++) {}\n"
    source.write_text(
        re.sub(r"int crypto_kem_dec\(.*?\{\n", slower, source.read_text(), flags=re.S)
    )
    with pytest.raises(subprocess.CalledProcessError) as failed:
        pqcortex(*gate)
    assert "decaps cycles" in failed.value.output


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.full)])
def test_bench_runs_from_any_folder_and_leaves_the_package_alone(tmp_path, source):
    # The dependencies come from this environment, so that the test needs no network.
    pip = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{repository(tmp_path / 'repository').as_uri()}"
    installed, work = tmp_path / "installed", tmp_path / "any folder"
    subprocess.run([*pip, "install", *offline, "--target", installed, package], check=True)
    work.mkdir()
    before = snapshot(installed)

    environment = {key: value for key, value in os.environ.items() if "PQCORTEX" not in key}
    environment["PYTHONPATH"] = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")

    def pqcortex(*arguments):
        command = [sys.executable, "-S", installed / "bin/pqcortex", *arguments]
        return subprocess.check_output(command, cwd=work, env=environment, text=True)

    results = json.loads(pqcortex("bench", "kyber512", "--json"))["results"]
    assert [result["implementation"] for result in results] == ["ref", "m4fspeed", "m4fstack"]
    assert "<table>" in pqcortex("report", "--format", "html")
    pqcortex("export", "ml-kem-768", "--out", "lib")
    assert "proved" in pqcortex("prove", "ml-kem-768/m4fspeed", "--only", "poly_ntt")
    pqcortex("new", "mykem")
    if source == "wheel":
        check_the_gate(pqcortex, work)
    assert snapshot(installed) == before
    assert {"results", "benchmarks", "lib", "crypto_kem"} <= {file.name for file in work.iterdir()}
    assert list(Path(tmp_path, "cache/pqcortex").glob("*/build.ninja"))
