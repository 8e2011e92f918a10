"""Calls of any function on the simulator, with each buffer guarded."""

from typing import NamedTuple

from mupq.model.kind import Input, Operation, Output

ERROR_RANDOM, ERROR_KEY, ERROR_ALIGNMENT, ERROR_SIGNATURE = -1, -2, -3, -4
ERROR_ARGUMENT, ERROR_SELF_TEST, ERROR_READ = -5, -6, -7


class Loose(NamedTuple):
    """A buffer off the word boundary, of which the function gets the part from `skip` on."""

    data: bytes
    skip: int = 0
    offset: int = 1


class Rig:
    """A machine whose buffers lie `offset` bytes past a word boundary, unless they are Loose."""

    def __init__(self, machine, offset=0):
        self.machine, self.offset = machine, offset

    def put(self, data, offset=None):
        address = self.machine.alloc(data, self.offset if offset is None else offset)
        self.machine.guard(address, len(data), "a buffer")
        return address

    def run(self, name, *arguments):
        """What each buffer holds after the call. `result` has its value and its cycles."""
        self.machine.free_all()
        words, buffers = [], []
        for each in arguments:
            if not isinstance(each, int):
                data, skip, offset = each if isinstance(each, Loose) else (each, 0, None)
                buffers.append((self.put(data, offset), len(data)))
            words.append(each if isinstance(each, int) else buffers[-1][0] + skip)
        self.result = self.machine.call(name, *words)
        return [self.machine.read(*buffer) for buffer in buffers]

    def call(self, name, *arguments):
        """Only the first buffer."""
        return self.run(name, *arguments)[0]

    def value(self, name, *arguments):
        self.run(name, *arguments)
        return self.result.signed


def call(kem, name, outputs, *inputs, coins=None, status=0):
    """Any function of the `kem` fixture, whose `outputs` are sizes. A failure must leave them."""
    written = [Output(f"output {n}", size) for n, size in enumerate(outputs)]
    read = [Input(f"input {n}", data) for n, data in enumerate(inputs)]
    operation = Operation.direct(f"crypto_kem_{name}")
    returned = kem.calls.call(operation, *written, *read, coins=coins, may_fail=True)
    assert returned.status == status
    assert not status or returned.after == returned.before
    results = tuple(returned.after[each.name] for each in written)
    return results[0] if len(results) == 1 else results


def exchange(kem, key_coins, coins):
    pk, sk = kem.keypair(key_coins)
    ct, ss = kem.enc(pk, coins)
    assert kem.dec(ct, sk) == ss
    return pk, sk, ct, ss


def decrypted(kem, ct, sk):
    """The inner scheme's message, which a rejection hides."""
    return Rig(kem.machine).call("pke_decrypt", bytes(32), ct, sk, bytes(4))
