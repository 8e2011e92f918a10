"""Print the twiddles of cores that have no long multiply for secrets. Argument: m3 or m0.

Barrett's product z x - k q needs k, the quotient of z x by q. With h = x >> 15, it is taken as

    k = h whole + ((x whole + h part) >> 15)

where whole + (part + 2^15 whole) / 2^15 is close to 2^15 z / q. The inner sum fits a word for any
x, although its terms wrap. The inverse transform reads the same table backwards.
"""

import sys
from fractions import Fraction

from mupq.gen.ntt import centred, twiddle_tree, word_table

Q, SPLIT = 8380417, 2**15


def odd(x: Fraction) -> int:
    return 2 * (x // 2) + 1


def m3(z: int) -> list[int]:
    """The product is between -(1/2 + |x| / 2^31) q and (3/2 + |x| / 2^31) q."""
    ratio = Fraction(z * SPLIT, Q)
    whole = round(ratio)
    return [round((ratio - whole) * SPLIT) - whole * SPLIT, whole, z]


def m0(z: int) -> list[int]:
    """MULS overwrites a factor, so h and x each go on from their first product to their second, by
    a ratio modulo 2^32. The first factors must then be odd, which costs a bit of each: the product
    is between -(1 + |x| / 2^30) q and (2 + |x| / 2^30) q."""
    ratio = Fraction(z * SPLIT, Q)
    whole, odd_whole = round(ratio), odd(ratio)
    part = odd((ratio - whole) * SPLIT) - odd_whole * SPLIT
    return [part, odd_whole, whole * pow(part, -1, 2**32), z * pow(odd_whole, -1, 2**32)]


if __name__ == "__main__":
    form = {"m3": m3, "m0": m0}[sys.argv[1]]
    words = [word for z in twiddle_tree(1753, 8, Q)[1:] for word in form(centred(z, Q))]
    print(word_table("twiddles", words))
