"""Print the twiddles of both transforms, as one macro for each."""

from mupq.gen.ntt import centred, plantard, twiddle_tree, word_table

Q = 8380417
TREE = twiddle_tree(1753, 8, Q)
PASSES = [range(4**depth, 2 * 4**depth) for depth in range(4)]
"""The blocks of each pass, as the node of their first layer."""


def forward() -> list[int]:
    twiddles = [TREE[n] for blocks in PASSES for b in blocks for n in (b, 2 * b, 2 * b + 1)]
    return [word for z in twiddles for word in (centred(-z, Q), plantard(-z, Q))]


def inverse() -> list[int]:
    """In Montgomery's form. The last pass also divides by 256, and by a product's 2^-32."""
    scale = 2**32 * pow(256, -1, Q)
    factors = []
    for block in (b for blocks in reversed(PASSES) for b in blocks):
        both, left, right = (pow(TREE[n], -1, Q) for n in (block, 2 * block, 2 * block + 1))
        group = [both, left, right, both * left, -both * right]
        factors += group if block > 1 else [scale * factor for factor in (*group, 1)]
    return [centred(factor << 32, Q) for factor in factors]


if __name__ == "__main__":
    for name, words in (("ntt", forward()), ("inverse", inverse())):
        print(f".macro {name}_tables", word_table(f"{name}_twiddles", words), ".endm", sep="\n")
