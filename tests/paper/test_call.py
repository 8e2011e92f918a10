"""`pqcortex call`: one function of the user's own file."""

import json

import pytest

SOURCE = """
    .syntax unified
    .thumb
    .include "step.i"
    .global add_words, look_up, fifth, clobber, product
    .thumb_func
add_words:                  // (out, a, b, n)
    push {r4, r5}
1:  ldr r4, [r1], #4
    ldr r5, [r2], #4
    step
    str r4, [r0], #4
    subs r3, #1
    bne 1b
    pop {r4, r5}
    bx lr
    .thumb_func
look_up:
    ldrb r0, [r0, r1]
    bx lr
    .thumb_func
fifth:
    ldr r0, [sp]
    cbz r0, 1f
    nop
1:  bx lr
    .thumb_func
clobber:
    movs r4, #0
    bx lr
    .thumb_func
product:
    umull r0, r1, r0, r1
    bx lr
"""
ADD = ("add_words", "zeros:8", "hex:0100000002000000", "hex:1000000020000000", 2)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("my kernels") / "kernel.S"
    path.write_text(SOURCE)
    return path


@pytest.fixture
def call(pqcortex, file):
    file.with_name("step.i").write_text(".macro step\nadd r4, r5\n.endm\n")
    return lambda *arguments: pqcortex("call", file, *arguments)


def test_cycles_stack_listing_and_result(call, file, tmp_path):
    done = call(*ADD, "--show", "--out", tmp_path / "a.json")
    # push 3, two turns of 7, a taken branch to an unaligned load 2, pop 3, return 2
    assert done.out.startswith("add_words: 24 model cycles, 8 bytes of stack"), done
    assert "argument 1: 1100000022000000\n" in done.out
    assert "argument 2" not in done.out
    assert "+1 first load of a run" in done.out
    (result,) = json.loads((tmp_path / "a.json").read_text())["results"]
    assert (result["implementation"], result["kernels"]) == ("kernel", {"add_words": 24})
    file.with_name("step.i").write_text(".macro step\neor r4, r4\n.endm\n")
    assert "argument 1" not in call(*ADD, "--show").out


def test_a_buffer_passed_again(call):
    assert "argument 1: 06000000" in call("add_words", "hex:03000000", "@1", "@1", 1, "--show").out


def test_at_full_speed_both_cold_and_warm(call):
    assert "(24 with warm caches)" in call(*ADD, "--mhz", 168, "--brief").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["add_words", "zeros:8", "secret:random:8", "random:8", 2], None),
        (["add_words", "zeros:8", "random:8", "random:8", "secret:2"], "branch on a secret"),
        (["look_up", "secret:random:16", 3], None),
        (["look_up", "random:16", "secret:3"], "secret address in look_up (kernel.S:"),
        (["fifth", 0, 0, 0, 0, "secret:1"], "branch on a secret"),
        (["product", "secret:5", -3], None),
        (["product", "secret:5", -3, "-p", "cortex-m3"], "long multiply of a secret"),
    ],
)
def test_constant_time(call, arguments, words):
    done = call(*arguments, "--brief")
    done.assert_exit(bool(words), in_out=words or "Constant time on the path")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([*ADD[:-1], 3], 1, "past the end of argument 2"),
        (["clobber"], 1, "did not preserve r4"),
        (["add_word"], 2, "no global function is named add_word"),
        ([], 2, "then a function"),
        (["fifth", "five"], 2, "'five' is no argument"),
        (["fifth", "0x100000000"], 2, "does not fit in 32 bits"),
        (["fifth", "zeros:1e400"], 2, "is no argument"),
        (["fifth", 1, "@1"], 2, "must name an earlier buffer"),
        (["fifth", "file:/no/such/file"], 1, "No such file"),
        (["fifth", "zeros:200000"], 1, "no room"),
    ],
)
def test_mistakes(call, arguments, status, words):
    call(*arguments).assert_exit(status, words)
