"""`pqcortex ct` follows a secret that a scheme keeps between calls, and misses none silently."""

import pytest

TOP = "#define SEED_BYTES 32"
KEYPAIR = "    make_keys(pk, sk, seed);"
DECAPS = "    decrypt(message, ct, sk);"
STATICS = f"{TOP}\nstatic uint8_t kept[32]; volatile uint8_t table[256], seeded;"
LOOK_UP = "(void)table[kept[0]];"
SEED_ONCE = "if (!seeded) { seeded = 1; randombytes(kept, 32); }"


@pytest.mark.parametrize(
    ("in_keypair", "in_decaps", "operation"),
    [
        (SEED_ONCE, LOOK_UP, "decaps"),
        (SEED_ONCE + LOOK_UP, "", "keypair"),
        ("memcpy(kept, seed, 32);", LOOK_UP, "decaps"),
        (LOOK_UP, "memcpy(kept, sk, 32);", "keypair"),
        ("memset(kept, 7, 32);", LOOK_UP, None),
    ],
)
def test_a_secret_in_a_static(tree, in_keypair, in_decaps, operation):
    tree.add("ref", (TOP, STATICS), (KEYPAIR, in_keypair + KEYPAIR), (DECAPS, in_decaps + DECAPS))
    done = tree("ct", "toy").assert_exit(bool(operation))
    assert ("secret address" in done.out and f" in {operation}\n" in done.out) == bool(operation)


def test_a_scheme_that_draws_no_secret_is_not_called_clean(tree):
    tree.add("ref", (TOP, f"{TOP}\n#define randombytes(out, n) !memset(out, 1, n)"))
    done = tree("ct", "toy")
    done.assert_exit(1, in_out="toy/ref: NOT CHECKED in keypair, encaps: no secret was marked")
