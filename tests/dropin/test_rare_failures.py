"""What a drop-in's first look needs: its sizes in `list`, and rounds enough for a rare bug."""

from mupq.checks import rare
from mupq.checks.rare import ROUNDS

# Two of 256 keys, which the other tests happen not to draw.
RARE = ("make_keys(pk, sk, seed);", "make_keys(pk, sk, seed); sk[0] ^= seed[1] / 2 == 77;")


def test_a_key_that_is_seldom_wrong_is_caught(tree, monkeypatch):
    monkeypatch.setattr(rare, "ROUNDS", ROUNDS)
    assert 0.99**ROUNDS < 0.01
    tree.add("ref", RARE)
    assert tree("test", "toy", "--quick").status == 0
    tree("test", "toy").assert_exit(1, "in 460 further rounds: decapsulation gave another")
    monkeypatch.setattr(rare, "CYCLE_BUDGET", 1)
    assert "so it ran 10 rounds; --rounds 460" in tree("test", "toy").err
    assert tree("test", "toy", "--quick", "--rounds", "460").status == 1


def test_list_shows_sizes(tree):
    tree.add("zzz", ('#include "api.h"', '#include "api.h"\n#error only api.h is compiled'))
    (tree.add("ref", scheme="toy2") / "api.h").write_text("#define CRYPTO_PUBLICKEYBYTES x")
    rows = {line.split()[0]: line.split()[-3:] for line in tree("list", "toy*").out.splitlines()}
    assert rows["toy"] == ["32", "96", "64"] and rows["toy2"][-1] == "-"
