#!/bin/sh
# setup.sh [dev]: install what is missing, and make the Python environment in .venv.
# `dev` adds what the tests and linters need. With nothing missing, it is silent and quick.
set -eu
cd "$(dirname "$0")/.."
level=${1:-user}
cross=${CROSS_PREFIX:-arm-none-eabi}
packages=
have() { command -v "$1" >/dev/null 2>&1; }
want() { packages="$packages $*"; }

# A new machine often runs its own updates first. apt-get can wait for only some of its locks.
apt() {
    tries=0
    until said=$($sudo env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get "$@" 2>&1); do
        tries=$((tries + 1))
        case $said in *"Could not get lock"*) [ $tries -le 300 ] ;; *) false ;; esac ||
            { printf '%s\n' "$said" >&2; exit 1; }
        [ $tries -gt 1 ] || echo "setup: apt is busy; waiting for up to 10 minutes"
        sleep 2
    done
}

if ! have "$cross-gcc"; then
    if [ "$cross" != arm-none-eabi ]; then
        echo "setup: $cross-gcc, which CROSS_PREFIX names, was not found on PATH" >&2
        exit 1
    fi
    want gcc-arm-none-eabi libnewlib-arm-none-eabi
elif [ "$("$cross-gcc" -print-file-name=libc.a)" = libc.a ]; then
    want libnewlib-arm-none-eabi
fi
{ have cc && echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1; } || want gcc libc6-dev
have python3 || want python3
[ -x .venv/bin/pip ] || python3 -c 'import ensurepip' 2>/dev/null || want python3-venv
if [ "$level" = dev ]; then
    have qemu-system-arm || want qemu-system-arm
    have st-flash || want stlink-tools
    for program in clang cmake gdb-multiarch cppcheck git shellcheck; do have $program || want $program; done
fi

if [ -n "$packages" ]; then
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    if ! have apt-get || ! have "${sudo:-env}"; then
        echo "setup: these are missing (by their Debian names); please install them:$packages" >&2
        exit 1
    fi
    echo "setup: installing with apt-get:$packages"
    apt update -qq
    # shellcheck disable=SC2086
    apt install -y -qq --no-install-recommends $packages
fi

# The stamp says which pyproject.toml was installed, and where: a moved checkout needs a new one.
stamp=".venv/installed-$level"
state="$PWD $(cksum <pyproject.toml)"
current() { [ -f "$1" ] && [ "$(cat "$1")" = "$state" ]; }
current "$stamp" || current .venv/installed-dev && exit 0

if have flock; then # another make may be doing the same
    exec 9<pyproject.toml
    flock 9
    current "$stamp" && exit 0
fi
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "setup: Python 3.10 or later is needed, and this is $(python3 --version)" >&2
    exit 1
fi
extras=
[ "$level" = dev ] && extras="[dev]"
echo "setup: installing pqcortex$extras and its Python dependencies into .venv"
{ [ -x .venv/bin/pip ] && grep -qsF "$PWD/.venv" .venv/bin/pip .venv/installed-at; } || python3 -m venv --clear .venv
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".$extras"
printf '%s\n' "$PWD/.venv" >.venv/installed-at
# In a path with a space, pip's launchers go through sh, which would expand a $ in that path.
for launcher in .venv/bin/*; do
    if [ -f "$launcher" ] && sed -n '2{p;q;}' "$launcher" | grep -q "^'''exec' "; then
        # shellcheck disable=SC2016
        text=$(sed '2s|exec. .*|exec'\'' "$(dirname "$(realpath "$0")")/python" "$0" "$@"|' "$launcher")
        printf '%s\n' "$text" >"$launcher"
    fi
done
# Debian has no actionlint. Without it, lint.sh says that it left the workflow unchecked.
if [ "$level" = dev ] && ! have actionlint && have micromamba && [ ! -d .venv/actionlint ]; then
    micromamba create -y -q -p "$PWD/.venv/actionlint" -c conda-forge actionlint=1.7.12 >/dev/null || true
fi
printf '%s\n' "$state" >"$stamp"
