"""What the transforms, the product and the packing of poly.h take and give."""

from collections.abc import Sequence

from mupq.prove import I16, Call, Value, kernel, packed
from mupq.prove.standards.rings import reordered, values_at, with_values

POLY = I16.aligned(4)
STARTED = {3329: 25290, 3457: 26352}
"""Three layers of noise with no reduction, and a bias of 4q."""
INVERTIBLE = 6000
ANY, FIELD = 2**15, 2**12 - 1


def ring(c: Call) -> tuple[int, int]:
    return c.defines["NEWHOPE_N"], c.defines["NEWHOPE_Q"]


def transformed(n: int, q: int) -> int:
    return (5 if n == 512 else 3) * (q // 2)


def roots(q: int, count: int) -> list[int]:
    """The ring's modulus has `count` factors X^k - r. These are the r, in the scheme's order."""
    root, exponents, half_turn = (55, [64, 320], 192) if q == 3457 else (17, [128], 128)
    while len(exponents) < count:
        exponents = [e // 2 + turn for e in exponents for turn in (0, half_turn)]
    return [pow(root, e, q) for e in exponents]


def rows(planes: Sequence[Value]) -> list[Sequence[Value]]:
    return [planes[i + j : i + 256 : 2] for i in range(0, len(planes), 256) for j in (0, 1)]


def planes(rows: Sequence[Sequence[Value]]) -> list[Value]:
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return [x for pair in pairs for column in zip(*pair, strict=True) for x in column]


@kernel("a, lanes")
def ntt_start(c: Call) -> None:
    _, q = ring(c)
    a, bits = c.writes("a", POLY, 256), c.reads("lanes", packed(1).aligned(4), 16 * 64)
    even, odd = ([bits[i // 32 * 64 + i % 32 + k] for i in range(512)] for k in (0, 32))
    noise = [even[i] + odd[i] - even[i + 1] - odd[i + 1] for i in range(0, 512, 2)]
    remainders = [
        [
            sum(row[16 * k + i] * pow(r, k, q) for k in range(8))
            for r in roots(q, 8)
            for i in range(16)
        ]
        for row in (noise[:128], noise[128:])
    ]
    c.ensure(a, within=STARTED[q], congruent=planes(remainders), modulo=q)


@kernel("batch")
def ntt_finish(c: Call) -> None:
    n, q = ring(c)
    batch = c.updates("batch", POLY, 256 if c.defines.get("NEWHOPE_BATCH") else n, STARTED[q])
    r = roots(q, 128)
    step = r[8] * pow(r[0], -1, q)
    values = [
        [x for i in range(0, 128, 16) for x in reordered(values_at(row[i : i + 16], r[i], step, q))]
        for row in rows(batch)
    ]
    c.ensure(batch, within=transformed(n, q), congruent=planes(values), modulo=q)


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    n, q = ring(c)
    a, r = c.updates("a", POLY, n, within=INVERTIBLE), roots(q, 128)
    step, (r0, r1) = r[32] * pow(r[0], -1, q), roots(q, 2)

    def row_with(values: Sequence[Value]) -> list[Value]:
        """Its remainders modulo Y^64 - r0 and Y^64 - r1 are low + r0 high and low + r1 high."""
        u, v = (with_values(reordered(values[i : i + 64]), r[i], step, q) for i in (0, 64))
        high = [(x - y) * pow(r0 - r1, -1, q) for x, y in zip(u, v, strict=True)]
        return [x - y * r0 for x, y in zip(u, high, strict=True)] + high

    f = planes([row_with(row) for row in rows([x << 16 for x in a])])
    c.ensure(a, within=q // 2, congruent=f, modulo=q)


@kernel("a, b, first, count")
def columns_multiply(c: Call) -> None:
    """A secret, transformed or unpacked, is b in m4fspeed and a in m4fstack. Its product with the
    public polynomial leaves room to add a transform, and that with an unpacked one can be inverted.
    """
    n, q = ring(c)
    most, width = transformed(n, q), c.defines["NEWHOPE_OPERAND_COLUMNS"]
    other, result, run = c.either((ANY, ANY - 1 - most, 64), (FIELD, INVERTIBLE, 32))
    secret = max(most, FIELD)
    left, right = (other, secret) if width == 128 else (secret, other)
    count = c.choice("count", [128 if width == 128 else run])
    first = c.choice("first", range(0, 128, count))
    a, b = c.updates("a", POLY, n, left), c.reads("b", POLY, n // 128 * width, right)
    for i, r in enumerate(roots(q, 128)[first : first + count]):
        places = [k // 2 * 256 + 2 * (first + i) + k % 2 for k in range(n // 128)]
        f = [a[at] for at in places]
        g = [b[k // 2 * 2 * width + 2 * i + k % 2] for k in range(n // 128)]
        for k, at in enumerate(places):
            total = sum(x * g[k - j] * (r if j > k else 1) for j, x in enumerate(f))
            product = [total * pow(2, -16, q)]
            c.ensure(a, at=range(at, at + 1), within=result, congruent=product, modulo=q)


def residues(plane: Sequence[Value], q: int) -> list[Value]:
    return [x % q for row in rows(plane) for x in row]


@kernel("out, a")
def plane_pack(c: Call) -> None:
    out, a = c.writes("out", packed(12), 256), c.reads("a", POLY, 256)
    c.ensure(out, equals=residues(a, ring(c)[1]))


def sum_of_product_and_noise(c: Call) -> list[Value]:
    n, q = ring(c)
    most = transformed(n, q)
    a, e = c.reads("a", POLY, 256, ANY - 1 - most), c.reads("e", POLY, 256, most)
    return residues([x + y for x, y in zip(a, e, strict=True)], q)


@kernel("out, a, e")
def plane_pack_sum(c: Call) -> None:
    c.ensure(c.writes("out", packed(12), 256), equals=sum_of_product_and_noise(c))


@kernel("packed, a, e")
def plane_sum_differs(c: Call) -> None:
    c.returns_zero_if(c.reads("packed", packed(12), 256), equal=sum_of_product_and_noise(c))
