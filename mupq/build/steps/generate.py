"""generate.py OUTPUT SCRIPT [ARGUMENT...]: save what a generator prints, and what it imported."""

import contextlib
import io
import runpy
import sys
from pathlib import Path


def main(output: str, script: str, *arguments: str) -> None:
    folder, package = Path(script).parent, Path(__file__).resolve().parents[2]
    sys.dont_write_bytecode = True
    sys.path[:1] = [str(folder), str(package.parent)]
    sys.argv = [script, *arguments]
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        try:
            runpy.run_path(script, run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise
    files = {getattr(module, "__file__", None) or script for module in sys.modules.values()}
    installed = (sys.base_prefix, sys.prefix)
    ours = sorted(f for f in files if f.startswith(str(package)) or not f.startswith(installed))
    escaped = (name.replace(" ", "\\ ").replace("#", "\\#") for name in ours)
    Path(f"{output}.d").write_text(f"{output}: {' '.join(escaped)}\n")
    Path(output).write_text(printed.getvalue(), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
