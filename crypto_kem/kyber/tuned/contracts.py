"""What the kernels of poly.h and noise.h take and give. `pqcortex prove` holds them to it.

A coefficient is some representative of its residue, and each port has its own ranges. Round-2 Kyber
has the arithmetic of FIPS 203, so the same contracts serve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_

from mupq.prove import (
    I16,
    POINTERS,
    U8,
    U16,
    U32,
    WORDS,
    Buffer,
    Call,
    Value,
    kernel,
    less,
    operation,
    packed,
)
from mupq.prove.layouts import Layout
from mupq.prove.standards import fips203 as std
from mupq.prove.standards.fips203 import N, Q

QUARTER = N // 4

PRODUCT = 1833
"""The size of a product by a twiddle: q/2, and the shift that modq.inc's joint constant brings."""
DOT = 2010
"""The size of a 32-bit sum after Barrett's reduction."""

Range = tuple[int, int]


def about_zero(most: int) -> Range:
    return -most, most


@dataclass(frozen=True)
class Port:
    """The ranges of one set of kernels. None is any 16-bit value."""

    poly: Layout
    u: Range
    """Decompressed."""
    ntt: tuple[Range, Range]
    """In and out, as are the other pairs."""
    noise_ntt: Range
    quarter_ntt: Range
    factors: tuple[tuple[Range, Range], ...]
    """a and b of a product may be as in any one of these."""
    inverse: tuple[Range, Range]
    products: Range
    with_message: Range
    packs: Range | None = None
    scale: int = 1
    """The factor that products carry, and that the inverse and poly_pack_sum take off."""


M4 = Port(
    I16.aligned(4),
    u=(0, Q - 1),
    ntt=(about_zero(Q), about_zero(Q + 7 * PRODUCT)),
    noise_ntt=about_zero(32622),
    quarter_ntt=about_zero(25293),
    factors=((about_zero(2**12), about_zero(2**15)), (about_zero(2**15), about_zero(2**12))),
    inverse=(about_zero(Q), about_zero(PRODUCT)),
    products=about_zero(DOT),
    with_message=about_zero(2**14 - 1),
)

# unsigned.h explains these. RAISED is one signed product, plus q.
KEY, NOISE_NTT, RAISED = (0, 2**12 - 1), (5340, 54582), (Q - 1665, Q + 1664)
M0 = Port(
    U16.aligned(4),
    u=(5 * Q, 6 * Q - 1),
    ntt=((5 * Q, 6 * Q - 1), (4990, 31628)),
    noise_ntt=NOISE_NTT,
    quarter_ntt=NOISE_NTT,
    factors=((KEY, (0, NOISE_NTT[1])), ((0, NOISE_NTT[1]), KEY)),
    inverse=((0, 19633), RAISED),
    products=(0, 19633),
    with_message=(RAISED[0], RAISED[1] + 1665),
)
M3 = replace(
    M0, inverse=(RAISED, RAISED), products=RAISED, packs=(512, 2**16 - 1), scale=-pow(2**32, -1, Q)
)


def port(c: Call) -> Port:
    if "KYBER_UNSIGNED" not in c.defines:
        return M4
    return M3 if "KYBER_SCALED_PRODUCTS" in c.defines else M0


def times(factor: int, values: Sequence[Value]) -> list[Value]:
    return [factor % Q * x for x in values]


def unscaled(c: Call, values: Sequence[Value]) -> list[Value]:
    return times(pow(port(c).scale, -1, Q), values)


def eta1(c: Call) -> int:
    return 3 if c.defines["KYBER_K"] == 2 and c.defines["KYBER_FIPS203"] else 2


def du(c: Call) -> int:
    return 11 if c.defines["KYBER_K"] == 4 else 10


def dv(c: Call) -> int:
    return {2: 4 if c.defines["KYBER_FIPS203"] else 3, 3: 4, 4: 5}[c.defines["KYBER_K"]]


# Noise. Each half of a word has four coefficients plus eta, and for width 3 four bits of junk.

NOISE_LAYOUTS = {2: packed(4).aligned(4), 3: packed(3, 3, 3, 3, 4).aligned(4)}
NOISE_ORDER = {2: (0, 2, 4, 6, 1, 3, 5, 7), 3: (0, 4, 2, 6, None, 1, 5, 3, 7, None)}


def reads_noise(c: Call, eta: int) -> list[Value]:
    order = NOISE_ORDER[eta]
    within: list[int | tuple[int, int]] = [(0, 15 if i is None else 2 * eta) for i in order]
    fields = c.reads("e", NOISE_LAYOUTS[eta], N // 8 * len(order), within)
    return [fields[i // 8 * len(order) + order.index(i % 8)] - eta for i in range(N)]


def reads_stream(c: Call, lanes: int) -> list[Value]:
    """The bits of interleaved lanes, in the order of the sponge's output."""
    bits = c.reads("in", packed(1).aligned(4), 64 * lanes)
    return [bits[i // 64 * 64 + i % 2 * 32 + i % 64 // 2] for i in range(64 * lanes)]


def writes_noise(c: Call, eta: int, lanes: int) -> None:
    order, words = NOISE_ORDER[eta], 4 * lanes // eta
    out = c.writes("out", NOISE_LAYOUTS[eta], words * len(order))
    stream = reads_stream(c, lanes)

    def fields() -> list[Value | None]:
        e = std.sample_poly_cbd(stream, eta)
        return [None if i is None else e[8 * w + i] + eta for w in range(words) for i in order]

    within: list[int | Range] = [(0, 15 if i is None else 2 * eta) for i in order]
    c.ensure(out, within, equals=fields)


@kernel("out, in")
def noise2_from_lanes(c: Call) -> None:
    writes_noise(c, 2, 16)


@kernel("out, in, lanes")
def noise3_from_lanes(c: Call) -> None:
    writes_noise(c, 3, c.choice("lanes", (3, 6, 15)))


# Transforms


@kernel("a")
def poly_ntt(c: Call) -> None:
    a = c.updates("a", port(c).poly, N, within=port(c).ntt[0])
    c.ensure(a, within=port(c).ntt[1], congruent=lambda: std.ntt(a), modulo=Q)


@kernel("out, e")
def poly_ntt_noise(c: Call) -> None:
    out, e = c.writes("out", port(c).poly, N), reads_noise(c, eta1(c))
    c.ensure(out, within=port(c).noise_ntt, congruent=lambda: std.ntt(e), modulo=Q)


@kernel("out, e, i")
def quarter_ntt_noise(c: Call) -> None:
    out, e = c.writes("out", port(c).poly, QUARTER), reads_noise(c, eta1(c))
    first = QUARTER * c.choice("i", range(4))
    c.ensure(
        out,
        within=port(c).quarter_ntt,
        congruent=lambda: std.ntt(e)[first : first + QUARTER],
        modulo=Q,
    )


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    a = c.updates("a", port(c).poly, N, within=port(c).inverse[0])
    c.ensure(
        a, within=port(c).inverse[1], congruent=lambda: std.inverse_ntt(unscaled(c, a)), modulo=Q
    )


# Arithmetic


def add(*terms: Sequence[Value]) -> list[Value]:
    return [sum(column) for column in zip(*terms, strict=True)]


@kernel("a, b")
def poly_dot(c: Call) -> None:
    """a[0] = the sum of all a[j] b[j]. One side has 12 bits, and the other may have 16."""
    size, (a_size, b_size) = c.defines["KYBER_K"] * N, c.either(*port(c).factors)
    a, b = (
        c.updates("a", port(c).poly, size, within=a_size),
        c.reads("b", port(c).poly, size, within=b_size),
    )

    def total() -> list[Value]:
        return add(*(std.multiply_ntts(a[j : j + N], b[j : j + N]) for j in range(0, size, N)))

    c.ensure(
        a,
        at=range(N),
        within=port(c).products,
        congruent=lambda: times(port(c).scale, total()),
        modulo=Q,
    )


@kernel("sum, a, b, i")
def quarter_multiply_add(c: Call) -> None:
    """Quarter i of sum += a b."""
    first = QUARTER * c.choice("i", range(4))
    total = c.updates("sum", port(c).poly, N)
    a_size, b_size = (2**14, None) if port(c) is M4 else c.either(*port(c).factors)
    a, b = c.reads("a", port(c).poly, QUARTER, a_size), c.reads("b", port(c).poly, QUARTER, b_size)

    def result() -> list[Value]:
        return add(total[first : first + QUARTER], std.multiply_ntts(a, b, first))

    c.ensure(
        total, at=range(first, first + QUARTER), within=port(c).products, congruent=result, modulo=Q
    )


@kernel("a")
def poly_reduce(c: Call) -> None:
    a = c.updates("a", port(c).poly, N)
    c.ensure(a, within=PRODUCT, congruent=a, modulo=Q)


# Keys


@kernel("out, a")
def poly_pack(c: Call) -> None:
    out, a = c.writes("out", packed(12), N), c.reads("a", port(c).poly, N, port(c).packs)
    c.ensure(out, within=(0, Q - 1), congruent=a, modulo=Q)


@kernel("out, a, b")
def poly_pack_sum(c: Call) -> None:
    out = c.writes("out", packed(12), N)
    a, b = (c.reads(name, port(c).poly, N, port(c).packs) for name in "ab")
    c.ensure(out, within=(0, Q - 1), congruent=lambda: add(unscaled(c, a), b), modulo=Q)


@kernel("out, in, count")
def quarters_unpack(c: Call) -> None:
    size = QUARTER * c.choice("count", (1, 4 * c.defines["KYBER_K"]))
    out, key = c.writes("out", port(c).poly, size), c.reads("in", packed(12), size)
    c.ensure(out, equals=key)


@kernel("pk")
def pke_key_is_reduced(c: Call) -> None:
    """The modulus check of section 7.2."""
    t = c.reads("pk", packed(12), c.defines["KYBER_K"] * N)
    c.returns(reduce(and_, (less(x, Q) for x in t)))


# Ciphertexts and messages


def compressed(c: Call, d: int, within: Range) -> list[Value]:
    a = c.reads("a", port(c).poly, N, within)
    return [std.compress(x, d) for x in add(a, reads_noise(c, 2))]


@kernel("ct, a, e")
def poly_compress_u(c: Call) -> None:
    c.ensure(c.writes("ct", packed(du(c)), N), equals=compressed(c, du(c), port(c).inverse[1]))


@kernel("ct, a, e")
def poly_compress_v(c: Call) -> None:
    c.ensure(c.writes("ct", packed(dv(c)), N), equals=compressed(c, dv(c), port(c).with_message))


@kernel("ct, a, e")
def poly_compare_u(c: Call) -> None:
    c.returns_zero_if(
        c.reads("ct", packed(du(c)), N), equal=compressed(c, du(c), port(c).inverse[1])
    )


@kernel("ct, a, e")
def poly_compare_v(c: Call) -> None:
    c.returns_zero_if(
        c.reads("ct", packed(dv(c)), N), equal=compressed(c, dv(c), port(c).with_message)
    )


def decompressed(ct: Buffer, d: int) -> list[Value]:
    return [std.decompress(y, d) for y in ct]


@kernel("out, ct")
def poly_decompress_u(c: Call) -> None:
    out, ct = c.writes("out", port(c).poly, N), c.reads("ct", packed(du(c)), N)
    c.ensure(out, port(c).u, equals=[port(c).u[0] + x for x in decompressed(ct, du(c))])


@kernel("a, message")
def poly_add_message(c: Call) -> None:
    a, message = (
        c.updates("a", port(c).poly, N, within=port(c).with_message),
        c.reads("message", packed(1), N),
    )
    c.ensure(a, equals=add(a, [bit * std.decompress(1, 1) for bit in message]))


@kernel("message, a, ct")
def poly_decode_message(c: Call) -> None:
    message = c.writes("message", packed(1), N)
    a, ct = (
        c.reads("a", port(c).poly, N, within=port(c).with_message),
        c.reads("ct", packed(dv(c)), N),
    )
    v = decompressed(ct, dv(c))
    c.ensure(message, equals=lambda: [std.compress(v[i] - a[i], 1) for i in range(N)])


# The matrix. The path of these depends on the stream, so the prover cannot follow it.

SLACK = 15
"""How far a sampler may write past what was asked for."""


@kernel("out, s", assumed="a rejection sampler")
def sample_whole(c: Call) -> None:
    out, s = c.writes("out", I16, N + SLACK), c.updates("s", WORDS, 50)
    c.ensure(out, at=range(N), within=(0, Q - 1))
    c.spoils(s)


GROUP = 24
"""The bytes of three lanes."""


def keeps_one(c: Call) -> None:
    c.ensure(c.writes("out", I16, 1), within=(0, Q - 1))


def groups_left(c: Call) -> tuple[Buffer, int]:
    lane = c.updates("lane", POINTERS, 1)
    c.between("a part of three lanes", (left := c.pointer("end") - lane[0]) % GROUP, 0, 0)
    return lane, max(c.between("end - lane", left, 1, 7 * GROUP)) // GROUP


def stops(c: Call) -> None:
    """With too few coefficients, only at the end of the stream."""
    lane, groups = groups_left(c)
    wanted = c.between("enough - out", c.pointer("enough") - c.pointer("out"), -2 * SLACK, 2 * N)
    unused = 0 if min(wanted) > 0 else c.draw(range(0, GROUP * groups, GROUP))
    c.ensure(lane, equals=[c.pointer("end") - unused])
    c.returns(c.pointer("out"))


@kernel("out, enough, lane, end", assumed="a rejection sampler")
def sample_uniform(c: Call) -> None:
    groups = groups_left(c)[1]
    c.pointer("stream", c.pointer("end") - GROUP * groups)
    c.reads("stream", WORDS, GROUP * groups // 4)
    most = max(c.between("enough - out", c.pointer("enough") - c.pointer("out"), 2, 2 * N)) // 2
    c.writes("out", I16, most + SLACK)
    c.repeats(keeps_one, most + SLACK, then=stops, out=2)


# K-PKE, which makes every call of the kernels above. Keys and ciphertexts are any bytes at all.


def key_bytes(c: Call) -> int:
    return 384 * c.defines["KYBER_K"]


def ct_bytes(c: Call) -> int:
    return 32 * (du(c) * c.defines["KYBER_K"] + dv(c))


def scrub_mark(c: Call) -> Buffer:
    return c.updates("deepest", U32, 1, within=(2**32 - 1, 2**32 - 1))


def makes_public_key(c: Call) -> None:
    """Its rho is already in place."""
    pk = c.updates("pk", U8, key_bytes(c) + 32)
    c.reads("sigma", U8, 32)
    c.spoils(scrub_mark(c))
    c.ensure(pk, at=range(key_bytes(c)))


@operation("pk, sk, sigma, deepest")
def pke_keypair(c: Call) -> None:
    c.writes("sk", U8, key_bytes(c) + 32 * c.defines.get("KYBER_SHORT_SK", 0))
    makes_public_key(c)


def compares(c: Call, encrypt: str, parameters: str) -> None:
    """This covers `encrypt` too: the answer is 0 for its ciphertext, and for no other."""
    ct, right = c.reads("ct", U8, ct_bytes(c)), c.writes("right", U8, ct_bytes(c))
    c.reads("pk", U8, key_bytes(c) + 32)
    c.reads("message", U8, 32)
    c.reads("coins", U8, 32)
    deepest = scrub_mark(c)
    c.also(encrypt, parameters)
    c.returns_zero_if(ct, equal=right)
    c.spoils(deepest)


@operation("ct, pk, message, coins, deepest")
def pke_encryption_differs(c: Call) -> None:
    compares(c, "pke_encrypt", "right, pk, message, coins, deepest")


@operation("message, ct, sk, deepest")
def pke_decrypt(c: Call) -> None:
    message = c.writes("message", U8, 32)
    c.reads("ct", U8, ct_bytes(c))
    c.reads("sk", U8, 32 if c.defines.get("KYBER_SHORT_SK") else key_bytes(c))
    c.spoils(scrub_mark(c))
    c.ensure(message)


# The same for keys that are kept as a seed or with their matrix


def has_kept_keys(defines: Mapping[str, int]) -> bool:
    return bool(defines["KYBER_FIPS203"])


pke_public_key = operation("pk, sigma, deepest", has_kept_keys)(makes_public_key)


@operation("s, sigma, deepest", has_kept_keys)
def pke_secret_vector(c: Call) -> None:
    c.writes("s", U8, key_bytes(c))
    c.reads("sigma", U8, 32)
    c.spoils(scrub_mark(c))


@operation("ct, pk, matrix, message, coins, deepest", has_kept_keys)
def pke_expanded_encryption_differs(c: Call) -> None:
    c.reads("matrix", I16.aligned(4), c.defines["KYBER_K"] ** 2 * N, within=(0, Q - 1))
    compares(c, "pke_encrypt_expanded", "right, pk, matrix, message, coins, deepest")
