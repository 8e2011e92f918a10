"""What every implementation in a manifest must pass. `-k ml-kem-768` picks some."""

import pytest

from mupq.build import Order
from mupq.checks import functional, manners, vectors
from mupq.model.kind import Effort
from mupq.model.targets import HOST, Target
from tests.support.checks import OURS, simulated

KAT = vectors.kat_app(1)


def first_app(item):
    """One that only verifies has no known answers, and checks its own verdicts."""
    return KAT if item.scheme.kind.answer_fields else vectors.VECTORS


def check_first_answer(session, item):
    if first_app(item) == KAT:
        vectors.check_digest(session, item, 1)
    else:
        assert len(session.run(item, vectors.VECTORS).lines) == 9
    assert session.workshop.warnings(session.order(item, first_app(item))) == ""


def each(items):
    return pytest.mark.parametrize("item", items, ids=str)


@pytest.fixture
def session_for(catalog, workshop):
    return lambda item, **options: simulated(catalog, workshop, Target(item.home, **options))


@each(OURS)
def test_first_known_answer_and_altered_edges(session_for, item):
    session = session_for(item)
    trial = functional.SessionTrial(session, item, Effort.QUICK)
    session.workshop.build([session.order(item, first_app(item)), *trial.orders()])
    check_first_answer(session, item)
    assert trial.negative_tests() == []


@each([item for item in OURS if not item.is_reference])
def test_keeps_to_its_buffers_at_any_alignment(session_for, item):
    assert manners.check(session_for(item), item) == []


@pytest.mark.first_sets
@each([item for item in OURS if item.is_reference])
def test_reference_under_sanitizers(session_for, item):
    session = session_for(item)
    order = Order(Target(HOST, sanitize=True), item, first_app(item))
    transcript = session.host.run(session.workshop.get(order))
    if first_app(item) == KAT:
        vectors.require_digest(item, vectors.entries_of(item.scheme.kind, transcript))
    assert session.workshop.warnings(order) == ""


@pytest.mark.full
@each(OURS)
def test_all_known_answers(session_for, item):
    assert list(vectors.job(session_for(item), item, vectors.ALL_ENTRIES).work()) == []


@pytest.mark.full
@each(OURS)
def test_every_ciphertext_byte(session_for, item):
    assert list(functional.job(session_for(item), item, Effort.EVERY_BYTE).work()) == []


@pytest.mark.full
@pytest.mark.parametrize(
    "options", [{"opt": "size"}, {"opt": "debug"}, {"lto": True}, {"unroll": True}], ids=str
)
@each(OURS)
def test_other_builds(session_for, item, options):
    check_first_answer(session_for(item, **options), item)
