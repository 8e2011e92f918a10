"""Each fault is planted in the skeleton of a signature, and `test` must fail and name it."""

import re

import pytest

from mupq.model.kinds.sign.alterations import Alterations
from mupq.model.kinds.sign.calls import Claim

COMPARE = "memcmp(tag, sig + COIN_BYTES, sizeof tag)"
SKIPS_A_BIT = (COMPARE, f"(tag[13] ^= (tag[13] ^ sig[29]) & 8, {COMPARE})")
VERIFY = "return crypto_sign_verify_ctx(sig, siglen, m, mlen, NULL, 0, pk);"
MALLOC = "void *volatile p = malloc(2000); memset(p, 1, 2000); free(p);"
FAULTS = {
    "one bit": (SKIPS_A_BIT, "open accepted .* bit 3 of byte 29 of the signed message"),
    "last byte": ((COMPARE, COMPARE.replace("tag)", "tag - 1)")), "byte 47 of the sign"),
    "a field": (("DIGEST_BYTES, salt,", "DIGEST_BYTES, digest + !salt,"), "byte 0 of the signed"),
    "message": (("&hash, m, mlen)", "&hash, m, mlen & ~1u)"), "byte 106 of the signed message"),
    "key": (("pk, CRYPTO_PUBLICKEYBYTES);\n    shake", "pk, 31);\n    shake"), "31 of the public"),
    "context": (("&hash, ctx, ctxlen)", "&hash, ctx, 0)"), r"_ctx accepted .* of the context"),
    "context's length": (("&length, 1)", "&length, 0)"), "first 1 byte.* as the context"),
    "long context": (("> LONGEST_CONTEXT", "> 999"), "first 256 byte.* as the context"),
    "too long": (("siglen != CRYPTO", "siglen < CRYPTO"), "verify.* extended from 48 to 49"),
    "too short": (("siglen != CRYPTO", "siglen > CRYPTO"), "cut from 48 .* past the end of sig"),
    "short sm": (("smlen < CRYPTO_BYTES", "0"), "in crypto_sign_open.* cut from 107 to 0"),
    "verify alone": ((VERIFY, f"{VERIFY[:-1]} > 0;"), "crypto_sign_verify accepted"),
    "refuses all": ((VERIFY, f"{VERIFY[:-1]} + 1;"), "crypto_sign_verify refused a true"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lax_verifier_fails(tree, signer, fault):
    change, message = FAULTS[fault]
    signer(change)
    done = tree("test", "sig").assert_exit(1)
    assert re.search(message, done.err), done


def test_the_skeleton_passes_everything(pqcortex, tmp_path):
    assert pqcortex("new", "sig", "--kind", "sign", "--dir", tmp_path).status == 0
    for command in ("test", "testvectors", "ct"):
        done = pqcortex(command, "sig", "--schemes-from", tmp_path)
        assert (done.status, "note" in done.err, "warning" in done.err) == (0, False, False), done
    assert "already exists" in pqcortex("new", "sig", "--dir", tmp_path).err


def test_a_manifest_may_allow_other_signatures_but_no_other_message(tree, signer):
    manifest = 'sets.sig = {bytes = {pk=32, sk=64, sig=48}, security = "malleable"}\n[impls.ref]'
    (signer(SKIPS_A_BIT).parent / "family.toml").write_text(manifest)
    tree("test", "sig").assert_exit(0, "it is malleable")
    signer(FAULTS["message"][0])
    assert tree("test", "sig").status == 1


def test_a_drop_in_that_is_known_to_be_malleable(tree, signer):
    signer(FAULTS["last byte"][0], scheme="cross-toy")
    tree("test", "--quick", "cross-toy").assert_exit(0, "it is malleable")


def test_lengths_of_64_bits(tree, signer):
    folder = signer(('#include "sign_api.h"', '#include "wide.h"'))
    code = re.sub(
        r"size_t (\*?(?:sig|s?m)len)", r"unsigned long long \1", (folder / "sign.c").read_text()
    )
    prototypes = re.findall(r"^int crypto_[^{]*", code, re.M)
    (folder / "wide.h").write_text(
        "#include <stddef.h>\n#include <stdint.h>\n" + ";".join([*prototypes, ""])
    )
    (folder / "sign.c").write_text(code)
    assert tree("test", "--quick", "sig").status == 0
    (folder / "sign.c").write_text(code.replace(*FAULTS["too long"][0]))
    assert "extended from 48 to 49" in tree("test", "--quick", "sig").err


def test_a_scheme_may_use_the_heap(tree, signer):
    start = "    const uint8_t length"
    signer((start, MALLOC + start), ("<string.h>", "<string.h>\n#include <stdlib.h>"))
    for command in (("test", "--quick"), ("ct",)):
        done = tree(*command, "sig")
        assert (done.status, "note" in done.err) == (0, False), done


def test_other_encodings_of_the_hints_of_ml_dsa():
    def signature(positions, counts):
        return bytes(2336) + bytes(positions).ljust(80, b"\0") + bytes(counts)

    claim = Claim(signature([5, 9, 7], [2, 2, 3, 3]), b"m", bytes(1312))
    tried = {each.applied_to(claim).signed for each in Alterations(claim, False, ()).essential()}
    assert signature([5, 5, 9, 7], [3, 3, 4, 4]) in tried
    assert signature([9, 5, 7], [2, 2, 3, 3]) in tried
    assert signature([5, 9, 7, *[0] * 76, 1], [2, 2, 3, 3]) in tried


def test_ct_follows_a_secret_through_the_heap(tree, signer):
    leak = "volatile uint8_t *p = malloc(99); p[0] = inner_sk[0]; p[1 + p[0] % 64] = 0;"
    start = "    make_tag(sig + C"
    signer((start, leak + start), ("<string.h>", "<string.h>\n#include <stdlib.h>"))
    tree("ct", "sig").assert_exit(1, in_out="secret address")
