"""KECCAK=FILE, with our portable permutation as the user's."""

from mupq.paths import ROOT

SPEED = ("toy", "--nostack", "--nohashing", "--nosize", "--json")
WRAPPER = """#define sponge_permute portable_permute
#define sponge_stack portable_stack
#include "{source}"
void KeccakF1600_StatePermute(uint64_t *state) {{ portable_permute((void *)state, SPONGE_ALL); }}
"""


def test_a_supplied_permutation_is_measured_and_recorded(tree, monkeypatch, tmp_path):
    [ours] = tree("bench", *SPEED).results
    file = tmp_path / "my keccak.c"
    file.write_text(WRAPPER.format(source=ROOT / "common/keccak/permute.c"))
    monkeypatch.setenv("KECCAK", str(file))
    [theirs] = tree("bench", *SPEED).results
    assert theirs["flags"][-1].startswith("keccak=")
    assert theirs["cycles"]["encaps"][0] > 1.2 * ours["cycles"]["encaps"][0]


def test_a_wrong_permutation_measures_nothing(tree, monkeypatch, tmp_path):
    monkeypatch.setenv("KECCAK", str(tmp_path / "idle.S"))
    assert tree("bench", *SPEED).status == 2
    name = "KeccakF1600_StatePermute"
    (tmp_path / "idle.S").write_text(f".global {name}\n.thumb_func\n{name}: bx lr\n")
    done = tree("bench", *SPEED)
    assert (done.status, done.out) == (1, "") and "as pqm4's does: SHA-3" in done.err
