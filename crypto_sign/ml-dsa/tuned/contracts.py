"""The contracts that ports share.

Whole operations keep to the contracts of a port's kernels on every path, for any bytes of key and
signature, and for whatever the samplers may give."""

from collections.abc import Mapping, Sequence

from mupq.prove import (
    BYTES,
    I8,
    I32,
    U8,
    U16,
    U32,
    WORDS,
    Buffer,
    Call,
    Layout,
    Planes,
    Value,
    kernel,
    lemma,
    less,
    operation,
    packed,
)
from mupq.prove.standards import fips204 as std
from mupq.prove.standards.fips204 import PARAMETERS, D, N, Parameters, Q

SAMPLER = "a rejection sampler"
STATE = 50
HASH = U8.aligned(4)
SLIM = Planes((24,), signed=True, align=4)
INVERTED, SLIMMED = int(0.54 * Q), int(0.76 * Q)
PLANE = 2**16
"""Where paths meet, each plane of a slim number keeps its own range, which may add this much."""


def parameters(c: Call) -> Parameters:
    return PARAMETERS[c.defines["MLDSA_K"]]


def is_m4(defines: Mapping[str, int]) -> bool:
    return "MLDSA_NARROW" not in defines


# Kernels


@kernel("r, low, high")
def slim_load(c: Call) -> None:
    r, low, high = c.writes("r", I32, N), c.reads("low", U16.aligned(1), N), c.reads("high", I8, N)
    c.ensure(r, equals=[low[i] + (high[i] << 16) for i in range(N)])


@kernel("r, in", when=is_m4)
def unpack_z(c: Call) -> None:
    p, r = parameters(c), c.writes("r", I32, N)
    fields = c.reads("in", packed(p.z_bits), N, inside=c.either(None, (r, r.size - 32 * p.z_bits)))
    c.ensure(r, equals=[p.gamma1 - x for x in fields])


@kernel("low, high, product")
def slim_add(c: Call) -> None:
    """The two planes together are congruent to the sum."""
    low, high = c.updates("low", U16.aligned(1), 1), c.updates("high", I8, 1)
    total = low[0] + (high[0] << 16) + c.number("product", -2 * Q, 2 * Q)
    c.ensure(low)
    c.ensure(high, 65, congruent=lambda: [(total - low.now(0)) * pow(2**16, -1, Q)], modulo=Q)


@kernel("r, in")
def unpack_t0(c: Call) -> None:
    c.ensure(c.writes("r", I32, N), equals=[2 ** (D - 1) - x for x in c.reads("in", packed(D), N)])


@kernel("r, in")
def unpack_t1(c: Call) -> None:
    c.ensure(c.writes("r", I32, N), equals=c.reads("in", packed(10), N))


@kernel("r, in")
def unpack_secret(c: Call) -> None:
    p = parameters(c)
    c.ensure(
        c.writes("r", I32, N), equals=[p.eta - x for x in c.reads("in", packed(p.secret_bits), N)]
    )


@kernel("r, in, radix")
def append_secret(c: Call) -> None:
    p, radix = parameters(c), c.choice("radix", (1, 180, 256, 512))
    r, fields = (
        c.updates("r", I32, N, within=2**30 // radix),
        c.reads("in", packed(p.secret_bits), N),
    )
    c.ensure(r, equals=[r[i] * radix + p.eta - fields[i] for i in range(N)])


@kernel("out, nibbles")
def pack_secret(c: Call) -> None:
    """A field is eta less CoeffFromHalfByte of a byte's low half. `out` may be their start."""
    p, lends = parameters(c), c.either(False, True)
    halves = (c.updates if lends else c.reads)("nibbles", packed(4), 2 * N)
    out = c.writes("out", packed(p.secret_bits), N, (halves, 0) if lends else None)
    if lends:
        c.spoils(halves, at=range(2 * out.size))
    c.ensure(out, equals=[b % 5 if p.eta == 2 else b for b in halves[::2]])


@kernel("t1, t0, t")
def pack_t(c: Call) -> None:
    t1, t0 = c.writes("t1", packed(10), N), c.writes("t0", packed(D), N)
    t = c.reads("t", I32, N, within=Q - 1)
    c.ensure(t1, equals=lambda: [std.power2round(x)[0] for x in t])
    c.ensure(t0, equals=lambda: [2 ** (D - 1) - std.power2round(x)[1] for x in t])


def lent(c: Call, name: str, layout: Layout, size: int) -> tuple[Buffer, tuple[Buffer, int] | None]:
    """A polynomial that is only read, or else whose start takes the output."""
    if c.either(False, True):
        buffer = c.updates(name, layout, N, within=size)
        return buffer, (buffer, 0)
    return c.reads(name, layout, N, within=size), None


@kernel("out, w")
def pack_high(c: Call) -> None:
    gamma2 = parameters(c).gamma2
    w, place = lent(c, "w", I32, 2 * Q)
    out = c.writes("out", packed(((Q - 1) // (2 * gamma2) - 1).bit_length()), N, place)
    if place:
        c.spoils(w, at=range(out.size // 4))
    c.ensure(out, equals=lambda: [std.decompose(x, gamma2)[0] for x in w])


def hints(c: Call, layout: Layout) -> None:
    gamma2, ct0 = parameters(c).gamma2, c.reads("ct0", I32, N, within=INVERTED)
    r, place = lent(c, "r", layout, SLIMMED + 2 * PLANE)
    bits = c.writes("bits", packed(1).aligned(4), N, place)
    if place:
        c.spoils(r)
    c.ensure(bits, equals=lambda: [std.make_hint(ct0[i], r[i], gamma2) for i in range(N)])


@kernel("bits, ct0, r")
def make_hints(c: Call) -> None:
    hints(c, I32)


@kernel("bits, ct0, r")
def make_hints_slim(c: Call) -> None:
    hints(c, SLIM)


# Signing. One transform carries several secrets as digits, and so its product with c has each c s
# as a digit. The ranges of the kernels hold for any product.


def digits(c: Call) -> list[tuple[int, int]]:
    """The multiplier and the radix of each, lowest first. Operations must pass just these."""
    if c.defines["MLDSA_K"] == 4:
        return [(1 << 24, 256), (93207, 180), (512, 182)]
    return [(1 << 23, 512), (1 << 14, 512)]


def joined(c: Call, parts: Sequence[Value]) -> Value:
    total: Value = 0
    for part, (_, radix) in reversed(list(zip(parts, digits(c), strict=False))):
        total = total * radix + part
    return total


def reads_digit(c: Call) -> list[Value]:
    """One digit of each coefficient of p. Each c s is at most beta in size: so p is too small to be
    any other number of its residue, and the digit is that c s."""
    beta = parameters(c).beta
    place: int = c.either(*range(len(digits(c))))
    multiplier, radix = digits(c)[place]
    c.choice("multiplier", [multiplier])
    c.choice("radix", [radix])

    def digit(x: Value) -> Value:
        turn = (x * multiplier + 2**31) % 2**32 - 2**31
        if is_m4(c.defines):
            return -((2**31 - turn * radix) >> 32)
        return (((turn >> 10) * radix >> 21) + 1) >> 1

    each = [(-beta, beta)] * len(digits(c))
    exact = Q - 1 - INVERTED
    lemma("the product is exact", lambda *cs: less(exact, joined(c, cs)), each)
    lemma("the digit is that c s", lambda *cs: digit(joined(c, cs)) - cs[place], each)
    return list(map(digit, c.reads("p", I32, N, INVERTED)))


def tests(c: Call, bits: Sequence[Value]) -> None:
    c.returns_zero_if(bits, equal=[0] * len(bits))


def subtracts(c: Call, layout: Layout) -> None:
    p, w = parameters(c), c.updates("w", layout, N, within=SLIMMED + PLANE)
    r = [x - digit for x, digit in zip(w, reads_digit(c), strict=True)]
    c.ensure(w, equals=r)
    tests(c, [sum(std.reaches(std.decompose(x, p.gamma2)[1], p.gamma2 - p.beta)) for x in r])


@kernel("w, p, multiplier, radix")
def subtract_and_test(c: Call) -> None:
    subtracts(c, I32)


@kernel("w, p, multiplier, radix")
def subtract_and_test_slim(c: Call) -> None:
    subtracts(c, SLIM)


@kernel("z, p, multiplier, radix")
def respond_and_test(c: Call) -> None:
    """A field is gamma1 - z. If a digit of at most beta wraps it, it fails all the same. In
    narrow/, such a field also spoils the next."""
    p = parameters(c)
    z = c.updates("z", packed(p.z_bits), N)
    fields = [x - digit for x, digit in zip(z, reads_digit(c), strict=True)]
    if is_m4(c.defines):
        fields = [x % (2 * p.gamma1) for x in fields]
        c.ensure(z, equals=fields)
        tests(c, [sum(std.reaches(p.gamma1 - x, p.gamma1 - p.beta)) for x in fields])
    else:
        c.ensure(z, equals=lambda: fields, provided=(0, 2 * p.gamma1 - 1))
        tests(c, [bit for x in fields for bit in std.reaches(p.gamma1 - x, p.gamma1 - p.beta)])


# Operations, and what they assume


@kernel("out, scratch, s, seed, nonce", assumed=SAMPLER)
def sample_secret(c: Call) -> None:
    p, scratch = parameters(c), c.updates("scratch", U8, N + 16)
    out = c.writes("out", packed(p.secret_bits), N, c.either(None, (scratch, 0)))
    c.writes("s", WORDS, STATE)
    c.reads("seed", WORDS, 16)
    c.number("nonce", 0, 2**16 - 1)
    c.spoils(scratch)
    c.ensure(out, within=(0, 2 * p.eta))


@kernel("c, s, seed, factor", assumed=SAMPLER)
def sample_challenge(c: Call) -> None:
    out = c.writes("c", I32, N)
    c.writes("s", WORDS, STATE)
    c.reads("seed", BYTES, 8 * parameters(c).k)
    c.ensure(out, within=abs(c.choice("factor", (1, -(2**13)))))


@kernel("terms, c", assumed="it relies on the challenge's having tau terms")
def list_terms(c: Call) -> None:
    terms = c.writes("terms", U8, 1 + parameters(c).tau)
    c.reads("c", I32, N, within=1)
    c.ensure(terms)


@kernel("s", assumed=SAMPLER)
def matrix_next(c: Call) -> None:
    c.spoils(c.updates("s", WORDS, STATE + 9))
    c.ensure(c.result(I32), within=(0, Q - 1))


@kernel("a, rho", assumed=SAMPLER)
def matrix_expand(c: Call) -> None:
    a = c.writes("a", I32, N * parameters(c).k * parameters(c).columns)
    c.reads("rho", BYTES, 32)
    c.ensure(a, within=(0, Q - 1))


@kernel("p, n")
def ct_wipe(c: Call) -> None:
    p = parameters(c)
    n = c.choice("n", (3 * N, 4 * N, 320 * p.k, 32 * p.k * (p.secret_bits + D)))
    c.at_each_alignment("p")
    c.ensure(c.writes("p", U8, n), equals=[0] * n)


@operation("hint, row, bits", stands_in=True)
def append_hints(c: Call) -> None:
    """It stays inside the hint, and no count goes above omega."""
    p = parameters(c)
    count = p.omega + c.choice("row", range(p.k))
    within = [p.omega if p.omega <= i == count - 1 else 255 for i in range(p.omega + p.k)]
    hint = c.updates("hint", U8, len(within), within)
    c.reads("bits", WORDS, N // 32)
    c.spoils(hint, at=range(p.omega))
    c.ensure(hint, within=p.omega, at=range(count, count + 1))
    c.ensure(c.result(U32), within=1)


def any_hint(p: Parameters) -> list[int]:
    """The greatest value of each byte, once hint_is_well_formed has seen to the counts."""
    return [255] * p.omega + [p.omega] * p.k


@operation("w, hint, row", stands_in=True)
def follow_hints(c: Call) -> None:
    p, w = parameters(c), c.updates("w", I32, N, within=Q - 1)
    c.reads("hint", U8, p.omega + p.k, any_hint(p))
    c.choice("row", range(p.k))
    c.ensure(w, within=Q - 1)


def secret_key_bytes(p: Parameters) -> int:
    return 128 + 32 * ((p.k + p.columns) * p.secret_bits + 13 * p.k)


def response_bytes(p: Parameters) -> int:
    """The signature, but for its hint."""
    return 8 * p.k + 32 * p.columns * p.z_bits


def scrub_mark(c: Call) -> None:
    c.spoils(c.updates("deepest", U32, 1, within=(2**32 - 1, 2**32 - 1)))


@operation("pk, sk, secret_seed, deepest")
def dsa_keypair(c: Call) -> None:
    p = parameters(c)
    c.writes("pk", U8, 32 + 320 * p.k)
    c.writes("sk", U8, secret_key_bytes(p))
    c.writes("secret_seed", HASH, 64)
    scrub_mark(c)


def signs(c: Call) -> None:
    p = parameters(c)
    c.at_each_alignment("sig")
    c.writes("sig", U8, response_bytes(p) + p.omega + p.k)
    c.reads("mu", U8, 64)
    c.writes("mask_seed", HASH, 64)
    scrub_mark(c)


@operation("sig, mu, mask_seed, sk, deepest")
def dsa_sign(c: Call) -> None:
    c.reads("sk", U8, secret_key_bytes(parameters(c)))
    signs(c)


def verifies(c: Call) -> None:
    within = [255] * response_bytes(parameters(c)) + any_hint(parameters(c))
    c.reads("sig", U8, len(within), within)
    c.writes("mu", HASH, 64)


@operation("sig, mu, pk")
def dsa_verify(c: Call) -> None:
    c.reads("pk", U8, 32 + 320 * parameters(c).k)
    verifies(c)


@operation("hint")
def hint_is_well_formed(c: Call) -> None:
    """It reads only the hint, and refuses one in which any row's count is above omega."""
    p = parameters(c)
    row = c.either(None, *range(p.k))
    counts = [(p.omega + 1 if i == row else 0, 255) for i in range(p.k)]
    c.reads("hint", U8, p.omega + p.k, within=[255] * p.omega + [*counts])
    c.ensure(c.result(U32), within=int(row is None))


def reads_expanded(c: Call, polynomials: int, rest: int) -> None:
    """A tag, coefficients in [0, q), and bytes."""
    within: list[int | tuple[int, int]] = [2**32] + [(0, Q - 1)] * (polynomials * N)
    within += [2**32] * (rest // 4)
    c.reads("key", U32, len(within), within)


@operation("sig, mu, mask_seed, key, deepest")
def dsa_sign_expanded(c: Call) -> None:
    p = parameters(c)
    reads_expanded(c, p.k * p.columns, secret_key_bytes(p))
    signs(c)


@operation("sig, mu, key")
def dsa_verify_expanded(c: Call) -> None:
    p = parameters(c)
    reads_expanded(c, p.k * (p.columns + 1), 64 + 32 + 320 * p.k)
    verifies(c)
