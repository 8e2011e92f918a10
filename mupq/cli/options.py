"""The options that commands share, and what they stand for."""

import os
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from pathlib import Path

from mupq import console
from mupq.build import Order
from mupq.errors import Fatal, MupqError, UsageError, suggest
from mupq.measure.permutation import with_measured_permutation
from mupq.model.apps import self_test
from mupq.model.catalog import Catalog
from mupq.model.cores import FLOAT_ABIS
from mupq.model.schemes import Implementation
from mupq.model.targets import DEFAULT_PLATFORM, OPTIMISATIONS, PLATFORMS, Target, platform_named
from mupq.run import rtt
from mupq.run.base import DEFAULT_CYCLE_LIMIT, Runner
from mupq.run.board import BoardRunner
from mupq.run.chipwhisperer import PORT, ChipWhispererRunner
from mupq.run.flashers import PACKAGES, Flasher
from mupq.run.process import DEFAULT_SILENCE, HostRunner, QemuRunner
from mupq.run.session import Session
from mupq.run.simulator import SimulatorRunner


def positive(text: str) -> int:
    """A whole number, which may be written as 5e9."""
    if not re.fullmatch(r"[0-9]+(e[0-9]{1,2})?", text) or not 0 < float(text) < 2**62:
        raise ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(float(text))


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"'{text}' is not I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])


def add_sources(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--schemes-from",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="add the folders under DIR/crypto_kem and DIR/crypto_sign",
    )


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="SELECTION",
        help="a family, a set, set/implementation or a glob (default: all)",
    )
    parser.add_argument("--exclude", action="store_true", help="take all but the selection")
    parser.add_argument("--tuned", action="store_true", help="leave out reference code")
    parser.add_argument(
        "--slow", action="store_true", help="make keys and sign even where that takes minutes"
    )
    parser.add_argument("--shard", metavar="I/N", type=_shard, help="take part I of N")
    add_sources(parser)


def add_target(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("build")
    group.add_argument("-p", "--platform", default=DEFAULT_PLATFORM.name, help=", ".join(PLATFORMS))
    group.add_argument("-o", "--opt", choices=OPTIMISATIONS, default="speed", help="-O3, -Os, -O0")
    group.add_argument("-l", "--lto", action="store_true", help="link-time optimisation")
    group.add_argument("--unroll", action="store_true", help="as UNROLL=1: more code, fewer cycles")
    group.add_argument("--compiler", choices=("gcc", "clang"), default="gcc")
    group.add_argument(
        "--float-abi",
        choices=FLOAT_ABIS,
        help="default: the platform's; soft is for parts with no FPU",
    )
    group.add_argument("--mhz", type=positive, help="168: the STM32F407 at full speed")
    group.add_argument("--ram-code", action="store_true", help="run the hottest code from RAM")
    group.add_argument("--no-aio", action="store_true", help=SUPPRESS)


def add_cycle_limit(group: _ActionsContainer) -> None:
    group.add_argument(
        "--max-cycles",
        metavar="N",
        type=positive,
        default=DEFAULT_CYCLE_LIMIT,
        help="on the simulator, give up after this many cycles of silence (default 1e10)",
    )


def add_runner(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("run")
    group.add_argument(
        "--run-on", choices=("sim", "qemu", "board"), help="default: sim, or board with -u"
    )
    group.add_argument(
        "-u",
        "--uart",
        metavar="PORT",
        help="flash a board, and read it on PORT; rtt needs no serial adapter",
    )
    group.add_argument("--flasher", choices=PACKAGES, help="default: the first that is installed")
    group.add_argument(
        "--probe", metavar="SERIAL", help="the serial number of an ST-LINK or a ChipWhisperer"
    )
    group.add_argument(
        "-i", "--iterations", type=positive, default=1, help="rounds of speed and hashing"
    )
    add_cycle_limit(group)
    group.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=positive,
        help="elsewhere, give up after this many seconds of silence",
    )


def _seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,8}", text):
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0 to 99999999")
    return int(text)


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=_seed, help="of the simulator's random bytes (default 0)")


def add_all(parser: ArgumentParser) -> None:
    add_selection(parser)
    add_target(parser)
    add_runner(parser)


def catalog(arguments: Namespace) -> Catalog:
    return Catalog.load(arguments.schemes_from)


def selection(arguments: Namespace, known: Catalog) -> list[Implementation]:
    chosen = known.select(arguments.words, arguments.exclude)
    if arguments.slow:
        chosen = [item.whole for item in chosen]
    if arguments.tuned:
        chosen = [item for item in chosen if not item.is_reference]
        if not chosen:
            raise UsageError("--tuned leaves nothing to run")
    if arguments.shard:
        index, count = arguments.shard
        if count > len(chosen):
            raise UsageError(f"--shard: {len(chosen)} implementation(s) cannot make {count} parts")
        return chosen[index - 1 :: count]
    return chosen


def target(arguments: Namespace) -> Target:
    """From the options and, as with make, UNROLL, HAL, KECCAK and CROSS_PREFIX."""
    if arguments.no_aio:
        console.note("note: --no-aio has no effect; each file is always compiled apart")
    unroll = os.environ.get("UNROLL") or "0"
    if unroll not in ("0", "1"):
        raise UsageError(f"UNROLL must be 0 or 1, not '{unroll}'")
    keccak = _keccak_file()
    chosen = Target(
        platform_named(arguments.platform),
        arguments.opt,
        arguments.lto,
        arguments.unroll or unroll == "1",
        arguments.compiler,
        os.environ.get("CROSS_PREFIX") or Target.cross_prefix,
        opencm3_dir=_library("HAL", "opencm3", "OPENCM3_DIR"),
        xkcp_dir=None if keccak else _library("KECCAK", "xkcp", "XKCP_DIR"),
        keccak_file=keccak,
        float_abi=arguments.float_abi,
        mhz=arguments.mhz,
        ram_code=arguments.ram_code,
        rtt=getattr(arguments, "uart", None) == rtt.PORT,
        cflags=tuple(getattr(arguments, "cflags", ())),
    )
    return with_measured_permutation(chosen)


def _keccak_file() -> Path | None:
    choice = os.environ.get("KECCAK", "")
    if not re.search("[./]", choice):
        return None
    file = Path(choice).expanduser().absolute()
    if file.suffix not in (".S", ".c") or not file.is_file():
        raise UsageError(f"KECCAK must be xkcp, own, or a .S or .c file; '{choice}' is none")
    return file


def _library(switch: str, name: str, variable: str) -> Path | None:
    choice = os.environ.get(switch) or "own"
    if choice == "own":
        return None
    if choice != name:
        hint = suggest(choice, [name, "own"])
        raise UsageError(f"{switch} must be {name} or own, not '{choice}'{hint}")
    if not os.environ.get(variable):
        raise UsageError(f"{switch}={name} needs {variable}, the folder of your built copy")
    return Path(os.environ[variable]).expanduser().resolve()


def wants_board(arguments: Namespace, built_for: Target) -> bool:
    if arguments.uart and arguments.run_on not in (None, "board"):
        raise UsageError(f"-u reads a board, so it does not go with --run-on {arguments.run_on}")
    wanted = bool(arguments.uart or arguments.run_on == "board")
    if wanted and not built_for.platform.flashing:
        raise UsageError(f"{built_for.platform.name} is only emulated, and has no board")
    if wanted and built_for.platform.flashing and built_for.platform.flashing.chipwhisperer:
        if arguments.flasher or arguments.uart not in (None, PORT):
            raise UsageError(
                f"a ChipWhisperer both flashes and reads {built_for.platform.name}: "
                f"give -u {PORT} or --run-on board, and no --flasher"
            )
    elif arguments.uart == PORT:
        raise UsageError(f"-u {PORT} is for a CW308: name its target with -p")
    return wanted


def cycle_limit(arguments: Namespace) -> int:
    """--slow raises the default."""
    raised = vars(arguments).get("slow") and arguments.max_cycles == DEFAULT_CYCLE_LIMIT
    return 10 * DEFAULT_CYCLE_LIMIT if raised else int(arguments.max_cycles)


def emulator(arguments: Namespace, built_for: Target) -> Runner:
    platform = built_for.platform
    if platform.qemu_machine and (arguments.run_on == "qemu" or not platform.chip):
        silence = arguments.timeout or DEFAULT_SILENCE
        return QemuRunner(platform.qemu_machine, silence, platform.qemu_options)
    if arguments.run_on == "qemu":
        known = ", ".join(name for name, other in PLATFORMS.items() if other.qemu_machine)
        raise UsageError(f"QEMU has no machine for {platform.name}; it runs {known}")
    if not platform.chip:
        raise UsageError(f"the simulator has no model of {platform.name}: use -u PORT")
    seed = getattr(arguments, "seed", 0) or 0
    return SimulatorRunner(platform.chip, cycle_limit(arguments), seed)


def runner(arguments: Namespace, built_for: Target) -> Runner:
    if not wants_board(arguments, built_for):
        if arguments.flasher or arguments.probe:
            raise UsageError("--flasher and --probe are for a board: add -u PORT")
        return emulator(arguments, built_for)
    assert built_for.platform.flashing
    if built_for.platform.flashing.chipwhisperer:
        return ChipWhispererRunner(built_for.platform.flashing, arguments.probe, arguments.timeout)
    if not arguments.uart:
        raise UsageError("--run-on board needs the board's serial port, such as -u /dev/ttyUSB0")
    if built_for.rtt:
        if arguments.flasher == "st-flash":
            raise UsageError(f"-u {rtt.PORT} needs OpenOCD, so it does not go with st-flash")
        openocd = Flasher.find("openocd", built_for.platform.flashing, arguments.probe)
        return rtt.RttRunner(openocd, arguments.timeout)
    flasher = Flasher.find(arguments.flasher, built_for.platform.flashing, arguments.probe)
    return BoardRunner(arguments.uart, flasher, arguments.timeout)


def _check_keccak(session: Session) -> None:
    """A scheme agrees with itself whatever it hashes with, so `bench` alone would not notice."""
    try:
        session.runner.run(session.workshop.get(Order(session.target, self_test("keccaktest"))))
    except Fatal:
        raise
    except MupqError as error:
        raise MupqError(
            f"KECCAK={session.target.keccak_file} fails its self-test. It must define "
            f"KeccakF1600_StatePermute on bit-interleaved lanes, as pqm4's does: {error}"
        ) from error


def open_session(
    arguments: Namespace, known: Catalog | None = None
) -> tuple[Session, list[Implementation]]:
    """For a command configured with add_all: its session, and what it can run."""
    known, built_for = known or catalog(arguments), target(arguments)
    chosen = selection(arguments, known)
    host = HostRunner(arguments.timeout or DEFAULT_SILENCE)
    session = Session(known, built_for, runner(arguments, built_for), host)
    if getattr(arguments, "seed", None) is not None and session.runner.seed is None:
        raise UsageError("--seed needs the built-in simulator, whose random bytes can be chosen")
    console.start_log()
    if built_for.keccak_file:
        _check_keccak(session)
    return session, session.runnable(chosen)


def simulator_session(arguments: Namespace) -> tuple[Session, str]:
    """For a command that looks inside the simulator: its session, and the chip's name."""
    known, built_for = catalog(arguments), target(arguments)
    chip = built_for.platform.chip
    if not chip:
        simulated = ", ".join(name for name, platform in PLATFORMS.items() if platform.chip)
        raise UsageError(f"this needs the built-in simulator, which runs {simulated}")
    return Session(known, built_for, SimulatorRunner(chip, cycle_limit(arguments))), chip
