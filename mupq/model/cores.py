"""The processors, as data. The build, the simulator and the generators all read this table."""

from dataclasses import dataclass

FEATURES = ("thumb", "thumb2", "dsp", "fpu", "v8m")
"""What code may need. `thumb2` is ARMv7-M, which brings unaligned access too.
`v8m` is ARMv8-M Mainline, and FPv5 if there is an FPU."""
VARIABLE_TIME = ("divide", "multiply")
"""The classes of instruction whose time depends on their operands on some core. `multiply` is
those with a 64-bit result."""
TRAITS = ("late-results", "slow-flash", "least-flash")
"""What code may be tuned for. A pipeline has late results if that of a load or a shifted operation
cannot be used at once. The others come from a build's settings: see `Target.traits`."""
FLOAT_ABIS = ("hard", "softfp", "soft")


@dataclass(frozen=True)
class Core:
    name: str
    """A label, and the end of its -mcpu. Code is chosen by `features`, never by this."""
    features: frozenset[str]
    fpu: str = ""
    """Its -mfpu."""
    variable_time: frozenset[str] = frozenset()
    pipeline: str = ""
    """Its timing rules: the function time_<pipeline> in mupq/sim/core/cores/."""
    exception_cycles: tuple[int, int] = (0, 0)
    """To enter a handler; to leave it, beside the branch that asks for that."""
    cpuid: int = 0
    priority_bits: int = 0
    rough: str = ""
    """Why its model's cycles may be more than 3% from silicon, if they may."""
    traits: frozenset[str] = frozenset()

    @property
    def model_cycles(self) -> str:
        """What to call the simulator's counts."""
        return f"rough model cycles ({self.rough})" if self.rough else "model cycles"

    @property
    def float_abi(self) -> str:
        """The one that it gets unless asked otherwise."""
        return "hard" if self.fpu else "soft"

    @property
    def flags(self) -> tuple[str, ...]:
        return self.flags_for(self.float_abi)

    def flags_for(self, float_abi: str) -> tuple[str, ...]:
        if not self.features:
            return ()
        unit = () if float_abi == "soft" else (f"-mfpu={self.fpu}",)
        return (f"-mcpu=cortex-{self.name}", "-mthumb", f"-mfloat-abi={float_abi}", *unit)


CORES = {
    core.name: core
    for core in (
        Core(
            "m4",
            frozenset({"thumb", "thumb2", "dsp", "fpu"}),
            fpu="fpv4-sp-d16",
            variable_time=frozenset({"divide"}),
            pipeline="m4",
            exception_cycles=(12, 7),
            cpuid=0x410FC241,
            priority_bits=4,
        ),
        Core(
            "m0",
            frozenset({"thumb"}),
            pipeline="m0",
            exception_cycles=(16, 13),
            cpuid=0x410CC200,
            priority_bits=2,
        ),
        Core(
            "m0plus",
            frozenset({"thumb"}),
            pipeline="m0plus",
            exception_cycles=(15, 11),
            cpuid=0x410CC601,
            priority_bits=2,
        ),
        Core(
            "m3",
            frozenset({"thumb", "thumb2"}),
            variable_time=frozenset({"divide", "multiply"}),
            pipeline="m3",
            exception_cycles=(12, 7),
            cpuid=0x412FC231,
            priority_bits=4,
        ),
        Core(
            "m33",
            frozenset({"thumb", "thumb2", "dsp", "fpu", "v8m"}),
            fpu="fpv5-sp-d16",
            variable_time=frozenset({"divide"}),
            pipeline="m33",
            exception_cycles=(12, 7),
            cpuid=0x411FD210,
            priority_bits=4,
            traits=frozenset({"late-results"}),
            rough="checked against AES alone",
        ),
    )
}
