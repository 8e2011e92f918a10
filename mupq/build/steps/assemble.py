"""assemble.py CLANG... -- GCC... -- OPTION... SOURCE: assemble with clang, or else with gcc.

Assembly from elsewhere is often written for GNU as, which accepts more than clang does.
"""

import subprocess
import sys
from pathlib import Path


def main(*words: str) -> int:
    first = words.index("--")
    second = words.index("--", first + 1)
    clang, gcc, options = words[:first], words[first + 1 : second], words[second + 1 :]
    tried = subprocess.run([*clang, *options], stderr=subprocess.PIPE, check=False)
    if tried.returncode == 0:
        sys.stderr.buffer.write(tried.stderr)
        return 0
    status = subprocess.run([*gcc, *options], check=False).returncode
    if status == 0:
        said = tried.stderr.decode(errors="replace").partition("error: ")[2].partition("\n")[0]
        print(f"note: gcc assembled {Path(words[-1]).name}, since clang says: {said}")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
