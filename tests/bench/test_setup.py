"""tools/setup.sh, with stand-ins for apt-get and for Python's installer."""

import os
import shutil
import subprocess
import sys

import pytest

from mupq.paths import ROOT

APT = """echo "$1" >>calls
[ "$(wc -l <calls)" -gt 2 ] || { echo "E: $COMPLAINT" >&2; exit 100; }
"""
# As pip does it where the path has a space.
PYTHON = r"""[ "$2" = venv ] || exit 0
mkdir -p .venv/bin
printf '#!/bin/sh\n[ "$2" = pip ] || exec "$REAL_PYTHON" "$@"\n' >.venv/bin/python
q="'''"
printf '%s\n' '#!/bin/sh' "${q}exec' \"$PWD/.venv/bin/python\" \"\$0\" \"\$@\"" "' $q" \
    'import sys; print("ran", sys.argv[1])' >.venv/bin/pqcortex
chmod +x .venv/bin/*
"""


@pytest.fixture
def make(tmp_path):
    top, programs = tmp_path / "my dir $x #1 é", tmp_path / "bin"
    (top / "tools").mkdir(parents=True)
    for name in ("Makefile", "pyproject.toml", "tools/setup.sh"):
        shutil.copy(ROOT / name, top / name)
    programs.mkdir()
    scripts = {"apt-get": APT, "python3": PYTHON, "sudo": '"$@"', "sleep": ""}
    for name, script in (scripts | {"arm-none-eabi-gcc": "echo libc.a"}).items():
        (programs / name).write_text(f"#!/bin/sh\n{script}")
        (programs / name).chmod(0o755)

    def run(goal, complaint):
        env = {"PATH": f"{programs}:{os.environ['PATH']}", "REAL_PYTHON": sys.executable}
        env["COMPLAINT"] = complaint
        done = subprocess.run(["make", goal], cwd=top, env=env, capture_output=True, text=True)
        return done, (top / "calls").read_text().split()

    return run


def test_setup_waits_for_apt_and_bench_runs_in_an_odd_folder(make):
    done, calls = make("bench", "Could not get lock /var/lib/apt/lists/lock")
    assert calls == ["update"] * 3 + ["install"]
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "ran bench"), done.stderr


def test_other_failures_of_apt_are_shown_at_once(make):
    done, calls = make("setup-dev", "no network")
    assert (done.returncode, "E: no network" in done.stderr, calls) == (2, True, ["update"])
