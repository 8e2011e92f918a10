"""Time one function of your own assembly or C: its cycles, its stack, and the stall of each
instruction. If an argument is marked secret, check it for constant time too."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mupq import console
from mupq.build import Order, Program
from mupq.checks import leaks, leaks_report
from mupq.cli import options
from mupq.errors import UsageError
from mupq.measure import profile, results
from mupq.measure.bench import function_result
from mupq.model.apps import FIRMWARE
from mupq.model.dropin import SOURCE_SUFFIXES
from mupq.model.manifest import Parts
from mupq.paths import obstacle
from mupq.run import function
from mupq.sim.profiler import profile_call


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="+",
        metavar="FILE... FUNCTION [ARGUMENT...]",
        help=f"an argument is {function.FORMS}. @N passes buffer N again",
    )
    parser.add_argument("-D", dest="defines", metavar="NAME=VALUE", action="append", default=[])
    parser.add_argument("--seed", type=int, default=0, help="of the random buffers")
    parser.add_argument("--brief", action="store_true", help="leave out the listing")
    parser.add_argument("--show", action="store_true", help="print the buffers that it changed")
    parser.add_argument("--out", metavar="FILE", type=Path, help="store the result, for `report`")
    options.add_target(parser)
    options.add_cycle_limit(parser)
    parser.set_defaults(schemes_from=[])


def run(arguments: Namespace) -> int:
    words = arguments.words
    count = next((n for n, w in enumerate(words) if not w.endswith(SOURCE_SUFFIXES)), len(words))
    if not 0 < count < len(words):
        raise UsageError("give one or more .S, .s or .c files, then a function, then its arguments")
    files, name = [Path(word).absolute() for word in words[:count]], words[count]
    parameters = function.parse(words[count + 1 :], arguments.seed)
    if arguments.out and (reason := obstacle(arguments.out, results.START, "a result file")):
        raise UsageError(reason)
    session, chip = options.simulator_session(arguments)
    target, limit = session.target, arguments.max_cycles
    defines = tuple(
        (n, value or "1") for n, _, value in (d.partition("=") for d in arguments.defines)
    )
    parts = Parts((*files, FIRMWARE / "idle.c"), defines=defines)
    program = Program("call", parts, (name,), has_main=True, is_test=True)
    image = session.workshop.get(Order(target, program))

    with function.prepared(chip, image, name, parameters) as (machine, passed):
        result = machine.call(name, *passed, limit=limit)
        buffers = [
            (number, each.value, word)
            for number, (each, word) in enumerate(zip(parameters, passed, strict=True), 1)
            if isinstance(each.value, bytes)
        ]
        after = {number: machine.read(word, len(data)) for number, data, word in buffers}
        summary = f"{result.cycles:,} {target.platform.core.model_cycles}"
        if machine.wait_states:
            for _, data, word in buffers:
                machine.write(word, data)
            summary += f" ({machine.call(name, *passed, limit=limit).cycles:,} with warm caches)"
    settings = " ".join((target.platform.name, *target.settings))
    print(
        f"{name}: {summary}, {result.stack:,} bytes of stack, r0 = {result.value:#x} ({settings})"
    )
    for number, data, _ in buffers if arguments.show else ():
        if after[number] != data:
            print(f"argument {number}: {after[number].hex()}")
    if not arguments.brief:
        with function.prepared(chip, image, name, parameters) as (machine, passed):
            recorded = profile_call(machine, name, *passed, limit=limit)
        if len(recorded.calls) > 1:
            console.show(profile.function_table(recorded))
        print(
            "\n".join(
                profile.listing(recorded, machine.image.function_name(recorded.calls[0].function))
            )
        )
    if arguments.out:
        results.save(arguments.out, [function_result(target, files[0], name, result.cycles)])
    if not any(each.secret for each in parameters):
        return 0
    with function.prepared(chip, image, name, parameters) as (machine, passed):
        findings = leaks.check_function(machine, name, parameters, passed, limit)
    print(
        "NOT constant time:" if findings else "Constant time on the path that these arguments take."
    )
    for finding in findings:
        print("\n".join(leaks_report.finding_lines(finding)))
    return int(bool(findings))
