"""The two ways in which a proof ends without one."""

from mupq.prove.forms import Value


class NotProved(Exception):
    """`address` is that of the instruction to blame, or 0."""

    def __init__(self, message: str, address: int = 0) -> None:
        super().__init__(message)
        self.address = address


class Refuted(NotProved):
    """The code breaks its contract."""


class Undecided(NotProved):
    """The code may be right, but the prover cannot show it."""


class Depends(Undecided):
    """Too little is known of `value` to go on. Nothing has changed, so it may be tried again."""

    def __init__(self, message: str, value: Value) -> None:
        super().__init__(message)
        self.value = value


class Forks(Depends):
    """The value is 0 or 1, and decides whether an instruction runs."""
