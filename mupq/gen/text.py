"""The frames around generated assembly."""

from collections.abc import Iterable


def indented(lines: Iterable[str]) -> str:
    return "\n".join(line if line.endswith(":") else f"    {line}" for line in lines)


def print_functions(*functions: Iterable[str], head: str = "") -> None:
    """A file in which `function` and `endfunction` of function.inc may be used."""
    print('#include "function.inc"', head, *map(indented, functions), sep="\n\n")


def print_macro(header: str, lines: Iterable[str]) -> None:
    print(f".macro {header}", indented(line.strip() for line in lines), ".endm\n", sep="\n")


def print_defines(**defines: object) -> None:
    print(*(f"#define {name} {value}" for name, value in defines.items()), sep="\n")


def advance(register: str, distance: int) -> list[str]:
    how, size = "sub" if distance < 0 else "add", abs(distance)
    parts = ((f"{how}.w", size & ~0xFFF), (f"{how}w", size & 0xFFF))
    return [f"{mnemonic:8}{register}, {register}, #{part}" for mnemonic, part in parts if part]
