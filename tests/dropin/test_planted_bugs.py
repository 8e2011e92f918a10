"""Each bug is planted in the skeleton, and the right command must fail and name it."""

import re

import pytest

from mupq.paths import ROOT

DECAPS = "    decrypt(message, ct, sk);\n"
COMPARE = "ct_differs(ct, again, CRYPTO_CIPHERTEXTBYTES)"
SELECT = "ct_select(ss, rejection, CRYPTO_BYTES, wrong);"


def in_decaps(code):
    return DECAPS, f"{DECAPS}    {code}\n"


def select_with(mask):
    return SELECT, f"for (int i = 0; i < 32; i++) ss[i] ^= (ss[i] ^ rejection[i]) & {mask};"


def compare_with(step):
    loop = f"for (int i = 0; i < 64; i++) {{ uint8_t x = ct[i] ^ again[i]; (void)x; {step}; }}"
    return COMPARE, f"({{ uint8_t d = 0; {loop} d != 0; }})"


PLACE = r"crypto_kem_dec \(kem\.c:\d+\)"
BUGS = {
    "endless loop": (in_decaps("for (;;) {}"), rf"did not return.*{PLACE}"),
    "bad address": (in_decaps("*(volatile int *)0x30000000 = 1;"), rf"0x30000000.*{PLACE}"),
    "undefined": (in_decaps('__asm__ volatile("udf #1");'), rf"undefined.*{PLACE}"),
    "unaligned ldrd": (
        in_decaps('__asm__ volatile("ldrd r2, r3, [%0]" :: "r"(ct + 1) : "r2", "r3");'),
        rf"unaligned.*{PLACE}",
    ),
    "unaligned ldm": (
        in_decaps('__asm__ volatile("ldm %0, {r2, r3}" :: "r"(ct + 2) : "r2", "r3");'),
        rf"unaligned.*{PLACE}",
    ),
    "huge frame": (
        in_decaps("volatile char big[140000]; big[0] = 1; (void)big;"),
        "stack overflow",
    ),
    "read past": (in_decaps("(void)*(volatile const uint8_t *)(ct + 64);"), "past the end of ct"),
    "read before": (
        in_decaps("(void)*(volatile const uint8_t *)(sk - 1);"),
        "before the start of sk",
    ),
    "write past": (in_decaps("ss[32] = 0;"), "past the end of ss"),
    "random past": (("SK_REJECTION, SEED_BYTES) != 0", "SK_REJECTION, 33) != 0"), "end of sk"),
    "changes input": (in_decaps("*(volatile uint8_t *)sk ^= 1;"), "changed its input sk"),
    "below sp": (
        in_decaps('__asm__ volatile("str r0, [sp, #-4]; ldr r0, [sp, #-4]");'),
        rf"write 4 bytes below SP.*{PLACE}",
    ),
    "s16": (in_decaps('__asm__ volatile("vmov s16, r0");'), "crypto_kem_dec did not preserve s16"),
    "r11": (in_decaps('__asm__ volatile("mov r11, #0");'), "crypto_kem_dec did not preserve r11"),
    "returns -1": (("return 0;", "return -1;"), "crypto_kem_keypair returned -1"),
    "wrong secret": ((SELECT, f"{SELECT} ss[31] ^= 1;"), "another secret"),
    "no comparison": ((COMPARE, "0"), "comparison is missing|right secret came from a random ct"),
    "skips last byte": ((COMPARE, "ct_differs(ct, again, 63)"), "byte 63 flipped.*skips that byte"),
    "skips inner byte": (
        (COMPARE, "ct_differs(ct, again, 41) | ct_differs(ct + 42, again + 42, 22)"),
        "byte 41 flipped.*skips that byte",
    ),
    "differences cancel": (compare_with("d ^= x"), "and bit 0 .* lets differences cancel"),
    "differences add up": (compare_with("d += ct[i] - again[i]"), "lets differences cancel"),
    "differences carry out": (compare_with("d += x"), "bit 7 .* lets differences cancel"),
    "ignores bits 5 and 6": (compare_with("d |= x & 0x9F"), "bit [56] of .* or that bit"),
    "ignores one bit": (
        compare_with("d |= i == 45 ? x & 0xF7 : x"),
        "with bit 3 of ciphertext byte 45 flipped",
    ),
    "mask of one bit": (select_with("wrong"), "mask is not all or nothing"),
    "mask lacks a bit": (select_with("(-wrong << 1)"), "mask is not all or nothing"),
    "other rejection": (
        ("&hash, sk + SK_REJECTION,", "&hash, sk + SK_PK,"),
        "rejection secret is .* but toy/ref on the host gives",
    ),
}


@pytest.mark.parametrize("bug", BUGS)
def test_test_names_the_bug(tree, bug):
    change, message = BUGS[bug]
    tree.add("bad", change)
    done = tree("test", "toy/bad", "--max-cycles", "2e7")
    assert (done.status, done.out) == (1, "toy - bad FAILED\n"), done
    assert re.search(message, done.err), done


@pytest.mark.parametrize(
    ("bug", "message"),
    [
        ("endless loop", rf"no output for 20,000,000 cycles, stopped in {PLACE}"),
        ("huge frame", "stack overflow"),
        ("returns -1", "crypto_kem_keypair returned -1"),
        ("wrong secret", "another secret"),
    ],
)
def test_bench_gives_no_figures_for_a_broken_scheme(tree, bug, message):
    tree.add("bad", BUGS[bug][0])
    done = tree("bench", "toy/bad", "--max-cycles", "2e7", "--nosize", "--json")
    assert (done.status, done.results) == (1, []), done
    assert re.search(message, done.err), done


def test_the_image_itself_finds_a_write_past_a_buffer(tree):
    """On QEMU, as on a board, there are only the guard bytes."""
    tree.add("bad", BUGS["write past"][0])
    done = tree("test", "toy/bad", "-p", "mps2-an386")
    done.assert_exit(1, "crypto_kem_dec wrote past the end of ss")


KEYED = "shake256_inc_absorb(&hash, sk + SK_REJECTION, SEED_BYTES);"
BOUND = "shake256_inc_absorb(&hash, ct, CRYPTO_CIPHERTEXTBYTES);"
MAKE_KEYS = "make_keys(pk, sk, seed);"
ENCAPSULATE = "derive(ct, ss, pk, message);"
SHARED_BUGS = {
    "skips inner byte": BUGS["skips inner byte"],
    "fixed key pair": (
        (MAKE_KEYS, f"memset(seed, 1, 32); {MAKE_KEYS}"),
        "keypair gave the same pk",
    ),
    "fixed message": ((ENCAPSULATE, f"memset(message, 1, 32); {ENCAPSULATE}"), "the same ss"),
    "fixed z": ((MAKE_KEYS, f"{MAKE_KEYS} memset(sk + 64, 1, 32);"), "same in two key pairs"),
    "no z": ((KEYED, ""), "ignores the secret key"),
    "pk for z": ((KEYED, KEYED.replace("SK_REJECTION", "SK_PK")), "ignores the secret key"),
    "message for z": (
        (KEYED, KEYED.replace("sk + SK_REJECTION", "message")),
        "ignores the rejection key",
    ),
    "no ct": ((BOUND, ""), "ignores the ciphertext"),
    "ct but a byte": ((BOUND, BOUND.replace("BYTES", "BYTES - 1")), "ignores the ciphertext"),
}


@pytest.mark.parametrize("bug", SHARED_BUGS)
def test_a_fault_in_the_reference_too_is_still_found(tree, bug):
    change, message = SHARED_BUGS[bug]
    tree.add("ref", change)
    done = tree("test", "toy").assert_exit(1)
    assert re.search(message, done.err), done


@pytest.mark.parametrize(
    ("rejection", "note"),
    [
        ("if (wrong) { memset(ss, 0, 32); return -1; }", ""),
        ("if (wrong) { memset(ss, 0, 32); }", "a blank secret but returns 0"),
    ],
)
def test_explicit_rejection_passes(tree, rejection, note):
    tree.add("ref", (SELECT, rejection))
    done = tree("test", "toy").assert_exit(0)
    assert note in done.err if note else "note" not in done.err


def test_a_cpa_scheme_need_not_reject_but_must_vary(tree):
    tree.add("ref", (SELECT, "(void)wrong;"), scheme="toycpa")
    assert tree("test", "toycpa").status == 0
    tree.add("ref", (SELECT, "(void)wrong;"), SHARED_BUGS["fixed message"][0], scheme="toycpa")
    assert "the same ss" in tree("test", "toycpa").err


def test_ml_kem_whose_differences_cancel(tree):
    family = tree.add("", scheme="kyber", start=ROOT / "crypto_kem/kyber")
    source = family / "thumb2/bits.inc"
    text, count = re.subn(r"orr(\S* +differences,)", r"eor\1", source.read_text())
    assert count
    source.write_text(text)
    tree("test", "--quick", "ml-kem-512/m4fspeed").assert_exit(1, "lets differences cancel")


def test_ml_kem_that_skips_a_byte_of_high_bits(tree):
    """Bit 0 of byte 1 is bit 8 of a coefficient: flipping it changes the message, so even a
    comparison that skips the byte rejects. Another bit of the byte must be tried."""
    family = tree.add("", scheme="kyber", start=ROOT / "crypto_kem/kyber")
    skipping = "#define ct_differs(a, b, n) (ct_differs(a, b, 1) | ct_differs(a + 2, b + 2, n - 2))"
    for file in family.rglob("*.c"):
        file.write_text(file.read_text().replace('#include "ct.h"', f'#include "ct.h"\n{skipping}'))
    done = tree("test", "ml-kem-512/ref")
    done.assert_exit(1, "of ciphertext byte 1 flipped, decapsulation still gives the true secret")


def test_one_differing_byte_is_located_and_both_outputs_kept(tree, tmp_path):
    tree.add(
        "bad",
        ("    return 0;\n}\n\nint crypto_kem_enc", "sk[70] ^= 1; return 0; }\nint crypto_kem_enc"),
    )
    done = tree("testvectors", "toy").assert_exit(1)
    assert sorted(done.out.splitlines()) == ["toy - bad FAILED", "toy - ref SUCCESSFUL"]
    assert "round 0, sk, byte 70 differs from toy/ref" in done.err
    assert "1 of 2 failed: toy/bad" in done.err
    kept = tmp_path / "testvectors/crypto_kem_toy_bad"
    assert (kept / "target.txt").read_text() != (kept / "host.txt").read_text()


def test_no_host_reference_is_said(tree):
    tree.add("m4", scheme="lonely")
    assert "no host reference" in (done := tree("testvectors", "lonely")).err
    assert done.status == 1
    assert "no host reference" in (done := tree("test", "lonely")).err
    assert done.status == 0


def test_a_crash_on_the_host_is_reported(tree):
    tree.add("ref", in_decaps("\n#ifndef PQM4\n__builtin_trap();\n#endif"))
    assert "the host reference ended early" in tree("testvectors", "toy").err


def test_static_memory_and_heap_stand_beside_the_stack(tree):
    use = (
        "static volatile char table[4096]; table[ct[0]]++; void *volatile p = malloc(500); free(p);"
    )
    tree.add("ref", in_decaps(use), ("<string.h>", "<string.h>\n#include <stdlib.h>"))
    [result] = tree("bench", "toy", "--json").results
    assert result["size"]["bss"] == 4096
    assert result["heap"] >= 500
    assert result["stack"]["decaps"] < 2000
    table = tree("bench", "toy").out
    assert re.search(r"static RAM +heap \(malloc\)", table)


def test_a_frame_that_is_written_only_at_the_top_gets_a_note(tree):
    only_stack = "bench", "toy", "--nospeed", "--nohashing", "--nosize"
    assert "bytes of stack" not in tree(*only_stack).err
    frame = '__asm__ volatile("sub sp, #4000; str r0, [sp, #3996]; add sp, #4000");'
    tree.add("ref", in_decaps(frame))
    assert re.search(r"decaps needs 4,\d\d\d bytes of stack", tree(*only_stack).err)


def test_own_hashing_is_not_measured(tree):
    folder = tree.add("own")
    (folder / "kem.c").write_text(
        '#include <string.h>\n#include "api.h"\n'
        "int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) { *pk = *sk = 0; return 0; }\n"
        "int crypto_kem_enc(uint8_t *c, uint8_t *s, const uint8_t *p)"
        " { memset(s, *c = *p, 32); return 0; }\n"
        "int crypto_kem_dec(uint8_t *s, const uint8_t *c, const uint8_t *k)"
        " { memset(s, *c ^ *k, 32); return 0; }\n"
    )
    rows = tree("bench", "toy").out.splitlines()
    assert [row.split()[0] for row in rows if "not measured" in row] == ["toy/own"]


def test_a_table_after_two_bytes_of_other_data_is_word_aligned(tree):
    """Assembly often reads a table of halfwords with LDM, and says nothing of its alignment."""
    folder = tree.add("m4", in_decaps("extern int sum_table(void); message[0] ^= sum_table() - 3;"))
    (folder / "a_table.S").write_text(
        ".syntax unified\n.thumb\n"
        + "".join(f'.section .rodata.{n}, "a"\n{n}: .hword 1, 0, 2, 0, 7\n' for n in "tu")
        + ".text\n.global sum_table\n.type sum_table, %function\nsum_table:\n"
        "ldr r0, =t\nldm r0, {r0, r1}\nldr r1, =u\nldm r1, {r1, r2}\nadd r0, r2\nbx lr\n"
    )
    assert tree("test", "toy/m4").status == 0
