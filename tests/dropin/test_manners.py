"""What a scheme owes its caller. A drop-in gets a note where one with a manifest fails."""

import pytest

DECAPS = "    decrypt(message, ct, sk);\n"
MANIFEST = """[sets.listed]
bytes = {pk=32, sk=96, ct=64, ss=32}
[impls.ref]
sources = ["kem.c"]
"""
LDRD = '__asm__ volatile("ldrd r2, r3, [%0]" :: "r"(ct) : "r2", "r3");'
LAPSES = {
    "odd addresses": ((DECAPS, f"{DECAPS}\n#ifdef PQM4\n{LDRD}\n#endif\n"), "odd addresses: unal"),
    "second draw": (
        ("SK_REJECTION, SEED_BYTES) != 0", "SK_REJECTION, SEED_BYTES) > 9"),
        "crypto_kem_keypair returned 0 though randombytes failed",
    ),
    "message": (
        ("sizeof message) != 0", "sizeof message) > 9"),
        "crypto_kem_enc returned 0 though randombytes failed",
    ),
}


@pytest.mark.parametrize("lapse", LAPSES)
def test_a_lapse_is_a_note_for_a_drop_in_and_fails_a_family(tree, lapse):
    change, message = LAPSES[lapse]
    tree.add("ref", change)
    (tree.add("", change, scheme="family") / "family.toml").write_text(MANIFEST)
    done = tree("test", "--quick", "toy", "listed")
    assert sorted(done.out.splitlines()) == ["listed - ref FAILED", "toy - ref SUCCESSFUL"], done
    said = sorted(line for line in done.err.splitlines() if message in line)
    assert [line.split(":")[0] for line in said] == ["listed/ref", "toy/ref"], done


def test_trying_again_heeds_a_failure(tree):
    draw = "randombytes(message, sizeof message) != 0"
    tree.add("ref", (f"if ({draw})\n        return -1;", f"while ({draw}) {{}}"))
    done = tree("test", "--quick", "toy")
    assert (done.status, "note" in done.err) == (0, False), done


def test_the_heap_is_neither_a_buffer_nor_below_sp(tree):
    use = "void *volatile p = malloc(500); memset(p, 1, 500); free(p);"
    tree.add("ref", (DECAPS, DECAPS + use), ("<string.h>", "<string.h>\n#include <stdlib.h>"))
    done = tree("test", "--quick", "toy")
    assert (done.status, "note" in done.err) == (0, False), done


def test_large_buffers_are_not_held_twice_beside_a_deep_stack(tree):
    """As with ML-DSA-87: the stack has room beside one set of buffers, and not beside two."""
    deep = "volatile char big[72000]; big[0] = 1; (void)big;"
    sizes = "CRYPTO_SECRETKEYBYTES 96", "CRYPTO_SECRETKEYBYTES 40000"
    tree.add("ref", (DECAPS, DECAPS + deep), sizes)
    tree("test", "--quick", "toy").assert_exit(0)


def test_ct_fits_a_small_chip_with_public_inputs_in_flash(pqcortex):
    done = pqcortex("ct", "ml-kem-768/ref", "-p", "stm32f0discovery")
    assert (done.status, "does not fit" in done.out + done.err) == (0, False), done
