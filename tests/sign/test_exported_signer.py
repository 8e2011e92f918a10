"""A signature's export, linked as a firmware would link it."""

from mupq.model.targets import Target
from tests.adopt.test_export import run

CALLS = (
    "keypair",
    "signature",
    "signature_ctx",
    "verify",
    "verify_ctx",
    "sign",
    "sign_ctx",
    "open",
)


def test_the_fixed_names_link_beside_functions_that_had_no_prototype(tree, signer, tmp_path):
    helper = "int helper(int x) { return x + 1; }\nint other(int);\n\nstatic void make_keys("
    folder = signer(("static void make_keys(", helper), ("(void)pk;", "other(*pk);"))
    (folder / "other.c").write_text("int helper(int);\nint other(int x) { return helper(x); }\n")
    out, user = tmp_path / "out", tmp_path / "user.c"
    tree("export", "sig", "--out", out).assert_exit(0)
    names = ", ".join(f"pqcortex_sig_{call}" for call in CALLS)
    user.write_text(f'#include "pqcortex.h"\nvoid *calls[] = {{{names}}};\nint helper, other;\n')
    options = [*Target().cpu_flags, f"-I{out}/include", "-nostdlib", "-r", "-o", tmp_path / "all.o"]
    run("arm-none-eabi-gcc", *options, user, out / "lib/libpqcortex.a")
    assert "pqcortex" not in run("arm-none-eabi-nm", "-uj", tmp_path / "all.o")
    assert "T pqcortex_sig_helper" in run("arm-none-eabi-nm", tmp_path / "all.o")

    code = ".macro make name\n.global made_\\name\nmade_\\name:\n.endm\nmake here\n"
    (folder / "made.S").write_text(code)
    assert "made_here of made.S: an assembler macro" in tree("export", "sig", "--out", out).err
