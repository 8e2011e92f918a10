"""`pqcortex ct` finds leaks planted in a drop-in folder, and names their lines."""

import random
import shutil
from pathlib import Path

import pytest

from mupq.build import App, Order
from mupq.build.marks import has_marks
from mupq.model.kind import secret_key
from mupq.model.targets import Target

HEAD = """#include <stdint.h>
#include <string.h>
#include "crypto_declassify.h"
volatile uint32_t sink; const uint8_t table[256] = {1, 2, 3};
uint32_t plant(const uint8_t *secret, const uint8_t *ct) {
uint32_t x, y = *ct; memcpy(&x, secret, 4);
"""
LINE = HEAD.count("\n") + 1
PLANTS = {
    "none": "y ^= x;",
    "rare": 'if ((x & 0xFFFFFF) == 0x123456) __asm__ volatile(".rept 9; nop; .endr");',
    "table": "y = table[x & 255];",
    "slash": "y = ((x & 0xFFF) * 2 + 1664) / 3329;",
    "long": "y = (uint64_t)x * x / (y + 3);",
    "store": '__asm__("cmp %0, #9; it hi; strhi %0, [%1]" : : "r"(x), "r"(&sink) : "cc");',
    "fp": '__asm__("vmov s9, %1; vmov %0, s9" : "=r"(y) : "r"(x) : "s9"); y = table[y >> 24];',
    "library": "y = memcmp(secret, ct, 32) != 0;",
    "released": "crypto_declassify(&x, 1); y = table[x & 255];",
    "too-little": "crypto_declassify(&x, 1); y = table[x >> 1 & 255];",
    "stack": "volatile uint32_t copy[32]; for (int i = 0; i < 5; i++) copy[i] = x; y = copy[0];",
    "coins": "int randombytes(uint8_t *, size_t); uint8_t coins[200]; randombytes(coins, 9);",
    "flag": '__asm__ volatile("ssat %0, #4, %0" : "+r"(x));',
    "cleared": '__asm__ volatile("ssat %0, #4, %0; msr APSR_nzcvq, %1" : "+r"(x) : "r"(0) : "cc");',
    "crash": "*(volatile uint32_t *)0x30000000 = x;",
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    root = tmp_path_factory.mktemp("planted")
    for name, statement in PLANTS.items():
        folder = root / "crypto_kem" / "toy" / name
        shutil.copytree(Path(__file__).parent / "planted", folder)
        (folder / "plant.c").write_text(f"{HEAD}{statement} return y; }}\n")
    return root


@pytest.fixture
def ct(pqcortex, tree):
    return lambda *arguments: pqcortex("ct", "--schemes-from", tree, *arguments)


def findings(done):
    (result,) = done.results
    assert done.status == (not result["clean"])
    return [(f["kind"], f["function"], Path(f["file"]).name, f["line"]) for f in result["findings"]]


@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("none", [], None),
        ("rare", [], "branch"),
        ("table", [], "address"),
        ("slash", [], None),
        ("slash", ["-o", "size"], "division"),
        ("store", [], "condition"),
        ("fp", [], "address"),
        ("released", [], None),
        ("too-little", [], "address"),
    ],
)
def test_planted_leak(ct, name, options, kind):
    done = ct(f"toy/{name}", "--json", *options)
    assert findings(done) == ([(kind, "plant", "plant.c", LINE)] if kind else []), done


@pytest.mark.full
@pytest.mark.parametrize(("name", "kinds"), [("released", []), ("table", ["address"])])
def test_with_link_time_optimisation(ct, name, kinds):
    done = ct(f"toy/{name}", "--json", "--lto")
    assert [kind for kind, *_ in findings(done)] == kinds, done


def test_text_gives_each_place_once_with_a_count(ct):
    done = ct("toy/table").assert_exit(1)
    assert done.out.count("secret address") == 1
    assert f"secret address in plant (plant.c:{LINE}): 2 times in decaps" in done.out


@pytest.mark.parametrize("name", ["library", "long"])
def test_a_leak_in_a_library_names_its_caller(ct, name):
    done = ct(f"toy/{name}").assert_exit(1, in_out="branch on a secret")
    assert "called from" in done.out
    if name == "library":
        assert f"called from plant (plant.c:{LINE})" in done.out


def test_secrets_on_the_stack_are_a_note(ct):
    ct("toy/stack").assert_exit(0, in_out="note: decaps leaves")
    (result,) = ct("toy/stack", "--json").results
    assert result["stack_residue"]["decaps"]["functions"]["plant"] == 20
    assert "plant" not in ct("toy/none").out


def test_coins_on_the_stack_are_named(ct):
    (result,) = ct("toy/coins", "--json").results
    assert result["stack_residue"]["decaps"]["functions"]["randombytes"] == 9


@pytest.mark.parametrize(
    ("name", "expected"), [("fp", {"s9"}), ("flag", {"Q"}), ("cleared", set())]
)
def test_secrets_in_registers_are_found(ct, name, expected):
    (result,) = ct(f"toy/{name}", "--json").results
    assert {"s9", "Q"}.intersection(result["register_residue"].get("decaps", ())) == expected


def test_one_failure_does_not_stop_the_rest(ct):
    done = ct("toy/crash", "toy/none").assert_exit(1, in_out="toy/none: clean")
    assert f"write to 0x30000000, where there is no memory in plant (plant.c:{LINE})" in done.err


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("toy/table address plant no cache on this chip", 0),
        (f"* * plant.c:{LINE} no cache on this chip", 0),
        ("toy address *.c no cache on this chip", 0),
        ("toy/table branch plant another kind", 1),
        ("toy/table address plant.c:1 another line", 1),
        ("toy/fp address plant another implementation", 1),
    ],
)
def test_accepted_findings(ct, tmp_path, line, status):
    path = tmp_path / "accepted.txt"
    path.write_bytes(f"\ufeff# reviewed\r\n\r\n{line}\r\n".encode())
    done = ct("toy/table", "--accept", path).assert_exit(status)
    assert ("clean, 1 finding accepted" in done.out) == (status == 0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"\ntoy address plant\n", ":2: expected IMPLEMENTATION KIND PLACE REASON"),
        (b"toy adress plant why", "did you mean address"),
        (b"\xff\xfea\0b\0", "expected IMPLEMENTATION"),
        (None, "cannot read"),
    ],
)
def test_a_bad_file_of_accepted_findings(ct, tmp_path, text, words):
    path = tmp_path / "accepted.txt"
    if text:
        path.write_bytes(text)
    ct("toy/table", "--accept", path).assert_exit(2, words)


def test_only_the_public_key_is_released_from_a_secret_key():
    rng = random.Random(0)
    secret, seed, root = rng.randbytes(40), rng.randbytes(32), rng.randbytes(37)
    hidden = b"\xff" * 40
    assert secret_key(secret + seed + root, seed + root).secret == hidden + bytes(69)
    assert secret_key(seed + secret, seed + root).secret == bytes(32) + hidden
    assert secret_key(bytes(40), bytes(32)).secret == hidden


def test_marks_are_only_in_the_image_that_is_checked(catalog, workshop):
    item = catalog.one("ml-kem-768/m4fspeed")
    speed, checked = (workshop.get(Order(Target(), item, App(app))) for app in ("speed", "ct"))
    assert b"declassify.r" in checked.read_bytes()
    assert b"declassify.r" not in speed.read_bytes()


def test_a_mark_is_found_through_any_include(tmp_path):
    (tmp_path / "module").mkdir()
    files = {
        "marked.c": '#include "near.h"',
        "plain.c": '#include "crypto_declassify.h"\n#include "plain.c"\n#include <string.h>',
        "near.h": "# include <far.h>",
        "module/far.h": "crypto_declassify(seed, 32);",
        "module/crypto_declassify.h": "#define crypto_declassify(pointer, length)",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    found = [has_marks(tmp_path / name, [tmp_path / "module"]) for name in ("marked.c", "plain.c")]
    assert found == [True, False]
