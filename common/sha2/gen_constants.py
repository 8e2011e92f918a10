"""Print SHA-2's constants as C: fractions of square and cube roots of primes (FIPS 180-4)."""

from collections.abc import Iterable

PRIMES = [p for p in range(2, 410) if all(p % d for d in range(2, p))]


def fraction(prime: int, degree: int) -> int:
    """The first 64 bits after the point of a prime's square or cube root."""
    root = 0
    for bit in reversed(range(70)):
        if (root | 1 << bit) ** degree <= prime << 64 * degree:
            root |= 1 << bit
    return root % 2**64


def table(name: str, bits: int, values: Iterable[int], attribute: str = "") -> None:
    print(f"const uint{bits}_t {name}[]{attribute} = {{")
    for value in values:
        print(f"    {value:#0{bits // 4 + 2}x},")
    print("};")


def main() -> None:
    print('#include "sha2_core.h"')
    cube_roots = [fraction(p, 3) for p in PRIMES]
    table("sha256_round_constants", 32, (k >> 32 for k in cube_roots[:64]))
    table("sha512_round_constants", 64, cube_roots)
    square_roots = [fraction(p, 2).to_bytes(8, "big") for p in PRIMES[:16]]
    table("sha256_initial_words", 32, (fraction(p, 2) >> 32 for p in PRIMES[:8]))
    for name, words in {
        "sha224": [word[4:] for word in square_roots[8:]],
        "sha256": [word[:4] for word in square_roots[:8]],
        "sha384": square_roots[8:],
        "sha512": square_roots[:8],
    }.items():
        table(f"{name}_initial", 8, b"".join(words), " __attribute__((aligned(4)))")


if __name__ == "__main__":
    main()
