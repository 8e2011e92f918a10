"""Any function of a KEM on the simulator, by its name."""

from mupq.model.kind import Input, Operation, Output

ERROR_RANDOM, ERROR_KEY, ERROR_SELF_TEST = -1, -2, -6


def call(kem, name, outputs, *inputs, coins=None, status=0):
    """`outputs` are sizes. A call that fails must leave them untouched or zero."""
    written = [Output(f"output {n}", size) for n, size in enumerate(outputs)]
    read = [Input(f"input {n}", data) for n, data in enumerate(inputs)]
    function = f"crypto_kem_{name}"
    operation = Operation(name, "", function, function)
    returned = kem.calls.call(operation, *written, *read, coins=coins, may_fail=True)
    assert returned.status == status
    results = tuple(returned.after[each.name] for each in written)
    for each, result in zip(written, results, strict=True):
        assert not status or result == returned.before[each.name] or not any(result)
    return results[0] if len(results) == 1 else results


def flipped(data, at, mask=1):
    altered = bytearray(data)
    altered[at] ^= mask
    return bytes(altered)
