"""A whole machine as shapes: put aside, taken up again, or joined with another."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import compress, pairwise
from operator import is_, is_not, ne
from typing import NamedTuple, TypeAlias

from mupq.prove.core import Core, Repetition, unknown_flags
from mupq.prove.forms import Atom, Kind, Term, Value, junk
from mupq.prove.memory import PAGE, Cell, Region
from mupq.prove.narrowing import Facts
from mupq.prove.shapes import NOWHERE, Origins, Shape, anything, hull, shape_of
from mupq.prove.words import Word, loose

Page: TypeAlias = tuple[Cell | None, ...]
Place: TypeAlias = int | tuple[int, int]
"""A register, or a page and an offset in it."""
BLANK: Page = (None,) * PAGE
NO_FACTS = Facts()
_FLAGS = "NZCV"
NO_FLAGS: tuple[int | None, ...] = (None,) * len(_FLAGS)


class Site(NamedTuple):
    """A point in the program. Only states with equal sites are joined."""

    pc: int
    itstate: int
    floor: int
    calls: tuple[tuple[int, int], ...]
    unfinished: Repetition | None
    decided: int | None
    is_split: bool


class State(NamedTuple):
    site: Site
    registers: tuple[Shape | None, ...]
    flags: tuple[int | None, ...]
    pages: tuple[Page, ...]
    turns_left: int

    def known_at(self, place: Place) -> Hashable:
        found: Value | Shape | None
        if isinstance(place, int):
            found = self.registers[place]
        else:
            cell = self.pages[place[0]][place[1]] if place[0] < len(self.pages) else None
            found = cell and cell[0]
        return found if isinstance(found, Shape) and found.is_known else None


def _unlike(these: Sequence[object], those: Sequence[object]) -> Iterator[int]:
    return compress(range(len(these)), map(is_not, these, those))


def _extent(page: Sequence[Cell | None], at: int) -> tuple[int, int]:
    """The run of bytes from one number that has this byte."""
    start, end, cell = at, at + 1, page[at]
    if cell:
        x, first = cell[0], at - cell[1]
        while (
            start > first
            and start
            and (c := page[start - 1])
            and c[0] is x
            and c[1] == start - 1 - first
        ):
            start -= 1
        while end < PAGE and (c := page[end]) and c[0] is x and c[1] == end - first:
            end += 1
    return start, end


def _whole(page: Sequence[Cell | None], at: int) -> Shape | None:
    """The shape that starts here, if all its bytes follow."""
    shape = (cell := page[at]) and cell[0]
    is_whole = isinstance(shape, Shape) and all(map(is_, page[at : at + shape.size], shape.cells))
    return shape if is_whole and isinstance(shape, Shape) and at + shape.size <= len(page) else None


def _is_constant(cell: Cell | None) -> bool:
    return bool(cell and isinstance(cell[0], Shape) and cell[0].is_known and not cell[0].anchor)


def _is_cut(old: Cell | None, new: Cell | None) -> bool:
    """Whether a number must be cut here to match the other side. A constant fits any cut."""
    return not (new and (new[1] or (_is_constant(new) and not _is_constant(old))))


def _is_under(x: Word, facts: Facts) -> bool:
    return isinstance(x, Term) and not facts.atoms.keys().isdisjoint(x.parts)


class Keeper:
    """Takes the states of one core, and puts them back."""

    def __init__(self, core: Core) -> None:
        self._core, self._first = core, Atom(Kind.JUNK, (), "", 0, 1, False).serial
        self._numbers: dict[tuple[Region, int], int] = {}
        self._homes: list[tuple[Region, range]] = []
        self._scratch = Region("", 0, PAGE, 1, True)
        self._flags = unknown_flags()
        self._joined: dict[tuple[Page, Page], Page] = {}
        """Joins that would be the same at any site."""
        # What the core was last given. Each `put` replaces all values, so unknowns can serve again.
        self._pages: tuple[Page, ...] = ()
        self._shapes: tuple[Shape | None, ...] = (None,) * len(core.r)
        self._values: list[Word] = [junk(f"register {n}") for n in range(len(core.r))]
        self._junk = self._values.copy()
        for region in core.memory.regions:
            region.touched.update(at // PAGE for at in region.cells)

    def shape(self, x: Word, size: int, facts: Facts = NO_FACTS) -> Shape | None:
        return shape_of(loose(x), size, self._first, facts)

    def shape_at(self, region: Region | None, at: int, size: int) -> Shape | None:
        whole = region and _whole(tuple(map(region.cells.get, range(at, at + size))), 0)
        if whole and whole.size == size:
            return whole
        return self.shape(self._core.memory.load(region, at, size), size)

    def _part(
        self, page: Sequence[Cell | None], start: int, end: int, facts: Facts = NO_FACTS
    ) -> Shape | None:
        """The shape of these bytes as one number."""
        cells, size = page[start:end], end - start
        if not (first := cells[0]) or not all(cells):
            return None
        if not isinstance(x := first[0], Shape):
            if not first[1] and _extent(page, start)[1] >= end:
                return shape_of(x, size, self._first, facts)
        elif x.size == size and _whole(cells, 0):
            return x
        self._scratch.cells = dict(enumerate(cells))
        return self.shape(self._scratch.load(0, size), size, facts)

    def _number(self, region: Region, page: int) -> int:
        if (region, page) not in self._numbers:
            self._numbers[region, page] = len(self._homes)
            self._homes.append((region, range(page * PAGE, (page + 1) * PAGE)))
        return self._numbers[region, page]

    def _touched(self) -> list[int]:
        return [self._number(r, page) for r in self._core.memory.regions for page in r.touched]

    def _padded(self, pages: tuple[Page, ...]) -> list[Page]:
        return [*pages, *[BLANK] * (len(self._homes) - len(pages))]

    def _page(self, number: int, old: Page, facts: Facts) -> Page:
        region, offsets = self._homes[number]
        live, page, done = tuple(map(region.cells.get, offsets)), list(old), 0
        for at in _unlike(live, old):
            # A number of which some bytes were overwritten is cut down to the others.
            if at >= done:
                start, done = _extent(old, at)
                start = _extent(live, start)[0]
                while start < done:
                    end = _extent(live, start)[1]
                    done = max(done, _extent(old, end - 1)[1])
                    shape = self._part(live, start, end, facts if region.writable else NO_FACTS)
                    page[start:end] = shape.cells if shape else BLANK[start:end]
                    start = end
        return old if all(map(is_, page, old)) else tuple(page)

    def take(self, facts: Facts = NO_FACTS) -> State:
        """The core stays as it is. Flags are kept only with facts: no call needs them."""
        core, touched = self._core, self._touched()
        pages, registers, flags = self._padded(self._pages), list(self._shapes), NO_FLAGS
        for number in touched:
            pages[number] = self._page(number, pages[number], facts)
        changed = list(_unlike(core.r, self._values))
        if facts is not NO_FACTS:
            changed += [n for n, x in enumerate(core.r) if _is_under(x, facts)]
            ends = [facts.of(core.flags[name]()) for name in _FLAGS]
            flags = tuple(lo if lo == hi else None for lo, hi in ends)
        for n in changed:
            registers[n] = self.shape(core.r[n], 4, facts)
        site = Site(core.pc, core.itstate, core.floor, core.calls, core.unfinished, None, False)
        return State(site, tuple(registers), flags, tuple(pages), core.turns_left)

    def put(self, state: State) -> None:
        core, touched = self._core, self._touched()
        pages = self._padded(state.pages)
        for number in {*touched, *_unlike(pages, self._padded(self._pages))}:
            region, offsets = self._homes[number]
            region.replace(offsets, pages[number])
        for region in core.memory.regions:
            region.touched.clear()
        for n in _unlike(state.registers, self._shapes):
            self._values[n] = shape.value() if (shape := state.registers[n]) else self._junk[n]
        self._pages, self._shapes, core.r = state.pages, state.registers, self._values.copy()
        core.flags, core.window = self._flags.copy(), None
        for name, flag in zip(_FLAGS, state.flags, strict=True):
            if flag is not None:
                core.flags[name] = partial(int, flag)
        core.pc, core.itstate, core.floor, core.calls, core.unfinished = state.site[:5]
        core.decided, core.turns_left, core.watches_q = state.site.decided, state.turns_left, False

    def _covering(self, region: Region, offsets: range) -> list[int]:
        pages = range(offsets.start // PAGE, -(-offsets.stop // PAGE))
        return [self._number(region, page) for page in pages]

    def cells(self, state: State, region: Region, offsets: range) -> Page:
        found: list[Cell | None] = []
        for number in self._covering(region, offsets):
            found += state.pages[number] if number < len(state.pages) else BLANK
        return tuple(found[offsets.start % PAGE :][: len(offsets)])

    def with_cells(
        self, state: State, new: Sequence[tuple[Region, range, Page]]
    ) -> tuple[Page, ...]:
        pages = self._padded(state.pages)
        for region, offsets, cells in new:
            for number in self._covering(region, offsets):
                old, first = pages[number], self._homes[number][1].start - offsets.start
                page = old[: max(-first, 0)] + cells[max(first, 0) : first + PAGE]
                if (page := page + old[len(page) :]) != old:
                    pages[number] = page
        return tuple(pages)

    def join(
        self, old: State, new: State, origin: Callable[[Place, Shape], Origins], widen: bool
    ) -> tuple[State, bool]:
        """A state that covers both, and whether a wide range grew. Two known words that differ
        become any word, with the `origin` of their place. With `widen`, so does such a range."""

        grown: list[Place] = []
        lost: list[Place] = []

        def both(a: Shape | None, b: Shape | None, place: Place) -> Shape | None:
            if a is b or a is None:
                return a
            joined = hull(a, b)
            if joined is a:
                return a
            known = [shape for shape in (a, b) if shape and shape.is_known]
            if a.size == 4 and known and (len(known) == 2 or not joined or joined.is_any):
                lost.append(place)
                if origins := origin(place, known[0]):
                    return anything(4, a.origins | (b.origins if b else NOWHERE) | origins)
            if joined and not joined.is_any and sum(most for _, most in joined.digits) > 256:
                grown.append(place)
                return anything(a.size, a.origins) if widen else joined
            return joined

        registers, pages, others = list(old.registers), list(old.pages), self._padded(new.pages)
        for n in _unlike(old.registers, new.registers):
            registers[n] = both(old.registers[n], new.registers[n], n)
        for n in _unlike(old.pages, others):
            pair, earlier = (pages[n], others[n]), len(grown) + len(lost)
            if not (page := self._joined.get(pair)):
                page = self._join_pages(*pair, n, both)
                if len(grown) + len(lost) == earlier:
                    self._joined[pair] = page
            pages[n] = pages[n] if page == pages[n] else page
        flags = tuple(a if a == b else None for a, b in zip(old.flags, new.flags, strict=True))
        turns_left = max(old.turns_left, new.turns_left)
        return State(old.site, tuple(registers), flags, tuple(pages), turns_left), bool(grown)

    def _join_pages(
        self,
        old: Page,
        new: Page,
        number: int,
        both: Callable[[Shape | None, Shape | None, Place], Shape | None],
    ) -> Page:
        page, done = list(old), 0
        for at in compress(range(PAGE), map(ne, old, new)):
            if at < done or not old[at]:
                continue
            ours, theirs = _whole(old, at), _whole(new, at)
            if ours and theirs and ours.size == theirs.size and hull(ours, theirs) is ours:
                done = at + ours.size
            else:
                start, done = _extent(old, at)
                cuts = [n for n in range(start + 1, done) if _is_cut(old[n], new[n])]
                if _is_constant(old[at]) and not _is_constant(new[at]):
                    start, done = min(start, _extent(new, at)[0]), max(done, _extent(new, at)[1])
                for first, end in pairwise([start, *cuts, done]):
                    ours, theirs = (self._part(side, first, end) for side in (page, new))
                    shape = both(ours, theirs, (number, first))
                    page[first:end] = shape.cells if shape else BLANK[first:end]
        return tuple(page)
