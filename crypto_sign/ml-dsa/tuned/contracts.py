"""Whole operations keep to the contracts of a port's kernels, for any bytes of key and signature.

Their paths depend on the data, so the prover follows one: that of a first attempt which succeeds,
with no hints, on aligned buffers, and with the samplers' outcomes drawn at random."""

from mupq.prove import BYTES, I32, U8, U32, WORDS, Call, kernel, operation, packed
from mupq.prove.standards.fips204 import PARAMETERS, N, Parameters, Q

SAMPLER = "a rejection sampler"
STATE = 50
ALIGNED = U8.aligned(4)


def parameters(c: Call) -> Parameters:
    return PARAMETERS[c.defines["MLDSA_K"]]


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
    p, out = parameters(c), c.writes("c", I32, N)
    c.writes("s", WORDS, STATE)
    c.reads("seed", BYTES, 8 * p.k)
    factor = c.choice("factor", (1, -(2**13)))
    c.ensure(out, equals=[c.draw((factor, -factor)) * (i < p.tau) for i in range(N)])


@kernel("s", assumed=SAMPLER)
def matrix_next(c: Call) -> None:
    c.spoils(c.updates("s", WORDS, STATE + 9), at=range(STATE))
    c.ensure(c.result(I32), within=(0, Q - 1))


@kernel("a, rho", assumed=SAMPLER)
def matrix_expand(c: Call) -> None:
    a = c.writes("a", I32, N * parameters(c).k * parameters(c).columns)
    c.reads("rho", BYTES, 32)
    c.ensure(a, within=(0, Q - 1))


@kernel("hint, row, bits", assumed="its path depends on the hint")
def append_hints(c: Call) -> None:
    p = parameters(c)
    c.writes("hint", U8, p.omega + p.k)
    c.choice("row", range(p.k))
    c.reads("bits", WORDS, N // 32)
    c.returns(c.draw([1]))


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
    c.writes("pk", ALIGNED, 32 + 320 * p.k)
    c.writes("sk", ALIGNED, secret_key_bytes(p))
    c.writes("secret_seed", ALIGNED, 64)
    scrub_mark(c)


@operation("sig, mu, mask_seed, sk, deepest", tests_pass=True)
def dsa_sign(c: Call) -> None:
    p = parameters(c)
    c.writes("sig", ALIGNED, response_bytes(p) + p.omega + p.k)
    c.reads("mu", U8, 64)
    c.writes("mask_seed", ALIGNED, 64)
    c.reads("sk", U8, secret_key_bytes(p))
    scrub_mark(c)
    c.returns(1)


@operation("sig, mu, pk", tests_pass=True)
def dsa_verify(c: Call) -> None:
    p = parameters(c)
    no_hints = [255] * response_bytes(p) + [0] * (p.omega + p.k)
    c.reads("sig", U8, len(no_hints), within=no_hints)
    c.writes("mu", ALIGNED, 64)
    c.reads("pk", U8, 32 + 320 * p.k)
    c.returns(1)
