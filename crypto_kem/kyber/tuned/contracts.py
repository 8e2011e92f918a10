"""What the kernels of poly.h and noise.h take and give. `pqcortex prove` holds them to it.

A coefficient is a signed representative of its residue, with no scale factor. Round-2 Kyber has the
arithmetic of FIPS 203, so the same contracts serve."""

from collections.abc import Sequence

from mupq.prove import I16, POINTERS, U8, U32, WORDS, Buffer, Call, Value, kernel, operation, packed
from mupq.prove.standards import fips203 as std
from mupq.prove.standards.fips203 import N, Q

POLY = I16.aligned(4)
QUARTER = N // 4

PRODUCT = 1834
"""The size of a product by a twiddle: q/2, and the shift that modq.inc's joint constant brings."""
DOT = 2010
"""The size of a 32-bit sum after Barrett's reduction."""
MESSAGE_ROOM = 2**14 - 1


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

    c.ensure(out, [(0, 15 if i is None else 2 * eta) for i in order], equals=fields)


@kernel("out, in")
def noise2_from_lanes(c: Call) -> None:
    writes_noise(c, 2, 16)


@kernel("out, in, lanes")
def noise3_from_lanes(c: Call) -> None:
    writes_noise(c, 3, c.choice("lanes", (3, 6, 15)))


# Transforms


@kernel("a")
def poly_ntt(c: Call) -> None:
    a = c.updates("a", POLY, N, within=Q)
    c.ensure(a, within=Q + 7 * PRODUCT, congruent=lambda: std.ntt(a), modulo=Q)


@kernel("out, e")
def poly_ntt_noise(c: Call) -> None:
    out, e = c.writes("out", POLY, N), reads_noise(c, eta1(c))
    c.ensure(out, within=32626, congruent=lambda: std.ntt(e), modulo=Q)


@kernel("out, e, i")
def quarter_ntt_noise(c: Call) -> None:
    out, e = c.writes("out", POLY, QUARTER), reads_noise(c, eta1(c))
    first = QUARTER * c.choice("i", range(4))
    c.ensure(out, within=25293, congruent=lambda: std.ntt(e)[first : first + QUARTER], modulo=Q)


@kernel("a")
def poly_inverse_ntt(c: Call) -> None:
    a = c.updates("a", POLY, N, within=Q)
    c.ensure(a, within=PRODUCT, congruent=lambda: std.inverse_ntt(a), modulo=Q)


# Arithmetic


def add(*terms: Sequence[Value]) -> list[Value]:
    return [sum(column) for column in zip(*terms, strict=True)]


@kernel("a, b")
def poly_dot(c: Call) -> None:
    """a[0] = the sum of all a[j] b[j]. One side has 12 bits, and the other may have 16."""
    size, (a_size, b_size) = c.defines["KYBER_K"] * N, c.either((2**12, 2**15), (2**15, 2**12))
    a, b = c.updates("a", POLY, size, within=a_size), c.reads("b", POLY, size, within=b_size)

    def total() -> list[Value]:
        return add(*(std.multiply_ntts(a[j : j + N], b[j : j + N]) for j in range(0, size, N)))

    c.ensure(a, at=range(N), within=DOT, congruent=total, modulo=Q)


@kernel("sum, a, b, i")
def quarter_multiply_add(c: Call) -> None:
    """Quarter i of sum += a b."""
    first = QUARTER * c.choice("i", range(4))
    total = c.updates("sum", POLY, N)
    a, b = c.reads("a", POLY, QUARTER, within=2**14), c.reads("b", POLY, QUARTER)

    def result() -> list[Value]:
        return add(total[first : first + QUARTER], std.multiply_ntts(a, b, first))

    c.ensure(total, at=range(first, first + QUARTER), within=DOT, congruent=result, modulo=Q)


@kernel("a")
def poly_reduce(c: Call) -> None:
    a = c.updates("a", POLY, N)
    c.ensure(a, within=PRODUCT, congruent=a, modulo=Q)


# Keys


@kernel("out, a")
def poly_pack(c: Call) -> None:
    out, a = c.writes("out", packed(12), N), c.reads("a", POLY, N)
    c.ensure(out, within=(0, Q - 1), congruent=a, modulo=Q)


@kernel("out, a, b")
def poly_pack_sum(c: Call) -> None:
    out, a, b = c.writes("out", packed(12), N), c.reads("a", POLY, N), c.reads("b", POLY, N)
    c.ensure(out, within=(0, Q - 1), congruent=lambda: add(a, b), modulo=Q)


@kernel("out, in, count")
def quarters_unpack(c: Call) -> None:
    size = QUARTER * c.choice("count", (1, 4 * c.defines["KYBER_K"]))
    out, key = c.writes("out", POLY, size), c.reads("in", packed(12), size)
    c.ensure(out, equals=key)


# Ciphertexts and messages


def compressed(c: Call, d: int, size: int) -> list[Value]:
    a = c.reads("a", POLY, N, within=size)
    return [std.compress(x, d) for x in add(a, reads_noise(c, 2))]


@kernel("ct, a, e")
def poly_compress_u(c: Call) -> None:
    c.ensure(c.writes("ct", packed(du(c)), N), equals=compressed(c, du(c), PRODUCT))


@kernel("ct, a, e")
def poly_compress_v(c: Call) -> None:
    c.ensure(c.writes("ct", packed(dv(c)), N), equals=compressed(c, dv(c), MESSAGE_ROOM))


@kernel("ct, a, e")
def poly_compare_u(c: Call) -> None:
    c.returns_zero_if(c.reads("ct", packed(du(c)), N), equal=compressed(c, du(c), PRODUCT))


@kernel("ct, a, e")
def poly_compare_v(c: Call) -> None:
    c.returns_zero_if(c.reads("ct", packed(dv(c)), N), equal=compressed(c, dv(c), MESSAGE_ROOM))


def decompressed(ct: Buffer, d: int) -> list[Value]:
    return [std.decompress(y, d) for y in ct]


@kernel("out, ct")
def poly_decompress_u(c: Call) -> None:
    out, ct = c.writes("out", POLY, N), c.reads("ct", packed(du(c)), N)
    c.ensure(out, within=(0, Q - 1), equals=decompressed(ct, du(c)))


@kernel("a, message")
def poly_add_message(c: Call) -> None:
    a, message = c.updates("a", POLY, N, within=MESSAGE_ROOM), c.reads("message", packed(1), N)
    c.ensure(a, equals=add(a, [bit * std.decompress(1, 1) for bit in message]))


@kernel("message, a, ct")
def poly_decode_message(c: Call) -> None:
    message = c.writes("message", packed(1), N)
    a, ct = c.reads("a", POLY, N, within=MESSAGE_ROOM), c.reads("ct", packed(dv(c)), N)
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


@kernel("out, enough, lane, end", assumed="a rejection sampler")
def sample_uniform(c: Call) -> None:
    lane = c.updates("lane", POINTERS, 1)
    wanted, lanes = (c.pointer("enough") - c.pointer("out")) // 2, (c.pointer("end") - lane[0]) // 8
    if not (isinstance(wanted, int) and isinstance(lanes, int) and min(wanted, lanes) > 0):
        raise ValueError("each end must lie after its start, in the same buffer")
    c.pointer("stream", lane[0])
    c.reads("stream", WORDS, 6 * -(-lanes // 3))
    out = c.writes("out", I16, wanted + SLACK)
    made = used = 0
    while made < wanted and used < lanes:
        made, used = made + c.draw(range(4, 17 if c.defines["KYBER_FIPS203"] else 13)), used + 3
    c.ensure(out, at=range(made), within=(0, Q - 1))
    c.ensure(lane, equals=[lane[0] + 8 * used])
    c.returns(c.pointer("out") + 2 * made)


# K-PKE, which makes every call of the kernels above. Keys and ciphertexts are any bytes at all.


def key_bytes(c: Call) -> int:
    return 384 * c.defines["KYBER_K"]


def ct_bytes(c: Call) -> int:
    return 32 * (du(c) * c.defines["KYBER_K"] + dv(c))


def scrub_mark(c: Call) -> Buffer:
    return c.updates("deepest", U32, 1, within=(2**32 - 1, 2**32 - 1))


@operation("pk, sk, sigma, deepest")
def pke_keypair(c: Call) -> None:
    pk = c.updates("pk", U8, key_bytes(c) + 32)
    c.writes("sk", U8, key_bytes(c) + 32 * c.defines.get("KYBER_SHORT_SK", 0))
    c.reads("sigma", U8, 32)
    c.spoils(scrub_mark(c))
    c.ensure(pk, at=range(key_bytes(c)))


@operation("ct, pk, message, coins, deepest")
def pke_encryption_differs(c: Call) -> None:
    """This covers pke_encrypt too: the answer is 0 for its ciphertext, and for no other."""
    ct, right = c.reads("ct", U8, ct_bytes(c)), c.writes("right", U8, ct_bytes(c))
    c.reads("pk", U8, key_bytes(c) + 32)
    c.reads("message", U8, 32)
    c.reads("coins", U8, 32)
    deepest = scrub_mark(c)
    c.also("pke_encrypt", "right, pk, message, coins, deepest")
    c.returns_zero_if(ct, equal=right)
    c.spoils(deepest)


@operation("message, ct, sk, deepest")
def pke_decrypt(c: Call) -> None:
    message = c.writes("message", U8, 32)
    c.reads("ct", U8, ct_bytes(c))
    c.reads("sk", U8, 32 if c.defines.get("KYBER_SHORT_SK") else key_bytes(c))
    c.spoils(scrub_mark(c))
    c.ensure(message)
