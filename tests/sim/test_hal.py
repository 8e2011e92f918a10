"""The HAL's timer, serial line and random numbers, on the simulated boards."""

import struct

import pytest

from mupq.model.targets import PLATFORMS, STM32_RNG
from mupq.sim import Machine, RngFault

WRAP = 1 << 24
RIG = ("rig_setup", "rig_steps", "rig_sleep", "hal_send_str", "hal_receive_byte", "randombytes")
WITH_RNG = [name for name, platform in PLATFORMS.items() if platform.random == STM32_RNG]


@pytest.fixture
def board(program_image):
    def boot(platform="stm32f4discovery", fast=False, **options):
        image = program_image(["tests/sim/hal_rig.c"], RIG, platform=platform)
        machine = Machine(PLATFORMS[platform].chip, image, **options)
        machine.call("rig_setup", fast)
        return machine

    return boot


@pytest.mark.parametrize("masked", [False, True])
def test_the_timer_is_right_wherever_a_wrap_falls_among_its_reads(board, masked):
    machine = board()
    steps = machine.alloc(16)
    for wrap in range(1, 100):
        machine.call("rig_sleep", 0, steps)
        (now,) = struct.unpack("<Q", machine.read(steps, 8))
        # The core sleeps, so that this costs no time, until a little before the wrap.
        machine.write(0x20010000, b"\x30\xbf")  # wfi
        machine.jump(0x20010000)
        machine.run(wrap * WRAP - now - 500 - wrap)
        machine.call("rig_steps", wrap * WRAP + 500, masked, steps)
        least, greatest = struct.unpack("<2Q", machine.read(steps, 16))
        assert 0 < least < greatest < 200


def test_the_timer_counts_past_32_bits(board):
    machine = board()
    start, time = machine.cycles, machine.alloc(8)
    machine.call("rig_sleep", 300, time, limit=1 << 33)
    (now,) = struct.unpack("<Q", machine.read(time, 8))
    assert now > 1 << 32
    assert abs(now - (machine.cycles - start)) < 50


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("platform", WITH_RNG)
def test_the_serial_line_runs_at_38400_baud_both_ways(board, platform, fast):
    machine = board(platform, fast)
    machine.call("hal_send_str", machine.alloc(b"hello\0"))
    assert machine.uart_read() == b"hello\n"
    assert machine.baud == pytest.approx(38400, rel=0.005)
    machine.uart_write(b"\0\xff")
    assert [machine.call("hal_receive_byte").signed for _ in range(3)] == [0, 255, -1]


def test_random_bytes_follow_the_seed_and_the_generator_s_pace(board):
    outputs = []
    for seed in (0, 0, 1):
        machine = board(seed=seed)
        out = machine.alloc(4000)
        result = machine.call("randombytes", out, 4000)
        assert (result.value, result.cycles > 1000 * 20) == (0, True)
        outputs.append(machine.read(out, 4000))
    assert outputs[0] == outputs[1] != outputs[2]
    assert len(set(outputs[0])) == 256


@pytest.mark.parametrize("healthy_words", [0, 1, 5, 8])
@pytest.mark.parametrize("how", [RngFault.NEVER_READY, RngFault.SEED_ERROR, RngFault.REPEATS])
@pytest.mark.parametrize("platform", WITH_RNG)
def test_a_failing_generator_is_an_error_until_it_recovers(board, platform, how, healthy_words):
    machine = board(platform)
    out = machine.alloc(32)
    machine.break_rng(how, healthy_words)
    for _ in range(2):
        assert machine.call("randombytes", out, 32, limit=1_000_000).signed == -1
    machine.break_rng(RngFault.NONE)
    assert machine.call("randombytes", out, 32).signed == 0
    assert len(set(struct.unpack("<8I", machine.read(out, 32)))) == 8
