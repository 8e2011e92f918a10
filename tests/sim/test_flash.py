"""The STM32F407's flash with wait states, code in RAM, and what results say of them."""

import json

import pytest

from mupq.build import App, Order
from mupq.model.targets import PLATFORMS, Target
from mupq.sim import Machine, SimFault, Stop
from mupq.sim.profiler import profile_call
from tests.sim import bare

ACR, PREFETCH, CODE, DATA = 0x40023C00, 1 << 8, 1 << 9, 1 << 10
ALL = PREFETCH | CODE | DATA
SET = f"function set_acr; set r1, {ACR}; str r0, [r1]; bx lr"
WIDE, NARROW = "add.w r3, r3, #1", "adds r3, #1"


def warm(body, acr):
    machine = bare.machine(f"{SET}; .balign 16; function f; {body}; bx lr")
    machine.call("set_acr", acr)
    for _ in range(2):
        machine.call("f", bare.FLASH + 0x8000)
    return machine


def cycles(body, acr):
    return warm(body, acr).call("f", bare.FLASH + 0x8000).cycles


@pytest.mark.parametrize(
    ("instruction", "acr", "per_line"),
    [
        (WIDE, 0 | ALL, 4),
        (WIDE, 2 | ALL, 4),
        (WIDE, 5 | ALL, 6),
        (WIDE, 7 | ALL, 8),
        (WIDE, 5 | CODE, 9),
        (NARROW, 5 | ALL, 8),
    ],
)
def test_straight_code_past_the_cache(instruction, acr, per_line):
    line = f".rept {4 if instruction == WIDE else 8}; {instruction}; .endr"
    short, long = (cycles(f".rept {lines}; {line}; .endr", acr) for lines in (100, 200))
    assert long - short == 100 * per_line


@pytest.mark.parametrize(
    ("lines", "acr", "free"), [(60, ALL, True), (66, ALL, False), (60, PREFETCH | DATA, False)]
)
def test_the_code_cache_holds_64_lines(lines, acr, free):
    body = f".rept {4 * lines}; {WIDE}; .endr"
    assert (cycles(body, 5 | acr) == cycles(body, 0)) == free


@pytest.mark.parametrize(("lines", "acr", "misses"), [(8, ALL, 0), (9, ALL, 9), (2, CODE, 2)])
def test_the_data_cache_holds_8_lines(lines, acr, misses):
    body = "; ".join(f"ldr r3, [r0, #{16 * line}]; {NARROW}" for line in range(lines))
    assert cycles(body, 5 | acr) - cycles(body, 0) == 5 * misses


def test_a_profile_names_what_the_flash_costs():
    body = f"ldr r3, [r0]; .rept 400; {WIDE}; .endr"
    profile = profile_call(warm(body, 5 | PREFETCH), "f", bare.FLASH)
    causes = {}
    for site in profile.sites:
        for cause, count in site.stalls.items():
            causes[cause] = causes.get(cause, 0) + count * cause.startswith("flash")
    assert sum(map(bool, causes.values())) == 3
    assert sum(causes.values()) == profile.cycles - cycles(body, 0)


def test_remapping_needs_its_clock():
    with pytest.raises(SimFault, match="SYSCFG while its clock is off"):
        bare.function("poke 0x40013800, 3").call("f")


@pytest.mark.parametrize(
    ("name", "mhz", "wait_states"),
    [(name, *clock) for name, platform in PLATFORMS.items() for clock in platform.clocks],
)
def test_the_image_sets_the_wait_states_that_results_name(program_image, name, mhz, wait_states):
    image = program_image(platform=name, mhz=mhz)
    with Machine(PLATFORMS[name].chip, image) as machine:
        assert machine.run(10**7) is Stop.HALTED
        assert machine.wait_states == wait_states


def test_full_speed_and_code_in_ram(pqcortex, tmp_path):
    found = []
    for name, options in (("a", ()), ("b", ("--mhz", 168)), ("c", ("--mhz", 168, "--ram-code"))):
        passes = ("--nostack", "--nosize", "--nohashing", "--json", "--out", tmp_path / name)
        found += json.loads(pqcortex("bench", "ml-kem-512/m4fspeed", *passes, *options).out)[
            "results"
        ]
    facts = [(r["mhz"], r["wait_states"], r["banks"], r["spilled"]) for r in found]
    assert facts == [
        (24, 0, ["SRAM1"], False),
        (168, 5, ["SRAM1"], False),
        (168, 5, ["CCM"], False),
    ]
    ideal, flash, ram = (result["cycles"]["decaps"][0] for result in found)
    assert ideal < ram < flash
    assert "unlike settings" in pqcortex("compare", tmp_path / "a", tmp_path / "b").err
    assert "unlike settings" not in pqcortex("compare", tmp_path / "a", tmp_path / "a").err
    report = pqcortex("report", *(tmp_path / name for name in "abc")).out
    assert report.count("168 MHz, 5 wait states") == 2


def test_code_in_ram_is_checked_like_any_other(pqcortex, catalog, workshop):
    name = "ml-kem-512/m4fspeed"
    assert pqcortex("ct", name, "--ram-code").status == 0
    image = workshop.get(Order(Target(ram_code=True), catalog.one(name), App("ct")))
    with Machine("stm32f407", image) as machine:
        assert 0 < machine.image.symbol("sponge_permute") < 0x6000


def test_a_stack_that_spills_is_flagged(tree):
    frame = "volatile uint8_t big[116000]; for (int i = 0; i < 116000; i += 4) big[i] = 0;"
    tree.add("ref", ("    make_keys(pk, sk, seed);", f"{frame} make_keys(pk, sk, seed);"))
    done = tree("bench", "toy", "--nostack", "--nosize", "--nohashing")
    assert "spills out of the usual bank of RAM" in done.err
    assert "data in SRAM1, SRAM2 (SPILLED)" in done.out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--mhz", "100"], "stm32f4discovery is measured at 24 or 168 MHz"),
        (["--ram-code", "-p", "stm32f0discovery"], "one of these platforms: stm32f4discovery"),
    ],
)
def test_settings_that_a_platform_lacks(pqcortex, options, words):
    pqcortex("bench", "ml-kem-512", *options).assert_exit(2, words)
