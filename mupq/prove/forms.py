"""Unknown integers. A `Term` is a sum of multiples of atoms, and an `Atom` an input or a result
that is not linear. Each has an interval that holds for all inputs. Nothing here wraps."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from itertools import count
from operator import attrgetter
from typing import Any, TypeAlias


class Kind(Enum):
    INPUT = auto()
    """Any number of its interval. `detail` names it."""
    JUNK = auto()
    """The same, but no result may depend on it: an address, or what a register happened to hold."""
    SAME = auto()
    """Its argument, whose interval is narrower than those of its parts would suggest."""
    FLOOR = auto()
    """Its argument divided by `detail`, rounded down."""
    MOD = auto()
    PRODUCT = auto()
    IS_ZERO = auto()
    AND = auto()
    OR = auto()
    XOR = auto()
    CHI = auto()
    """a ^ (~b & c)."""
    GATHER = auto()
    """Bit i is bit `detail[i]` of its argument."""
    DIFFERS = auto()
    """Some word that is 0 exactly if its arguments are equal in pairs."""


class Atom:
    __slots__ = (
        "args",
        "detail",
        "hi",
        "kind",
        "lo",
        "raw",
        "roundings",
        "serial",
        "term",
        "wrapped",
    )

    def __init__(
        self, kind: Kind, args: Sequence["Value"], detail: Any, lo: int, hi: int, raw: bool
    ) -> None:
        self.kind, self.args, self.detail, self.lo, self.hi = kind, args, detail, lo, hi
        self.raw = raw
        """Whether it is a string of bits more than a number. This only steers simplification."""
        self.serial = next(_serials)
        self.term = Term({self: 1}, 0, lo, hi, raw)
        self.roundings: dict[int, Any] | None = None
        """What rounding.py found, for each modulus."""
        self.wrapped: tuple[Term, int] | None = None
        """The value, and the width that it did not fit, if that is how this came about."""


class Term:
    """Contracts compute with these as with `int`: + - * // % << >> & | ^."""

    __slots__ = ("_key", "const", "hi", "lo", "origin", "parts", "raw")

    def __init__(self, parts: dict[Atom, int], const: int, lo: int, hi: int, raw: bool) -> None:
        self.parts, self.const, self.lo, self.hi, self.raw = parts, const, lo, hi, raw
        self.origin = _now[0]
        self._key: Hashable = None

    def __add__(self, other: "Value") -> "Value":
        return self._plus(other, 1)

    __radd__ = __add__

    def __sub__(self, other: "Value") -> "Value":
        return self._plus(other, -1)

    def __rsub__(self, other: int) -> "Value":
        return -self + other

    def _plus(self, other: "Value", sign: int) -> "Value":
        if isinstance(other, int):
            n = sign * other
            return (
                Term(self.parts, self.const + n, self.lo + n, self.hi + n, self.raw) if n else self
            )
        parts, const = self.parts.copy(), self.const + sign * other.const
        for atom, factor in other.parts.items():
            parts[atom] = parts.get(atom, 0) + sign * factor
        lo, hi = (other.lo, other.hi) if sign > 0 else (-other.hi, -other.lo)
        if len(parts) == len(self.parts) + len(other.parts):
            return Term(parts, const, self.lo + lo, self.hi + hi, self.raw or other.raw)
        total = linear(parts, const)
        if isinstance(total, Term):
            total.lo, total.hi = max(total.lo, self.lo + lo), min(total.hi, self.hi + hi)
        return total

    def __neg__(self) -> "Value":
        return self * -1

    def __mul__(self, other: "Value") -> "Value":
        if isinstance(other, Term):
            return OPERATORS["*"](self, other)
        if other in (0, 1):
            return self if other else 0
        lo, hi = (self.lo, self.hi) if other > 0 else (self.hi, self.lo)
        parts = {atom: factor * other for atom, factor in self.parts.items()}
        return Term(parts, self.const * other, lo * other, hi * other, self.raw)

    __rmul__ = __mul__

    def __lshift__(self, bits: int) -> "Value":
        return self * (1 << bits)

    def __rshift__(self, bits: int) -> "Value":
        return OPERATORS["//"](self, 1 << bits)

    def __floordiv__(self, divisor: int) -> "Value":
        return OPERATORS["//"](self, divisor)

    def __mod__(self, modulus: int) -> "Value":
        return OPERATORS["%"](self, modulus)

    def __and__(self, other: "Value") -> "Value":
        return OPERATORS["&"](self, other)

    def __or__(self, other: "Value") -> "Value":
        return OPERATORS["|"](self, other)

    def __xor__(self, other: "Value") -> "Value":
        return OPERATORS["^"](self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __bool__(self) -> bool:
        raise TypeError("an unknown is neither true nor false; use is_zero, less or select")

    def __eq__(self, other: object) -> bool:
        raise TypeError("unknowns cannot be compared with ==; use is_zero")


Value: TypeAlias = int | Term

OPERATORS: dict[str, Callable[..., Value]] = {}
"""Those that make atoms. terms.py fills this in."""
_serials = count(1)
_atoms: dict[Hashable, Atom] = {}
_now = [0]


def running(address: int) -> None:
    """New terms keep this address as their `origin`."""
    _now[0] = address


def forget() -> None:
    """Free the atoms of a finished proof."""
    _atoms.clear()


def key(x: Value) -> Hashable:
    """Equal for values that are written alike."""
    if isinstance(x, int):
        return x
    if x._key is None:
        x._key = (x.const, frozenset(x.parts.items()))
    return x._key


def span(x: Value) -> tuple[int, int]:
    return (x, x) if isinstance(x, int) else (x.lo, x.hi)


def is_raw(x: Value) -> bool:
    return isinstance(x, Term) and x.raw


def lone(x: Value) -> Atom | None:
    """The atom that x is, if it is no more than one."""
    if isinstance(x, Term) and not x.const and len(x.parts) == 1:
        ((atom, factor),) = x.parts.items()
        return atom if factor == 1 else None
    return None


def linear(parts: dict[Atom, int], const: int) -> Value:
    kept, lo, hi, raw = {}, const, const, False
    for atom, factor in parts.items():
        if factor:
            kept[atom] = factor
            lo += factor * (atom.lo if factor > 0 else atom.hi)
            hi += factor * (atom.hi if factor > 0 else atom.lo)
            raw = raw or atom.raw
    return Term(kept, const, lo, hi, raw) if kept else const


def make(
    kind: Kind, args: Sequence[Value], detail: Hashable, lo: int, hi: int, raw: bool = False
) -> Value:
    """The one atom with this definition."""
    if lo == hi:
        return lo
    name = (kind.value, detail, *map(key, args)) if args else (kind.value, detail, lo, hi, raw)
    atom = _atoms.get(name)
    if atom is None:
        atom = _atoms[name] = Atom(kind, args, detail, lo, hi, raw)
    return atom.term


def unknown(name: Hashable, lo: int, hi: int, raw: bool = False) -> Value:
    return make(Kind.INPUT, (), name, lo, hi, raw)


def junk(name: str, lo: int = 0, hi: int = 0xFFFFFFFF) -> Term:
    """A new one at each call."""
    return Atom(Kind.JUNK, (), name, lo, hi, False).term


def cone(values: Iterable[Value], enter: Callable[[Atom], bool] | None = None) -> list[Atom]:
    """All atoms that the values are made of, each after its own arguments."""
    waiting = [atom for x in values if isinstance(x, Term) for atom in x.parts]
    seen: set[Atom] = set()
    while waiting:
        atom = waiting.pop()
        if atom not in seen and (enter is None or enter(atom)):
            seen.add(atom)
            for x in atom.args:
                if isinstance(x, Term):
                    waiting += x.parts
    return sorted(seen, key=attrgetter("serial"))
