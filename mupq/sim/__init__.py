"""A cycle-counting Cortex-M simulator. docs/simulator.md describes the model and its limits."""

from mupq.sim.faults import SimFault
from mupq.sim.machine import CallResult, Machine
from mupq.sim.shared import Fault, RngFault, Stop

__all__ = ["CallResult", "Fault", "Machine", "RngFault", "SimFault", "Stop"]
