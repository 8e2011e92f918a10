"""ACVP's cases for ML-DSA and SLH-DSA, each through the function for its interface."""

import hashlib

from mupq.model.cases import Case, Skipped
from mupq.model.kind import Argument, Function, Input, Probe, secret_key
from mupq.model.kinds.sign import calls
from mupq.model.kinds.sign.calls import Claim, Interface, sized

FUNCTIONS = tuple(
    f"crypto_sign_{verb}_{mode}"
    for verb in ("signature", "verify")
    for mode in ("prehash", "mu", "internal")
)
HASHES = {
    "SHA2-256": "sha256",
    "SHA2-384": "sha384",
    "SHA2-512": "sha512",
    "SHA2-224": "sha224",
    "SHA2-512/224": "sha512_224",
    "SHA2-512/256": "sha512_256",
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
    "SHAKE-128": "shake_128",
    "SHAKE-256": "shake_256",
}
"""In the order of their object identifiers, whose last number counts from 1."""
SHAKE_BYTES = {"SHAKE-128": (32,), "SHAKE-256": (64,)}
MU_BYTES = 64
TR = slice(64, 128)
"""Where an ML-DSA secret key holds the hash of the public one."""
RND_BYTES = 32


def check(probe: Probe, case: Case) -> None:
    if not case.parameter_set.startswith(("ml-dsa", "slh-dsa")):
        raise Skipped("only the cases of ML-DSA and SLH-DSA are known here")
    mode = case.word("mode")
    if mode == "keyGen":
        names = ("seed",) if _is_lattice(case) else ("skSeed", "skPrf", "pkSeed")
        pk, sk = calls.keypair(probe, b"".join(map(case.data, names)))
        case.require(pk=pk, sk=sk)
    elif mode == "sigGen":
        case.require(signature=_sign(probe, case))
    elif mode == "sigVer":
        _verify(probe, case)
    else:
        raise Skipped(f"'{mode[:40]}' is not a test of a signature that is known here")


def _is_lattice(case: Case) -> bool:
    return case.parameter_set.startswith("ml-dsa")


def _interface(case: Case) -> str:
    """The files of 2024 name none, and are internal."""
    if case.word("signatureInterface", "internal") == "internal":
        return "mu" if case.flag("externalMu", False) else "internal"
    return "prehash" if case.word("preHash") == "preHash" else "pure"


def _context(case: Case) -> bytes:
    return case.data("context", default=b"")


def _digest(case: Case) -> tuple[int, bytes]:
    name = case.word("hashAlg")
    if HASHES.get(name) not in hashlib.algorithms_available:
        raise Skipped(f"the hash '{name[:40]}' is not known here")
    hashed = hashlib.new(HASHES[name], case.data("message"))
    return list(HASHES).index(name) + 1, hashed.digest(*SHAKE_BYTES.get(name, ()))


def _pure(probe: Probe, case: Case, signing: bool) -> Interface:
    for each in calls.interfaces(probe):
        usable = not each.attached and (each.signer or not signing)
        if usable and (each.takes_context or not _context(case)):
            return each
    raise Skipped(f"the scheme has no crypto_sign_{'signature' if signing else 'verify'}_ctx")


def _special(probe: Probe, case: Case, verb: str, tr: bytes) -> tuple[Function, list[Argument]]:
    """The function for an interface other than the pure one, and its arguments for the message."""
    interface = _interface(case)
    arguments: list[Argument]
    if interface == "mu":
        arguments = [Input("mu", case.data("mu", MU_BYTES))]
    elif interface == "internal":
        arguments = [*sized("m", case.data("message"))]
    else:
        number, digest = _digest(case)
        arguments = [number, *sized("digest", digest), *sized("ctx", _context(case))]
    name = f"crypto_sign_{verb}_{interface}"
    if (function := probe.find(name)) and len(function.wide) == len(arguments) + 3:
        return function, arguments
    if interface == "internal" and _is_lattice(case):
        name = f"crypto_sign_{verb}_mu"
        if (function := probe.find(name)) and len(function.wide) == 4:
            mu = hashlib.shake_256(tr + case.data("message")).digest(MU_BYTES)
            return function, [Input("mu", mu)]
    raise Skipped(f"they use the {interface} interface, and the scheme has no {name} like ours")


def _coins(case: Case, sk: bytes) -> bytes:
    """Deterministic signing is hedged signing with coins that the standard fixes."""
    if not case.flag("deterministic"):
        return case.data("rnd" if _is_lattice(case) else "additionalRandomness")
    return bytes(RND_BYTES) if _is_lattice(case) else sk[len(sk) // 2 : len(sk) * 3 // 4]


def _sign(probe: Probe, case: Case) -> bytes:
    sk = case.data("sk", probe.sizes.sk)
    coins = _coins(case, sk)
    if _interface(case) == "pure":
        return _pure(probe, case, True).sign(case.data("message"), sk, _context(case), coins)
    function, arguments = _special(probe, case, "signature", sk[TR])
    return calls.make(probe, function, probe.sizes.sig, *arguments, secret_key(sk), coins=coins)


def _verify(probe: Probe, case: Case) -> None:
    pk, signature = case.data("pk", probe.sizes.pk), case.data("signature")
    if _interface(case) == "pure":
        pure = _pure(probe, case, False)
        accepted = pure.accepts(Claim(signature, case.data("message"), pk, _context(case)))
        case.require_verdict(pure.verifier, accepted)
        return
    function, arguments = _special(probe, case, "verify", hashlib.shake_256(pk).digest(MU_BYTES))
    arguments = [*sized("sig", signature), *arguments, Input("pk", pk)]
    case.require_verdict(function, function.call(probe, *arguments, may_fail=True).status == 0)
