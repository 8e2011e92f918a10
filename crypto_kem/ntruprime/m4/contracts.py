"""The ranges of the multipliers that work by a transform. For any centred polynomial and any small
one, no lane wraps, and each reduction is exact."""

from collections.abc import Mapping

from mupq.prove import I8, I16, I32, Buffer, Call, Layout, kernel, operation, packed, reduced_from

POLY = I16.aligned(4)
MODULUS = {653: 4621, 761: 4591, 857: 5167}


def works_modulo_q(defines: Mapping[str, int]) -> bool:
    """Then a transform has two lanes for each word, and under 3p of them."""
    return defines["NTRUP_PRODUCT_WORDS"] < 3 * defines["NTRUP_P"] // 2


@kernel("a, factor", when=works_modulo_q)
def rq_multiply(c: Call) -> None:
    p, length = c.defines["NTRUP_P"], 2 * c.defines["NTRUP_PRODUCT_WORDS"]
    q = MODULUS[p]
    a = c.updates("a", POLY, length, [q // 2] * p + [2**15] * (length - p))
    c.writes("factor", POLY, length)
    c.reads("f", I8.aligned(4), -(-p // 32) * 32, within=1)
    c.also("rq_prepare", "factor, f")
    c.ensure(a, at=range(p), within=q // 2, modulo=q)
    c.spoils(a, at=range(p, length))


def packed_small(c: Call, name: str) -> Buffer:
    """No field of a key that key generation makes is 3."""
    p = c.defines["NTRUP_P"]
    return c.reads(name, packed(2), p + 3, [2] * p + [3] * 3)


@kernel("a, in")
def small_unpack(c: Call) -> None:
    p = c.defines["NTRUP_P"]
    a, fields = c.writes("a", I8.aligned(4), p + -p % 32), packed_small(c, "in")
    c.ensure(a, within=1, equals=[*(x - 1 for x in fields[:p]), *[0] * (-p % 32)])


@operation("w, packed", when=lambda defines: "NTRUP_LEADING" in defines)
def rq_multiply_leading(c: Call) -> None:
    p, length = c.defines["NTRUP_P"], 2 * c.defines["NTRUP_PRODUCT_WORDS"]
    q, size = MODULUS[p], max(length, -(-p // 8) * 16) + 2 * c.defines["NTRUP_FACTOR_WORDS"]
    w = c.updates("w", POLY, size, [q // 2] * p + [2**15] * (size - p))
    packed_small(c, "packed")
    c.ensure(w, at=range(256), modulo=q)
    c.spoils(w, at=range(256, size))


# Good's trick works modulo a larger prime. Its words follow 1536 bytes of coefficients.

PRIME, LENGTH = 6984193, 1536
BEGUN, TRANSFORMED = 2**25, 2**27
MULTIPLIED = 3 * TRANSFORMED**2 // 2**32 + PRIME // 2 + 1
WORDS = range(LENGTH // 4, LENGTH // 4 + LENGTH)


def is_goods(defines: Mapping[str, int]) -> bool:
    return defines["NTRUP_PRODUCT_WORDS"] == WORDS.stop


def words(c: Call, name: str, size: int) -> Buffer:
    return c.updates(name, I32, WORDS.stop, [2**31] * WORDS.start + [size] * LENGTH)


def begins(c: Call, bits: int, size: int) -> None:
    count = 8 * LENGTH // bits
    layout = Layout((bits,) * count + (32,) * LENGTH, signed=True, align=4)
    operand = c.updates("operand", layout, count + LENGTH, [size] * count + [2**31] * LENGTH)
    c.ensure(operand, at=range(count, count + LENGTH), within=BEGUN, modulo=PRIME)


@kernel("operand")
def goods_first(c: Call) -> None:
    begins(c, 16, MODULUS[761] // 2)


@kernel("operand")
def goods_first_small(c: Call) -> None:
    begins(c, 8, 2)


@kernel("operand")
def goods_rest(c: Call) -> None:
    c.ensure(words(c, "operand", BEGUN), at=WORDS, within=TRANSFORMED, modulo=PRIME)


@kernel("a, t", when=is_goods)
def ntt_multiply(c: Call) -> None:
    a = words(c, "a", TRANSFORMED)
    c.reads("t", I32, WORDS.stop, [2**31] * WORDS.start + [TRANSFORMED] * LENGTH)
    c.ensure(a, at=WORDS, within=MULTIPLIED, modulo=PRIME)


@kernel("a", when=is_goods)
def ntt_inverse(c: Call) -> None:
    """A true term is at most `largest` in size, so no other number this small has its residue."""
    q, terms = MODULUS[761], LENGTH // 2
    layout = Layout((16,) * terms + (32,) * LENGTH, signed=True, align=4)
    a = c.updates("a", layout, terms + LENGTH, [2**15] * terms + [MULTIPLIED] * LENGTH)
    c.ensure(a, at=range(terms), within=q // 2)
    largest = (2 * 761 - 1) * (q // 2)
    reduced_from([a.now(i) for i in range(terms)], q, PRIME - 1 - largest, PRIME)
    c.spoils(a, at=range(terms, terms + LENGTH))
