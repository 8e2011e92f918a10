"""The L4 and CW308 chips: their HALs at work, and the clock limits that their models enforce."""

import pytest

from mupq.model.targets import PLATFORMS
from mupq.sim import Machine
from mupq.sim.faults import SimFault
from tests.sim import bare
from tests.sim.test_hal import RIG

RCC, F4_RCC, ACR, PWR = 0x40021000, 0x40023800, 0x40022000, 0x40007000
HSE, BYPASS, PLL = 1 << 16, 1 << 18, 1 << 24


def l4_pll(n, m=1, r=2, q=0):
    setting = 2 | (m - 1) << 4 | n << 8 | 1 << 24 | (r // 2 - 1) << 25
    setting |= (1 << 20 | (q // 2 - 1) << 21) if q else 0
    return [(RCC, 0x161), (RCC + 12, setting), (RCC, PLL | 0x161)]


def l4_run(latency, n, r=2):
    return [*l4_pll(n, r=r), (ACR, latency), (RCC + 8, 3)]


def f3_run(latency, factor, apb1=4):
    setting = 1 << 16 | (factor - 2) << 18 | apb1 << 8
    on = [(RCC, BYPASS | 1), (RCC + 4, setting), (RCC, PLL | HSE | BYPASS | 1)]
    return [*on, (ACR, latency), (RCC + 4, setting | 2)]


RANGE_2 = [(RCC + 0x58, 1 << 28), (PWR, 2 << 9)]
BOOST = [(RCC + 0x58, 1 << 28), (PWR + 0x80, 0)]
RNG_FROM_PLL = [(RCC + 0x88, 2 << 26)]
F415_USART = [(F4_RCC + 0x44, 16), (0x40011008, 192), (0x4001100C, 0x2008), (0x40011004, 65)]
F303_USART = [(RCC + 0x18, 1 << 14), (0x4001380C, 192), (0x40013800, 9), (0x40013828, 65)]

CASES = [
    ("stm32l476", l4_run(4, 10), None),
    ("stm32l476", l4_run(3, 10), "needs 4 wait states"),
    ("stm32l4r5", l4_run(3, 10), None),
    ("stm32l476", l4_run(7, 11), "too fast"),
    ("stm32l476", BOOST, "no peripheral"),
    ("stm32l476", [(RCC + 0x98, 1)], "no peripheral"),
    ("stm32l476", l4_pll(10, q=4) + RNG_FROM_PLL, None),
    ("stm32l476", l4_pll(10, q=2) + RNG_FROM_PLL, "above 48 MHz"),
    ("stm32l476", l4_run(3, 13, r=8) + RANGE_2, None),
    ("stm32l476", l4_run(2, 13, r=8) + RANGE_2, "needs 3 wait states"),
    ("stm32l4r5", l4_run(2, 13, r=8) + RANGE_2, None),
    ("stm32l4r5", l4_run(1, 13, r=8) + RANGE_2, "needs 2 wait states"),
    ("stm32l4r5", l4_run(5, 15), "too fast"),
    ("stm32l4r5", BOOST + l4_run(5, 15), "by way of half"),
    ("stm32l4r5", l4_pll(40, m=4), None),
    ("stm32l4r5", l4_pll(40, m=5), "outside 4 to 16 MHz"),
    ("stm32l4r5", l4_pll(7), "8 or more"),
    ("stm32l4r5", l4_pll(22), "outside 64 to 344 MHz"),
    ("stm32f303", f3_run(2, 9), None),
    ("stm32f303", f3_run(1, 9), "needs 2 wait states"),
    ("stm32f303", f3_run(2, 10), "outside 16 to 72 MHz"),
    ("stm32f303", f3_run(2, 9, apb1=0), "above 36 MHz"),
    ("stm32f303", [(RCC, HSE | 1)], "without HSEBYP"),
    ("stm32f303", [(RCC, HSE | BYPASS | 1), (RCC, 1)], "while HSE runs"),
    ("stm32f303", [(0x50060800, 4)], "no (memory|peripheral)"),
    ("stm32f303", [(0x2000A000, 0)], "no memory"),
    ("stm32f303", F303_USART, "TX pin"),
    ("stm32f415", [(F4_RCC, HSE | 1)], "without HSEBYP"),
    ("stm32f415", F415_USART, "PA9"),
    ("stm32f415", F415_USART[1:], "USART1 while its clock is off"),
]


@pytest.mark.parametrize(("chip", "writes", "words"), CASES)
def test_limits(chip, writes, words):
    with Machine(chip, bare.assemble("function store; str r1, [r0]; bx lr")) as machine:
        if words is None:
            assert all(machine.call("store", *write).cycles for write in writes)
            return
        with pytest.raises(SimFault, match=words):
            for write in writes:
                machine.call("store", *write)


@pytest.mark.parametrize(
    "name", ["nucleo-l4r5zi", "nucleo-l476rg", "cw308t-stm32f3", "cw308t-stm32f415"]
)
def test_set_up_works_from_any_earlier_state(program_image, name):
    image = program_image(["tests/sim/hal_rig.c"], RIG, platform=name)
    with Machine(PLATFORMS[name].chip, image) as machine:
        text, out = machine.alloc(b"hi\0"), machine.alloc(8)
        for fast in (True, True, False, True):
            assert machine.call("randombytes", out, 8).signed == 0
            machine.call("rig_setup", fast)
            machine.call("hal_send_str", text)
            machine.uart_write(b"\xa5")
            assert (machine.uart_read(), machine.call("hal_receive_byte").value) == (b"hi\n", 0xA5)
            assert machine.baud == pytest.approx(38400, rel=0.002)
