#!/bin/sh
# lint.sh [fix]: check, or mend, the format; then run the linters and the type checker.
set -eu
cd "$(dirname "$0")/.."
PATH="$PWD/.venv/bin:$PATH:$PWD/.venv/actionlint/bin"
files() { git ls-files --cached --others --exclude-standard -- "$@" | while read -r f; do
    if [ -f "$f" ]; then echo "$f"; fi
done; }

if [ "${1:-}" = fix ]; then
    files '*.c' '*.h' | xargs clang-format -i
    ruff check --quiet --fix-only
    exec ruff format --quiet
fi
ruff format --quiet --diff
ruff check --quiet
files '*.c' '*.h' | xargs clang-format --dry-run --Werror
files '*.sh' .ci/run | xargs shellcheck
if command -v actionlint >/dev/null; then
    actionlint
else
    echo "lint: actionlint is not installed, so the workflow was not checked" >&2
fi
# Generators import their siblings by bare name, so each folder of them is checked apart.
mypy --no-error-summary mupq ./*.py
files '*.py' ':!mupq' ':!tests' | sed -n 's|/[^/]*$||p' | sort -u | while read -r folder; do
    MYPYPATH="$folder" mypy --no-error-summary --scripts-are-modules "$folder"/*.py
done
.venv/bin/python tools/cppcheck.py
