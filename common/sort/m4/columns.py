"""Small comparator networks, run from memory through the eight low registers."""

from collections.abc import Callable, Iterable, Iterator

from mupq.gen.ir import Address, load, op, store
from mupq.gen.registers import anneal
from mupq.gen.spill import REGISTERS, Space

Comparator = tuple[int, int]
TRIALS = 40


def stage(size: int, p: int) -> Iterator[Comparator]:
    """One stage of the merge exchange. Stage 1 merges the even positions with the odd."""
    yield from ((i, i + p) for i in range(size - p) if not i & p)
    for q in (8, 4, 2):
        if q > p:
            yield from ((i + p, i + q) for i in range(size - q) if not i & p)


def schedule(
    network: Iterable[Comparator], size: int, address: Callable[[int], tuple[str, int]]
) -> list[str]:
    homes = [Address(*address(i), stable=True) for i in range(size)]
    words = [load(home) for home in homes]
    for i, j in network:
        words[i], words[j], _ = op("order", words[i], words[j], writes=3, tied=2).results
        words[i].home, words[j].home = homes[i], homes[j]
    space = Space(reserved=REGISTERS[8:], first_slot=None)
    return anneal(list(map(store, homes, words)), space, TRIALS).lines
