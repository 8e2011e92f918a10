"""gen_specimen.py N LAYERS HEIGHT FORS_HEIGHT FORS_TREES SHAKE: print a valid signature.

It costs a few thousand hashes, where signing costs millions. Any bytes in the lower layers lead to
some root, so only one leaf of the top tree needs a real key; R is drawn until the digest picks that
leaf. The key can sign nothing else. The chains have the mean number of steps.
"""

import hashlib
import random
import sys
from dataclasses import dataclass

from mupq.gen.specimen import CANDIDATES, MESSAGE, Specimen, Typical

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS = range(5)


@dataclass(frozen=True)
class Parameters:
    n: int
    layers: int
    height: int
    fors_height: int
    fors_trees: int
    shake: int

    def long_hash(self, data: bytes) -> bytes:
        return hashlib.new("sha256" if self.n == 16 else "sha512", data).digest()

    def split_digest(self, r: bytes, pk: bytes, message: bytes) -> list[int]:
        """The leaves of FORS as one number, the tree, and the leaf."""
        bits = (self.fors_trees * self.fors_height, (self.layers - 1) * self.height, self.height)
        if self.shake:
            digest = hashlib.shake_256(r + pk + message).digest(64)
        else:
            start = r + pk[: self.n] + self.long_hash(r + pk + message)
            digest = b"".join(self.long_hash(start + bytes([0, 0, 0, i])) for i in range(2))
        fields: list[int] = []
        for count in bits:
            size = (count + 7) // 8
            field, digest = int.from_bytes(digest[:size], "big"), digest[size:]
            fields.append(field % 2**count if fields else field >> -count % 8)
        return fields


def positions(node: bytes) -> list[int]:
    digits = [int(digit, 16) for digit in node.hex()]
    checksum = 15 * len(digits) - sum(digits)
    return [*digits, checksum >> 8, checksum >> 4 & 15, checksum & 15]


@dataclass(frozen=True)
class Place:
    """One leaf of one tree, and the hashes there."""

    p: Parameters
    seed: bytes
    layer: int
    tree: int
    leaf: int

    def hash(self, kind: int, b: int, c: int, nodes: bytes) -> bytes:
        n, fields = self.p.n, (self.layer, self.tree, kind, 0 if kind == TREE else self.leaf, b, c)
        sizes = (4, 12, 4, 4, 4, 4) if self.p.shake else (1, 8, 1, 4, 4, 4)
        rest = b"".join(x.to_bytes(size, "big") for x, size in zip(fields, sizes, strict=True))
        rest += nodes
        if self.p.shake:
            return hashlib.shake_256(self.seed + rest).digest(n)
        if n in (16, len(nodes)):
            return hashlib.sha256(self.seed.ljust(64, b"\0") + rest).digest()[:n]
        return hashlib.sha512(self.seed.ljust(128, b"\0") + rest).digest()[:n]

    def chain(self, i: int, x: bytes, start: int, end: int) -> bytes:
        for step in range(start, end):
            x = self.hash(WOTS_HASH, i, step, x)
        return x

    def one_time_key(self, values: list[bytes], starts: list[int]) -> bytes:
        ends = (self.chain(i, x, starts[i], 15) for i, x in enumerate(values))
        return self.hash(WOTS_PK, 0, 0, b"".join(ends))

    def climb(self, kind: int, x: bytes, index: int, path: list[bytes], height: int = 0) -> bytes:
        for z, other in enumerate(path, height):
            x = self.hash(kind, z + 1, index >> z + 1, other + x if index >> z & 1 else x + other)
        return x


class Maker:
    def __init__(self, p: Parameters, seed: int) -> None:
        self.p, self.random, self.typical = p, random.Random(seed), Typical()
        self.written: list[bytes] = []

    def nodes(self, count: int) -> list[bytes]:
        return [self.random.randbytes(self.p.n) for _ in range(count)]

    def write(self, count: int) -> list[bytes]:
        self.written += (nodes := self.nodes(count))
        return nodes

    def finish_tree(self, roots: dict[bytes, bytes]) -> bytes:
        """Write the last node of a path, given the root to which each candidate leads."""
        last = self.typical.pick(roots, lambda node: sum(positions(roots[node])))
        self.written.append(last)
        return roots[last]

    def fors(self, at: Place, leaves: int) -> bytes:
        height, roots = self.p.fors_height, b""
        for i in range(self.p.fors_trees):
            index = i << height | (leaves >> height * (self.p.fors_trees - 1 - i)) % 2**height
            value, *path = self.write(1 + height)
            below = at.climb(FORS_TREE, at.hash(FORS_TREE, 0, index, value), index, path[:-1])
            roots += at.climb(FORS_TREE, below, index, path[-1:], height - 1)
        self.written.pop()
        joined = {}
        for last in self.nodes(CANDIDATES):
            root = at.climb(FORS_TREE, below, index, [last], height - 1)
            joined[last] = at.hash(FORS_ROOTS, 0, 0, roots[: -self.p.n] + root)
        return self.finish_tree(joined)

    def xmss(self, at: Place, signed: bytes) -> bytes:
        starts, top = positions(signed), self.p.height - 1
        leaf = at.one_time_key(self.write(len(starts)), starts)
        below = at.climb(TREE, leaf, at.leaf, self.write(top))
        lasts = self.nodes(CANDIDATES)
        return self.finish_tree({x: at.climb(TREE, below, at.leaf, [x], top) for x in lasts})

    def specimen(self, message: bytes, prefix: bytes = b"\0\0") -> Specimen:
        """`prefix` is what the mode puts before the message."""
        p, (seed,) = self.p, self.nodes(1)
        top = Place(p, seed, p.layers - 1, 0, self.random.randrange(2**p.height))
        secrets, path = self.nodes(2 * p.n + 3), self.nodes(p.height)
        pk = seed + top.climb(TREE, top.one_time_key(secrets, [0] * len(secrets)), top.leaf, path)

        tree = -1
        while tree >> p.height * (p.layers - 2) != top.leaf:
            self.written = self.nodes(1)
            leaves, tree, leaf = p.split_digest(self.written[0], pk, prefix + message)
        root = self.fors(Place(p, seed, 0, tree, leaf), leaves)
        for layer in range(p.layers - 1):
            root = self.xmss(Place(p, seed, layer, tree, leaf), root)
            tree, leaf = divmod(tree, 2**p.height)
        self.written += (top.chain(i, secrets[i], 0, end) for i, end in enumerate(positions(root)))
        return Specimen(pk, message, b"".join(self.written + path))


if __name__ == "__main__":
    Maker(Parameters(*map(int, sys.argv[1:])), 205).specimen(MESSAGE).print()
