"""The convention of crypto_errors.h, for a failure at each call of randombytes in turn."""

import itertools

import pytest

from mupq.build import App, Order
from mupq.model.kind import Output
from mupq.model.targets import Target
from mupq.run.calls import Caller
from tests.support.calls import ERROR_RANDOM
from tests.support.checks import OURS

DRAWING = [item for item in OURS if any(each.has_secrets for each in item.scheme.kind.operations)]
ONE_SET_EACH = {(item.parts.sources, item.name): item for item in reversed(DRAWING)}


def promised(scheme, operation):
    """What a failure may leave, as the family's page says."""
    if operation.name == "keypair" and scheme.family.startswith("ntru"):
        return {"zeros"} if scheme.family == "ntruprime" else {"zeros", "untouched"}
    return {"untouched"} if scheme.kind.name == "kem" else {"zeros", "untouched"}


class Failing(Caller):
    """Before each call, makes it again and again with randombytes failing one draw later."""

    scheme, draws_left, failures = None, -1, 0

    def _randombytes(self, *arguments):
        self.draws_left -= 1
        return -1 if self.draws_left == -1 else super()._randombytes(*arguments)

    def call(self, operation, *arguments, **options):
        for self.draws_left in itertools.count():
            returned = super().call(operation, *arguments, may_fail=True)
            if self.draws_left >= 0:
                self.draws_left = -1
                return returned
            self.failures += 1
            assert returned.status == ERROR_RANDOM
            for name in (each.name for each in arguments if isinstance(each, Output)):
                left = returned.after[name]
                found = {"untouched": left == returned.before[name], "zeros": not any(left)}
                assert any(map(found.get, promised(self.scheme, operation))), (operation.name, name)


@pytest.mark.parametrize("item", ONE_SET_EACH.values(), ids=str)
def test_a_failure_leaves_each_output_untouched_or_zero(workshop, item):
    image = workshop.get(Order(Target(item.home), item, App("api")))
    with Failing(item.home.chip, image, item.scheme.kind) as calls:
        calls.scheme = item.scheme
        item.scheme.kind.exercise(calls)
    assert calls.failures >= 2
