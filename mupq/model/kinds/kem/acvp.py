"""ACVP's cases for ML-KEM."""

from mupq.model.cases import Case, Skipped
from mupq.model.kind import Input, Probe
from mupq.model.kinds.kem.calls import Kem

KEY_CHECKS = {
    "encapsulationKeyCheck": ("crypto_kem_check_pk", "ek", "pk"),
    "decapsulationKeyCheck": ("crypto_kem_check_sk", "dk", "sk"),
}
FUNCTIONS = tuple(function for function, _, _ in KEY_CHECKS.values())


def check(probe: Probe, case: Case) -> None:
    kem, sizes = Kem(probe), probe.sizes
    function = case.word("function") or case.word("mode")
    if function == "keyGen":
        ek, dk = kem.keypair(case.data("d") + case.data("z"))
        case.require(ek=ek, dk=dk)
    elif function == "encapsulation":
        c, k = kem.enc(case.data("ek", sizes.pk), case.data("m"))
        case.require(c=c, k=k)
    elif function == "decapsulation":
        case.require(k=kem.dec(case.data("c", sizes.ct), case.data("dk", sizes.sk), may_fail=True))
    elif function in KEY_CHECKS:
        _check_key(probe, case, *KEY_CHECKS[function])
    else:
        raise Skipped(f"'{function[:40]}' is not a test of a KEM that is known here")


def _check_key(probe: Probe, case: Case, name: str, field: str, buffer: str) -> None:
    if not (function := probe.find(name)):
        raise Skipped(f"the scheme has no {name}")
    size = getattr(probe.sizes, buffer)
    key = case.data(field, size if case.flag("testPassed") else None)
    if len(key) != size:
        raise Skipped("the key has the wrong length, which in C only the caller can see")
    status = function.call(probe, Input(buffer, key), may_fail=True).status
    case.require_verdict(function, status == 0)
