"""Folders as pqm4, PQClean and NIST submissions have them."""

import re

import pytest

from mupq.model.catalog import Catalog
from mupq.paths import ROOT

MANIFESTS = ROOT / "docs/manifests.md"
DECAPS = "    decrypt(message, ct, sk);\n"
NIST_CALLS = """#include <stdint.h>
int crypto_sign_keypair(uint8_t *pk, uint8_t *sk);
int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen, const uint8_t *sk);
int open_message(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen, const uint8_t *pk);
#define crypto_sign_open(m, mlen, sm, smlen, pk) open_message(m, mlen, sm, smlen, pk)
"""


def nist_signer(tree, *changes):
    """The skeleton as a submission has it: only three calls, one a macro, and 64-bit lengths."""
    inner = ("signature", "verify", "ctx", "open_ctx")
    style = [(f"int crypto_sign_{name}", f"static inline int inner_{name}") for name in inner]
    style += [(f"crypto_sign_{name}", f"inner_{name}") for name in inner]
    style += [("crypto_sign_open", "open_message"), ('#include "sign_api.h"', NIST_CALLS)]
    style += [("size_t", "unsigned long long"), ('"randombytes.h"', '"rng.h"')]
    return tree.add("ref", *changes, *style, scheme="nist", kind="sign")


def passes_everything(tree, selection):
    for command in ("test", "testvectors", "bench"):
        done = tree(command, selection).assert_exit(0)
        assert "warning" not in done.err, done


def test_new_writes_a_scheme_that_passes(tree, pqcortex):
    assert pqcortex("new", "mine", "--dir", tree.top).status == 0
    passes_everything(tree, "mine")


@pytest.mark.parametrize("name", ["toy", "ml-kem-768", "../up", "two words"])
def test_new_refuses_to_overwrite_hide_or_escape(tree, pqcortex, name):
    before = sorted(tree.top.parent.rglob("*"))
    assert pqcortex("new", name, "--dir", tree.top).status == 2
    assert sorted(tree.top.parent.rglob("*")) == before


def test_pqclean_namespace(tree):
    prefix = "PQCLEAN_SPACED_CLEAN_"
    prototypes = "".join(
        f"int crypto_kem_{name}(uint8_t *, {rest} *);\n"
        for name, rest in (
            ("keypair", "uint8_t"),
            ("enc", "uint8_t *, const uint8_t"),
            ("dec", "const uint8_t *, const uint8_t"),
        )
    )
    tree.add(
        "clean",
        ('#include "kem_api.h"', f"#include <stdint.h>\n{prototypes}"),
        ("CRYPTO_", f"{prefix}CRYPTO_"),
        ("crypto_kem_", f"{prefix}crypto_kem_"),
        scheme="spaced",
    )
    passes_everything(tree, "spaced")


def test_links_assembly_and_config(tree):
    """The linked kem.c must find the api.h beside the link, not the one beside its target."""
    calls = (
        "\n#ifdef PQM4\nint one(void), two(void); message[0] ^= one() + two() - THREE;\n#endif\n"
    )
    target = tree.add("ref", (DECAPS, DECAPS + calls), ("CRYPTO_BYTES 32", "CRYPTO_BYTES 31"))
    folder = tree.add("m4f", scheme="linked")
    (folder / "kem.c").unlink()
    (folder / "kem.c").symlink_to(target / "kem.c")
    (folder / "config.mk").write_text("elf/crypto_kem_linked_m4f_%.elf: CPPFLAGS += -DTHREE=3")
    (folder / "Makefile").write_text("$(error ignored)")
    macro = ".macro give name, n\n.thumb\n.global \\name\n.thumb_func\n"
    macro += "\\name: movs r0, #\\n\nbx lr\n.endm\n"
    (folder / "macros.i").write_text(".syntax unified\n" + macro)
    (folder / "one.S").write_text('#include "macros.i"\ngive one, 1\n')
    (folder / "two.s").write_text('.include "macros.i"\ngive two, 2\n')
    assert tree("test", "linked").status == 0
    (folder / "macros.i").write_text(".syntax unified\n" + macro.replace("#\\n", "#2 * \\n"))
    assert "another secret" in tree("test", "linked").err

    (folder / "two.s").unlink()
    (folder / "two.s").symlink_to("nowhere.s")
    tree("test", "linked").assert_exit(1, "two.s: no such file")


def test_nist_submission(tree):
    """Its own rng.h has a 64-bit length, and its generator and main are passed over."""
    folder = tree.add("ref", ('"randombytes.h"', '"rng.h"'), scheme="nist")
    (folder / "rng.h").write_text("int\nrandombytes(unsigned char *x, unsigned long long xlen);\n")
    (folder / "rng.c").write_text("#include <openssl/evp.h>\nint\nrandombytes(void)\n{\n}\n")
    (folder / "PQCgenKAT_kem.c").write_text("int\nmain()\n{\n}\n")
    passes_everything(tree, "nist")


def test_the_other_headers(tree):
    headers = "".join(f'#include "{name}.h"\n' for name in ("compat", "hal", "sendfn", "rng"))
    code = (
        "PQCLEAN_VLA(uint8_t, copy, ct[0] + 1u); uint32_t x = 7; PQCLEAN_PREVENT_BRANCH_HACK(x)"
        'PQCLEAN_randombytes(copy, 1); send_unsigned("own count:", x);'
        'send_unsignedll("own cycles:", 1ull << 40);'
    )
    tree.add(
        "ref", ("#include <string.h>\n", f"#include <string.h>\n{headers}"), (DECAPS, DECAPS + code)
    )
    assert tree("bench", "toy", "--nostack", "--nohashing", "--nosize").status == 0
    [stored] = tree.top.parent.glob("benchmarks/speed/crypto_kem/toy/ref/*")
    assert "own count:\n7\nown cycles:\n1099511627776\n" in stored.read_text()


def test_a_scheme_may_time_its_own_hashing(tree):
    code = "\n#ifdef PROFILE_HASHING\nextern uint64_t hash_cycles; hash_cycles = 0;\n#endif\n"
    tree.add("timed", ("wrong);\n", f"wrong);{code}"))
    ref, timed = tree("bench", "toy", "--json").results
    assert 0.8 < ref["hashing"]["decaps"] < 1
    assert timed["hashing"]["decaps"] == 0


def test_a_drop_in_hides_our_scheme_of_that_name(tree):
    tree.add("m4", scheme="ml-kem-768")
    tree.add("avx2", scheme="ml-kem-768")
    [result] = tree("bench", "ml-kem-768", "--json").results
    assert (result["implementation"], result["origin"]) == ("m4", str(tree.top))
    assert "no host reference" in tree("testvectors", "ml-kem-768").err


def test_a_scheme_gets_all_the_ram_when_it_needs_it(tree):
    tree.add("ref", (DECAPS, DECAPS + "volatile char big[120000]; big[0] = 1; (void)big;"))
    [result] = tree("bench", "toy", "--json").results
    assert 120000 < result["stack"]["decaps"] < 121500


def test_what_cannot_be_linked_is_left_out_with_the_reason(tree):
    tree.add("big", (DECAPS, DECAPS + "static volatile char big[200000]; big[0]++;"))
    done = tree("test", "toy")
    assert (done.status, done.out) == (0, "toy - ref SUCCESSFUL\n")
    assert re.search(r"toy/big is left out: it does not fit: .* more bytes of RAM", done.err)
    assert tree("test", "toy/big").status == 1


def test_signatures_get_all_five_images(tree, pqcortex):
    nist_signer(tree)
    passes_everything(tree, "nist")
    tables = pqcortex("convert", "csv").out
    assert len(re.findall(r"^nist", tables, re.M)) == 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("sizeof tag) == 0", "sizeof tag) == 0 || pk"), "accepted an altered signature"),
        (("*smlen += mlen;", "sm[*smlen += mlen] = 0;"), "end of sm"),
        (("memmove(m, sm + CRYPTO_BYTES, length);", "*m = 0;"), "another message"),
    ],
)
def test_a_broken_signature_fails(tree, change, message):
    nist_signer(tree, change)
    tree("test", "nist").assert_exit(1, message)


def test_assembly_may_keep_scratch_registers_across_hashing(tree):
    call = "int survives(uint8_t *out); uint8_t scratch[32]; message[0] ^= survives(scratch) - 77;"
    folder = tree.add("m4f", (DECAPS, DECAPS + call))
    code = "push {r4, lr}; mov r12, #77; vmov s3, r12; mov r1, r0; movs r2, #0; bl sha3_256; "
    code += "vmov r0, s3; and r0, r12; pop {r4, pc}"
    lines = ['#include "function.inc"', "function survives", *code.split("; ")]
    (folder / "survives.S").write_text("\n".join([*lines, "endfunction survives\n"]))
    assert [tree(command, "toy/m4f").status for command in ("test", "bench")] == [0, 0]


def test_a_schemes_names_do_not_meet_ours(tree):
    names = "typedef int public_key, secret_key; struct buffer { int x; }; enum { ENTRY, API };\n"
    names += "#define PK_BYTES 32\n#define CRYPTO_PUBLICKEYBYTES PK_BYTES\n"
    own = "int ciphertext = 1, operations = 2;\n#ifdef SELF_TEST\nint main(void)\n{\n}\n#endif\n"
    tree.add(
        "ref",
        ("#define CRYPTO_PUBLICKEYBYTES 32\n", names),
        ("#define SEED_BYTES", f"{own}#define SEED_BYTES"),
    )
    passes_everything(tree, "toy")


def test_a_submission_with_its_own_build_in_mind(tree):
    """NIST's names are in kem.h, its generator is under #ifdef, and one C file includes another."""
    folder = tree.add("ref", ('#include "api.h"', '#include "kem.h"\n#include "part.c"'))
    (folder / "api.h").rename(folder / "kem.h")
    (folder / "api.h").write_text("#define lib_toy512_PUBLICKEYBYTES 32\n")
    (folder / "part.c").write_text("int part(void);\nint part(void) { return 1; }\n")
    (folder / "cpucycles.c").write_text('void cpucycles(void) { __asm__("rdtsc"); }\n')
    (folder / "rng.h").write_text("int randombytes(unsigned char *x, unsigned long long n);\n")
    generator = "void randombytes(char *out) {\n    system_call(out);\n}\n"
    (folder / "randombytes.c").write_text(f"#ifdef _WIN32\n{generator}#else\n{generator}#endif\n")
    assert tree("test", "--quick", "toy").status == 0
    assert tree("export", "toy", "--out", tree.top / "lib").status == 0
    assert "PQCORTEX_TOY_PUBLICKEYBYTES 32" in (tree.top / "lib/include/pqcortex.h").read_text()


def test_a_signature_that_takes_a_context(tree):
    folder = nist_signer(tree)
    for file in folder.iterdir():
        code = re.sub(
            r"(int (?:crypto_sign|open_message)\([^)]*,)", r"\1 void *c, int n,", file.read_text()
        )
        file.write_text(code.replace("smlen, pk)", "smlen, c, n, pk)"))
    assert tree("test", "--quick", "nist").status == 0


@pytest.mark.parametrize("condition", ["#if 0", "#ifdef LEGACY"])
def test_sizes_that_are_switched_off_are_no_namespace(tree, condition):
    size = "#define CRYPTO_PUBLICKEYBYTES"
    tree.add("ref", (size, f"{condition}\n#define OLD_CRYPTO_PUBLICKEYBYTES 64\n#endif\n{size}"))
    assert Catalog.load([tree.top]).one("toy").namespace == ""


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.mk", b"CFLAGS += -DNAME=it's\n", "config.mk: no closing quotation in -DNAME=it's"),
        ("api.h", b"#define SIZE 1\n", "api.h does not define CRYPTO_PUBLICKEYBYTES"),
        ("more.c", "int x;\n".encode("utf-16"), "more.c is in utf-16-le"),
        ("more.c", b"#include <openssl/evp.h>\n", "more.c:1 includes openssl/evp.h, and there is"),
        ("more.c", b'#include "gone.h"\n', "more.c:1 includes gone.h, which is not in its folder"),
        (
            "more.c",
            b"int crypto_kem_enc(void) { return 0; }",
            "multiple definition of crypto_kem_enc",
        ),
    ],
)
def test_a_folder_that_cannot_work_gets_one_line(tree, file, content, cause):
    (tree.add("m4") / file).write_bytes(content)
    (tree.top / "crypto_kem/toy/ref").rename(tree.top / "aside")
    done = tree("test", "--quick", "toy").assert_exit(1, cause)
    assert len(done.err.splitlines()) <= 3, done
    assert tree("list", "saber").status == 0


def test_a_config_saved_on_windows(tree):
    (tree.add("ref") / "config.mk").write_text("CFLAGS += -DA \\\r\n -DB\r\n", encoding="utf-16")
    assert Catalog.load([tree.top]).one("toy").target_defines == ("-DA", "-DB")


def test_a_path_with_signs_that_ninja_and_the_shell_know(tree):
    tree.top = tree.top.rename(tree.top.with_name("a|b $x #1 é:'"))
    assert tree("test", "--quick", "toy").status == 0


@pytest.mark.parametrize("sources", ["", 'sources = ["ref/kem.c"]'])
def test_a_manifest_above_a_new_scheme(tree, sources):
    manifest = re.search(r"# crypto_kem/mykem/family.toml[^`]*", MANIFESTS.read_text())[0]
    folder = tree.add("ref", scheme="mykem")
    tree.add("m4", scheme="mykem")
    (folder.parent / "family.toml").write_text(manifest + sources)
    ref, m4 = Catalog.load([tree.top]).select(["mykem"])
    assert (ref.drop_in, m4.drop_in, m4.scheme) == (False, True, ref.scheme)
    if not sources:
        tree("kernels", "mykem/ref").assert_exit(0, in_out="keypair")


def test_a_folder_that_hides_a_manifest_says_so(tree):
    family = tree.add("", scheme="other")
    (family / "family.toml").write_text("sets.toy.bytes = {pk=1, sk=1, ct=1, ss=1}\n[impls.ref]")
    assert "hides the set of that name" in tree("list", "toy").err


def test_a_half_written_manifest_stops_only_its_own_sets(tree):
    (tree.add("", scheme="draft") / "family.toml").write_text("[sets.draft-1]\nbytes = {")
    assert tree("list", "saber").status == 0
    for words in (["[dt][ro][ay]*"], []):
        done = tree("list", *words)
        assert (done.status, "toy" in done.out, "draft/family.toml" in done.err) == (1, True, True)
    for word in ("draft", "draft-1/ref"):
        tree("test", word).assert_exit(1, "draft/family.toml")
    done = tree("test", "--quick", "[dt][ro][ay]*").assert_exit(1, in_out="toy - ref SUCCESSFUL")
    assert "draft/family.toml" in done.err
