"""What can go wrong inside a simulated chip."""

from mupq.errors import MupqError
from mupq.sim.shared import Fault


class SimFault(MupqError):
    """The simulated program did something that it must not. The message says what and where."""

    def __init__(self, message: str, kind: Fault, pc: int, address: int = 0) -> None:
        super().__init__(message)
        self.kind = kind
        self.pc = pc
        self.address = address
