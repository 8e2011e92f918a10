"""Where to try an implementation that a platform has too little memory for."""

import re

from mupq.build.workshop import TooLarge
from mupq.errors import MupqError, StackOverflow
from mupq.model.schemes import Implementation
from mupq.model.targets import PLATFORMS, Platform
from mupq.paths import ROOT
from mupq.sim.faults import SimFault
from mupq.sim.shared import Fault


def lacks_ram(error: BaseException | None) -> bool:
    if isinstance(error, SimFault):
        return error.kind is Fault.STACK
    return isinstance(error, StackOverflow) or (
        isinstance(error, TooLarge) and error.region == "ram"
    )


def kibibytes(platform: Platform, region: str) -> int:
    """The most that the platform's linker script gives a region."""
    script = (ROOT / "ldscripts" / f"{platform.name}.ld").read_text()
    lengths = "".join(re.findall(rf"^\s*{region} .*LENGTH(.*)", script, re.M))
    sizes = re.findall(r"(\d+)([KM])", lengths)
    return max((int(number) << 10 * (unit == "M") for number, unit in sizes), default=0)


def advice(item: Implementation, here: Platform, error: MupqError) -> str:
    """The end of the message for `error`: the platforms with more of what ran out, if any did."""
    if lacks_ram(error) or lacks_ram(error.__cause__):
        region, memory = "ram", "RAM"
    elif isinstance(error, TooLarge):
        region, memory = "rom", "flash"
    else:
        return ""
    room = kibibytes(here, region)
    others = sorted((kibibytes(p, region), p.name) for p in PLATFORMS.values() if not item.lacks(p))
    larger = [f"-p {name} ({size:,} KiB)" for size, name in others if size > room]
    if not larger:
        return ""
    return f"; {here.name} has {room:,} KiB of {memory}, so try {' or '.join(larger)}"
