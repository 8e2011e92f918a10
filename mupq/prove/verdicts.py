"""The two ways in which a proof ends without one."""


class NotProved(Exception):
    """`address` is that of the instruction to blame, or 0."""

    def __init__(self, message: str, address: int = 0) -> None:
        super().__init__(message)
        self.address = address


class Refuted(NotProved):
    """The code breaks its contract."""


class Undecided(NotProved):
    """The code may be right, but the prover cannot show it."""
