"""The stack of a Keccak permutation that a user brings, which is how far schemes must wipe."""

from dataclasses import replace

from mupq.build import Order, Program, Workshop
from mupq.errors import MupqError
from mupq.model.manifest import Parts
from mupq.model.targets import Target
from mupq.sim import Machine

LANES = 25
PERMUTE = "sponge_permute"
CYCLE_LIMIT = 10**8


def with_measured_permutation(target: Target) -> Target:
    """One call is enough, since a permutation takes the same path on any state."""
    if not (target.platform.chip and (target.xkcp_dir or target.keccak_file)):
        return target
    try:
        image = Workshop().get(Order(target, Program("permutation", Parts(), (PERMUTE,))))
        with Machine(target.platform.chip, image) as machine:
            call = machine.call(PERMUTE, machine.alloc(8 * LANES), LANES, limit=CYCLE_LIMIT)
    except MupqError:  # whatever then builds or runs it says why
        return target
    return replace(target, permutation_stack=call.stack)
