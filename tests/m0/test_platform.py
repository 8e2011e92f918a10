"""What the commands do on a chip with 8 KB of RAM and no generator."""

import pytest

from mupq.build import BuildError, Order, Program
from mupq.model.manifest import Parts
from mupq.model.targets import COUNTER_STREAM, PLATFORMS, Target

F051 = ("-p", "stm32f0discovery")
M0 = ("newhope-usenix/m0", *F051)


@pytest.mark.parametrize("command", ["test", "testvectors", "kernels"])
def test_images_run(pqcortex, command):
    done = pqcortex(command, *M0)
    assert done.status == 0 and "left out" not in done.err, done


def test_measuring_images_run_and_each_side_has_room(pqcortex):
    (result,) = pqcortex("bench", "--json", *M0).results
    assert all(0 < share < 1 for share in result["hashing"].values())
    messages = {"keypair": 1824 + 1792, "encaps": 1824 + 2048 + 32, "decaps": 2048 + 1792 + 32}
    assert all(2048 < result["stack"][step] < 8192 - messages[step] for step in messages)


def test_the_others_are_left_out_with_the_reason(pqcortex):
    done = pqcortex("testvectors", "newhope-usenix", *F051)
    assert done.status == 0 and done.out == "newhope-usenix - m0 SUCCESSFUL\n"
    assert "ref is left out: it does not fit in RAM: stack overflow" in done.err
    assert "m4fspeed is left out: it needs dsp, fpu" in done.err


def test_a_selection_of_which_nothing_fits_is_no_success(pqcortex):
    done = pqcortex("test", "newhope1024cca/ref", *F051).assert_exit(1, "left out: it does not fit")
    assert "FAILED" not in done.out


@pytest.mark.parametrize(
    ("source", "error"), [(None, "undefined reference to `randombytes'"), (COUNTER_STREAM, "fixed")]
)
def test_a_program_cannot_get_fixed_bytes_by_accident(workshop, tmp_path, source, error):
    main = tmp_path / "main.c"
    main.write_text('#include "randombytes.h"\nint main(void) { return randombytes(0, 0); }\n')
    program = Program("product", Parts((main,)), has_main=True, random=source)
    with pytest.raises(BuildError, match=error):
        workshop.get(Order(Target(PLATFORMS["stm32f0discovery"]), program))


@pytest.mark.parametrize("mode", [0, 1], ids=["48 MHz", "24 MHz"])
def test_both_clocks_give_the_baud_rate(program, mode):
    machine = program(platform="stm32f0discovery")
    for clock in (1 - mode, mode):  # from whatever an earlier image left
        machine.call("hal_setup", clock)
    machine.call("hal_send_byte", 65)
    assert (machine.uart_read(), machine.baud) == (b"A", 38400)
