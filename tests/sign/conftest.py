import pytest

from mupq.model.kinds import KINDS


@pytest.fixture
def signer(tree):
    """signer(*changes, name="ref"): the skeleton of a signature, as the drop-in sig/ref."""

    def add(*changes, name="ref", scheme="sig"):
        start = KINDS["sign"].folder / "skeleton"
        return tree.add(name, *changes, scheme=scheme, kind="sign", start=start)

    return add
