"""Print the assembly's tables, as one macro for each file that has any.

The transform treats a polynomial as 128 words of two coefficients each, and counts in words.
"""

from mupq.gen.ntt import centred, depth_first, halves, plantard, twiddle_tree, word_table

Q = 3329
ZETA = 17  # of order 256
TREE = twiddle_tree(ZETA, 7, Q)


def zeta(exponent: int) -> int:
    return pow(ZETA, exponent, Q)


def twiddles(name: str, values: list[int]) -> str:
    return word_table(name, (plantard(value, Q) for value in values))


def ntt() -> list[str]:
    last = []
    for block in range(8, 16):
        fourth, lower, upper = TREE[block], TREE[2 * block], TREE[2 * block + 1]
        last += [lower, lower * fourth, upper, -upper * fourth, fourth]
        last += [TREE[node] for i in range(4) for node in depth_first(4 * block + i, 2)]
    return [twiddles("first_twiddles", TREE[:8]), twiddles("last_twiddles", last)]


def power() -> list[str]:
    return [f"    .equ PSI_{k}, {centred(zeta(16 * k), Q)}" for k in range(1, 8)]


def quarter() -> list[str]:
    """Three layers leave block r as the sum of z^t times row t, with z = TREE[4 + r/2] or -z."""
    parts = []
    for eta in (2, 3):
        words = []
        for z in TREE[4:8]:
            factors = [centred(z**t, Q) for t in range(8)]
            # Each sum starts from minus the noise's bias in both lanes, and 2^15 in the low one.
            starts = [0x8000 - eta * sum(factors[parity::2]) * 0x10001 for parity in (0, 1)]
            words += starts + factors[1:]
        parts.append(word_table(f"quarter_constants_eta{eta}", words))
    return parts


def inverse() -> list[str]:
    last = []
    for column in range(16):
        fifth, sixth, other = zeta(-8 * column), zeta(-4 * column), zeta(-4 * (column + 16))
        last += [sixth, sixth * fifth, other, -other * fifth, fifth]
        for row in (1, 5, 2, 6, 3, 7, 4, 0):
            twist = zeta(-(column + 16 * row)) * pow(128, -1, Q)
            last += [twist, twist * zeta(-2 * (column + 16 * row))]
    first = [zeta(-16 * j) for j in range(8)]
    return [twiddles("cyclic_twiddles", first), twiddles("twisting_twiddles", last)]


def multiply() -> list[str]:
    """The root of each even word. That of the odd word after it is its negative."""
    return [word_table("roots", (halves(centred(r, Q), centred(r << 16, Q)) for r in TREE[64:]))]


if __name__ == "__main__":
    for tables in (ntt, power, quarter, inverse, multiply):
        print(f".macro {tables.__name__}_tables", *tables(), ".endm", sep="\n")
