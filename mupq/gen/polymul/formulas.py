"""The linear maps of Toom-Cook and Karatsuba, on words that hold two 16-bit coefficients.

A formula is a Python function on `Value`s; running it records the instructions. Each lane is right
modulo 2^(16 - k), where k counts the halvings on its way: a comment "lost k" keeps the count.
"""

from collections.abc import Callable, Sequence

from mupq.gen.ir import Value, op

Formula = Callable[..., Sequence[Value]]


def divided(x: Value, odd: int) -> Value:
    """An exact division, as a product with the inverse modulo 2^16. It loses nothing."""
    return x * pow(odd, -1, 1 << 16)


def karatsuba_evaluate(a0: Value, a1: Value) -> Sequence[Value]:
    return (a0 + a1,)


def karatsuba_combine(
    l0: Value, l1: Value, h0: Value, h1: Value, m0: Value, m1: Value
) -> Sequence[Value]:
    """The middle quarters of L + (M - L - H)y + Hy^2, from the halves of L, H and M."""
    shared = l1 - h0
    return m0 - l0 + shared, m1 - h1 - shared


def toom3_evaluate(a0: Value, a1: Value, a2: Value) -> Sequence[Value]:
    """The values at 1, -1 and 2."""
    even = a0 + a2
    one = even + a1
    return one, even - a1, ((one + a2) << 1) - a0


def toom3_interpolate(
    c0: Value, c4: Value, one: Value, minus_one: Value, two: Value
) -> Sequence[Value]:
    """c1, c2 and c3 of c0 + c1 y + ... + c4 y^4, from its ends and its values."""
    odd = op("uhsub16", one, minus_one)  # c1 + c3, lost 1
    c2 = one - odd - c0 - c4
    odd_two = op("uhsub16", two - c0, (c2 + (c4 << 2)) << 2)  # c1 + 4 c3, lost 1
    c3 = divided(odd_two - odd, 3)
    return odd - c3, c2, c3


def toom4_evaluate(a0: Value, a1: Value, a2: Value, a3: Value) -> Sequence[Value]:
    """The values at 1, -1, 2 and -2, and 8 times the value at 1/2."""
    even, odd = a0 + a2, a1 + a3
    even_two, odd_two = a0 + (a2 << 2), (a1 + (a3 << 2)) << 1
    half = (((((a0 << 1) + a1) << 1) + a2) << 1) + a3
    return even + odd, even - odd, even_two + odd_two, even_two - odd_two, half


def toom4_interpolate(
    c0: Value, c6: Value, one: Value, minus_one: Value, two: Value, minus_two: Value, half: Value
) -> Sequence[Value]:
    """c1 to c5 of c0 + c1 y + ... + c6 y^6. `half` is 64 times its value at 1/2."""
    odd = op("uhsub16", one, minus_one)  # c1 + c3 + c5, lost 1
    even = one - odd - c0 - c6  # c2 + c4, lost 1
    odd_two = op("uhsub16", two, minus_two)  # 2 c1 + 8 c3 + 32 c5, lost 1
    even_two = (two - odd_two - c0 - (c6 << 6)) >> 2  # c2 + 4 c4, lost 3
    c4 = divided(even_two - even, 3)
    c2 = even - c4
    evens = ((((c0 << 2) + c2) << 2) + c4) << 2  # 64 c0 + 16 c2 + 4 c4: only 1 is still lost
    falling = op("uhsub16", half - c6, evens)  # 16 c1 + 4 c3 + c5, lost 2
    rising = odd_two >> 1  # c1 + 4 c3 + 16 c5, lost 2
    c3 = divided((odd << 4) + odd - falling - rising, 9)
    outer = odd - c3  # c1 + c5, lost 2
    c1 = op("uhadd16", outer, divided(falling - rising, 15))  # lost 3
    return c1, c2, c3, c4, outer - c1


def add(x: Value, y: Value) -> Sequence[Value]:
    return (x + y,)
