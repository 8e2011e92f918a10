from functools import cache

import pytest

from tests.mldsa.scheme import Scheme


@pytest.fixture(scope="session")
def dsa(catalog, library):
    """dsa("ml-dsa-44", "ref"): a Scheme, which every test shares."""

    @cache
    def load(name, implementation):
        item = catalog.one(f"{name}/{implementation}")
        return Scheme(library(str(item), platform=item.home.name), name)

    return load
