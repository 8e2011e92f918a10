"""Print the tables of m3, m0 or small, as one macro for each file that has any.

The transform treats a polynomial as 128 words of two coefficients each, and counts in words.
unsigned.h has the method.
"""

import sys
from collections.abc import Callable

from mupq.gen.ntt import centred, halves, twiddle_tree, word_table

Q = 3329
ZETA = 17  # of order 256
TREE = twiddle_tree(ZETA, 7, Q)
DOT_SCALE = -pow(2**32, -1, Q)  # of the products of m3 and small
UNSCALE = pow(DOT_SCALE, -1, Q)

Radix4 = Callable[[int, int, int], list[int]]
"""From the twiddle of one layer and the two of the next, the words that a butterfly reads."""


def zeta(exponent: int) -> int:
    return pow(ZETA, exponent, Q)


def word(c: int, terms: int = 1) -> int:
    """For a sum of so many products, whose excess must stay below 2^32 / q in all."""
    return ((c % Q << 32) + (2**16 - 1) // terms) // Q % 2**32


def three_words(first: int, lower: int, upper: int) -> list[int]:
    return [word(first), word(lower), word(upper)]


def five_words(first: int, lower: int, upper: int) -> list[int]:
    return [*(word(c, 2) for c in (lower, lower * first, upper, -upper * first)), word(first)]


def forward(radix4: Radix4, nodes: range) -> list[int]:
    return [w for n in nodes for w in radix4(TREE[n], TREE[2 * n], TREE[2 * n + 1])]


def cyclic(radix4: Radix4) -> list[int]:
    """Layers 3 to 6 of the inverse, column by column."""
    return [
        w
        for stride in (4, 16)
        for j in range(0, 64, 64 // stride)
        for w in radix4(zeta(-2 * j), zeta(-j), zeta(-j - 64))
    ]


def twist(n: int) -> int:
    return zeta(-n) * pow(128, -1, Q)


def m3() -> dict[str, list[str]]:
    first = [word(TREE[1]), *forward(five_words, range(2, 4))]
    last = forward(five_words, range(8, 16)) + forward(five_words, range(32, 64))
    inverse = [word(zeta(-64)), *cyclic(five_words)]
    for n in range(64):
        lower, upper = twist(n) * UNSCALE, twist(n + 64) * UNSCALE
        inverse += five_words(zeta(-2 * n), lower, upper)[:4]
    roots = [centred(root * UNSCALE, Q) for root in TREE[64:]]
    return {
        "power": [f"    .equ PSI_{k}, {centred(zeta(16 * k), Q)}" for k in range(1, 8)],
        "ntt": [
            word_table("first_twiddles", first),
            word_table("last_twiddles", last),
            word_table("inverse_twiddles", inverse),
        ],
        "multiply": [
            f"    .equ Q_INVERSE, {pow(Q, -1, 2**32)}",
            word_table("roots", map(halves, roots[::2], roots[1::2])),
        ],
        "pack": [
            f"    .equ ONE, {word(1, 2)}",
            f"    .equ UNSCALE, {word(UNSCALE, 2)}",
        ],
    }


def m0(eta: int) -> dict[str, list[str]]:
    last, noise = [], []
    for i, z in enumerate(TREE[4:8]):
        last += forward(three_words, range(8 + 2 * i, 10 + 2 * i))
        last += forward(three_words, range(32 + 8 * i, 40 + 8 * i))
        factors = [centred(z**t, Q) for t in range(8)]
        starts = [-eta * sum(factors[parity::2]) * 0x10001 for parity in (0, 1)]
        noise += [starts[0] + 9 * Q * 0x10001, *factors[1:], starts[1]]  # with NOISE_BIAS
    inverse = cyclic(three_words)
    for n in range(64):
        inverse += three_words(zeta(-2 * n), twist(n), twist(n + 64))
    one = f"    .equ ONE, {word(1)}"
    return {
        "ntt": [
            one,
            f"    .equ FOURTH_ROOT, {word(zeta(-64))}",
            word_table("first_twiddles", [word(TREE[1]), *forward(three_words, range(2, 4))]),
            word_table("last_twiddles", last),
            word_table("noise_factors", noise),
            word_table("inverse_twiddles", inverse),
        ],
        "multiply": [word_table("roots", (word(s * r) for r in TREE[64:] for s in (1, -1)))],
        "pack": [one],
    }


def small() -> dict[str, list[str]]:
    """Halfwords, each divided by the scale factor that a product by it brings."""

    def pairs(name: str, values: list[int]) -> str:
        scaled = [value * UNSCALE % Q for value in values]
        return word_table(name, map(halves, scaled[::2], scaled[1::2]))

    forward_layers = [zeta(exponent >> layer) for layer in range(7) for exponent in (64, 128)]
    inverse_layers = [zeta(-(exponent >> layer)) for layer in range(7) for exponent in (0, 128)]
    return {
        "arithmetic": [
            pairs("forward_layers", forward_layers),
            pairs("inverse_layers", inverse_layers),
            pairs("roots", TREE[64:]),
        ]
    }


if __name__ == "__main__":
    ports = {"m3": m3, "m0": lambda: m0(eta=3 if sys.argv[2] == "2" else 2), "small": small}
    for name, parts in ports[sys.argv[1]]().items():
        print(f".macro {name}_tables", *parts, ".endm", sep="\n")
