"""hash_stubs.py OUTPUT STOP NM HASHING_ARCHIVE OBJECT...: divert a scheme's hashing calls.

Each function of the archive that the scheme calls gets a stub into firmware/STOP.S.
OUTPUT.options holds the linker options that send the calls there.
"""

import subprocess
import sys
from pathlib import Path

STUB = """
function __wrap_{name}
    push    {{r0, r1}}
    ldr     r0, =__real_{name}
    ldr     r1, ={stop}
    bx      r1
endfunction __wrap_{name}
"""


def symbols(nm: str, kinds: str, *files: str) -> set[str]:
    listing = subprocess.run([nm, "-gP", *files], check=True, capture_output=True, text=True)
    rows = (line.split() for line in listing.stdout.splitlines() if not line.endswith(":"))
    return {row[0] for row in rows if len(row) > 1 and row[1] in kinds}


def main(output: str, stop: str, nm: str, archive: str, *objects: str) -> None:
    called = symbols(nm, "U", *objects) - symbols(nm, "TW", *objects)
    names = sorted(called & symbols(nm, "TW", archive))
    Path(f"{output}.options").write_text("".join(f"-Wl,--wrap={name}\n" for name in names))
    stubs = (STUB.format(name=name, stop=stop) for name in names)
    Path(output).write_text('#include "function.inc"\n' + "".join(stubs))


if __name__ == "__main__":
    main(*sys.argv[1:])
