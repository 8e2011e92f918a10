"""used_header.py OUTPUT API ALIAS SYMBOL=NAME... -- COMPILER...: a header that has the sizes, types
and functions of an api.h under an alias, and nothing of the files that it includes."""

import sys
from pathlib import Path


def main(output: str, api: str, alias: str, *rest: str) -> None:
    sys.path[:1] = [str(Path(__file__).resolve().parents[3])]
    from mupq.build.export.header import section

    split = rest.index("--")
    names = dict(pair.split("=") for pair in rest[:split])
    body = section(rest[split + 1 :], Path(), Path(api), alias, f"{alias}_", names)
    guard = f"USED_{alias.upper()}_H"
    includes = "#include <stddef.h>\n#include <stdint.h>\n"
    includes += "#define PQCORTEX_MUST_CHECK __attribute__((warn_unused_result))\n"
    Path(output).write_text(f"#ifndef {guard}\n#define {guard}\n\n{includes}\n{body}\n#endif\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
