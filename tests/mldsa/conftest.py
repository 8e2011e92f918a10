from functools import cache

import pytest

from tests.mldsa.scheme import Scheme


@pytest.fixture(scope="session")
def dsa(library):
    """dsa("ml-dsa-44", "ref"): a Scheme, which every test shares."""
    return cache(lambda name, implementation: Scheme(library(f"{name}/{implementation}"), name))
