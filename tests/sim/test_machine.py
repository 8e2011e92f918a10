"""The Python side: images, direct calls, hooks, guards and the build of the core."""

import sys

import pytest

from mupq.elf import Image
from mupq.errors import MupqError, UsageError
from mupq.paths import ROOT
from mupq.sim import Fault, Machine, SimFault, native
from tests.sim import bare
from tests.support.programs import execute


def test_arguments_beyond_four_go_on_an_aligned_stack():
    machine = bare.function(
        "ldrd r1, r2, [sp]; ldr r3, [sp, #8]; add r0, r1; add r0, r2; subs r0, r3; "
        "mov r1, sp; and r1, #7; add r0, r1"
    )
    assert machine.call("f", 1, 0, 0, 0, 20, 300, 4000).signed == 321 - 4000


@pytest.mark.parametrize(
    ("body", "size"),
    [
        ("nop", 0),
        ("push {r4-r11, lr}; pop {r4-r11, lr}", 36),
        ("vpush {s16-s31}; sub sp, #1000; add sp, #1000; vpop {s16-s31}", 1064),
        ("push {r4, lr}; bl 1f; pop {r4, pc}; 1: str r0, [sp, #-4]!; add sp, #4", 12),
    ],
)
def test_stack_is_exact_for_frames_of_known_size(body, size):
    assert bare.function(body).call("f").stack == size


def test_a_hook_replaces_and_a_watch_only_looks():
    machine = bare.machine(
        "function f; push {r4, lr}; bl g; bl g; pop {r4, pc}; function g; adds r0, #1; bx lr"
    )
    plain, seen = machine.call("f", 5), []
    machine.watch("g", lambda _, r0, *rest: seen.append(r0))
    assert (machine.call("f", 5), seen) == (plain, [5, 6])
    machine.hook("g", lambda _, r0, *rest: r0 * 10)
    assert machine.call("f", 5).value == 500
    machine.hook("g", None)
    assert machine.call("f", 5) == plain


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize(
    ("access", "at", "words"),
    [
        ("ldrb r1, [r0]", 33, r"read 1 byte past the end of sk \(33 bytes\) in f"),
        ("strb r1, [r0]", -1, "write 1 byte before the start of sk"),
        ("ldr r1, [r0]", 30, "read 1 byte past the end of sk"),
        ("strh r1, [r0]", 37, "write 5 bytes past the end of sk"),
    ],
)
def test_guards_are_exact_and_name_the_buffer(offset, access, at, words):
    machine = bare.function(access)
    buffers = {name: machine.alloc(33, offset) for name in ("pk", "sk", "ct")}
    for name, address in buffers.items():
        machine.guard(address, 33, name)
    for inside in (0, 29):
        machine.call("f", buffers["sk"] + inside)
    with pytest.raises(SimFault, match=words) as caught:
        machine.call("f", buffers["sk"] + at)
    assert caught.value.kind is Fault.GUARD
    machine.unguard()
    machine.call("f", buffers["sk"] + at)


def test_the_stack_may_not_grow_into_buffers():
    machine = bare.function("sub sp, sp, #0x4000; add sp, sp, #0x4000")
    machine.alloc(0x4000)
    with pytest.raises(SimFault, match="stack overflow"):
        machine.call("f")
    with pytest.raises(MupqError, match="no room"):
        machine.alloc(0x4000)
    machine.free_all()
    assert machine.call("f").stack == 0x4000


def test_code_that_changes_is_decoded_again():
    machine = bare.function("nop")
    for address in (bare.RAM, machine.image.symbol("f")):
        for value in (1, 2):
            machine.write(address, bytes([value, 0x20, 0x70, 0x47]))  # movs r0, #value; bx lr
            assert machine.call(address).value == value


def test_misuse_is_an_error(tmp_path):
    image = bare.assemble("function poly_ntt; bx lr")
    with pytest.raises(UsageError, match="did you mean stm32f407"):
        Machine("stm32f470", image)
    with Machine("stm32f407", image) as machine:
        with pytest.raises(MupqError, match="did you mean poly_ntt"):
            machine.call("poly_nt")
        with pytest.raises(MupqError, match="no 8 bytes of memory"):
            machine.read(0x2001FFFC, 8)
    with pytest.raises(MupqError, match="closed"):
        machine.run(1)
    with pytest.raises(MupqError, match="does not fit the mps2-an386"):
        Machine("mps2-an386", image)
    with pytest.raises(MupqError, match="cannot read"):
        Image(tmp_path / "missing.elf")


def test_a_damaged_image_is_an_error(program_image, tmp_path):
    whole, path = program_image().read_bytes(), tmp_path / "cut.elf"
    for length in (0, 3, 40, 200, len(whole) // 2, len(whole) - 50):
        path.write_bytes(whole[:length])
        with pytest.raises(MupqError, match="not a whole ELF file"):
            Image(path)


def test_a_missing_host_compiler_is_named(tmp_path):
    code = "from mupq.sim import native; native.library()"
    environment = {"HOST_CC": "no-such-cc", "PQCORTEX_BUILD_DIR": str(tmp_path)}
    done = execute(sys.executable, "-c", code, status=1, env=environment, cwd=ROOT)
    assert "MupqError: the simulator needs a C compiler" in done.stderr


def test_the_core_compiles_without_warnings(tmp_path):
    native.compile_core(["cc", "-Werror"], tmp_path / "core.so")
    assert (tmp_path / "core.so").exists()
