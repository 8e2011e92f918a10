"""Which banks of RAM an image's data and stack lie in, since they do not all time alike."""

from pathlib import Path

from mupq.elf import Image
from mupq.sim import native


def banks_used(chip: str, file: Path) -> tuple[list[native.Bank], bool]:
    """The banks, and whether the image needed more than its usual one. An image gets several for
    its stack only after overflowing one."""
    image = Image(file)
    used = [range(address, address + len(data)) for address, data in image.variables()]
    used.append(range(image.symbol("_stack_limit"), image.symbol("_stack_top")))
    banks = [
        bank
        for bank in native.banks(chip)
        if any(part.start < bank.end and bank.start < part.stop for part in used)
    ]
    return banks, image.has("wide_ram")
