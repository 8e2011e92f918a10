"""Turns the registers in a firmware's fault report into words."""

from mupq.elf import Image
from mupq.errors import MupqError, StackOverflow
from mupq.run.protocol import FirmwareFault

_CAUSES = {
    0: "a jump to memory that holds no code",
    1: "a forbidden access",
    8: "a jump to a bad address",
    9: "a bad address",
    10: "a store to a bad address, shortly before",
    16: "an undefined instruction",
    17: "a jump to an even address",
    19: "a floating-point instruction with the FPU off",
    24: "an unaligned access",
    25: "a division by zero",
}
_ADDRESS_VALID = 1 << 15


def explain(fault: FirmwareFault, image: Image) -> MupqError:
    place = f" in {image.locate(fault.pc)}" if fault.pc else ""
    if fault.sp < image.symbol("_stack_limit"):
        return StackOverflow(f"stack overflow{place}: the stack pointer reached 0x{fault.sp:08x}")
    causes = [cause for bit, cause in _CAUSES.items() if fault.cfsr >> bit & 1]
    address = f" (0x{fault.bfar:08x})" if fault.cfsr & _ADDRESS_VALID else ""
    return MupqError(f"hard fault{place}: {', '.join(causes) or 'cause not recorded'}{address}")
