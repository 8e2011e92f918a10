import pytest


@pytest.fixture
def signer(tree):
    """signer(*changes, name="ref"): the skeleton of a signature, as the drop-in sig/ref."""

    def add(*changes, name="ref", scheme="sig"):
        return tree.add(name, *changes, scheme=scheme, kind="sign")

    return add
