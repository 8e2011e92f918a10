"""An implementation on the simulator, with each buffer guarded."""

from contextlib import contextmanager

import pytest

from tests.conftest import QUICK_DSA_PORTS
from tests.mldsa.plain import COINS, MU, SETS
from tests.support.calls import Rig

UNTOUCHED = b"\xa5"
ON_THE_M4F = ["ref", "m4fspeed", "m4fstack"]
IMPLEMENTATIONS = [*ON_THE_M4F, *(pytest.param(x, marks=pytest.mark.full) for x in QUICK_DSA_PORTS)]


def each(quick_sets=tuple(SETS), slow=(), among=(*ON_THE_M4F, *QUICK_DSA_PORTS), sets=tuple(SETS)):
    """Every set and implementation. Only `quick_sets` are quick, and of the `slow` and the ports
    only one."""

    def is_quick(name, impl):
        only = QUICK_DSA_PORTS.get(impl, quick_sets[0] if impl in slow else name)
        return name in quick_sets and name == only

    cases = [
        pytest.param(name, impl, marks=() if is_quick(name, impl) else pytest.mark.full)
        for name in sets
        for impl in among
    ]
    return pytest.mark.parametrize(("name", "implementation"), cases)


def sized(data):
    """An empty buffer is passed as NULL."""
    return data or 0, len(data)


class Scheme(Rig):
    def __init__(self, machine, name):
        super().__init__(machine)
        self.oracle, self.sig_bytes, self.draws = SETS[name], SETS[name]._sig_size(), []
        machine.hook("randombytes", self._randombytes)

    def _randombytes(self, machine, out, length, *_):
        self.draws.append(length)
        machine.write(out, COINS[:length])
        return 0

    @contextmanager
    def hooked(self, function, replacement):
        self.machine.hook(function, replacement)
        try:
            yield
        finally:
            self.machine.hook(function, self._randombytes if function == "randombytes" else None)

    def put(self, data, offset=None):
        is_state = isinstance(data, bytearray) and len(data) % 200 == 4
        return super().put(data, 0 if is_state else offset)

    def call(self, function, *arguments):
        """Gives the status, and the buffers afterwards. Only a bytearray may change."""
        self.draws.clear()
        buffers = [each for each in arguments if not isinstance(each, int)]
        after = list(zip(self.run(function, *arguments), buffers, strict=True))
        assert all(now == before for now, before in after if isinstance(before, bytes))
        return self.result.signed, [now for now, before in after if isinstance(before, bytearray)]

    def keypair(self, *seed):
        outputs = bytearray(self.oracle._pk_size()), bytearray(self.oracle._sk_size())
        status, keys = self.call("crypto_sign_keypair" + "_derand" * len(seed), *outputs, *seed)
        assert status == 0
        return tuple(keys)

    def sign(self, suffix, *arguments, status=0, attached=0):
        """After an error, checks that the output is untouched."""
        blank = UNTOUCHED * (self.sig_bytes + attached)
        outputs = bytearray(blank), bytearray(UNTOUCHED * 4)
        found, (sig, length) = self.call(f"crypto_sign{suffix}", *outputs, *arguments)
        assert (found, int.from_bytes(length, "little")) == (status, 0 if status else len(blank))
        assert not status or sig == blank
        return sig

    def sign_mu(self, sk, mu=MU, coins=COINS, **expected):
        return self.sign("_signature_mu_derand", mu, sk, coins, **expected)

    def verify(self, suffix, sig, *arguments):
        return self.call(f"crypto_sign_verify{suffix}", *sized(sig), *arguments)[0]
