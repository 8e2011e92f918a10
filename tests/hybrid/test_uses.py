"""A user's manifest that builds on one of our sets."""

import pytest

from mupq.model.catalog import Catalog

MANIFEST = """
uses.inner = "ml-kem-512/m4fstack"
[sets.wrapped]
bytes = { pk = 800, sk = 1632, ct = 768, ss = 32 }
[impls.thin]
sources = ["kem.c"]
"""
API = """
#define CRYPTO_PUBLICKEYBYTES 800
#define CRYPTO_SECRETKEYBYTES 1632
#define CRYPTO_CIPHERTEXTBYTES 768
#define CRYPTO_BYTES 32
#include "kem_api.h"
"""
SOURCE = """
#include "api.h"
#include "inner.h"
#if defined(KYBER_Q) || INNER_PUBLICKEYBYTES != CRYPTO_PUBLICKEYBYTES
#error "it must show the API, and no more"
#endif
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) { return inner_keypair(pk, sk); }
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) { return inner_enc(ct, ss, pk); }
int crypto_kem_dec(uint8_t *s, const uint8_t *c, const uint8_t *k) { return inner_dec(s, c, k); }
"""


def write(tree, manifest=MANIFEST):
    folder = tree.top / "crypto_kem/wrapped"
    folder.mkdir(exist_ok=True)
    for name, text in {"family.toml": manifest, "api.h": API, "kem.c": SOURCE}.items():
        (folder / name).write_text(text)


def test_it_runs_inherits_needs_and_is_not_changed_by_a_drop_in(tree):
    write(tree)
    tree.add("m4fstack", scheme="ml-kem-512")
    item = Catalog.load([tree.top]).one("wrapped/thin")
    assert item.needs == {"dsp", "fpu"}
    tree("ct", "wrapped").assert_exit(0)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('uses.inner = "ml-kem-513/ref"', "uses ml-kem-513/ref, which no manifest has"),
        ('uses.inner = "ml-kem-512"', "uses ml-kem-512/thin, which no manifest has"),
        ('uses.inner = "wrapped"', "uses another in turn"),
        ('uses."a b" = "ml-kem-512/ref"', "no name for a C prefix"),
        ("uses.inner = 3", "needs 'inner' as str"),
        ('uses = "ml-kem-512"', "needs 'uses' as dict"),
    ],
)
def test_a_faulty_use_fails_its_own_set(tree, line, complaint):
    write(tree, MANIFEST.replace('uses.inner = "ml-kem-512/m4fstack"', line))
    done = tree("test", "wrapped").assert_exit(1)
    assert complaint in done.err + done.out
    assert not Catalog.load([tree.top]).one("ml-kem-512/ref").problem
