"""Print the tables of the transform that ntt.h describes."""

from collections.abc import Iterable

from mupq.gen.ntt import centred, plantard, word_table

ROOT8 = 72
FACTORS = (1409, 19073)
M = ROOT8**4 + 1


def find_psi() -> int:
    """A 16th root of ROOT8, which is one modulo each factor."""
    p, r = FACTORS
    root = next(x for x in range(r) if pow(x, 16, r) == ROOT8)
    return next(x for x in range(root, p * r, r) if pow(x, 16, M) == ROOT8)


PSI = find_psi()


def barrett(factors: Iterable[int]) -> list[int]:
    """Each factor w, followed by round(2^32 w / M)."""
    return [word for w in factors for word in (centred(w, M), plantard(w, M))]


def psi_powers(*exponents: int) -> list[int]:
    return [pow(PSI, exponent, M) for exponent in exponents]


def moduli(layers: int) -> list[int]:
    """After that many layers, block k is a residue modulo x^m - psi^e: each block's e."""
    exponents = [64]
    for _ in range(layers):
        exponents = [e // 2 + turn for e in exponents for turn in (0, 64)]
    return exponents


def forward(e: int) -> list[int]:
    """The twiddles of the two layers that split x^m - psi^e."""
    return barrett(psi_powers(e // 2, e // 4, e // 4 + 32))


def zetas(e: int) -> list[int]:
    """The four zetas that those layers lead to, times 2^32 for Montgomery's reduction."""
    return [centred(zeta << 32, M) for zeta in psi_powers(*(e // 4 + t for t in (0, 64, 32, 96)))]


def inverse(distance: int) -> list[int]:
    """The inverse is a cyclic transform of the 64 blocks, decimated in time. These are the twiddles
    of its layers at that distance and twice it, for each place below the distance."""
    steps = range(0, -32, -32 // distance)
    return [word for e in steps for word in barrett(psi_powers(2 * e, e, e - 32))]


TABLES = {
    "quarter_roots": [centred(w, M) for e in moduli(2) for w in psi_powers(e, 2 * e, 3 * e)],
    "middle_twiddles": [word for e in moduli(2) for word in forward(e)],
    "end_twiddles": [word for e in moduli(4) for word in forward(e) + zetas(e)],
    "inverse_twiddles": barrett([1, pow(PSI, -32, M)]) + inverse(4) + inverse(16),
    "untwist": barrett(pow(PSI, -block, M) << 26 for block in range(64)),
}

if __name__ == "__main__":
    print(f"#define NTT_MINUS_INVERSE {pow(-M, -1, 2**32):#x} // -1/M modulo 2^32")
    for name, words in TABLES.items():
        print(f".macro {name}_table\n{word_table(name, words)}\n.endm")
