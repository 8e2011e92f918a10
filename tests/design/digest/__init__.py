"""The least that a kind can be."""

from pathlib import Path
from typing import NamedTuple

from mupq.model.kind import Kind, Operation, Output


class Sizes(NamedTuple):
    out: int


class Digest(Kind):
    folder = Path(__file__).resolve().parent
    title, heading = "digest", "Digest Schemes"
    operations = (Operation("digest", "Digest", "crypto_digest", "scheme_digest"),)
    sizes, size_titles = Sizes, {"out": "digest"}
    securities = {"collision": ""}
    vector_fields = ("out",)
    patience = 1.0

    def exercise(self, calls):
        calls.call(self.operations[0], Output("out", calls.sizes.out))


KIND = Digest()
