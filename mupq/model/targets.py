"""The platforms that code is built for, and the settings of a build."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from mupq.errors import UsageError, suggest
from mupq.model.cores import CORES, Core
from mupq.paths import ROOT

M4, M0 = CORES["m4"], CORES["m0"]

CW308_MHZ = 7.3728
RAM_CODE = ROOT / "ldscripts/ram-code"
COUNTER_STREAM = "common/random/insecure_counter_stream.c"
FIXED_STREAM = "common/random/insecure_fixed_stream.c"
STM32_RNG = "common/random/stm32_rng.c"


@dataclass(frozen=True)
class Flashing:
    """How the flashers know a board, and how its serial line reaches the host."""

    chip_id: int
    openocd_script: str
    wiring: str
    openocd_steps: tuple[str, ...] = ()
    """Commands that amend the script."""
    chipwhisperer: bool = False
    """Whether a ChipWhisperer flashes and reads it, rather than an ST-LINK and a serial port."""


def _cw308(chip_id: int) -> Flashing:
    wiring = "the 20-pin cable, and the CW308's clock jumper J3 on HS2/OUT"
    return Flashing(chip_id, "", wiring, chipwhisperer=True)


@dataclass(frozen=True)
class Platform:
    """A machine. Its HAL is common/hal/boards/<name>.c and its layout ldscripts/<name>.ld."""

    name: str
    core: Core
    macros: tuple[str, ...] = ()
    random: str = FIXED_STREAM
    """The source file of the randombytes that test and measurement images use."""
    chip: str | None = None
    """The simulator's name for the chip."""
    qemu_machine: str | None = None
    flashing: Flashing | None = None
    opencm3_library: str | None = None
    wide_ram: bool = False
    """Whether the linker script holds back RAM that a large scheme can ask for."""
    small_ram: bool = False
    """Whether RAM is so scarce that the mains hold one party's buffers at a time if they can, and
    that a stack overflow means that the scheme does not fit."""
    qemu_options: tuple[str, ...] = ()
    clocks: tuple[tuple[float, int], ...] = ()
    """The MHz that it can be measured at, the usual first, each with its flash's wait states."""

    @property
    def has_rng(self) -> bool:
        return self.random not in (FIXED_STREAM, COUNTER_STREAM)


PLATFORMS = {
    platform.name: platform
    for platform in (
        Platform(
            "stm32f4discovery",
            M4,
            ("STM32F4", "STM32F407VG"),
            STM32_RNG,
            chip="stm32f407",
            flashing=Flashing(
                0x413, "board/stm32f4discovery.cfg", "PA2 to the adapter's RX, GND to GND"
            ),
            opencm3_library="opencm3_stm32f4",
            clocks=((24, 0), (168, 5)),
            wide_ram=True,
        ),
        Platform(
            "nucleo-l4r5zi",
            M4,
            ("STM32L4", "STM32L4R5ZI"),
            STM32_RNG,
            chip="stm32l4r5",
            flashing=Flashing(
                0x470,
                "board/st_nucleo_l4.cfg",
                "the ST-LINK's USB port alone",
                # The script resets by the SRST line, which pqm4 found unreliable on this board.
                openocd_steps=("reset_config none",),
            ),
            opencm3_library="opencm3_stm32l4",
            clocks=((20, 0),),
            wide_ram=True,
        ),
        Platform(
            "nucleo-l476rg",
            M4,
            ("STM32L4", "STM32L476RG"),
            STM32_RNG,
            chip="stm32l476",
            flashing=Flashing(0x415, "board/st_nucleo_l4.cfg", "the ST-LINK's USB port alone"),
            opencm3_library="opencm3_stm32l4",
            clocks=((16, 0),),
        ),
        Platform(
            "cw308t-stm32f3",
            M4,
            ("STM32F3", "STM32F303RCT7"),
            chip="stm32f303",
            flashing=_cw308(0x422),
            opencm3_library="opencm3_stm32f3",
            clocks=((CW308_MHZ, 0),),
            small_ram=True,
        ),
        Platform(
            "cw308t-stm32f415",
            M4,
            ("STM32F4", "STM32F415RGT6"),
            STM32_RNG,
            chip="stm32f415",
            flashing=_cw308(0x413),
            opencm3_library="opencm3_stm32f4",
            clocks=((CW308_MHZ, 0),),
            wide_ram=True,
        ),
        Platform(
            "stm32f0discovery",
            M0,
            ("STM32F0", "STM32F051R8"),
            COUNTER_STREAM,
            chip="stm32f051",
            flashing=Flashing(
                0x440, "board/stm32f0discovery.cfg", "PA2 to the adapter's RX, GND to GND"
            ),
            clocks=((24, 0),),
            small_ram=True,
        ),
        Platform("mps2-an386", M4, ("MPS2_AN386",), qemu_machine="mps2-an386"),
        Platform(
            "cortex-m0plus",
            CORES["m0plus"],
            chip="cortex-m0plus",
            qemu_machine="microbit",
            qemu_options=(
                *("-global", "nrf51-soc.flash-size=0x400000"),
                *("-global", "nrf51-soc.sram-size=0x400000"),
            ),
        ),
        Platform("cortex-m3", CORES["m3"], chip="cortex-m3", qemu_machine="mps2-an385"),
        Platform("cortex-m33", CORES["m33"], chip="cortex-m33", qemu_machine="mps2-an505"),
    )
}
DEFAULT_PLATFORM = PLATFORMS["stm32f4discovery"]
HOST = Platform("host", Core("host", frozenset()))

OPTIMISATIONS = {"speed": "-O3", "size": "-Os", "debug": "-O0"}


def platform_named(name: str) -> Platform:
    if name in PLATFORMS:
        return PLATFORMS[name]
    choices = ", ".join(PLATFORMS)
    raise UsageError(f"unknown platform '{name}'" + (suggest(name, PLATFORMS) or f": {choices}"))


@dataclass(frozen=True)
class Target:
    """Everything but the scheme that decides what a build makes."""

    platform: Platform = field(default=DEFAULT_PLATFORM)
    opt: str = "speed"
    lto: bool = False
    unroll: bool = False
    compiler: str = "gcc"
    """gcc or clang. Linking is always gcc's."""
    cross_prefix: str = "arm-none-eabi"
    sanitize: bool = False
    """AddressSanitizer and UBSan, on the host."""
    opencm3_dir: Path | None = None
    xkcp_dir: Path | None = None
    float_abi: str | None = None
    """None for the core's own. `soft` is for parts with no FPU, so no code may use one."""
    mhz: float | None = None
    """None for the platform's usual clock."""
    ram_code: bool = False
    """Whether the hottest code runs from RAM, by the scripts in ldscripts/ram-code."""
    rtt: bool = False
    """Whether output goes through the debug probe."""
    command: tuple[str, ...] = ()
    """A user's own compiler with its options, in place of ours and of `cpu_flags`."""
    nm: str = ""
    """The nm that goes with `command`."""
    keccak_file: Path | None = None
    """The user's own Keccak permutation."""
    permutation_stack: int = 0
    """The bytes of stack that it or XKCP's takes, once measured."""
    cflags: tuple[str, ...] = ()
    """The user's own options, after ours."""

    def __post_init__(self) -> None:
        name, speeds = self.platform.name, [mhz for mhz, _ in self.platform.clocks]
        if self.mhz and self.mhz not in speeds:
            offered = f"{' or '.join(map(str, speeds))} MHz" if speeds else "no set clock"
            raise UsageError(f"--mhz {self.mhz}: {name} is measured at {offered}")
        if [self.mhz] == speeds[:1]:
            object.__setattr__(self, "mhz", None)
        if self.ram_code and (self.opencm3_dir or not (RAM_CODE / f"{name}.ld").exists()):
            able = ", ".join(
                script.stem for script in RAM_CODE.glob("*.ld") if script.stem in PLATFORMS
            )
            raise UsageError(f"--ram-code needs our own HAL, and one of these platforms: {able}")
        if self.float_abi == self.platform.core.float_abi:  # one name for one build
            object.__setattr__(self, "float_abi", None)
        if self.float_abi and not self.platform.core.fpu:
            raise UsageError(f"{self.platform.name} has no FPU, so its only float ABI is soft")

    def __str__(self) -> str:
        return self.platform.name + (f" with --float-abi {self.float_abi}" * bool(self.float_abi))

    @property
    def clock(self) -> tuple[float, int] | None:
        """MHz and wait states, if the platform has a set clock."""
        return next((c for c in self.platform.clocks if self.mhz in (None, c[0])), None)

    @property
    def features(self) -> frozenset[str]:
        """What code may use here."""
        return self.platform.core.features - ({"fpu"} if self.float_abi == "soft" else set())

    @property
    def traits(self) -> frozenset[str]:
        """What code is best tuned for here."""
        waits = bool(self.clock and self.clock[1]) and not self.ram_code
        switches = {"slow-flash": waits, "least-flash": self.opt == "size"}
        return self.platform.core.traits | {word for word, on in switches.items() if on}

    @property
    def cpu_flags(self) -> tuple[str, ...]:
        core = self.platform.core
        return core.flags_for(self.float_abi or core.float_abi)

    @property
    def is_host(self) -> bool:
        return self.platform is HOST

    @property
    def settings(self) -> tuple[str, ...]:
        """The words that tell this build from others for the platform, as results show them."""
        switches = {
            f"{self.float_abi}-float": self.float_abi,
            f"{self.mhz}MHz": self.mhz,
            "ram-code": self.ram_code,
            "rtt": self.rtt,
            "lto": self.lto,
            "unroll": self.unroll,
            "sanitize": self.sanitize,
            "opencm3": self.opencm3_dir,
            "xkcp": self.xkcp_dir,
        }
        if file := self.keccak_file:  # by its content, since most have one name
            switches[f"keccak={hashlib.sha256(file.read_bytes()).hexdigest()[:6]}"] = True
        chosen = (word for word, on in switches.items() if on)
        return (OPTIMISATIONS[self.opt], *chosen, *self.cflags)


HOST_TARGET = Target(HOST)
